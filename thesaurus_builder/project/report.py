def write_report(project, thesaurus, path):
    pass

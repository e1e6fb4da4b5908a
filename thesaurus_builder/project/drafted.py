"""Telling a project that has a draft from one whose terms are only counted."""

from thesaurus_builder.project import records
from thesaurus_builder.project.project import Project


def has_draft(project: Project) -> bool:
    with project.store.reading() as database:
        return records.get(database, "proposals") is not None

"""Starting from the user's own thesaurus."""

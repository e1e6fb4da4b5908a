"""Subject indexing: which concepts of a thesaurus each document is about."""

"""Putting a thesaurus to work on documents: tags, coverage and search."""

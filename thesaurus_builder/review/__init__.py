"""Judgements and decisions, and what each does to the thesaurus."""

"""Candidates, their features and ranking, synonyms, and the user's lists."""

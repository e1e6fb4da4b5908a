"""Candidates, ranking, variants, abbreviations and the user's lists; the stream of terms."""

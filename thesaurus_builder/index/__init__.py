"""Matching any vocabulary in text: the stream of terms and the concordance."""

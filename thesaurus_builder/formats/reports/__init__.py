"""Findings and comparisons, for people to read and for scripts."""

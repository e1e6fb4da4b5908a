"""Counts, schemes and clusters. Arrays in, arrays out."""

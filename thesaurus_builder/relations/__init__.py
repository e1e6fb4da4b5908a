"""Features of pairs of terms, their scoring, and the links and places that follow."""

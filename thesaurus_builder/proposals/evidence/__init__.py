"""One module per kind of evidence that two terms are linked."""

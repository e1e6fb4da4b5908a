"""The encoder, the neighbours of its vectors, the fitted models and their weights."""

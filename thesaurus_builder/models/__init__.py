"""The encoder, the fitted models and their weights."""

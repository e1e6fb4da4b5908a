"""Commands for existing vocabularies."""

"""A feature extractor for each kind of evidence that two terms are linked."""

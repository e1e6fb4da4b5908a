"""All SQL, the stored form of values, the cache, and whole-file writes."""

"""All SQL, the stored form of values, the last build's arrays, and whole-file writes."""

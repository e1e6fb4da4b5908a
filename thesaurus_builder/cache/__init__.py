"""Work that a later build can reuse. What is missing or damaged is done again."""

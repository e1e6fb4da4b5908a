"""Files to documents, paragraphs, sentences and arrays of word numbers."""

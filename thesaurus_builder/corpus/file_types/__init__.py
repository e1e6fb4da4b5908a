"""The text of each type of file: a reader for each, and `catalogue`, which chooses among them."""

"""Reading a vocabulary from a table in any layout, by its values as well as its headings."""

"""The outline of a draft: its headings, and a place under them for every term."""

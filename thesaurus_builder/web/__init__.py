"""The review page and other pages. Thin."""

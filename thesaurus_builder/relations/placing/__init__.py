"""Where a term belongs in a tree, going by the terms that have been placed in it."""

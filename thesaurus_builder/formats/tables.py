"""Moved to `thesaurus_builder.tables`."""

from thesaurus_builder.tables import Cell, _guarded, write_table

__all__ = ["Cell", "_guarded", "write_table"]

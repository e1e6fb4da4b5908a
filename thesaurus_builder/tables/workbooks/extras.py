"""What a sheet holds besides values. Workbooks are read again for what Calamine leaves out."""

from dataclasses import dataclass, field

from thesaurus_builder.tables.sheet import Place

INDENT_STEP = 4
"""The spaces that one step of a cell's indentation counts as."""


@dataclass
class SheetExtras:
    cells: int = 0
    """At most, from A1 to the furthest row and column in use."""
    formulas: dict[Place, str] = field(default_factory=dict)
    """Those that were saved without a value."""
    errors: dict[Place, str] = field(default_factory=dict)
    indents: dict[Place, int] = field(default_factory=dict)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)
    """The first and last cell of each range, as rows and columns from 0."""

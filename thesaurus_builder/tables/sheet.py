"""One sheet's cells as text, whatever kind of file they came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from thesaurus_builder.errors import FileError

NumberedRow = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells up to the last that has text."""
Grid = Iterator[NumberedRow]
Place = tuple[int, int]
"""A row's number, and a column's index from 0."""

_ASIDE = re.compile(
    r"(?i)\b(examples?|samples?|read ?me|instructions?|intro(duction)?|help|guide|notes|about"
    r"|cover|legend|change ?log|changes|history|log|old|archived?|backup|deleted|removed|to ?do"
    r"|beispiele?|anleitung|hinweise|änderungen|exemples?|lisez.?moi|mode d.emploi)\b"
)


@dataclass
class Sheet:
    """A delimited file is one sheet, with no title."""

    title: str
    rows: list[NumberedRow]
    hidden: bool = False
    indents: dict[Place, int] = field(default_factory=dict)
    """In spaces. A tab, or a step of a spreadsheet's own indentation, counts as four."""
    merged_with: dict[Place, int] = field(default_factory=dict)
    """For an empty cell that is merged with one to its left, the column of that one."""
    formulas: set[Place] = field(default_factory=set)
    """Those that were saved without a value. Their cells hold the formula."""
    errors: set[Place] = field(default_factory=set)
    """The cells that show an error, such as #N/A."""

    widths: list[int] = field(default_factory=list)
    """Of each row with its empty cells, in a file whose separator could be part of a term."""

    @classmethod
    def of(cls, title: str, rows: Iterable[Sequence[str]]) -> "Sheet":
        indents: dict[Place, int] = {}
        return cls(title, list(tidy_rows(rows, indents)), indents=indents)

    @property
    def is_aside(self) -> bool:
        """Whether it is hidden, or its title says that it only accompanies the content."""
        return self.hidden or bool(_ASIDE.search(self.title.replace("_", " ")))

    def cell_name(self, place: Place) -> str:
        where = f" of the sheet “{self.title}”" if self.title else ""
        return f"{column_letter(place[1])}{place[0]}{where}"

    def check_formulas(self, path: Path, among: Iterable[Place] | None = None) -> None:
        if places := self.formulas if among is None else self.formulas.intersection(among):
            raise FileError(
                path,
                f"the cell {self.cell_name(min(places))} has a formula with no stored value. "
                "Open the file in a spreadsheet program, and save it again.",
            )


def column_letter(index: int) -> str:
    """
    >>> column_letter(0), column_letter(25), column_letter(26)
    ('A', 'Z', 'AA')
    """
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def tidy_rows(rows: Iterable[Sequence[str]], indents: dict[Place, int] | None = None) -> Grid:
    """The rows that are not empty. `indents` gets the margins that are stripped from cells."""
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row]
        if not any(cells):
            continue
        if indents is not None and cells != row:
            for at, (cell, raw) in enumerate(zip(cells, row, strict=True)):
                if cell and raw[0].isspace():
                    indents[number, at] = len(raw[: raw.index(cell)].expandtabs(4))
        while not cells[-1]:
            cells.pop()
        yield number, cells

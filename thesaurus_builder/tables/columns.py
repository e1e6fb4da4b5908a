"""A table's columns, and what kind of values each holds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from thesaurus_builder.errors import FileError
from thesaurus_builder.tables.sheet import NumberedRow, Sheet, column_letter

ValueKind = Literal["empty", "iri", "date", "number", "flag", "code", "words", "prose"]
"""`words` are as short as a term, and `prose` is a sentence or more."""

MAX_COLUMNS = 1_000
_SAMPLED = 500
CELL_ERRORS = frozenset("#N/A #REF! #NAME? #VALUE! #DIV/0! #NUM! #NULL! #NV #BEZUG! #WERT!".split())
_PATTERNS: dict[ValueKind, re.Pattern[str]] = {
    "iri": re.compile(r"(?:<?(?:[A-Za-z][\w+.-]*://|urn:)\S+[\s,;|]*)+"),
    "date": re.compile(r"(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.](?:19|20)\d\d)(?:[T ][\d:.+Z-]+)?"),
    "number": re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:%|E[-+]\d+)?"),
    "flag": re.compile(r"(?i)true|false|yes|no|ja|nein|oui|non|wahr|falsch|vrai|faux"),
    "code": re.compile(
        r"[A-Za-z]{0,4}[_.:/#-]?\d[\dA-Z_.:/-]*[a-z]?|[A-Za-z]+[_:#-]\d+|[A-Z]{1,4}(?:\.[A-Z\d]+)*"
        r"|[a-z][\w-]*:[\w-]+|[a-z]?(?=[a-f-]*\d)[\da-f-]{8,}"
    ),
}


def value_kind(value: str) -> ValueKind:
    """
    >>> [value_kind(v) for v in ("12", "A01.2", "ex:boat", "3D printing", "Small open boats.")]
    ['number', 'code', 'code', 'words', 'prose']
    """
    if not value:
        return "empty"
    if " " not in value or value[0].isdigit() or "://" in value[:12]:
        for kind, pattern in _PATTERNS.items():
            if pattern.fullmatch(value[:2000]):
                return kind
    spaces = value.count(" ")
    is_sentence = spaces > 1 and value[-1] in ".!?" and len(value.rpartition(" ")[2]) > 4
    return "prose" if spaces > 11 or len(value) > 150 or is_sentence else "words"


@dataclass(eq=False)
class Column:
    """`values` has one for each row of the table, empty or not."""

    index: int
    heading: str
    values: list[str]

    @property
    def letter(self) -> str:
        return column_letter(self.index)

    @property
    def name(self) -> str:
        """As a message calls it."""
        heading = " ".join(self.heading.split())
        return f"“{heading[:60]}”" if heading else f"column {self.letter}"

    @cached_property
    def filled(self) -> list[str]:
        return list(filter(None, self.values))

    @cached_property
    def distinct(self) -> frozenset[str]:
        return frozenset(self.filled)

    @cached_property
    def sample(self) -> list[str]:
        """Some of the values, from all parts of the column."""
        return self.filled[:: len(self.filled) // _SAMPLED + 1]

    @cached_property
    def mean_length(self) -> float:
        """Of the cells that have text, in characters."""
        return sum(map(len, self.filled)) / max(len(self.filled), 1)

    @cached_property
    def kind(self) -> ValueKind:
        """A few numbers or acronyms among terms do not make a column one of codes."""
        counts = Counter(map(value_kind, self.sample))
        if not counts:
            return "empty"
        if counts["words"] + counts["prose"] > 0.2 * counts.total():
            return "prose" if counts["prose"] >= max(counts["words"], 1) else "words"
        commonest = counts.most_common(1)[0][0]
        return "code" if commonest in ("number", "flag") and counts["code"] else commonest


@dataclass(eq=False)
class SheetTable:
    """The part of a sheet under a header. `header_row` is 0 where there is none."""

    sheet: Sheet
    titles: list[NumberedRow]
    header_row: int
    header: list[str]
    rows: list[NumberedRow]
    is_unsure: bool = False
    """Nothing shows whether the first of `rows` is a header."""
    columns: list[Column] = field(init=False)
    """Those with a heading or a value."""

    def __post_init__(self) -> None:
        used = {at for at, heading in enumerate(self.header) if heading}
        for _, cells in self.rows:
            if len(used) <= MAX_COLUMNS:
                used.update(at for at, cell in enumerate(cells) if cell)
        self.columns = [
            Column(at, _cell(self.header, at), [_cell(cells, at) for _, cells in self.rows])
            for at in sorted(used)[:MAX_COLUMNS]
        ]

    def column(self, name: str) -> Column | None:
        """By its heading in any case, or else by its letter."""
        wanted = " ".join(name.casefold().split())
        named = (c for c in self.columns if " ".join(c.heading.casefold().split()) == wanted)
        lettered = (c for c in self.columns if wanted.removeprefix("column ") == c.letter.lower())
        return next(named, None) or next(lettered, None)

    def name_of(self, column: Column) -> str:
        """What a statement calls it: its heading, unless only its letter tells it from others."""
        heading = " ".join(column.heading.split())
        same = self.column(heading) if 0 < len(heading) < 60 else None
        return heading if same and same.index == column.index else column.letter

    def place(self, number: int) -> str:
        """A row, as a message calls it."""
        return f"row {number}" + (f" of “{self.sheet.title}”" if self.sheet.title else "")

    def check_values(self, columns: Iterable[Column], path: Path) -> None:
        """Refuse a formula with no value or an error in these columns, and rows that are askew."""
        sheet = self.sheet
        if sheet.widths and self.header_row:
            for number, cells in self.rows:
                if len(cells) > sheet.widths[self.header_row - 1]:
                    problem = (
                        "has more cells than the header. Put a cell with a separator in quotes."
                    )
                    raise FileError(path, problem, number)
        indexes, errors = set(), set(sheet.errors)
        for column in columns:
            indexes.add(column.index)
            if shown := column.distinct & CELL_ERRORS:  # as a spreadsheet saves them in CSV
                errors.add((self.rows[column.values.index(min(shown))][0], column.index))
        if not sheet.formulas and not errors:
            return
        rows = dict(self.rows)
        places = [p for p in sheet.formulas | errors if p[1] in indexes and p[0] in rows]
        sheet.check_formulas(path, places)
        if places:
            number, at = min(places)
            problem = f"the cell {sheet.cell_name((number, at))} shows {rows[number][at]}."
            raise FileError(path, f"{problem} Correct it, or empty it.")


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""

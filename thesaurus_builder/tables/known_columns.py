"""Tables whose headings are known beforehand, such as the sheets that we hand out."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import read_bytes
from thesaurus_builder.tables.delimited import SEPARATORS, delimited_text, records
from thesaurus_builder.tables.sheet import Grid, tidy_rows
from thesaurus_builder.tables.workbooks import MAX_TABLE_BYTES, is_workbook, read_workbook

MAX_TITLE_ROWS = 50


class Row(NamedTuple):
    """`cells` has every column of the header, by `column_name`, stripped of spaces."""

    number: int
    cells: dict[str, str]


def column_name(heading: str) -> str:
    """
    >>> column_name(" First Group ")
    'first_group'
    """
    return re.sub(r"[\s_-]+", "_", heading.strip().casefold())


def read_table(path: Path, columns: Collection[str]) -> list[Row]:
    """The rows under the first header that has all of `columns`, in any order, among any others."""
    wanted = set(map(column_name, columns))
    data = read_bytes(path, MAX_TABLE_BYTES)
    table = find_table(read_grids(data, path), lambda row: wanted <= set(map(column_name, row)))
    if table is None:
        raise FileError(path, f"has no header row with the columns {', '.join(columns)}.")
    header = list(map(column_name, table.header))
    if twice := sorted(name for name in wanted if header.count(name) > 1):
        raise FileError(path, f"has two columns named “{twice[0]}”.", table.number)
    empty = dict.fromkeys(header, "")
    return [Row(at, empty | dict(zip(header, row, strict=False))) for at, row in table.rows]


class Table(NamedTuple):
    """`number` is the header's row, and `titles` are the rows above it."""

    titles: list[list[str]]
    number: int
    header: list[str]
    rows: Grid


def find_table(grids: Iterable[Grid], is_header: Callable[[list[str]], bool]) -> Table | None:
    """From the first row of a grid that is a header; of several, the one with most columns."""
    found, fault = [], None
    for grid in grids:
        titles: list[list[str]] = []
        try:
            for number, cells in islice(grid, MAX_TITLE_ROWS):
                if is_header(cells):
                    found.append(Table(titles, number, cells, grid))
                    break
                titles.append(cells)
        except FileError as error:  # Quotes can look unclosed under the wrong separator.
            fault = fault or error
    if fault and not found:
        raise fault
    return max(found, key=lambda table: len(table.header), default=None)


def read_grids(data: bytes, path: Path) -> Iterator[Grid]:
    """Each way to see a file as rows: a workbook's sheets, or its text under each separator."""
    if is_workbook(data):
        yield from read_tabs(data, path).values()
    else:
        text = delimited_text(data, path)
        for separator in sorted(SEPARATORS, key=lambda mark: mark != ","):
            yield tidy_rows(records(text, separator, path))


def read_tabs(data: bytes, path: Path) -> dict[str, Grid]:
    """A workbook's sheets, by their titles."""
    sheets = read_workbook(data, path)
    for sheet in sheets:
        sheet.check_formulas(path)
    return {sheet.title: iter(sheet.rows) for sheet in sheets}

"""Finding the table in a sheet: what stands above it, and which row, if any, is its header."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.tables.columns import MAX_COLUMNS, Column, SheetTable, value_kind
from thesaurus_builder.tables.delimited import delimited_text, likeliest_separator, records
from thesaurus_builder.tables.headers import MAX_TITLE_ROWS
from thesaurus_builder.tables.markup import refuse_markup
from thesaurus_builder.tables.sheet import NumberedRow, Sheet
from thesaurus_builder.tables.workbooks import is_workbook, read_workbook

IsHeading = Callable[[str], bool]
"""Whether a cell is a heading that the reader knows."""

_SAMPLED_ROWS = 2_000


def read_sheets(data: bytes, path: Path, is_heading: IsHeading) -> list[Sheet]:
    """A workbook's sheets that have cells, or a delimited file under its likeliest separator."""
    if is_workbook(data):
        sheets = read_workbook(data, path)
    else:
        text = delimited_text(data, path)
        refuse_markup(text, path)
        separator = likeliest_separator(text, path, is_heading)
        sheets = [Sheet.of("", records(text, separator, path))]
    for sheet in sheets:
        for number, cells in sheet.rows:
            if len(cells) > MAX_COLUMNS and sum(map(bool, cells)) > MAX_COLUMNS:
                raise FileError(path, f"has more than {MAX_COLUMNS:,} columns.", number)
    return [sheet for sheet in sheets if sheet.rows]


def locate_table(sheet: Sheet, is_heading: IsHeading, header_row: int | None = None) -> SheetTable:
    """By known headings or else by the values, unless `header_row` says; 0 means no header."""
    rows = sheet.rows
    if header_row is not None:
        at = sum(number < header_row for number, _ in rows)
        if header_row and at < len(rows):
            return _headed(sheet, at)
        return SheetTable(sheet, rows[:at], 0, [], rows[at:])
    if (known := _known_header(rows, is_heading)) is not None:
        return _headed(sheet, known)
    start = _first_wide_row(rows)
    verdict = _is_header(sheet, start)
    if verdict:
        return _headed(sheet, start)
    # With no header, a lone cell is a title only if no other row is like it.
    body = rows[start : start + _SAMPLED_ROWS]
    below = {cell for _, cells in body for cell in cells}
    if any(_width(cells) < 2 for _, cells in body) or any(r[-1] in below for _, r in rows[:start]):
        start = 0
    return SheetTable(sheet, rows[:start], 0, [], rows[start:], is_unsure=verdict is None)


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _headed(sheet: Sheet, at: int) -> SheetTable:
    number, cells = sheet.rows[at]
    header = dict(enumerate(cells))
    header |= {c: header.get(left, "") for (n, c), left in sheet.merged_with.items() if n == number}
    # A header is often repeated where pages or files were joined.
    rows = [row for row in sheet.rows[at + 1 :] if row[1] != cells or len(cells) == 1]
    headings = [header.get(column, "") for column in range(max(header) + 1)]
    return SheetTable(sheet, sheet.rows[:at], number, headings, rows)


def _known_header(rows: list[NumberedRow], is_heading: IsHeading) -> int | None:
    top = [cells for _, cells in rows[:MAX_TITLE_ROWS]]
    widths = list(map(_width, top))
    counts = [sum(is_heading(cell) for cell in cells if cell) for cells in top]

    def can_head(at: int) -> bool:
        kinds = [value_kind(cell) for cell in top[at] if cell and not is_heading(cell)]
        if sum(kind in ("iri", "number", "date") for kind in kinds) >= counts[at]:
            return False
        as_wide = sum(width >= widths[at] for width in widths[:at])
        if counts[at] > 1:
            return counts[at] > 2 or as_wide < 3
        # One known word, such as "label", may as well be an entry or a title.
        below = widths[at + 1 :]
        if widths[at] == 1:
            is_narrow = sum(width > 1 for width in below) <= 0.2 * len(below)
            has_title = at == 0 or (at < 4 and _stands_apart(rows, at))
            return is_narrow and has_title and all(len(c) >= len(top[at]) for c in top[at + 1 :])
        return not as_wide and not any(top[at][0] == cells[0] != "" for cells in top[at + 1 :])

    candidates = [at for at in range(len(top)) if counts[at] and can_head(at)]
    best = max(candidates, key=counts.__getitem__, default=None)
    if best is None:
        return None

    def is_technical(at: int) -> bool:
        return any(":" in cell and is_heading(cell) for cell in top[at])

    # Templates have a row of headings for people and one for programs. The lower one counts.
    twins = [
        at
        for at in candidates
        if best < at <= best + 3
        and counts[at] > 1
        and (is_technical(at) or (is_technical(best) and counts[at] > 2))
    ]
    return max(twins, default=best)


def _stands_apart(rows: list[NumberedRow], at: int) -> bool:
    """Whether what is above a row is a title: set off by an empty row, or a comment or sentence."""
    number, (*_, above) = rows[at - 1]
    return rows[at][0] > number + 1 or above[0] == "#" or above.count(" ") > 2


def _first_wide_row(rows: list[NumberedRow]) -> int:
    widths = [_width(cells) for _, cells in rows[:MAX_TITLE_ROWS]]
    return next((at for at, width in enumerate(widths) if width > 1), 0)


def _is_header(sheet: Sheet, at: int) -> bool | None:
    """Whether a row differs in kind from those under it; None if nothing shows."""
    first = sheet.rows[at][1]
    body = SheetTable(sheet, [], 0, [], sheet.rows[at + 1 : at + _SAMPLED_ROWS])
    pairs = [(first[c.index] if c.index < len(first) else "", c) for c in body.columns]
    everything = {value for column in body.columns for value in column.distinct}
    if len(pairs) < 2 or _width(first) < 2 or not everything.isdisjoint(first):
        return False
    if any(value_kind(cell) in ("iri", "number", "date", "prose") for cell in first):
        return False
    for cell, column in pairs:
        if column.kind == "code" and any(map(str.isdigit, cell)) and value_kind(cell) == "code":
            return False
    if any(cell and _differs(cell, column, body.columns) for cell, column in pairs):
        return True
    if not body.rows[0][1][0] or sum(not cell for cell, _ in pairs) > 1:
        return False
    # An outline begins with its first level alone, and not with a full row.
    is_full = all(cell for cell, _ in pairs)
    return True if is_full and _width(body.rows[0][1]) == 1 else None


def _differs(cell: str, column: Column, columns: list[Column]) -> bool:
    if column.kind not in ("words", "empty"):
        return value_kind(cell) == "words" or column.kind != "code" or _has_digits(column)
    if any(other is not column and column.distinct <= other.distinct for other in columns):
        return True
    counts = Counter(column.filled)
    if len(counts) > 2 and min(counts.values()) > 1:
        return True
    return len(counts) > 2 and cell[0].isupper() and all(value[0].islower() for value in counts)


def _has_digits(column: Column) -> bool:
    return all(any(map(str.isdigit, value)) for value in column.sample)

"""Finding the table in a sheet: what stands above it, and which row, if any, is its header."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.tables.columns import MAX_COLUMNS, Column, SheetTable, value_kind
from thesaurus_builder.tables.delimited import delimited_text, likeliest_separator, records
from thesaurus_builder.tables.known_columns import MAX_TITLE_ROWS
from thesaurus_builder.tables.markup import refuse_markup
from thesaurus_builder.tables.sheet import NumberedRow, Sheet
from thesaurus_builder.tables.workbooks import is_workbook, read_workbook

IsHeading = Callable[[str], bool]
"""Whether a cell is a heading that the reader knows."""

_SAMPLED_ROWS = 2_000
_PROPERTY = re.compile(r"[a-z]+:[a-zA-Z]")


def read_sheets(data: bytes, path: Path, is_heading: IsHeading) -> list[Sheet]:
    """A workbook's sheets that have cells, or a delimited file under its likeliest separator."""
    if is_workbook(data):
        sheets = read_workbook(data, path)
    else:
        text = delimited_text(data, path)
        refuse_markup(text, path)
        separator = likeliest_separator(text, path, is_heading)
        rows = list(records(text, separator, path))
        sheets = [Sheet.of("", rows)]
        sheets[0].widths = list(map(len, rows)) if separator in ",;" else []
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
        return _with_subheadings(_headed(sheet, known), is_heading)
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


def _with_subheadings(table: SheetTable, is_heading: IsHeading) -> SheetTable:
    """A header of two rows, as "Label" across "English" and "French"."""
    sheet, number = table.sheet, table.header_row
    pairs = [(table.titles[-1], (number, table.header))] if table.titles else []
    pairs += [((number, table.header), row) for row in table.rows[:1]]
    for (above, upper), (below, lower) in pairs:
        cells = list(zip_longest(upper, lower, fillvalue=""))
        own = [sub for top, sub in cells if sub and sub != top]
        has_both = any(top and sub in ("", top) and is_heading(top) for top, sub in cells)
        is_spread = any(
            sub and (not top or (above, at) in sheet.merged_with)
            for at, (top, sub) in enumerate(cells)
        )
        if (
            below == above + 1
            and len(own) > 1
            and all(map(is_heading, own))
            and has_both
            and is_spread
        ):
            headings, group = [], ""
            for top, sub in cells:
                group = top or group
                both = f"{group} {sub}"
                headings.append(both if sub not in ("", top) and is_heading(both) else sub or top)
            rows = [row for row in table.rows if row[0] > below]
            return SheetTable(
                sheet, [r for r in table.titles if r[0] < above], below, headings, rows
            )
    return table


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
        gaps = [c for c, cell in enumerate(top[at]) if not cell and any(top[at][:c])]
        if any(cells[c] for cells in top[at + 1 :] for c in gaps if c < len(cells)):
            return False
        pairs = (
            pair
            for cells in top[at + 1 :]
            if cells != top[at]
            for pair in zip(top[at], cells, strict=False)
        )
        return not as_wide and not any(cell == below != "" for cell, below in pairs)

    candidates = [at for at in range(len(top)) if counts[at] and can_head(at)]
    if not candidates:
        return None
    best = candidates[0]
    for at in candidates:  # Terms can be words such as "label" too, but not in a wider row.
        if counts[at] > counts[best] and (counts[best] == 1 or widths[at] > widths[best]):
            best = at

    def is_technical(at: int) -> bool:
        return any(_PROPERTY.match(cell) and is_heading(cell) for cell in top[at])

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
    if sum(not cell for cell, _ in pairs) > 1:
        return False
    is_full = all(cell for cell, _ in pairs)
    # An outline begins with its first level alone, and not with a full row.
    if is_full and _width(body.rows[0][1]) == 1 and body.columns[0].values[0]:
        return True
    return None if is_full or body.columns[0].values[0] else False


def _differs(cell: str, column: Column, columns: list[Column]) -> bool:
    if column.kind not in ("words", "empty"):
        return value_kind(cell) == "words" or column.kind != "code" or _has_digits(column)
    if any(other is not column and column.distinct <= other.distinct for other in columns):
        return True
    counts = Counter(column.filled)
    # Every other value heads several rows. In sorted rows, the first may just be a small group.
    if (
        column.filled
        and min(counts.values()) > 1
        and [cell, *column.filled] != sorted([cell, *column.filled])
    ):
        return len(column.filled) > 3
    return len(counts) > 2 and cell[0].isupper() and all(value[0].islower() for value in counts)


def _has_digits(column: Column) -> bool:
    return all(any(map(str.isdigit, value)) for value in column.sample)

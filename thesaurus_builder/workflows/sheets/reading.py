"""The rows of a filled-in sheet, from every tab, and what else in it is not read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import read_bytes
from thesaurus_builder.review.names import typed_text
from thesaurus_builder.tables import (
    MAX_TABLE_BYTES,
    MAX_TITLE_ROWS,
    Table,
    column_name,
    find_table,
    is_workbook,
    read_grids,
    read_tabs,
)
from thesaurus_builder.wording import counted, cut_short, quoted
from thesaurus_builder.workflows.sheets.concepts.columns import column_named
from thesaurus_builder.workflows.sheets.layout import INSTRUCTIONS
from thesaurus_builder.workflows.sheets.questions import rows

RowNumber = int | str
"""A number or, beyond the first tab that has rows, a text such as `5 on the tab “More”`."""
_HEADERS = "id type", "first_group second_group type", "id answer", "term answer"
OFFERED_LABELS = [f"suggestion_{number}" for number in range(1, 6)]
TRANSLATION_COLUMNS = [
    *("id", "term", "language", "translation", "comment", "reviewer"),
    *(*OFFERED_LABELS, "confidence", "broader", "definition", "example"),
]


@dataclass
class FilledSheet:
    path: Path
    is_workbook: bool
    of_concepts: bool = False
    of_translations: bool = False
    rows: dict[RowNumber, dict[str, str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """On each column and tab that has text, and is not read."""

    @property
    def name(self) -> str:
        return self.path.name.encode(errors="replace").decode()

    def names(self) -> list[str]:
        """The different names in the column `reviewer`."""
        names = (typed_text(cells.get("reviewer", "")) for cells in self.rows.values())
        return list({name.casefold(): name for name in names if name}.values())

    def reviewer(self) -> str | None:
        names = self.names()
        if len(names) > 1:
            listed = cut_short(quoted(names), 3)
            raise FileError(self.path, f"names several reviewers: {listed}. Give each a file.")
        return names[0] if names else None


def read_sheet(path: Path) -> FilledSheet:
    data = read_bytes(path, MAX_TABLE_BYTES)
    sheet = FilledSheet(path, is_workbook(data))
    tables: dict[str, Table] = {}
    if is_workbook(data):
        for title, grid in read_tabs(data, path).items():
            first_rows = list(islice(grid, MAX_TITLE_ROWS))
            table = find_table([chain(first_rows, grid)], _is_header)
            above = table.titles if table else [cells for _, cells in first_rows]
            if any(rows.is_row_id(cell) for cells in above for cell in cells):
                problem = f"has rows on the tab “{title}” with no header above them. Copy it there."
                raise FileError(path, problem)
            if table:
                tables[title] = table
            elif above and title != INSTRUCTIONS:
                sheet.remarks.append(f"The tab “{title}” is not read: it has no review header.")
    elif table := find_table(read_grids(data, path), _is_header):
        tables[""] = table
    if not tables:
        wanted = "id and answer or, for clusters, id and type or, for concepts, id and term"
        raise FileError(path, f"is not a review sheet: it has no header row with {wanted}.")
    header = next(iter(tables.values())).header
    sheet.of_concepts, sheet.of_translations = _is_of_concepts(header), _is_of_translations(header)
    for index, (title, table) in enumerate(tables.items()):
        tab = f" on the tab “{title}”" if index else ""
        unread: Counter[str] = Counter()
        for number, cells in _rows_of(table, sheet, unread):
            sheet.rows[f"{number}{tab}" if tab else number] = cells
        sheet.remarks += (
            f"The column {name}{tab} is not read, but has text in {counted(count, 'row')}."
            for name, count in unread.items()
        )
    return sheet


def _is_header(cells: list[str]) -> bool:
    names = set(map(column_name, cells))
    is_of_questions = any(names >= set(needed.split()) for needed in _HEADERS)
    return _is_of_concepts(cells) or _is_of_translations(cells) or is_of_questions


def _is_of_translations(header: list[str]) -> bool:
    names = set(map(column_name, header))
    return names >= {"term", "translation"} and names.isdisjoint({"bt", "relation", "answer"})


def _is_of_concepts(header: list[str]) -> bool:
    """Its other columns may have been deleted, and a reviewer may have added any."""
    names = set(map(column_name, header))
    return (
        names >= {"id", "term"}
        and "relation" not in names
        and not _is_of_translations(header)
        and ("bt" in names or "answer" not in names)
    )


def _rows_of(
    table: Table, sheet: FilledSheet, unread: Counter[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """`unread` counts the cells of every other column."""
    from openpyxl.utils import get_column_letter

    header, columns = table.header, _columns(table.header, sheet, table.number)
    for number, cells in table.rows:
        if _is_header(cells):  # two sheets pasted together
            header, columns = cells, _columns(cells, sheet, number)
            continue
        for at, cell in enumerate(cells):
            heading = header[at] if at < len(header) else ""
            if cell and at not in columns and column_name(heading) != column_name(INSTRUCTIONS):
                unread[f"“{heading}”" if heading else get_column_letter(at + 1)] += 1
        yield number, {name: cells[at] if at < len(cells) else "" for at, name in columns.items()}


def _columns(header: list[str], sheet: FilledSheet, number: int) -> dict[int, str]:
    """Those that are read, by their index."""
    if _is_of_concepts(header) != sheet.of_concepts:
        raise FileError(sheet.path, "has both concepts and questions. Give each a file.", number)
    if _is_of_translations(header) != sheet.of_translations:
        raise FileError(sheet.path, "has translations and other rows. Give each a file.", number)
    names = list(map(column_name, header))
    if sheet.of_translations:
        ours = TRANSLATION_COLUMNS
    elif sheet.of_concepts:
        known = {
            at: column.heading for at, text in enumerate(header) if (column := column_named(text))
        }
        names = [known.get(at, name) for at, name in enumerate(names)]
        ours = ["id", "reviewer", *known.values()]
    elif "first_group" in names or "answer" not in names:
        ours = rows.ASSISTED_CLUSTER_COLUMNS
    else:
        ours = rows.PLACING_COLUMNS
    for name in ours:
        if names.count(name) > 1:
            raise FileError(sheet.path, f"has two columns named “{name}”.", number)
    return {at: name for at, name in enumerate(names) if name in ours}

"""A sheet as a file: CSV, or a workbook with drop-downs and a sheet of instructions."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

from thesaurus_builder.tables import MAX_SHEET_ROWS, Cell, fill_sheet, save_workbook, write_table

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Cells = Mapping[str, str]
"""A row as it comes back, by the names of its columns."""
INSTRUCTIONS = "Instructions"
_NEW_ROWS = 1000


class ColumnRange(NamedTuple):
    """The choices are all that this column holds."""

    column: str


class RowRange(NamedTuple):
    """The choices are these cells of the same row, so that they stay with it when it is sorted."""

    first: str
    last: str


Choices = Sequence[str] | ColumnRange | RowRange


class SheetLayout(NamedTuple):
    """The cells to answer in are `tinted`; `read_only` ones are in grey."""

    title: str
    columns: Sequence[str]
    instructions: Sequence[str]
    widths: Mapping[str, int]
    choices: Mapping[str, Choices]
    tinted: Collection[str] = ()
    read_only: Collection[str] = ()
    takes_new_rows: bool = False


def write_layout(path: Path, layout: SheetLayout, body: list[list[Cell]]) -> None:
    if path.suffix.lower() == ".xlsx":
        _write_workbook(path, layout, body)
    else:
        noted = ([*row, "" if n else " ".join(layout.instructions)] for n, row in enumerate(body))
        write_table(path, [*layout.columns, INSTRUCTIONS.lower()], noted)


def _write_workbook(path: Path, layout: SheetLayout, body: list[list[Cell]]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet, guide = book.worksheets[0], book.create_sheet(INSTRUCTIONS)
    sheet.title = layout.title
    fill_sheet(sheet, layout.columns, body)
    wrapped, tint = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", "FFF8DC")
    line, grey = Side("thin", "D9D9D9"), Font(name="Calibri", size=11, color="6B6B6B")
    ruled = Border(line, line, line, line)
    letters = {name: get_column_letter(number) for number, name in enumerate(layout.columns, 1)}
    last = len(body) + 1
    if layout.takes_new_rows:
        last, sheet.freeze_panes = min(last + _NEW_ROWS, MAX_SHEET_ROWS), "C2"
    for (name, letter), cells in zip(letters.items(), sheet.iter_cols(min_row=2), strict=True):
        column = sheet.column_dimensions[letter]
        widest = 70 if name in ("definition", "example") else 30
        column.width = layout.widths.get(name) or min(column.width, widest)
        if layout.takes_new_rows:
            column.number_format = "@"
        for cell in cells:
            cell.alignment = wrapped
            if name in layout.tinted:
                cell.fill, cell.border = tint, ruled
            if name in layout.read_only:
                cell.font = grey
            if name not in ("score", "confidence"):
                cell.number_format = "@"  # text, so that 1-2 does not turn into a date
        if name in layout.choices:  # It only offers: a letter may be typed for a word.
            formula = _formula(layout.choices[name], letters, last)
            menu = DataValidation("list", formula, allow_blank=True)
            menu.prompt, menu.showInputMessage = "The Instructions sheet explains these.", True
            menu.add(f"{letter}2:{letter}{last}")
            sheet.add_data_validation(menu)
    guide.column_dimensions["A"].width = 110
    for number, text in enumerate(layout.instructions, 1):
        guide.cell(number, 1, text).alignment = wrapped
    _fit_rows(sheet)
    _fit_rows(guide)
    save_workbook(path, book)


def _formula(choices: Choices, letters: Mapping[str, str], last: int) -> str:
    """As it reads for the first row under the header."""
    if isinstance(choices, ColumnRange):
        return f"${letters[choices.column]}$2:${letters[choices.column]}${last}"
    if isinstance(choices, RowRange):
        return f"${letters[choices.first]}2:${letters[choices.last]}2"
    return f'"{",".join(choices)}"'


def _fit_rows(sheet: "Worksheet") -> None:
    """Not every program makes room for wrapped text by itself."""
    widths = [column.width for column in sheet.column_dimensions.values()]
    for number, row in enumerate(sheet.values, 1):
        lines = (
            len([line for part in str(text).split("\n") for line in wrap(part, int(width) - 2)])
            for text, width in zip(row, widths, strict=True)
            if text
        )
        sheet.row_dimensions[number].height = 15 * min(max(lines, default=1), 12) + 4

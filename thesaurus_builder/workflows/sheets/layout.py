"""A review sheet as a file: CSV, or a workbook with drop-downs and a sheet of instructions."""

from collections.abc import Iterable
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

from thesaurus_builder.relations.cluster_types import CLUSTER_TYPES
from thesaurus_builder.review import rows
from thesaurus_builder.review.decisions import UNSURE, Groups
from thesaurus_builder.review.judging import SCORES
from thesaurus_builder.tables import Cell, fill_sheet, save_workbook, write_table
from thesaurus_builder.thesaurus.values import Item, Link, Synonym

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

SheetRows = dict[Item | Groups, dict[str, Cell]]
"""What each row asks about, and its cells by column."""
INSTRUCTIONS = "Instructions"
_ANSWER_WIDTHS = {
    "type": 14,
    "concept": 24,
    "score": 9,
    "explanation": 36,
    "links": 28,
    "answer": 12,
    "comment": 32,
    "reviewer": 16,
}


def write_sheet(path: Path, table: SheetRows, of_clusters: bool) -> None:
    columns = rows.CLUSTER_COLUMNS if of_clusters else rows.ITEM_COLUMNS
    instructions = rows.CLUSTER_INSTRUCTIONS if of_clusters else rows.ITEM_INSTRUCTIONS
    body: list[list[Cell]] = [
        [rows.row_id(subject), *(cells.get(name, "") for name in columns[1:])]
        for subject, cells in table.items()
    ]
    if path.suffix.lower() != ".xlsx":
        noted = ([*row, "" if n else " ".join(instructions)] for n, row in enumerate(body))
        write_table(path, [*columns, INSTRUCTIONS.lower()], noted)
    elif of_clusters:
        choices = {"type": [*CLUSTER_TYPES.values(), UNSURE], "score": list(map(str, SCORES))}
        _write_workbook(path, columns, body, choices, instructions)
    else:
        has_links = any(isinstance(subject, Link | Synonym) for subject in table)
        answers = rows.LINK_ANSWERS if has_links else rows.LINK_ANSWERS[:3]
        _write_workbook(path, columns, body, {"answer": list(answers)}, instructions)


def _write_workbook(
    path: Path,
    columns: list[str],
    body: list[list[Cell]],
    choices: dict[str, list[str]],
    instructions: Iterable[str],
) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Border, PatternFill, Side
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet, guide = book.worksheets[0], book.create_sheet(INSTRUCTIONS)
    sheet.title = "Review"
    fill_sheet(sheet, columns, body)
    wrapped, tint = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", "FFF8DC")
    line = Side("thin", "D9D9D9")
    ruled = Border(line, line, line, line)
    for number, (name, cells) in enumerate(
        zip(columns, sheet.iter_cols(min_row=2), strict=True), 1
    ):
        letter = get_column_letter(number)
        column = sheet.column_dimensions[letter]
        widest = 70 if name in ("definition", "example") else 30
        column.width = _ANSWER_WIDTHS.get(name) or min(column.width, widest)
        for cell in cells:
            cell.alignment = wrapped
            if name in _ANSWER_WIDTHS:
                cell.fill, cell.border = tint, ruled
            if name not in ("score", "confidence"):
                cell.number_format = "@"  # text, so that 1-2 does not turn into a date
        if name in choices:  # It only offers: a letter may be typed for a word.
            menu = DataValidation("list", f'"{",".join(choices[name])}"', allow_blank=True)
            menu.prompt, menu.showInputMessage = "The Instructions sheet explains these.", True
            menu.add(f"{letter}2:{letter}{len(body) + 1}")
            sheet.add_data_validation(menu)
    guide.column_dimensions["A"].width = 110
    for number, text in enumerate(instructions, 1):
        guide.cell(number, 1, text).alignment = wrapped
    _fit_rows(sheet)
    _fit_rows(guide)
    save_workbook(path, book)


def _fit_rows(sheet: "Worksheet") -> None:
    """Not every program makes room for wrapped text by itself."""
    widths = [column.width for column in sheet.column_dimensions.values()]
    for number, row in enumerate(sheet.values, 1):
        lines = (
            len([line for part in str(text).split("\n") for line in wrap(part, int(width) - 2)])
            for text, width in zip(row, widths, strict=True)
        )
        sheet.row_dimensions[number].height = 15 * min(max(lines), 12) + 4

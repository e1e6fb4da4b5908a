"""Writing CSV and xlsx files, in which text stays text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import write_bytes
from thesaurus_builder.tables.delimited import FORMULA

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

Cell = str | int | float | None
Sheets = Mapping[str, tuple[Sequence[str], Iterable[Sequence[Cell]]]]
"""A header and rows under each title."""

MAX_SHEET_ROWS = 1_048_576

NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # Text that a workbook would read as a character.


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """As xlsx, TSV or else CSV, by the extension."""
    write_bytes(path, table_bytes(path.suffix, header, rows))


def table_bytes(
    extension: str,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    titles: Sequence[Sequence[Cell]] = (),
) -> bytes:
    """`titles` are rows to stand above the header of a workbook."""
    if extension.lower() == ".xlsx":
        return _workbook_bytes(_workbook({"Sheet1": (header, rows)}, titles))
    text = io.StringIO()
    write_csv(text, header, rows, "\t" if extension.lower() == ".tsv" else ",")
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8


def write_csv(
    stream: TextIO, header: Sequence[str], rows: Iterable[Sequence[Cell]], separator: str = ","
) -> None:
    """Row by row, so that a long table need never be whole in memory."""
    writer = csv.writer(stream, delimiter=separator, lineterminator="\n")
    writer.writerows(map(_guarded, row) for row in chain([header], rows))


def _guarded(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if FORMULA.match(cell) else text


def write_workbook(path: Path, sheets: Sheets) -> None:
    save_workbook(path, _workbook(sheets))


def _workbook(sheets: Sheets, titles: Sequence[Sequence[Cell]] = ()) -> "Workbook":
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, (header, rows) in sheets.items():
        fill_sheet(book.create_sheet(title), header, rows, titles)
    return book


def fill_sheet(
    sheet: "Worksheet",
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    titles: Sequence[Sequence[Cell]] = (),
) -> None:
    """From the first row down, with a bold header that stays in view, filters and fitted widths."""
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    widths: dict[int, int] = {}
    for number, row in enumerate(chain(titles, [header], rows), 1):
        if number > MAX_SHEET_ROWS:
            raise FileError(sheet.title, f"a sheet holds only {MAX_SHEET_ROWS:,} rows. Use CSV.")
        for column, value in enumerate(row, 1):
            if isinstance(value, str) and value:
                text = _ESCAPE.sub("_x005F_", NOT_XML.sub(" ", value))
                sheet.cell(number, column, text).data_type = "s"
                widths[column] = max(widths.get(column, 0), len(value))
            elif value not in ("", None):
                sheet.cell(number, column, value)
    for column, width in widths.items():
        sheet.cell(len(titles) + 1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 4, 60)
    sheet.freeze_panes = f"A{len(titles) + 2}"
    sheet.auto_filter.ref = f"A{len(titles) + 1}:{sheet.dimensions.partition(':')[2]}"


def save_workbook(path: Path, book: "Workbook") -> None:
    write_bytes(path, _workbook_bytes(book))


def _workbook_bytes(book: "Workbook") -> bytes:
    """With no clock time inside, so that the same cells give the same bytes."""
    from openpyxl.writer.excel import ExcelWriter

    book.properties.creator = None
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    stamped, result = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(stamped, "w")).save()
    with zipfile.ZipFile(stamped) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return result.getvalue()

"""The sheets of xlsx, xls, xlsb and ods files. Calamine reads the values."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus_builder.errors import FileError
from thesaurus_builder.tables.sheet import Sheet
from thesaurus_builder.tables.workbooks.extras import SheetExtras

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

MAX_TABLE_BYTES = 512 * 1024**2
MAX_SHEET_CELLS = 50_000_000
WORKBOOK_EXTENSIONS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

ZIP_FILE = b"PK\x03\x04"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
"""Begins Office's old formats, and its new ones when they have a password."""

_LOCKED = re.compile("password|encrypted", re.IGNORECASE)  # as Calamine and xlrd put it


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_FILE, COMPOUND_FILE))


def read_workbook(data: bytes, path: Path) -> list[Sheet]:
    try:
        return _sheets(data, _extras(data, path))
    except (FileError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # A damaged part can cause anything, a panic in Rust too.
        if "EncryptedPackage".encode("utf-16-le") in data or _LOCKED.search(str(error)):
            raise FileError(path, "is locked with a password. Save a copy without.") from error
        raise FileError(path, "is not a whole xlsx, xls or ods workbook. Save it again.") from error


def _extras(data: bytes, path: Path) -> dict[str, SheetExtras]:
    """By the sheets' titles."""
    from thesaurus_builder.tables.workbooks import ods, xls, xlsb, xlsx

    if data.startswith(COMPOUND_FILE):
        return xls.xls_extras(data)
    by_main_part = {
        "content.xml": ods.ods_extras,
        "xl/workbook.xml": xlsx.xlsx_extras,
        "xl/workbook.bin": xlsb.xlsb_extras,
    }
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_TABLE_BYTES:
            problem = f"unpacks to more than {MAX_TABLE_BYTES // 1024**2} MB. Split it up."
            raise FileError(path, problem)
        main = next(filter(by_main_part.__contains__, archive.namelist()), None)
        extras = by_main_part[main](archive) if main else {}
    for title, each in extras.items():
        if each.cells > MAX_SHEET_CELLS:  # Calamine would make room for them all.
            raise FileError(
                path,
                f"the sheet “{title}” spans more than {MAX_SHEET_CELLS:,} cells. "
                "Delete any stray cells far from the table.",
            )
    return extras


def _sheets(data: bytes, extras: dict[str, SheetExtras]) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            more = extras.get(about.name, SheetExtras())
            sheets.append(_sheet(about.name, _rows(book, about.name, more), more))
            sheets[-1].hidden = about.visible != SheetVisibleEnum.Visible
    return sheets


def _rows(book: "CalamineWorkbook", title: str, extras: SheetExtras) -> list[list[str]]:
    """Adds to `extras` the merged cells and errors, which Calamine reports for all but ods."""
    from python_calamine import CellError, MergedCellsNotSupported

    try:
        content = book.get_sheet_by_name(title, load_merged_cells=True)
        extras.merged += content.merged_cell_ranges
    except MergedCellsNotSupported:
        content = book.get_sheet_by_name(title, load_merged_cells=False)
    rows, margin = [], (content.start or (0, 0))[1]
    values: Iterable[Sequence[object]] = content.iter_rows(preserve_errors=True)
    for number, row in enumerate(values, 1):
        rows.append([""] * margin + list(map(_text, row)))
        for column, value in enumerate(row, margin):
            if isinstance(value, CellError):
                extras.errors[number, column] = value.value
    return rows


def _sheet(title: str, rows: list[list[str]], extras: SheetExtras) -> Sheet:
    for (number, column), text in (extras.formulas | extras.errors).items():
        rows += ([] for _ in range(number - len(rows)))
        row = rows[number - 1]
        row += [""] * (column + 1 - len(row))
        row[column] = text
    merged_with: dict[tuple[int, int], int] = {}
    for (top, left), (bottom, right) in extras.merged:
        if top < len(rows) and left < len(rows[top]):
            # A cell merged downwards is in each of its rows. One merged across is no new column.
            for row in rows[top + 1 : bottom + 1]:
                row += [""] * (left + 1 - len(row))
                row[left] = rows[top][left]
            across = range(left + 1, min(right + 1, len(rows[top])))
            merged_with |= {(top + 1, column): left for column in across}
    sheet = Sheet.of(title, rows)
    sheet.indents |= extras.indents
    sheet.merged_with = merged_with
    sheet.formulas, sheet.errors = set(extras.formulas), set(extras.errors)
    return sheet


def _text(value: object) -> str:
    if isinstance(value, str):
        if "\r" in value:
            value = value.replace("\r\n", "\n").replace("\r", "\n")
        return value if value.isascii() else unicodedata.normalize("NFC", value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date):
        return value.isoformat()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

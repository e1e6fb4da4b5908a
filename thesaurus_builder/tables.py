"""Rows of CSV and xlsx files, as people really save them. Text stays text in both directions."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode, read_bytes, unfenced, write_bytes

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

Cell = str | int | float | None
Grid = Iterator[tuple[int, list[str]]]
"""The rows that are not empty, each with its number as a spreadsheet shows it."""
Sheets = Mapping[str, tuple[Sequence[str], Iterable[Sequence[Cell]]]]
"""A header and rows under each title."""

MAX_TABLE_BYTES = 512 * 1024**2
MAX_TITLE_ROWS = 50
MAX_SHEET_ROWS = 1_048_576

_XLSX, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A spreadsheet runs a CSV cell that begins like a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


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


def is_workbook(data: bytes) -> bool:
    return data.startswith((_XLSX, _OLD_EXCEL))


def read_grids(data: bytes, path: Path) -> Iterator[Grid]:
    """Each way to see a file as rows: a workbook's sheets, or its text under each separator."""
    if is_workbook(data):
        yield from read_tabs(data, path).values()
    else:
        text = unfenced(decode(data, path))
        csv.field_size_limit(max(len(text), csv.field_size_limit()))  # A cell can be a document.
        for separator in ",;\t|":
            yield _tidy(_records(text, separator, path))
        if re.match(r'\s*"[^"\n]*,""', text):  # NASA wraps each row in one quoted cell.
            wrapped = (row[0] if row else "" for row in _records(text, ",", path))
            yield _tidy(next(csv.reader([row.replace("\n", " ")]), []) for row in wrapped)


def read_tabs(data: bytes, path: Path) -> dict[str, Grid]:
    """A workbook's sheets, by their titles."""
    if data.startswith(_OLD_EXCEL):
        raise FileError(path, "is an old or encrypted Excel file. Save it as plain xlsx or CSV.")
    return {title: _tidy(rows) for title, rows in _sheets(data, path).items()}


def _tidy(rows: Iterable[Sequence[str]]) -> Grid:
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row]
        if any(cells):
            while not cells[-1]:
                cells.pop()
            yield number, cells


def _records(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from io.StringIO(text)
        ended = True

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    line = 1
    for row in reader:
        if ended:
            raise FileError(path, "has a quotation mark that is never closed.", line)
        yield [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in row]
        line = reader.line_num + 1


def _sheets(data: bytes, path: Path) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked <= MAX_TABLE_BYTES:
            with warnings.catch_warnings(action="ignore"):  # About styles and drop-downs.
                book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                return {sheet.title: _sheet_rows(sheet) for sheet in book.worksheets}
    except Exception as error:  # openpyxl lets through whatever a damaged part causes.
        raise FileError(path, "is not a whole xlsx workbook. Save it again as xlsx.") from error
    raise FileError(path, f"unpacks to more than {MAX_TABLE_BYTES // 1024**2} MB. Split it up.")


def _sheet_rows(sheet: "Worksheet") -> list[list[str]]:
    sheet.reset_dimensions()  # type: ignore[attr-defined]  # Some programs state a wrong size.
    return [list(map(_text, row)) for row in islice(sheet.values, MAX_SHEET_ROWS)]


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unicodedata.normalize("NFC", str(value))


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """As xlsx, TSV or else CSV, by the extension."""
    write_bytes(path, table_bytes(path.suffix, header, rows))


def table_bytes(extension: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    if extension.lower() == ".xlsx":
        return _workbook_bytes(_workbook({"Sheet1": (header, rows)}))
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
    return f"'{text}" if _FORMULA.match(cell) else text


def write_workbook(path: Path, sheets: Sheets) -> None:
    save_workbook(path, _workbook(sheets))


def _workbook(sheets: Sheets) -> "Workbook":
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, (header, rows) in sheets.items():
        fill_sheet(book.create_sheet(title), header, rows)
    return book


def fill_sheet(sheet: "Worksheet", header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """From the first row down, with a bold header that stays in view, filters and fitted widths."""
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    widths: dict[int, int] = {}
    for number, row in enumerate(chain([header], rows), 1):
        if number > MAX_SHEET_ROWS:
            raise FileError(sheet.title, f"a sheet holds only {MAX_SHEET_ROWS:,} rows. Use CSV.")
        for column, value in enumerate(row, 1):
            if isinstance(value, str) and value:
                sheet.cell(number, column, _NOT_XML.sub(" ", value)).data_type = "s"
                widths[column] = max(widths.get(column, 0), len(value))
            elif value not in ("", None):
                sheet.cell(number, column, value)
    for column, width in widths.items():
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 4, 60)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions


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

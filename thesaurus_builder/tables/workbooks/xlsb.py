"""The indentation and extent of the sheets in an xlsb file, from its records (MS-XLSB)."""

from collections.abc import Iterator
from zipfile import ZipFile

from thesaurus_builder.tables.workbooks.extras import INDENT_STEP, SheetExtras
from thesaurus_builder.tables.workbooks.xlsx import related_parts

# The types of record.
_ROW, _STYLE, _SHEET, _CELL_STYLES = 0, 47, 156, 617
_CELLS, _BLANK_CELLS = range(1, 19), (1, 12)
_SHORT_CELLS = range(12, 19)  # These name no column, and follow the cell before.


def xlsb_extras(archive: ZipFile) -> dict[str, SheetExtras]:
    parts = related_parts(archive, "xl/_rels/workbook.bin.rels")
    has_styles = "xl/styles.bin" in archive.namelist()
    indents = _style_indents(archive.read("xl/styles.bin")) if has_styles else {}
    found = {}
    for kind, record in _records(archive.read("xl/workbook.bin")):
        if kind == _SHEET:
            link, end = _string(record, 8)
            if link in parts:
                found[_string(record, end)[0]] = _sheet_extras(archive.read(parts[link]), indents)
    return found


def _style_indents(part: bytes) -> dict[int, int]:
    """Named styles come before those of cells, in records of the same type."""
    steps: list[int] = []
    for kind, record in _records(part):
        if kind == _CELL_STYLES:
            steps.clear()
        elif kind == _STYLE:
            steps.append(record[11])
    return {style: INDENT_STEP * count for style, count in enumerate(steps) if count}


def _sheet_extras(part: bytes, indents: dict[int, int]) -> SheetExtras:
    extras, number, column, height, width = SheetExtras(), 0, 0, 0, 0
    for kind, record in _records(part):
        if kind == _ROW:
            number, column = int.from_bytes(record[:4], "little") + 1, -1
        elif kind in _CELLS:
            if kind in _SHORT_CELLS:
                column += 1
            else:
                column, record = int.from_bytes(record[:4], "little"), record[4:]
            if kind not in _BLANK_CELLS:
                height, width = max(height, number), max(width, column + 1)
            if (style := int.from_bytes(record[:3], "little")) in indents:
                extras.indents[number, column] = indents[style]
    extras.cells = height * width
    return extras


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(part):
        kind, at = _number(part, at)
        size, at = _number(part, at)
        yield kind, part[at : at + size]
        at += size


def _number(part: bytes, start: int) -> tuple[int, int]:
    """One of up to four bytes with seven bits each, and where it ends."""
    number = 0
    for at in range(start, start + 4):
        number |= (part[at] & 0x7F) << 7 * (at - start)
        if part[at] < 0x80:
            break
    return number, at + 1


def _string(record: bytes, start: int) -> tuple[str, int]:
    """The text, and where it ends."""
    end = start + 4 + 2 * int.from_bytes(record[start : start + 4], "little")
    return record[start + 4 : end].decode("utf-16-le", "replace"), end

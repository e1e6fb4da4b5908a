"""The errors, indentation, merged cells and formulas with no value in an ods file."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from thesaurus_builder.tables.sheet import Place
from thesaurus_builder.tables.workbooks.extras import INDENT_STEP, SheetExtras

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_MARGIN = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}margin-left"
_DEFAULT_STYLE = _TABLE + "default-cell-style-name"
_POINTS = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}
_MOST_COLUMNS, _MOST_REPEATS = 16_384, 1_000


def ods_extras(archive: ZipFile) -> dict[str, SheetExtras]:
    content = archive.read("content.xml")
    has_styles = "styles.xml" in archive.namelist()
    named = _style_margins(archive.read("styles.xml"), {}) if has_styles else {}
    margins = _style_margins(content, named)
    if not any(margins.values()) and b"-spanned" not in content and b":formula=" not in content:
        return {}
    sheets: dict[str, _SheetReader] = defaultdict(lambda: _SheetReader(margins))
    for element in _elements(content, _TABLE + "table-column", _TABLE + "table-row"):
        sheet = sheets[next(element.iterancestors(_TABLE + "table")).get(_TABLE + "name", "")]
        if element.tag == _TABLE + "table-row":
            sheet.add_row(element)
        else:
            sheet.add_column(element)
    return {title: sheet.finished() for title, sheet in sheets.items()}


def _elements(xml: bytes, *tags: str) -> Iterator[etree._Element]:
    for _, element in etree.iterparse(io.BytesIO(xml), tag=tags, resolve_entities=False):
        yield element
        element.clear()


def _style_margins(xml: bytes, inherited: dict[str, int]) -> dict[str, int]:
    """The left margin of each style, in points."""
    margins = dict(inherited)
    for element in _elements(xml, _STYLE + "style", _TABLE + "table-row"):
        if element.tag != _STYLE + "style":
            break  # Styles come before the cells.
        points = margins.get(element.get(_STYLE + "parent-style-name", ""), 0)
        for properties in element.iterfind(_STYLE + "paragraph-properties"):
            if length := re.fullmatch(r"(\d*\.?\d+)([a-z]+)", properties.get(_MARGIN, "")):
                points = round(float(length[1]) * _POINTS.get(length[2], 0))
        margins[element.get(_STYLE + "name", "")] = points
    return margins


class _SheetReader:
    def __init__(self, style_margins: dict[str, int]) -> None:
        self._style_margins, self._extras, self._top = style_margins, SheetExtras(), 0
        self._column_styles: dict[int, str] = {}
        self._margins: dict[Place, int] = {}

    def add_column(self, column: etree._Element) -> None:
        first = len(self._column_styles)
        indexes = range(first, min(first + _count(column, "columns-repeated"), _MOST_COLUMNS))
        self._column_styles |= dict.fromkeys(indexes, column.get(_DEFAULT_STYLE, ""))

    def add_row(self, row: etree._Element) -> None:
        top, left, height = self._top, 0, _count(row, "rows-repeated")
        for cell in row:
            down, across = (_count(cell, f"{what}-spanned") for what in ("rows", "columns"))
            if down > 1 or across > 1:
                self._extras.merged.append(((top, left), (top + down - 1, left + across - 1)))
            if cell.get(_TABLE + "formula"):
                self._add_formula(cell, left)
            style = cell.get(_TABLE + "style-name") or row.get(_DEFAULT_STYLE)
            margin = self._style_margins.get(style or self._column_styles.get(left, ""))
            if margin and len(cell):
                for number in range(top + 1, top + 1 + min(height, _MOST_REPEATS)):
                    self._margins[number, left] = margin
            left += _count(cell, "columns-repeated")
        self._top += height

    def _add_formula(self, cell: etree._Element, column: int) -> None:
        extras, number = self._extras, self._top + 1
        kinds = [kind for name, kind in cell.items() if name.endswith("}value-type")]
        if "error" in kinds:
            extras.errors[number, column] = "".join(cell.itertext())
        elif not kinds and not len(cell):
            extras.formulas[number, column] = cell.get(_TABLE + "formula", "").removeprefix("of:")
        extras.cells = max(extras.cells, number * (column + 1))

    def finished(self) -> SheetExtras:
        """A step has no fixed length, so each wider margin in a column counts as one more."""
        widths = defaultdict(set)
        for (_, column), margin in self._margins.items():
            widths[column].add(margin)
        indents = {
            (column, margin): INDENT_STEP * steps
            for column, margins in widths.items()
            for steps, margin in enumerate(sorted(margins), 1)
        }
        self._extras.indents = {
            place: indents[place[1], margin] for place, margin in self._margins.items()
        }
        return self._extras


def _count(element: etree._Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", "1"))

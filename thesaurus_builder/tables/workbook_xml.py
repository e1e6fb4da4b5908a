"""What Calamine does not tell: formulas with no value, errors, indentation, and merges in ods."""

import html
import io
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from zipfile import ZipFile

from thesaurus_builder.tables.sheet import Place

if TYPE_CHECKING:
    from lxml.etree import _Element

_CELL = re.compile(rb"<(?:\w+:)?c ([^>]*+)(?<!/)>(.*?)</(?:\w+:)?c>", re.DOTALL)
_REFERENCE = re.compile(rb'\br="([A-Z]{1,3})(\d+)"')
_WIDE_CELL = re.compile(rb' r="([A-Z]{2,3})\d+"[^>]*+(?<!/)>')
_FORMULA = re.compile(rb"<(?:\w+:)?f\b[^>]*>([^<]*)")
_VALUE = re.compile(rb"<(?:\w+:)?v\b[^>]*>([^<]*)")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class SheetMarkup:
    cells: int = 0
    """At most, from A1 to the furthest row and column in use."""
    formulas: dict[Place, str] = field(default_factory=dict)
    errors: dict[Place, str] = field(default_factory=dict)
    indents: dict[Place, int] = field(default_factory=dict)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)
    """The first and last cell of each range, as rows and columns from 0."""


def read_markup(archive: ZipFile) -> dict[str, SheetMarkup]:
    """By the sheets' titles."""
    names = set(archive.namelist())
    if "content.xml" in names:
        return _ods_markup(archive.read("content.xml"))
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= names:
        return {}
    parts = {
        link.get("Id"): "xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/")
        for link in _parsed(archive, "xl/_rels/workbook.xml.rels")
    }
    indents = _style_indents(_parsed(archive, "xl/styles.xml")) if "xl/styles.xml" in names else {}
    return {
        sheet.get("name", ""): _xlsx_markup(archive.read(parts[link]), indents)
        for sheet in _parsed(archive, "xl/workbook.xml").iter("{*}sheet")
        for name, link in sheet.items()
        if name.endswith("}id") and parts.get(link) in names
    }


def _parsed(archive: ZipFile, name: str) -> "_Element":
    from lxml import etree

    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))


def _style_indents(styles: "_Element") -> dict[bytes, int]:
    return {
        str(number).encode(): 4 * steps
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        for alignment in style.iterfind("{*}alignment")
        if (steps := int(alignment.get("indent", "0")))
    }


def _column_index(letters: bytes) -> int:
    return sum((code - 64) * 26**power for power, code in enumerate(reversed(letters))) - 1


def _xlsx_markup(xml: bytes, indents: dict[bytes, int]) -> SheetMarkup:
    """By patterns, which is several times faster than a second parse of every cell."""
    last = _REFERENCE.search(xml, max(xml.rfind(b' r="', 0, max(xml.rfind(b"</c>"), 0)), 0))
    width = max(map(_column_index, set(_WIDE_CELL.findall(xml))), default=25) + 1
    markup = SheetMarkup(width * int(last[2]) if last else 0)
    if not indents and not re.search(rb'[<:]f[ >]| t="e"', xml):
        return markup
    for cell in _CELL.finditer(xml):
        attributes, content = cell.groups()
        if not (reference := _REFERENCE.search(attributes)):
            continue
        place = int(reference[2]), _column_index(reference[1])
        style = re.search(rb'\bs="(\d+)"', attributes) if indents else None
        if style and style[1] in indents:
            markup.indents[place] = indents[style[1]]
        value = _VALUE.search(content)
        if value and b't="e"' in attributes:
            markup.errors[place] = value[1].decode(errors="replace")
        # A formula that gives empty text has an empty value, of the type "str".
        is_stored = value and (value[1] or b't="str"' in attributes)
        if not is_stored and (formula := _FORMULA.search(content)):
            markup.formulas[place] = "=" + html.unescape(formula[1].decode(errors="replace"))
    return markup


def _ods_markup(xml: bytes) -> dict[str, SheetMarkup]:
    if b"-spanned" not in xml and b":formula=" not in xml:
        return {}
    from lxml import etree

    sheets: dict[str, SheetMarkup] = {}
    heights: dict[str, int] = {}
    for _, row in etree.iterparse(
        io.BytesIO(xml), tag=_TABLE + "table-row", resolve_entities=False
    ):
        title = next(row.iterancestors(_TABLE + "table")).get(_TABLE + "name", "")
        markup, top, left = sheets.setdefault(title, SheetMarkup()), heights.get(title, 0), 0
        for cell in row:
            down, across = (_count(cell, f"{what}-spanned") for what in ("rows", "columns"))
            if down > 1 or across > 1:
                markup.merged.append(((top, left), (top + down - 1, left + across - 1)))
            if formula := cell.get(_TABLE + "formula"):
                kinds = [kind for name, kind in cell.items() if name.endswith("}value-type")]
                if "error" in kinds:
                    markup.errors[top + 1, left] = "".join(cell.itertext())
                elif not kinds and not len(cell):
                    markup.formulas[top + 1, left] = formula.removeprefix("of:")
                markup.cells = max(markup.cells, (top + 1) * (left + 1))
            left += _count(cell, "columns-repeated")
        heights[title] = top + _count(row, "rows-repeated")
        row.clear()
    return sheets


def _count(element: "_Element", what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", "1"))

"""The indentation and formulas with no value in an xlsx file."""

import html
import re
from zipfile import ZipFile

from lxml import etree

from thesaurus_builder.tables.workbooks.extras import INDENT_STEP, SheetExtras

_CELL = re.compile(rb"<(?:\w+:)?c ([^>]*+)(?<!/)>(.*?)</(?:\w+:)?c>", re.DOTALL)
_REFERENCE = re.compile(rb'\br="([A-Z]{1,3})(\d+)"')
_WIDE_CELL = re.compile(rb' r="([A-Z]{2,3})\d+"[^>]*+(?<!/)>')
_FORMULA = re.compile(rb"<(?:\w+:)?f\b[^>]*>([^<]*)")
_VALUE = re.compile(rb"<(?:\w+:)?v\b[^>]*>([^<]*)")


def xlsx_extras(archive: ZipFile) -> dict[str, SheetExtras]:
    parts = related_parts(archive, "xl/_rels/workbook.xml.rels")
    has_styles = "xl/styles.xml" in archive.namelist()
    indents = _style_indents(_parsed(archive, "xl/styles.xml")) if has_styles else {}
    return {
        sheet.get("name", ""): _sheet_extras(archive.read(parts[link]), indents)
        for sheet in _parsed(archive, "xl/workbook.xml").iter("{*}sheet")
        for name, link in sheet.items()
        if name.endswith("}id") and link in parts
    }


def related_parts(archive: ZipFile, listing: str) -> dict[str, str]:
    """The paths of the workbook's parts, by the id of each relationship."""
    names = set(archive.namelist())
    paths = {
        link.get("Id", ""): "xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/")
        for link in _parsed(archive, listing)
    }
    return {link: path for link, path in paths.items() if path in names}


def _parsed(archive: ZipFile, name: str) -> etree._Element:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))


def _style_indents(styles: etree._Element) -> dict[bytes, int]:
    return {
        str(number).encode(): INDENT_STEP * steps
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        for alignment in style.iterfind("{*}alignment")
        if (steps := int(alignment.get("indent", "0")))
    }


def _column_index(letters: bytes) -> int:
    return sum((code - 64) * 26**power for power, code in enumerate(reversed(letters))) - 1


def _sheet_extras(xml: bytes, indents: dict[bytes, int]) -> SheetExtras:
    """By patterns, which is several times faster than a second parse of every cell."""
    last = _REFERENCE.search(xml, max(xml.rfind(b' r="', 0, max(xml.rfind(b"</c>"), 0)), 0))
    width = max(map(_column_index, set(_WIDE_CELL.findall(xml))), default=25) + 1
    extras = SheetExtras(width * int(last[2]) if last else 0)
    if not indents and not re.search(rb"[<:]f[ >]", xml):
        return extras
    for cell in _CELL.finditer(xml):
        attributes, content = cell.groups()
        if not (reference := _REFERENCE.search(attributes)):
            continue
        place = int(reference[2]), _column_index(reference[1])
        style = re.search(rb'\bs="(\d+)"', attributes) if indents else None
        if style and style[1] in indents:
            extras.indents[place] = indents[style[1]]
        value = _VALUE.search(content)
        # A formula that gives empty text has an empty value, of the type "str".
        is_stored = value and (value[1] or b't="str"' in attributes)
        if not is_stored and (formula := _FORMULA.search(content)):
            extras.formulas[place] = "=" + html.unescape(formula[1].decode(errors="replace"))
    return extras

"""Cells that hold several values, or a date."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from thesaurus_builder.formats.display import one_line
from thesaurus_builder.formats.tabular.headings import COMMAS, WHOLE
from thesaurus_builder.formats.tabular.layout import Field, Layout
from thesaurus_builder.thesaurus.values import xsd_date

_DATE_LAYOUTS = (
    *("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d", "%d-%b-%Y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
)
_CLEAR_SEPARATOR = re.compile(r"\n|\||##")
# Not that of "1,3-butadiene" or "N,N-dimethyl", nor one in brackets.
_COMMA = re.compile(r"(?:(?<![\d'′])(?<!\b[A-Z]),|,(?!\d|[A-Z]['′]?[-,]))(?![^()]{0,200}\))")
_ADDRESS = re.compile(r"<?(?:[A-Za-z][\w+.-]*://|urn:)")


def iso_date(text: str) -> str:
    """In ISO 8601, if there is just one way to read what a spreadsheet made of it.

    >>> iso_date("31/01/2024"), iso_date("1.2.2024"), iso_date("Jan 31, 2024"), iso_date("1/2/2024")
    ('2024-01-31', '2024-02-01', '2024-01-31', '')
    """
    if date := xsd_date(text):
        return date
    readings = set()
    for layout in _DATE_LAYOUTS:
        with suppress(ValueError):
            readings.add(datetime.strptime(text.replace(",", ""), layout).date().isoformat())
    return readings.pop() if len(readings) == 1 else ""


def _tidy(parts: list[str]) -> list[str]:
    return [part.strip() for part in parts if one_line(part)]


def split_values(cell: str, separator: str) -> list[str]:
    """At a stated separator; or else at bars and line breaks or, failing those, semicolons."""
    if separator == WHOLE:
        return _tidy([cell])
    if separator and separator != COMMAS:
        return _tidy(cell.split(separator))
    return _tidy(_CLEAR_SEPARATOR.split(cell) if _CLEAR_SEPARATOR.search(cell) else cell.split(";"))


def split_labels(cell: str, separator: str, term: str) -> list[str]:
    """
    >>> split_labels("vinylethylene, 1,3-butadiene", COMMAS, "butadiene")
    ['vinylethylene', '1,3-butadiene']
    >>> split_labels("Muscle, Smooth", COMMAS, "smooth muscles")
    ['Muscle, Smooth']
    """
    parts = split_values(cell, separator)
    if separator != COMMAS or "," not in cell:
        return parts
    if len(parts) > 1 and not cell.count(",\n"):
        return parts
    return [
        label
        for part in parts
        for label in ([part] if _is_inverted(part, term) else _tidy(_COMMA.split(part)))
    ]


def _is_inverted(text: str, term: str) -> bool:
    """The term's own words in another order, or a heading such as "Boats, inflatable"."""

    def stems(words: str) -> list[str]:
        return sorted(word.rstrip("s") for word in re.findall(r"\w+", words.casefold()))

    if stems(text) == stems(term):
        return True
    head, _, rest = text.partition(", ")
    if not rest or "," in rest or " " in head:
        return False
    is_head_noun = " " in term and stems(head) == stems(term.split()[-1])
    return (head.istitle() and rest.islower() and " " not in rest) or (
        is_head_noun and not set(stems(head)) & set(stems(rest)) and " " not in rest
    )


def find_label_separator(layout: Layout, field: Field) -> None:
    """Whether the commas in a column of synonyms separate them, or belong to them."""
    column, term = field.column, layout.term
    if field.separator or ":" in column.heading:  # xls2rdf's headings state any separator.
        return
    terms = term.column.values if term else [""] * len(column.values)
    cells = [
        (cell, len(_tidy(_COMMA.split(cell))))
        for cell, own in zip(column.values, terms, strict=True)
        if "," in cell and len(split_values(cell, "")) == 1 and not _is_inverted(cell, own)
    ]
    cells = [(cell, parts) for cell, parts in cells if parts > 1]
    if not cells or sum(len(split_values(cell, "")) > 1 for cell in column.filled) >= len(cells):
        return
    inverts = sum(bool(_COMMA.search(own)) for own in terms if "," in own) > 0.1 * len(terms)
    is_template = column.heading.lower().startswith("alternate label")  # VocExcel's, with commas
    if is_template or (not inverts and any(parts > 2 for _, parts in cells)):
        field.separator = COMMAS
    elif not inverts or any(parts > 2 for _, parts in cells):
        name = field.role_name
        layout.ask(
            f"“{one_line(cells[0][0])[:80]}” in {column.name} could be one term, or several. "
            f"The column is “{name} ({WHOLE})” if commas belong to its terms.",
            (field, f"{name} ({COMMAS})"),
        )


def split_links(cell: str, separator: str, is_known: Callable[[str], bool]) -> list[str]:
    """A comma is part of a term, unless all that it separates are concepts or identifiers."""
    if separator not in ("", COMMAS):
        return split_values(cell, separator)
    if is_known(one_line(cell)):
        return [one_line(cell)]
    links = []
    for part in split_values(cell, ""):
        first, _, rest = part.partition(" ")
        listed = _tidy(part.split(","))
        if is_known(part):
            links.append(part)
        elif _ADDRESS.match(part) and len(addresses := re.split(r"[,\s]+(?=<?\w+://)", part)) > 1:
            links += (address.strip(", ") for address in addresses)
        elif rest[:1] in ("(", "#") and (":" in first or is_known(first)):  # "ex:1 (boats)"
            links.append(first)
        elif separator or all(is_known(each) or ":" in each or each.isdecimal() for each in listed):
            links += listed
        elif rest and all(is_known(word) and not word.isalpha() for word in part.split()):
            links += part.split()
        else:
            links.append(part)
    return links

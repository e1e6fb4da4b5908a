"""The concept table: a row per concept, with the column names of xls2rdf."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.assemble import Fact, Record, TermReference, assemble, is_absolute
from thesaurus_builder.formats.display import filed, one_line, with_source
from thesaurus_builder.formats.output import save_table
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tags import column_tag
from thesaurus_builder.tables import Table
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import MAPPING_KINDS, Concept, language_tag, xsd_date

_ORDER = ["skos:prefLabel", "skos:altLabel", "skos:hiddenLabel", "skos:broader", "skos:related"]
_LINKS = ("BT", "NT", "RT", "USE", "replaced")
_DATE_LAYOUTS = (
    *("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d", "%d-%b-%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
)
_LISTS = ("UF", "hidden", *_LINKS, *MAPPING_KINDS)


def write_concepts(thesaurus: Thesaurus, path: Path) -> list[str]:
    rows = []
    columns: dict[str, list[list[str]]] = defaultdict(list)
    for concept in filed(thesaurus, thesaurus.concepts):
        cells = defaultdict(list)
        for column, value in sorted(set(_cells(thesaurus, thesaurus.concepts[concept]))):
            cells[column].append(value)
        for column, values in cells.items():
            columns[column].append(values)
        rows.append((thesaurus.iri(concept), cells))
    main = f"skos:prefLabel@{thesaurus.metadata.language}"
    names = sorted({main, *columns}, key=lambda name: (name != main, _place(name), name))
    separators = [_separator(name, columns[name]) for name in names]
    header = [n + f'(separator="{s}")' * bool(s) for n, s in zip(names, separators, strict=True)]
    table = (
        [iri, *(s.join(cells.get(name, ())) for name, s in zip(names, separators, strict=True))]
        for iri, cells in rows
    )
    save_table(path, ["URI", *header], table)
    typed = sum(bool(n.datatype) for c in thesaurus.concepts.values() for n in c.notations)
    return [f"Left out: the datatypes of notations ({typed:,})."] * bool(typed)


def _place(column: str) -> int:
    name = column.partition("@")[0]
    return _ORDER.index(name) if name in _ORDER else len(_ORDER)


def _cells(thesaurus: Thesaurus, concept: Concept) -> Iterator[tuple[str, str]]:
    def column(kind: str, language: str) -> str:
        return f"skos:{kind}@{language or thesaurus.metadata.language}"

    for kind, labels in concept.labels_by_kind().items():
        yield from ((column(kind, language), text) for text, language in labels)
    yield from ((column(note.kind, note.language), with_source(note)) for note in concept.notes)
    for name, others in (
        ("skos:broader", thesaurus.broader(concept.id)),
        ("skos:narrower", thesaurus.narrower(concept.id) - thesaurus.concepts.keys()),
        ("skos:related", thesaurus.related(concept.id)),
        ("dct:isReplacedBy", concept.replaced_by),
    ):
        yield from ((name, thesaurus.iri(other)) for other in others)
    yield from (("skos:notation", notation.text) for notation in concept.notations)
    yield from ((f"skos:{kind}", iri) for kind, iri in concept.mappings)
    single = {"dct:created": concept.created, "dct:modified": concept.modified}
    yield from ((name, value) for name, value in single.items() if value)
    if concept.deprecated:
        yield "owl:deprecated", "true"


def _separator(name: str, cells: list[list[str]]) -> str:
    """One that no value contains, for each column that has or might seem to have lists."""
    if _column(name).tag not in _LISTS and all(len(values) == 1 for values in cells):
        return ""
    text = " ".join(value for values in cells for value in values)
    choices = chain("|;§", (f"<{number}>" for number in count()))
    return next(choice for choice in choices if choice not in text)


class Column(NamedTuple):
    tag: str | None
    language: str
    separator: str


def _column(heading: str) -> Column:
    """
    >>> _column('skos:altLabel@en-GB(separator=",")')
    Column(tag='UF', language='en-GB', separator=',')
    >>> _column("Scope note (de)")
    Column(tag='SN', language='de', separator='')
    """
    name, _, options = heading[:300].partition("(")
    separator = re.search(r'separator\s*=\s*"(.+?)"', options, re.IGNORECASE)
    name, _, language = name.partition("^^")[0].strip().partition("@")
    if re.fullmatch(r"[a-zA-Z]{2}(-\w+)*\)", options):
        language = options[:-1]
    elif not column_tag(name) and (ending := re.fullmatch(r"(.+)[_ ]([a-zA-Z]{2})", name)):
        name, language = ending.groups()
    return Column(column_tag(name), language_tag(language), separator[1] if separator else "")


def is_concept_header(cells: list[str]) -> bool:
    return any(_column(cell).tag == "PT" for cell in cells)


def read_concepts(table: Table, source: Source) -> Thesaurus:
    """Links may give an IRI, an identifier, a notation or a term."""
    columns = [_column(heading) for heading in table.header]
    if unknown := [f"“{h}”" for h, c in zip(table.header, columns, strict=True) if h and not c.tag]:
        source.note(f"ignored the columns {', '.join(unknown)}.")
    prefixes = {row[1].rstrip(":"): row[2] for row in table.titles if _is_prefix(row)}

    def expand(name: str) -> str:
        prefix, colon, rest = name.partition(":")
        return prefixes[prefix] + rest if colon and prefix in prefixes else name

    rows = []
    known: dict[str, TermReference] = {}
    for number, row in table.rows:
        if len(row) > len(columns):
            problem = "has more cells than the header. Put a cell with a separator in quotes."
            raise FileError(source.path, problem, number)
        cells = [
            (c, cell) for c, cell in zip(columns, row, strict=False) if c.tag and one_line(cell)
        ]
        identifier = next((expand(cell) for c, cell in cells if c.tag == "id"), "")
        names = [
            TermReference(x, identifier, c.language)
            for c, cell in cells
            if c.tag == "PT"
            for x in _parts(c, cell)
        ]
        if cells and not names and not identifier:
            raise FileError(source.path, "has neither a term nor an identifier.", number)
        if cells and row != table.header:
            term = names[0] if names else TermReference("", identifier)
            rows.append((number, term, cells))
            known |= dict.fromkeys((cell for c, cell in cells if c.tag == "notation"), term)
    known |= {one_line(term.text): term for _, term, _ in rows}
    known |= {term.id: term for _, term, _ in rows}
    records = []
    for number, term, cells in rows:
        facts = []
        for column, cell in cells:
            for part in _parts(column, cell, known):
                value = TermReference(part, language=column.language)
                if column.tag in _LINKS:
                    iri = expand(part)
                    value = known.get(iri) or (
                        TermReference("", iri) if is_absolute(iri) else value
                    )
                elif column.tag in MAPPING_KINDS:
                    value = TermReference(expand(part))
                elif column.tag in ("created", "modified"):
                    value = TermReference(_date(part))
                    if not value.text:
                        source.note(f"row {number}: ignored “{part}”; write dates as 2024-01-31.")
                        continue
                facts.append(Fact(column.tag or "", value))
        records.append(Record(term, facts))
    languages = [column.language for column in columns if column.tag == "PT" and column.language]
    first = {"language": languages[0]} if languages and not source.language else {}
    return assemble(records, source, **first)


def _is_prefix(row: list[str]) -> bool:
    return len(row) > 2 and row[0].lower() in ("prefix", "@prefix")


def _date(text: str) -> str:
    """In ISO 8601, if there is just one way to read what a spreadsheet made of it.

    >>> _date("31/01/2024"), _date("1.2.2024"), _date("Jan 31, 2024"), _date("1/2/2024")
    ('2024-01-31', '2024-02-01', '2024-01-31', '')
    """
    if date := xsd_date(text):
        return date
    readings = set()
    for layout in _DATE_LAYOUTS:
        with suppress(ValueError):
            readings.add(datetime.strptime(text.replace(",", ""), layout).date().isoformat())
    return readings.pop() if len(readings) == 1 else ""


def _parts(column: Column, cell: str, known: dict[str, TermReference] | None = None) -> list[str]:
    """A comma is part of a term, unless all that it separates are concepts."""
    known = known or {}
    parts = [cell]
    if column.separator:
        parts = cell.split(column.separator)
    elif column.tag in _LISTS and not (column.tag in _LINKS and one_line(cell) in known):
        parts = re.split(r"\n|\||##" if re.search(r"\n|\||##", cell) else ";", cell)
        listed = [part.strip() for part in cell.split(",")]
        if column.tag not in ("UF", "hidden") and all(x in known or ":" in x for x in listed):
            parts = parts if len(parts) > 1 else listed
    return [part.strip() for part in parts if one_line(part)]

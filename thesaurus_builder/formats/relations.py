"""The relation table: a row per link."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.assemble import UNREVIEWED, Fact, Record, TermReference, assemble
from thesaurus_builder.formats.display import Display, one_line
from thesaurus_builder.formats.output import save_table
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tags import standard_tag
from thesaurus_builder.tables import Cell, Table, column_name
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Evidence, Item, Link, Suggestion

HEADER = ("term", "relation", "other", "confidence", "status", "evidence", "sentence", "document")


def write_relations(thesaurus: Thesaurus, path: Path) -> list[str]:
    display = Display(thesaurus)
    rows = ([*link, *_standing(thesaurus, item)] for *link, item in _links(display))
    save_table(path, HEADER, rows)
    return display.notes


def _links(display: Display) -> Iterator[tuple[str, str, str, Item]]:
    seen = set()
    for term, concept, lines in display.entries():
        for tag, other, item in lines:
            if tag in ("BT", "RT", "USE") and item not in seen:
                seen.add(item)
                yield term, tag, other, item
        if concept is not None:
            for other in sorted(display.thesaurus.narrower(concept)):
                if other not in display.thesaurus.concepts:
                    yield display.name(other), "BT", term, Link.broader(other, concept)


def _standing(thesaurus: Thesaurus, item: Item) -> list[Cell]:
    if (suggestion := thesaurus.suggestions.get(item)) is None:
        return [1, "accepted", "", "", ""]
    reasons = "; ".join(dict.fromkeys(each.reason.rstrip(".") for each in suggestion.evidence))
    quotations = ((e.sentence, citation(e.document)) for e in suggestion.evidence if e.sentence)
    quoted = next(quotations, ("", ""))
    return [round(float(suggestion.confidence), 4), "unreviewed", reasons, *quoted]


# NASA's names are the last of each.
_COLUMNS = {
    "term": ("term", "subject", "from", "source", "descriptor", "term_1", "key_descriptor"),
    "relation": ("relation", "relationship", "type", "tag", "relation_type", "relationship_type"),
    "other": ("other", "object", "to", "target", "related_term", "term_2", "related_descriptor"),
    "term_id": ("term_id", "key_uid"),
    "other_id": ("other_id", "related_uid"),
    "confidence": ("confidence",),
    "status": ("status",),
    "evidence": ("evidence",),
    "sentence": ("sentence",),
    "document": ("document",),
}


def _places(header: list[str]) -> dict[str, int]:
    names = list(map(column_name, header))
    return {
        column: names.index(found[0])
        for column, known in _COLUMNS.items()
        if (found := [name for name in known if name in names])
    }


def is_relation_header(cells: list[str]) -> bool:
    return _places(cells).keys() >= {"term", "relation", "other"}


def is_relation_row(cells: list[str]) -> bool:
    """MultiTes writes no header."""
    return len(cells) >= 3 and bool(cells[0]) and standard_tag(cells[1]) is not None


def read_relations(table: Table, source: Source) -> Thesaurus:
    places, rows = _places(table.header), table.rows
    if not is_relation_header(table.header):
        places = {"term": 0, "relation": 1, "other": 2}
        rows = chain([(table.number, table.header)], rows)
        if len(table.titles) > 1 or any(len(title) > 1 for title in table.titles):
            source.note(f"took everything above row {table.number} for a heading.")
    width = max(len(table.header), 3)
    records: dict[TermReference, Record] = {}
    for number, row in rows:
        cells = dict.fromkeys(_COLUMNS, "") | {
            c: row[at] for c, at in places.items() if at < len(row)
        }
        term = TermReference(one_line(cells["term"]), cells["term_id"])
        other = TermReference(one_line(cells["other"]), cells["other_id"])
        tag = standard_tag(cells["relation"])
        problem = ""
        if row == table.header and not tag:
            continue
        if len(row) > width:
            problem = "has more cells than the first row. Put a term with a separator in quotes."
        elif not term.text:
            problem = "has no term."
        elif not tag and (cells["relation"] or other.text):
            problem = f"“{cells['relation']}” is no known relation. Use BT, NT, RT, UF, USE or SN."
        elif tag and not other.text:
            problem = f"has nothing after “{cells['relation']}”."
        if problem:
            raise FileError(source.path, problem, number)
        record = records.setdefault(term, Record(term))
        if tag:
            record.facts.append(Fact(tag, other, _suggestion(cells, source, number)))
        else:
            source.note(f"row {number}: took “{term.text}” for a term with no link.")
    return assemble(list(records.values()), source)


def _suggestion(cells: dict[str, str], source: Source, number: int) -> Suggestion | None:
    if cells["status"].lower() != "unreviewed":
        return None
    figure = cells["confidence"].replace(",", ".")
    if not re.fullmatch(r"0?\.\d+|[01](\.0*)?|\d\d?(\.\d+)? ?%|100(\.0*)? ?%|", figure):
        raise FileError(source.path, f"“{figure}” is no confidence from 0 to 1.", number)
    confidence = float(figure.rstrip("% ") or UNREVIEWED.confidence) / (100 if "%" in figure else 1)
    evidence = Evidence(cells["evidence"], cells["sentence"], cells["document"])
    return Suggestion(confidence, (evidence,) * any(evidence))

"""Reading a table that has a row per link."""

import re

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.assemble import UNREVIEWED, Fact, Record, TermReference
from thesaurus_builder.formats.display import one_line
from thesaurus_builder.formats.relations import HEADER
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tabular.layout import Layout
from thesaurus_builder.formats.tabular.links import ConceptIndex
from thesaurus_builder.formats.tags import LINKS, standard_tag
from thesaurus_builder.tables import column_name
from thesaurus_builder.thesaurus.values import Evidence, Suggestion

# Beside the term, the relation and the other term. NASA's names are the last of each.
_COLUMNS = {
    "term_id": ("term_id", "key_uid"),
    "other_id": ("other_id", "related_uid"),
    **{name: (name,) for name in HEADER[3:]},
}


def relation_records(layout: Layout, source: Source, index: ConceptIndex) -> list[Record]:
    """`index` has the concepts of any other sheets, which these rows may name by identifier."""
    table = layout.table
    names = {column_name(column.heading): column for column in table.columns}
    columns = {
        key: names[name] for key, known in _COLUMNS.items() for name in known if name in names
    }
    ends = {field.role: field for field in layout.having("PT", "relation", "other")}
    columns |= {role: field.column for role, field in ends.items()}
    kinds = index.kinds_for(ends["PT"])
    width = max(len(table.header or table.rows[0][1]), 3)

    def named(text: str, identifier: str, number: int) -> TermReference:
        node = index.one(one_line(text), kinds, layout, number)
        return node.concept.term if node else TermReference(one_line(text), identifier)

    records: dict[TermReference, Record] = {}
    for at, (number, row) in enumerate(table.rows):
        cells = dict.fromkeys(_COLUMNS, "") | {key: c.values[at] for key, c in columns.items()}
        term, tag = named(cells["PT"], cells["term_id"], number), standard_tag(cells["relation"])
        other = TermReference(one_line(cells["other"]), cells["other_id"])
        if tag in (*LINKS, "USE"):
            other = named(cells["other"], other.id, number)
        problem = ""
        if len(row) > width and table.sheet.widths:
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
    return list(records.values())


def _suggestion(cells: dict[str, str], source: Source, number: int) -> Suggestion | None:
    if cells["status"].lower() != "unreviewed":
        return None
    figure = cells["confidence"].replace(",", ".")
    if not re.fullmatch(r"0?\.\d+|[01](\.0*)?|\d\d?(\.\d+)? ?%|100(\.0*)? ?%|", figure):
        raise FileError(source.path, f"“{figure}” is no confidence from 0 to 1.", number)
    confidence = float(figure.rstrip("% ") or UNREVIEWED.confidence) / (100 if "%" in figure else 1)
    evidence = Evidence(cells["evidence"], cells["sentence"], cells["document"])
    return Suggestion(confidence, (evidence,) if any(evidence) else ())

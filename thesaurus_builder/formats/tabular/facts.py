"""What a row's cells say of its concept, apart from links to other rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from thesaurus_builder.formats.assemble import Fact, TermReference, is_absolute
from thesaurus_builder.formats.display import NOTE_KINDS_BY_TAG
from thesaurus_builder.formats.tabular.cells import (
    iso_date,
    split_labels,
    split_links,
    split_values,
)
from thesaurus_builder.formats.tabular.headings import WHOLE
from thesaurus_builder.formats.tabular.layout import Field, Layout
from thesaurus_builder.formats.tabular.roles import DEPRECATED
from thesaurus_builder.formats.tabular.scheme import SchemeDetails
from thesaurus_builder.thesaurus.values import MAPPING_KINDS
from thesaurus_builder.wording import cut_short

_NOTHING = re.compile(r"(?i)[-–—/?]+|n/a|none|null")
_TAGS = {"PT": "PT", "level": "PT", "notation": "notation", "outline": "notation"} | {
    tag: tag for tag in NOTE_KINDS_BY_TAG
}


class Remarks:
    """What the user is told of single rows, gathered by kind."""

    def __init__(self) -> None:
        self._cases: dict[str, list[str]] = defaultdict(list)

    def add(self, kind: str, case: str) -> None:
        self._cases[kind].append(case)

    def __iter__(self) -> Iterator[str]:
        return (f"{kind}: {cut_short(cases, 12, '; ')}." for kind, cases in self._cases.items())


def facts_of(
    layout: Layout,
    fields: Iterable[Field],
    at: int,
    term: str,
    scheme: SchemeDetails,
    remarks: Remarks,
) -> Iterator[Fact]:
    """Those of the row with the index `at`, whose concept is called `term`."""
    for field in fields:
        if not (cell := field.column.values[at]):
            continue
        role, values = field.role, []
        if role in ("UF", "hidden"):
            values = split_labels(cell, field.separator, term)
            if not field.is_exact:
                values = [
                    value for value in values if value != term and not _NOTHING.fullmatch(value)
                ]
        elif role in _TAGS or (role == "id" and field.stem):
            role, values = _TAGS.get(role, "notation"), split_values(cell, field.separator or WHOLE)
        elif role in MAPPING_KINDS:
            values = list(map(scheme.expand, split_links(cell, field.separator, lambda _: False)))
        elif role in ("created", "modified"):
            if date := iso_date(cell):
                values = [date]
            else:
                remarks.add(
                    "ignored dates that are not written as 2024-01-31",
                    f"“{cell}” in {layout.place(at)}",
                )
        elif role == "deprecated" or (role == "status" and DEPRECATED.fullmatch(cell)):
            role, values = "deprecated", [cell]
        elif ":" in role:  # a property's IRI
            for value in map(scheme.expand, split_values(cell, field.separator or WHOLE)):
                text, iri = ("", value) if is_absolute(value) else (value, "")
                yield Fact(role, TermReference(text, iri, field.language))
        language = layout.language_of(field, at) if values else ""
        yield from (Fact(role, TermReference(value, "", language)) for value in values)

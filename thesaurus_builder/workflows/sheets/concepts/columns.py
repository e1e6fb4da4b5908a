"""The columns of a concept sheet, and what each holds for a concept."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from thesaurus_builder.formats.display import filed, filing_key, one_line, tidy_lines
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.changes import NOTE_NAMES, is_stamp
from thesaurus_builder.thesaurus.checks.labels import is_language_tag
from thesaurus_builder.thesaurus.values import (
    MAPPING_KINDS,
    Annotation,
    ConceptId,
    Group,
    Link,
    Synonym,
    language_tag,
)

NOTE_FIELDS = {name.lower(): kind for kind, name in NOTE_NAMES.items()}
TERM_FIELDS = ("term", "UF", "hidden label")
_IN_LANGUAGES = (*TERM_FIELDS, *NOTE_FIELDS)
_FIELDS = (
    *("term", "BT", "BT kind", "UF", *NOTE_FIELDS, "notation", "RT", "hidden label"),
    *("node label", "collections", *MAPPING_KINDS, "status", "path"),
)
_OTHER_NAMES = {
    "term": "pref label, preferred label, preferred term",
    "BT": "broader, broader term, parent",
    "UF": "alt label, synonym, used for",
    "RT": "related, related term",
    "definition": "def",
    "scope note": "sn",
    "notation": "code",
    "hidden label": "hidden",
}
_LANGUAGE = re.compile(
    r"(.+?)\s*(?:@\s*([\w-]+)|[(\[]\s*([a-z]{2}(?:[_-]\w+)*)\s*[)\]]|[\s_:.-]([a-z]{2}(?:-\w+)*))",
    re.IGNORECASE,
)


class SheetColumn(NamedTuple):
    """`language` is empty for the main one."""

    field: str
    language: str = ""

    @property
    def heading(self) -> str:
        return f"{self.field} ({self.language})" if self.language else self.field

    @property
    def separator(self) -> str:
        return "\n\n" if self.field in NOTE_FIELDS else "; "

    def order(self) -> tuple[bool, str, int]:
        return self.field in ("status", "path"), self.language, _FIELDS.index(self.field)


TERM, BT, KIND, STATUS, PATH = map(SheetColumn, ("term", "BT", "BT kind", "status", "path"))
USUAL_COLUMNS = (
    *(TERM, BT, KIND, STATUS, PATH),
    *map(SheetColumn, ("UF", "definition", "scope note", "notation", "RT", "hidden label")),
    *map(SheetColumn, ("node label", "collections")),
)
SUGGESTED, ACCEPTED, WITHDRAWN = "suggested", "accepted", "withdrawn"


def _key(name: str) -> str:
    return re.sub(r"^skos:|[\s_-]", "", name.casefold()).removesuffix("s")


_BY_NAME = {_key(field): field for field in _FIELDS} | {
    _key(name): field for field, names in _OTHER_NAMES.items() for name in names.split(",")
}


def column_named(heading: str) -> SheetColumn | None:
    """
    >>> [column_named(x).heading for x in ("Scope_Note", "TERM (DE)", "uf@pt-br", "term_fr")]
    ['scope note', 'term (de)', 'UF (pt-BR)', 'term (fr)']
    >>> column_named("term (old)"), column_named("term id")
    (None, None)
    """
    heading = unicodedata.normalize("NFKC", heading)
    if field := _BY_NAME.get(_key(heading)):
        return SheetColumn(field)
    found = _LANGUAGE.fullmatch(heading.strip())
    if not found or (found[4] or "").lower() in ("id", "no"):  # not Indonesian or Norwegian
        return None
    field, tag = _BY_NAME.get(_key(found[1])), language_tag(found[2] or found[3] or found[4])
    return SheetColumn(field, tag) if field in _IN_LANGUAGES and is_language_tag(tag) else None


class CellValue(NamedTuple):
    """`key` tells it from others: the concept for a link, and else mostly the text itself."""

    key: str
    text: str
    is_suggested: bool = False
    source: str = ""


Content = dict[SheetColumn, tuple[CellValue, ...]]
"""A concept's cells that are not empty."""


def cell_text(column: SheetColumn, values: Iterable[CellValue]) -> str:
    return column.separator.join(value.text for value in values)


def kind_values(kinds: dict[str, str]) -> tuple[CellValue, ...]:
    """From the kind of each BT, in their order. None has a value if all are plain."""
    if not any(kinds.values()):
        return ()
    return tuple(CellValue(f"{kind} {key}", kind or "plain") for key, kind in kinds.items())


class ConceptCells:
    """Each concept's cells, as the state is when this is made."""

    def __init__(self, state: ReviewState) -> None:
        self._state, self._thesaurus = state, state.thesaurus
        self._groups: dict[ConceptId, list[Group]] = defaultdict(list)
        for group in state.derivation.grouping.current():
            for member in group.members:
                self._groups[member].append(group)

    def of(self, concept: ConceptId) -> Content:
        if not self._thesaurus.in_use(concept):
            return {STATUS: (CellValue(WITHDRAWN, WITHDRAWN),)}
        cells: dict[SheetColumn, dict[str, CellValue]] = defaultdict(dict)
        for column, value in self._values(concept):
            if value.text:
                cells[column].setdefault(value.key, value)
        return {column: tuple(values.values()) for column, values in cells.items()}

    def _values(self, concept: ConceptId) -> Iterator[tuple[SheetColumn, CellValue]]:
        thesaurus, suggested = self._thesaurus, self._thesaurus.suggestions
        entry, name = thesaurus.concepts[concept], self._state.names.label(concept)
        status = SUGGESTED if concept in suggested else ACCEPTED
        yield STATUS, CellValue(status, status)
        yield TERM, _plain(name.text, concept in suggested)
        for label in entry.preferred:
            if label != name or not thesaurus.in_main_language(label.language):
                yield self._column("term", label.language), _plain(label.text)
        for label in sorted(entry.alternatives, key=lambda label: filing_key(label.text)):
            is_suggested = Synonym(concept, label) in suggested
            if not self._is_by_model(Synonym(concept, label)):
                yield self._column("UF", label.language), _plain(label.text, is_suggested)
        for label in sorted(entry.hidden):
            yield self._column("hidden label", label.language), _plain(label.text)
        for note in entry.notes:
            if not is_stamp(note) and not self._is_by_model(Annotation(concept, note)):
                text, field = tidy_lines(note.text), NOTE_NAMES[note.kind].lower()
                value = CellValue(text, text, Annotation(concept, note) in suggested, note.source)
                yield self._column(field, note.language), value
        broader = filed(thesaurus, thesaurus.broader(concept))
        for tag, others in (("BT", broader), ("RT", filed(thesaurus, thesaurus.related(concept)))):
            for other in others:
                is_suggested = Link.of(concept, tag, other) in suggested
                text = one_line(thesaurus.name(other))
                yield SheetColumn(tag), CellValue(other, text, is_suggested)
        links = {other: Link.broader(concept, other) for other in broader}
        kinds = kind_values({other: thesaurus.kind_of(link) for other, link in links.items()})
        for value, link in zip(kinds, links.values(), strict=False):
            yield KIND, value._replace(is_suggested=link in suggested)
        yield from ((SheetColumn("notation"), _plain(x.text)) for x in entry.notations)
        yield from ((SheetColumn(kind), _plain(iri)) for kind, iri in entry.mappings)
        for group in self._groups.get(concept, ()):
            field = "node label" if group.under else "collections"
            yield (
                SheetColumn(field),
                _plain(thesaurus.group_name(group.id))._replace(source=group.id),
            )

    def _is_by_model(self, line: Synonym | Annotation) -> bool:
        """A cell could not say so, and such a line is left out until it is accepted."""
        suggestion = self._thesaurus.suggestions.get(line)
        return bool(suggestion and suggestion.model)

    def _column(self, field: str, language: str) -> SheetColumn:
        return in_language(self._state, SheetColumn(field, language))


def in_language(state: ReviewState, column: SheetColumn) -> SheetColumn:
    """With the one tag that its language has in a sheet."""
    tag = language_tag(column.language)
    return column._replace(language="" if tag == language_tag(state.names.language) else tag)


def _plain(text: str, is_suggested: bool = False) -> CellValue:
    return CellValue(text := one_line(text), text, is_suggested)

"""From entries, as text files and tables give them, to a thesaurus."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import quote

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.display import NOTE_KINDS_BY_TAG, one_line, split_source
from thesaurus_builder.formats.source import Source
from thesaurus_builder.thesaurus.identifiers import new_identifier, usual_namespace
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import RDFS
from thesaurus_builder.thesaurus.values import (
    MAPPING_KINDS,
    Annotation,
    Concept,
    ConceptId,
    Item,
    Label,
    Link,
    Mapping,
    Metadata,
    Note,
    Statement,
    Suggestion,
    Synonym,
    Value,
)

UNREVIEWED = Suggestion(0.5)
"""For a file that marks a suggestion without saying how sure it is."""

_LINKS = ("BT", "NT", "RT")
_ROLES = {"PT": "preferred", "UF": "alternatives", "hidden": "hidden"}
_IRI = re.compile(r"[A-Za-z][\w+.-]*://\S|urn:\S")


class TermReference(NamedTuple):
    """Known by its `id` if the file gives one, and else by its text."""

    text: str
    id: str = ""
    language: str = ""


class Fact(NamedTuple):
    """`tag` is one that `tags.standard_tag` gives."""

    tag: str
    value: TermReference
    suggestion: Suggestion | None = None


@dataclass
class Record:
    term: TermReference
    facts: list[Fact] = field(default_factory=list)
    suggestion: Suggestion | None = None

    def is_preferred(self) -> bool:
        """A term with both USE and links is flawed, and stays so for `check` to find."""
        tags = {fact.tag for fact in self.facts}
        return "USE" not in tags or not tags.isdisjoint(("UF", *_LINKS))


def assemble(records: list[Record], source: Source, **metadata: str) -> Thesaurus:
    if not records:
        raise FileError(source.path, "holds no terms.")
    base = usual_namespace(record.term.id for record in records if _IRI.match(record.term.id))
    metadata = {"language": source.language or "en", "base_iri": base, **metadata}
    return _Assembly(Metadata(**metadata)).of(records)


class _Assembly:
    def __init__(self, metadata: Metadata) -> None:
        self.thesaurus = Thesaurus(metadata)
        self.parts: dict[ConceptId, dict[str, list[Any]]] = {}
        self.by_text: dict[str, ConceptId] = {}
        self.by_folded: dict[str, ConceptId] = {}

    def of(self, records: list[Record]) -> Thesaurus:
        preferred = [record for record in records if record.is_preferred()]
        # Sorted, so that the order of entries decides neither identifiers nor spellings.
        for term in sorted({record.term for record in preferred}, key=lambda t: (not t.id, t)):
            self._enter(term)
        for term in sorted({f.value for r in records for f in r.facts if f.tag == "USE"}):
            if term.text and self._find(term) not in self.parts:
                self._enter(term)  # What a term leads to is a preferred term, listed or not.
        targets = {
            f.value for r in records for f in r.facts if f.tag in ("USE", "replaced", *_LINKS)
        }
        found = {term: self._find(term) for term in sorted(targets)}
        for record in records:
            own = self._enter(record.term) if record.is_preferred() else None
            if own and record.suggestion:
                self.thesaurus.suggestions[own] = record.suggestion
            for fact in record.facts:
                if fact.tag == "USE" and found[fact.value] in self.parts:
                    self._add(found[fact.value], fact._replace(tag="UF", value=record.term), found)
                elif own:
                    self._add(own, fact, found)
                elif (
                    fact.tag in NOTE_KINDS_BY_TAG
                ):  # A note on a non-preferred term goes with its concept.
                    note = fact.value._replace(text=f"{record.term.text}: {fact.value.text}")
                    for use in record.facts:
                        if use.tag == "USE" and found[use.value] in self.parts:
                            self._add(found[use.value], Fact("NB", note), found)
        for concept, parts in sorted(self.parts.items()):
            values: dict[str, Any] = {key: tuple(sorted({*each})) for key, each in parts.items()}
            for key in values.keys() & {"deprecated", "created", "modified"}:
                values[key] = values[key][-1]
            self.thesaurus.put(Concept(concept, **values))
        return self.thesaurus

    def _label(self, term: TermReference) -> Label:
        return Label(one_line(term.text), term.language or self.thesaurus.metadata.language)

    def _enter(self, term: TermReference) -> ConceptId:
        label = self._label(term)
        concept = _identifier(term.id) or self.by_text.get(label.text)
        concept = concept or new_identifier(label, self.parts)
        parts = self.parts.setdefault(concept, defaultdict(list))
        if label.text:
            parts["preferred"].append(label)
            self.by_text.setdefault(label.text, concept)
            self.by_folded.setdefault(label.text.casefold(), concept)
        return concept

    def _find(self, term: TermReference) -> ConceptId:
        """A link's end. A term with no entry gets one; an identifier with none is outside."""
        label = self._label(term)
        if concept := _identifier(term.id):
            if concept not in self.parts and label.text:
                said = Statement(RDFS + "label", Value(*label))
                self.thesaurus.statements[self.thesaurus.iri(concept)] = (said,)
            return concept
        concept = self.by_text.get(label.text) or self.by_folded.get(label.text.casefold(), "")
        return concept or (label.text if _IRI.match(label.text) else self._enter(term))

    def _add(self, concept: ConceptId, fact: Fact, found: dict[TermReference, ConceptId]) -> None:
        tag, value, suggestion = fact
        parts, label = self.parts[concept], self._label(value)
        item: Item | None = None
        if tag in _LINKS:
            self.thesaurus.link(item := Link.of(concept, tag, found[value]))
        elif tag in _ROLES and label.text:
            parts[_ROLES[tag]].append(label)
            item = Synonym(concept, label)
        elif tag in NOTE_KINDS_BY_TAG:
            text, quoted_from = split_source(re.sub(r"[^\S\n]+", " ", value.text))
            parts["notes"].append(
                note := Note(NOTE_KINDS_BY_TAG[tag], text, label.language, quoted_from)
            )
            item = Annotation(concept, note)
        elif tag in MAPPING_KINDS:
            parts["mappings"].append(Mapping(tag, value.text))
        elif tag == "notation":
            parts["notations"].append(Value(value.text))
        elif tag == "replaced":
            parts["replaced_by"].append(found[value])
        elif tag == "deprecated":
            parts[tag].append(value.text.lower() not in ("false", "no", "n", "0"))
        elif tag in ("created", "modified"):
            parts[tag].append(value.text)
        if item and suggestion:
            self.thesaurus.suggestions[item] = suggestion


def is_absolute(identifier: str) -> bool:
    return bool(_IRI.match(identifier)) or identifier.startswith("_:")


def _identifier(given: str) -> ConceptId:
    return given if is_absolute(given) else quote(given)

"""From entries, as text files and tables give them, to a thesaurus."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import quote

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.display import NOTE_KINDS_BY_TAG, one_line, split_source
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tags import LINKS, is_true
from thesaurus_builder.thesaurus.identifiers import new_identifier, usual_namespace
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import RDFS, SKOS
from thesaurus_builder.thesaurus.values import (
    BROADER_TAGS,
    MAPPING_KINDS,
    NARROWER_TAGS,
    Annotation,
    Concept,
    ConceptId,
    Group,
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

_KINDS = {tag: kind for tags in (BROADER_TAGS, NARROWER_TAGS) for kind, tag in tags.items()}
_ROLES = {"PT": "preferred", "UF": "alternatives", "hidden": "hidden"}
_IRI = re.compile(r"[A-Za-z][\w+.-]*://\S|urn:\S")


class TermReference(NamedTuple):
    """Known by its `id` if the file gives one, and else by its text."""

    text: str
    id: str = ""
    language: str = ""


class Fact(NamedTuple):
    """`tag` is one that `tags.standard_tag` gives, a field of a concept, or a property's IRI."""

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
        return "USE" not in tags or not tags.isdisjoint(("UF", *LINKS))


def assemble(
    records: list[Record], source: Source, groups: Sequence[Record] = (), /, **metadata: str
) -> Thesaurus:
    """A group's facts are its labels, notes and `member`s and, for an array, a BT."""
    if not records:
        raise FileError(source.path, "holds no terms.")
    base = usual_namespace(record.term.id for record in records if _IRI.match(record.term.id))
    metadata = {"language": source.language or "en", "base_iri": base, **metadata}
    assembly = _Assembly(Metadata(**metadata))
    assembly.add_concepts(records)
    assembly.add_groups(groups)
    return assembly.thesaurus


class _Assembly:
    def __init__(self, metadata: Metadata) -> None:
        self.thesaurus = Thesaurus(metadata)
        self.parts: dict[ConceptId, dict[str, list[Any]]] = {}
        self.by_text: dict[str, ConceptId] = {}
        self.by_folded: dict[str, ConceptId] = {}

    def add_concepts(self, records: list[Record]) -> None:
        preferred = [record for record in records if record.is_preferred()]
        # Sorted, so that the order of entries decides neither identifiers nor spellings.
        for term in sorted({record.term for record in preferred}, key=lambda t: (not t.id, t)):
            self._enter(term)
        for term in sorted({f.value for r in records for f in r.facts if f.tag == "USE"}):
            if term.text and self._find(term) not in self.parts:
                self._enter(term)  # What a term leads to is a preferred term, listed or not.
        targets = {
            f.value for r in records for f in r.facts if f.tag in ("USE", "replaced", *LINKS)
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
                elif fact.tag in NOTE_KINDS_BY_TAG:
                    # A note on a non-preferred term goes with its concept.
                    note = fact.value._replace(text=f"{record.term.text}: {fact.value.text}")
                    for use in record.facts:
                        if use.tag == "USE" and found[use.value] in self.parts:
                            self._add(found[use.value], Fact("NB", note), found)
        for concept, parts in sorted(self.parts.items()):
            values: dict[str, Any] = {
                key: tuple(dict.fromkeys(each) if key == "statements" else sorted({*each}))
                for key, each in parts.items()
            }
            for key in values.keys() & {"deprecated", "created", "modified"}:
                values[key] = values[key][-1]
            self.thesaurus.put(Concept(concept, **values))

    def add_groups(self, records: Sequence[Record]) -> None:
        thesaurus, taken = self.thesaurus, set(self.parts)
        keys = []
        for record in records:
            keys.append(
                _identifier(record.term.id) or new_identifier(self._label(record.term), taken, "g")
            )
            taken.add(keys[-1])
        by_term = dict(zip((record.term for record in records), keys, strict=True))
        for key, record in zip(keys, records, strict=True):
            values = defaultdict(list, {"PT": [record.term]})
            for tag, value, _ in record.facts:
                values[tag].append(value)
            labels = sorted({self._label(term) for term in values["PT"] if term.text})
            members = (
                _identifier(term.id)
                or self.by_text.get(self._label(term).text)
                or by_term.get(term)
                for term in values["member"]
            )
            under = next(map(self._find, values["BT"]), "")
            thesaurus.groups[key] = Group(
                key, tuple(labels), tuple(dict.fromkeys(filter(None, members))), under
            )
            if notes := [
                Statement(SKOS + kind, Value(value.text, self._label(value).language))
                for tag, kind in NOTE_KINDS_BY_TAG.items()
                for value in values[tag]
            ]:
                thesaurus.statements[thesaurus.iri(key)] = tuple(notes)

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
        if tag in LINKS:
            item = Link.of(concept, tag[:2], found[value])
            self.thesaurus.link(item, _KINDS.get(tag, ""))
            if suggestion and tag[2:]:
                suggestion = replace(suggestion, kind=_KINDS[tag])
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
            parts[tag].append(is_true(value.text))
        elif tag in ("created", "modified"):
            parts[tag].append(value.text)
        elif tag == "scheme":
            parts["schemes"].append(value.text)
        elif ":" in tag:
            parts["statements"].append(
                Statement(tag, value.id or Value(value.text, value.language))
            )
        if item and suggestion:
            self.thesaurus.suggestions[item] = suggestion


def is_absolute(identifier: str) -> bool:
    return bool(_IRI.match(identifier)) or identifier.startswith("_:")


def _identifier(given: str) -> ConceptId:
    return given if is_absolute(given) else quote(given)

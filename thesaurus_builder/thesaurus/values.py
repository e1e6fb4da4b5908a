"""The immutable parts of a thesaurus."""

import re
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Literal, NamedTuple, Self, get_args

ConceptId = str
"""A short identifier, to be put after the thesaurus's base IRI, or else a whole foreign IRI."""

PLACEHOLDER_BASE_IRI = "https://example.org/thesaurus/"

NoteKind = Literal[
    "definition", "scopeNote", "note", "example", "historyNote", "editorialNote", "changeNote"
]
NOTE_KINDS: tuple[NoteKind, ...] = get_args(NoteKind)


_XSD_DATE = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?")


def xsd_date(text: str) -> str:
    """An ISO 8601 date, with any time, as RDF must spell it; empty for any other text.

    >>> xsd_date("2024-01-31"), xsd_date("2024-01-31 09:30"), xsd_date("20240131")
    ('2024-01-31', '2024-01-31T09:30:00', '')
    """
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return ""
    if _XSD_DATE.fullmatch(text):
        return text
    return moment.isoformat() if _XSD_DATE.match(text) else ""


def language_tag(typed: str) -> str:
    """In the case that BCP 47 recommends (RFC 5646, 2.1.1), so that one language has one tag.

    >>> [language_tag(typed) for typed in ("DE", "en_gb", "ZH-HANT-tw", "de-CH-x-AB")]
    ['de', 'en-GB', 'zh-Hant-TW', 'de-CH-x-ab']
    """
    subtags = typed.strip().lower().replace("_", "-").split("-")
    for place in range(1, len(subtags)):
        if len(subtags[place - 1]) == 1:  # an extension or private use follows
            break
        if len(subtags[place]) == 2:
            subtags[place] = subtags[place].upper()
        elif len(subtags[place]) == 4 and subtags[place].isalpha():
            subtags[place] = subtags[place].title()
    return "-".join(subtags)


class Label(NamedTuple):
    """A term in a language; `language` is a BCP 47 tag, or empty where a file gave none."""

    text: str
    language: str


class Note(NamedTuple):
    """`source` names the document that the note is quoted from, if it is quoted."""

    kind: NoteKind
    text: str
    language: str
    source: str = ""


MappingKind = Literal["exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch"]
MAPPING_KINDS: tuple[MappingKind, ...] = get_args(MappingKind)


class Mapping(NamedTuple):
    """A link to a concept of another vocabulary."""

    kind: MappingKind
    iri: str


class Value(NamedTuple):
    """An RDF literal: text with a language, or a datatype's IRI, or neither."""

    text: str
    language: str = ""
    datatype: str = ""


class Statement(NamedTuple):
    """What a file said and we only carry along. A plain string is an IRI or `_:blank` node."""

    predicate: str
    object: Value | str


@dataclass(frozen=True, slots=True)
class Concept:
    """`schemes` is empty for a concept in the thesaurus's own scheme alone. Dates are ISO 8601."""

    id: ConceptId
    preferred: tuple[Label, ...] = ()
    alternatives: tuple[Label, ...] = ()
    hidden: tuple[Label, ...] = ()
    notes: tuple[Note, ...] = ()
    deprecated: bool = False
    replaced_by: tuple[ConceptId, ...] = ()
    notations: tuple[Value, ...] = ()
    mappings: tuple[Mapping, ...] = ()
    created: str = ""
    modified: str = ""
    schemes: tuple[str, ...] = ()
    statements: tuple[Statement, ...] = ()

    @property
    def labels(self) -> tuple[Label, ...]:
        return self.preferred + self.alternatives + self.hidden

    def labels_by_kind(self) -> dict[str, tuple[Label, ...]]:
        """By the names that SKOS gives the three kinds."""
        return {
            "prefLabel": self.preferred,
            "altLabel": self.alternatives,
            "hiddenLabel": self.hidden,
        }


BroaderKind = Literal["", "generic", "partitive", "instance"]
"""A kind of, a part of or an instance of (ISO 25964-1, 10.2); empty if that is not said."""

BROADER_TAGS: dict[BroaderKind, str] = {
    "": "BT",
    "generic": "BTG",
    "partitive": "BTP",
    "instance": "BTI",
}
NARROWER_TAGS = {kind: "N" + tag[1:] for kind, tag in BROADER_TAGS.items()}


class Link(NamedTuple):
    """`source` BT `target` (the target is broader), or RT. NT is BT read from the other end."""

    source: ConceptId
    relation: Literal["BT", "RT"]
    target: ConceptId

    @classmethod
    def broader(cls, narrower: ConceptId, broader: ConceptId) -> Self:
        return cls(narrower, "BT", broader)

    @classmethod
    def of(cls, source: ConceptId, relation: str, target: ConceptId) -> Self:
        """`relation` is BT, NT or RT, as the source's entry would have it."""
        if relation == "RT":
            return cls.related(source, target)
        return cls.broader(source, target) if relation == "BT" else cls.broader(target, source)

    @classmethod
    def related(cls, one: ConceptId, other: ConceptId) -> Self:
        """RT has no direction, so its ends are sorted to make it one value."""
        return cls(min(one, other), "RT", max(one, other))


class Synonym(NamedTuple):
    """`label` USE `concept`; from the other end, UF."""

    concept: ConceptId
    label: Label


class Annotation(NamedTuple):
    concept: ConceptId
    note: Note


Item = ConceptId | Link | Synonym | Annotation
"""Anything that can be suggested, and accepted or rejected on its own."""


class Evidence(NamedTuple):
    """A reason in plain words and, where the corpus has one, a sentence and its document."""

    reason: str
    sentence: str = ""
    document: str = ""


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Why an item was proposed; `confidence` runs from 0 to 1. A BT may be proposed of a `kind`.

    `model` names the language model that wrote it, if one did.
    """

    confidence: float
    evidence: tuple[Evidence, ...] = ()
    kind: BroaderKind = ""
    model: str = ""


@dataclass(frozen=True, slots=True)
class Group:
    """A named set of concepts: a `skos:Collection`.

    One that is `under` a concept is an array of some of its narrower concepts, and its label is
    a node label, such as "by source animal".
    """

    id: str
    labels: tuple[Label, ...]
    members: tuple[ConceptId, ...]
    under: ConceptId = ""


@dataclass(frozen=True, slots=True)
class Metadata:
    """What is said of the thesaurus as a whole. Empty means not stated, and is never filled in."""

    title: str = ""
    description: str = ""
    language: str = "en"
    base_iri: str = PLACEHOLDER_BASE_IRI
    licence: str = ""
    creator: str = ""
    publisher: str = ""
    version: str = ""
    created: str = ""
    modified: str = ""
    scheme_iri: str = ""

    @property
    def scheme(self) -> str:
        """The IRI of the concept scheme: the base IRI, unless a file named another."""
        return self.scheme_iri or self.base_iri


DETAIL_FIELDS = tuple(
    each.name
    for each in fields(Metadata)
    if each.name not in ("language", "base_iri", "scheme_iri")
)
"""Those of `Metadata` that only describe the thesaurus."""

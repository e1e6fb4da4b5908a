"""Values as the store holds them. This layout is part of the store's version."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

from thesaurus_builder.index.vocabulary import Term, Variant, Vocabulary
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import (
    Annotation,
    Evidence,
    Group,
    Item,
    Label,
    Link,
    Note,
    Suggestion,
    Synonym,
)


def put(database: sqlite3.Connection, name: str, record: object) -> None:
    text = json.dumps(record, separators=(",", ":"))
    database.execute("INSERT OR REPLACE INTO draft VALUES (?, ?)", (name, text))


def get(database: sqlite3.Connection, name: str) -> Any:
    row = database.execute("SELECT value FROM draft WHERE name = ?", (name,)).fetchone()
    return row and json.loads(row[0])


def has(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM draft WHERE name = ?", (name,)).fetchone())


def revision(database: sqlite3.Connection) -> int:
    """How many builds have been saved."""
    return get(database, "revision") or 0


def terms_record(terms: Iterable[Term]) -> list[Any]:
    return [[t.label, t.variants, t.score, t.frequency, t.documents] for t in terms]


def terms_from(record: list[Any]) -> tuple[Term, ...]:
    return tuple(
        Term(label, tuple(Variant(*variant) for variant in variants), *figures)
        for label, variants, *figures in record
    )


def vocabulary_record(vocabulary: Vocabulary) -> dict[str, Any]:
    return vars(vocabulary) | {"terms": terms_record(vocabulary.terms)}


def vocabulary_from(record: dict[str, Any]) -> Vocabulary:
    phrases = tuple(record["unwanted_phrases"])
    typed: dict[str, Any] = {"terms": terms_from(record["terms"]), "unwanted_phrases": phrases}
    return Vocabulary(**record | typed)


def item_record(item: Item) -> list[Any]:
    match item:
        case Link():
            return ["link", *item]
        case Synonym(concept, label):
            return ["synonym", concept, *label]
        case Annotation(concept, note):
            return ["note", concept, *note]
    return ["concept", item]


def item_from(record: Sequence[Any]) -> Item:
    kind, concept, *rest = record
    match kind:
        case "link":
            return Link(concept, *rest)
        case "synonym":
            return Synonym(concept, Label(*rest))
        case "note":
            return Annotation(concept, Note(*rest))
    return str(concept)


def proposals_record(proposals: Proposals) -> dict[str, Any]:
    return {
        "labels": proposals.labels,
        "suggestions": [
            [item_record(item), suggestion.confidence, suggestion.evidence]
            for item, suggestion in proposals.suggestions.items()
        ],
        "groups": [[group.id, group.labels, group.members] for group in proposals.groups],
    }


def proposals_from(record: dict[str, Any]) -> Proposals:
    return Proposals(
        {concept: Label(*label) for concept, label in record["labels"].items()},
        {
            item_from(item): Suggestion(confidence, tuple(Evidence(*one) for one in evidence))
            for item, confidence, evidence in record["suggestions"]
        },
        tuple(
            Group(group, tuple(Label(*label) for label in labels), tuple(members))
            for group, labels, members in record["groups"]
        ),
    )

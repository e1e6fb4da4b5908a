"""A whole thesaurus as the store holds it. This layout is part of the store's version."""

import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from thesaurus_builder.store.records import item_from, item_record
from thesaurus_builder.thesaurus.memory import collector_paused
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    Concept,
    Group,
    Label,
    Link,
    Mapping,
    Metadata,
    Note,
    Statement,
    Suggestion,
    Value,
)

_METADATA = (
    "title description language base_iri licence creator publisher version created modified "
    "scheme_iri"
).split()
_CONCEPT = (
    "id preferred alternatives hidden notes deprecated replaced_by notations mappings created "
    "modified schemes statements"
).split()


@collector_paused()
def pack(thesaurus: Thesaurus) -> bytes:
    record = {
        "metadata": {name: getattr(thesaurus.metadata, name) for name in _METADATA},
        "concepts": [[getattr(c, name) for name in _CONCEPT] for c in thesaurus.concepts.values()],
        "links": list(thesaurus.links()),
        "groups": [[group.id, group.labels, group.members] for group in thesaurus.groups.values()],
        "suggestions": [[item_record(i), s.confidence] for i, s in thesaurus.suggestions.items()],
        "statements": thesaurus.statements,
        "one_sided": sorted(thesaurus.one_sided),
        "declares_tops": thesaurus.declares_tops,
        "aliases": dict(thesaurus.aliases),
    }
    return zlib.compress(json.dumps(record, separators=(",", ":")).encode(), 1)


@collector_paused()
def unpack(packed: bytes) -> Thesaurus:
    record = json.loads(zlib.decompress(packed))
    thesaurus = Thesaurus(Metadata(**record["metadata"]))
    for values in record["concepts"]:
        thesaurus.put(_concept(values))
    for link in record["links"]:
        thesaurus.link(Link(*link))
    for group, labels, members in record["groups"]:
        thesaurus.groups[group] = Group(group, _labels(labels), tuple(members))
    thesaurus.suggestions = {item_from(i): Suggestion(sure) for i, sure in record["suggestions"]}
    thesaurus.statements = {iri: _statements(said) for iri, said in record["statements"].items()}
    thesaurus.one_sided = set(map(Link._make, record["one_sided"]))
    thesaurus.declares_tops = record["declares_tops"]
    for concept, name in record["aliases"].items():
        thesaurus.alias(concept, name)
    return thesaurus


def _concept(values: Sequence[Any]) -> Concept:
    key, *labels, notes, deprecated, heirs, notations, mappings = values[:9]
    created, modified, schemes, statements = values[9:]
    preferred, alternatives, hidden = map(_labels, labels)
    return Concept(
        key,
        preferred,
        alternatives,
        hidden,
        tuple(map(Note._make, notes)),
        deprecated,
        tuple(heirs),
        tuple(map(Value._make, notations)),
        tuple(map(Mapping._make, mappings)),
        created,
        modified,
        tuple(schemes),
        _statements(statements),
    )


def _labels(labels: Iterable[Any]) -> tuple[Label, ...]:
    return tuple(map(Label._make, labels))


def _statements(said: Iterable[Any]) -> tuple[Statement, ...]:
    return tuple(Statement(key, x if isinstance(x, str) else Value(*x)) for key, x in said)

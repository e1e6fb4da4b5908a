"""Values as the store holds them: JSON in which every value names its type and its fields.

    {"@": "label", "text": "cash", "language": "en"}

The tags and field names are part of the store's version. A field may be added if it has a default.
"""

import json
import zlib
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.index.vocabulary import Term, Variant, Vocabulary
from thesaurus_builder.review import decisions, effects
from thesaurus_builder.review.assisted import AssistantSuggestion
from thesaurus_builder.thesaurus import values
from thesaurus_builder.thesaurus.iso_statements import take_iso_statements
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.numbering import Numbering
from thesaurus_builder.thesaurus.proposals import Proposals


class _ThesaurusParts(NamedTuple):
    metadata: values.Metadata
    concepts: tuple[values.Concept, ...]
    links: tuple[values.Link, ...]
    groups: tuple[values.Group, ...]
    suggestions: dict[values.Item, values.Suggestion]
    statements: dict[str, tuple[values.Statement, ...]]
    one_sided: tuple[values.Link, ...]
    declares_tops: bool
    aliases: dict[values.ConceptId, str]
    kinds: dict[values.Link, values.BroaderKind] | None = None


TYPES: dict[str, Any] = {
    # The thesaurus
    "thesaurus": _ThesaurusParts,
    "metadata": values.Metadata,
    "concept": values.Concept,
    "label": values.Label,
    "note": values.Note,
    "mapping": values.Mapping,
    "value": values.Value,
    "statement": values.Statement,
    "link": values.Link,
    "synonym": values.Synonym,
    "annotation": values.Annotation,
    "group": values.Group,
    "numbering": Numbering,
    # A build
    "vocabulary": Vocabulary,
    "term": Term,
    "variant": Variant,
    "set-aside": SetAside,
    "proposals": Proposals,
    "suggestion": values.Suggestion,
    "evidence": values.Evidence,
    "assistant-suggestion": AssistantSuggestion,
    # The log
    "assessment": decisions.Assessment,
    "judgement": decisions.Judgement,
    "pairing": decisions.Pairing,
    "groups": decisions.Groups,
    "member": decisions.Member,
    "naming": decisions.Naming,
    "match": decisions.MatchQuestion,
    "property": decisions.Property,
    "keep": effects.Keep,
    "add": effects.Add,
    "restore": effects.Restore,
    "prefer": effects.Prefer,
    "withdraw": effects.Withdraw,
    "merge": effects.Merge,
    "accept": effects.Accept,
    "reject": effects.Reject,
    "imply": effects.Imply,
    "separate": effects.Separate,
    "make-top": effects.MakeTop,
    "name-group": effects.NameGroup,
    "include": effects.Include,
    "remove-group": effects.RemoveGroup,
    "set-kind": effects.SetKind,
    "remove-preferred": effects.RemovePreferred,
    "hide": effects.Hide,
    "notate": effects.Notate,
    "map": effects.Map,
}


def field_names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else kind._fields


_LAYOUTS = {kind: (tag, field_names(kind)) for tag, kind in TYPES.items()}


def dumps(value: object) -> str:
    return json.dumps(_encoded(value), separators=(",", ":"))


def loads(text: str | bytes) -> Any:
    """Every sequence comes back as a tuple."""
    return _frozen(json.loads(text, object_hook=_decoded))


def pack(value: object) -> bytes:
    """As `dumps`, compressed."""
    return zlib.compress(dumps(value).encode(), 1)


def unpack(packed: bytes) -> Any:
    return loads(zlib.decompress(packed))


def _encoded(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if type(value) in (tuple, list):
        return [_encoded(member) for member in value]
    if isinstance(value, dict):
        return {"@": "dictionary", "items": _encoded(list(value.items()))}
    if isinstance(value, Thesaurus):
        value = _parts_of(value)
    tag, names = _LAYOUTS[type(value)]
    return {"@": tag} | {name: _encoded(getattr(value, name)) for name in names}


def _decoded(record: dict[str, Any]) -> Any:
    tag = record.pop("@")
    if tag == "dictionary":
        return dict(_frozen(record["items"]))
    value = TYPES[tag](**{name: _frozen(member) for name, member in record.items()})
    return _assembled(value) if tag == "thesaurus" else value


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) is list else value


def _parts_of(thesaurus: Thesaurus) -> _ThesaurusParts:
    return _ThesaurusParts(
        thesaurus.metadata,
        tuple(thesaurus.concepts.values()),
        tuple(thesaurus.links()),
        tuple(thesaurus.groups.values()),
        thesaurus.suggestions,
        thesaurus.statements,
        tuple(sorted(thesaurus.one_sided)),
        thesaurus.declares_tops,
        dict(thesaurus.aliases),
        thesaurus.kinds,
    )


def _assembled(parts: _ThesaurusParts) -> Thesaurus:
    thesaurus = Thesaurus(parts.metadata)
    for concept in parts.concepts:
        thesaurus.put(concept)
    for link in parts.links:
        thesaurus.link(link)
    thesaurus.groups = {group.id: group for group in parts.groups}
    thesaurus.suggestions = parts.suggestions
    thesaurus.statements = parts.statements
    thesaurus.one_sided = set(parts.one_sided)
    thesaurus.declares_tops = parts.declares_tops
    for concept_id, name in parts.aliases.items():
        thesaurus.alias(concept_id, name)
    if parts.kinds is None:  # Version 2 carried them along as statements.
        take_iso_statements(thesaurus)
    else:
        thesaurus.kinds = parts.kinds
    return thesaurus

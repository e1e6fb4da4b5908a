"""The codes by which reviewers name disagreements. People note them down, so they never change."""

from typing import Any

from thesaurus_builder.review.decisions import (
    Groups,
    MatchQuestion,
    Member,
    Naming,
    Property,
    Subject,
    short_key,
)
from thesaurus_builder.thesaurus.values import Annotation, Label, Link, Note, Synonym

# What is hashed of each type. The names stay, whatever the classes are called or come to hold.
_HASHED: dict[type, tuple[str, tuple[str, ...]]] = {
    Annotation: ("Annotation", ("concept", "note")),
    Groups: ("Groups", ("key", "first", "second", "pair")),
    Label: ("Label", ("text", "language")),
    Link: ("Link", ("source", "relation", "target")),
    MatchQuestion: ("Match", ("concept", "iri")),
    Member: ("Member", ("concept", "term")),
    Naming: ("Naming", ("named", "language")),
    Note: ("Note", ("kind", "text", "language", "source")),
    Property: ("Property", ("owner", "name", "value")),
    Synonym: ("Synonym", ("concept", "label")),
}


def disagreement_code(subject: Subject) -> str:
    return short_key("d", _spelled(subject))[:9]


def _spelled(value: Any) -> str:
    if isinstance(value, str):
        return repr(value)
    if type(value) is tuple:
        parts = ", ".join(map(_spelled, value))
        return f"({parts},)" if len(value) == 1 else f"({parts})"
    name, fields = _HASHED[type(value)]
    parts = ", ".join(f"{field}={_spelled(getattr(value, field))}" for field in fields)
    return f"{name}({parts})"

"""The terms of a draft, and everything needed to find them in a text again."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from thesaurus_builder.language.base import NameKind as NameKind
from thesaurus_builder.language.folding import Folding, shared_folding


class Variant(NamedTuple):
    """Another name that counts as the term; `reason` says in plain words how it was found."""

    label: str
    reason: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Term:
    label: str
    variants: tuple[Variant, ...] = ()
    score: float = 1.0
    frequency: int = 0
    documents: int = 0
    name_kind: NameKind | None = None
    """What it is the proper name of; None for a subject."""


@dataclass(frozen=True)
class Vocabulary:
    """Once counted, terms are in rank order: the first `subjects` are those to be clustered."""

    language: str
    terms: tuple[Term, ...]
    subjects: int
    abbreviations: dict[str, str] = field(default_factory=dict)
    inflections: dict[str, str] = field(default_factory=dict)
    unwanted_phrases: tuple[str, ...] = ()
    """Joined and then dropped, so that the terms inside them are not counted."""

    @property
    def labels(self) -> list[str]:
        return [term.label for term in self.terms]

    def folding(self) -> Folding:
        return shared_folding(self.language, self.abbreviations, self.inflections)


def in_running_text(label: str) -> str:
    """A heading as it would be written in a sentence: without qualifier, and not inverted.

    >>> in_running_text("Muscle, Smooth"), in_running_text("Mars (planet)")
    ('Smooth Muscle', 'Mars')
    """
    plain = re.sub(r"\s+\([^()]*\)", "", label)
    return plain if re.search(r"\band\b", plain) else " ".join(reversed(plain.split(", ")))

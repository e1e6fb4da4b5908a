"""What reviewers say, as the log keeps it. Like effects, these are stored field by field."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.review.effects import Add, Effect, Keep, Restore
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Label, Link, Synonym

ACCEPT, REJECT, UNSURE = "accept", "reject", "unsure"
ANSWERED = {ACCEPT: "Accepted", REJECT: "Rejected", UNSURE: "Unsure of"}
"""How the summary of each answer begins."""


class RefusedError(ThesaurusBuilderError):
    """A change that cannot be made. Nothing was recorded."""


class LinkConflictError(RefusedError):
    """Without any one of the accepted or inherited `links`, the change might hold."""

    def __init__(self, message: str, links: Iterable[Link]) -> None:
        super().__init__(message)
        self.links = list(links)


def short_key(prefix: str, value: object) -> str:
    """It begins with a letter, so that no spreadsheet reads it as a number."""
    return prefix + hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


class Member(NamedTuple):
    """A term of a cluster, as the corpus spells it."""

    concept: ConceptId
    term: str


@dataclass(frozen=True, slots=True)
class Groups:
    """The two groups of a merge: equal to any with the same concepts, in either order."""

    key: str
    first: tuple[Member, ...] = field(compare=False)
    second: tuple[Member, ...] = field(compare=False)
    pair: tuple[Member, Member] = field(compare=False)

    @classmethod
    def of(
        cls, first: tuple[Member, ...], second: tuple[Member, ...], pair: tuple[Member, Member]
    ) -> Self:
        concepts = sorted(sorted(member.concept for member in group) for group in (first, second))
        return cls(short_key("k", concepts), first, second, pair)

    @property
    def members(self) -> tuple[Member, ...]:
        return self.first + self.second


@dataclass(frozen=True, slots=True)
class Naming:
    """The question of what a concept or group is called in a language."""

    named: str
    language: str


@dataclass(frozen=True, slots=True)
class MatchQuestion:
    """The question of how a concept maps to one of another vocabulary."""

    concept: ConceptId
    iri: str


@dataclass(frozen=True, slots=True)
class Property:
    """A question on one value in a record: a notation, a hidden label, a group, a BT's kind."""

    owner: str
    name: str
    value: Label | str


Subject = Item | Groups | Naming | MatchQuestion | Property
"""Whatever reviewers can agree or disagree about."""

_KINDS = {Groups: "clusters", str: "terms", Link: "links", Synonym: "links", Annotation: "notes"}


def kind_of(subject: Subject) -> str:
    return _KINDS.get(type(subject), "other")


class Pairing(NamedTuple):
    """A link that is given for a partial cluster; `relation` is BT, NT, RT, USE or UF."""

    term: str
    relation: str
    other: str


@dataclass(frozen=True, slots=True)
class Judgement:
    """`type` is a letter from a to h, or "unsure"; `concept` is the label that the type names."""

    type: str
    concept: str = ""
    score: int | None = None
    explanation: str = ""
    links: tuple[Pairing, ...] = ()


@dataclass(frozen=True, slots=True)
class Assessment:
    """One answer on one subject. Two reviewers agree if their `answer`s are equal.

    `title` words the subject with the labels of the time. An assessment that `settles` a
    disagreement takes effect whatever others have said.
    """

    subject: Subject
    title: str
    answer: str
    effects: tuple[Effect, ...] = ()
    comment: str = ""
    judgement: Judgement | None = None
    settles: bool = False
    language: str = field(default="", compare=False)
    """The main language's tag when it was recorded, if that is known."""

    @property
    def is_unsure(self) -> bool:
        """It retracts its reviewer's earlier answers. A new label "unsure" has effects."""
        return self.answer == UNSURE and not self.effects


class Edit(NamedTuple):
    """Assessments that are to be recorded, and undone, together."""

    summary: str
    assessments: tuple[Assessment, ...]


@dataclass(frozen=True, slots=True)
class Decision:
    """An entry of the log: assessments, or the undoing of an earlier entry.

    `time` is ISO 8601, in UTC. `sheet` names the file that the decision came from, if any.
    """

    number: int
    time: str
    reviewer: str
    summary: str
    assessments: tuple[Assessment, ...] = ()
    undoes: int | None = None
    sheet: str = ""


def effects_in(decisions: Iterable[Decision]) -> Iterator[Effect]:
    return (e for d in decisions for assessment in d.assessments for e in assessment.effects)


def accepted_in(decisions: Iterable[Decision]) -> Iterator[tuple[ConceptId, Label]]:
    """Each concept that these decisions add or keep, with its label at the time."""
    effects = effects_in(decisions)
    return ((e.concept, e.label) for e in effects if isinstance(e, Add | Keep | Restore))

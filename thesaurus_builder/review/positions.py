"""Whose answer on a subject holds. In a disagreement the earlier stands until it is settled."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from thesaurus_builder.review.codes import disagreement_code
from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    UNSURE,
    Assessment,
    Decision,
    Groups,
)
from thesaurus_builder.review.effects import Accept, Imply, Keep
from thesaurus_builder.review.items import ends
from thesaurus_builder.thesaurus.values import Item, Link

LogIndex = tuple[int, int]
"""A decision's number, and an assessment's index in it."""


class Position(NamedTuple):
    """An `implied` one accepts a concept or link as part of an answer on something else."""

    place: LogIndex
    decision: Decision
    assessment: Assessment
    implied: bool = False

    @property
    def reviewer(self) -> str:
        return self.decision.reviewer

    @property
    def wording(self) -> str:
        return (
            f"relies on it in decision {self.place[0]}" if self.implied else self.assessment.answer
        )

    def contradicts(self, other: "Position") -> bool:
        answers = self.assessment.answer, other.assessment.answer
        if isinstance(self.assessment.subject, str):
            # To use or accept a concept is to take no view on merging or splitting it later.
            earlier = min(self, other, key=lambda position: position.place)
            if self.implied or other.implied or earlier.assessment.answer == ACCEPT:
                return REJECT in answers
        return answers[0].casefold() != answers[1].casefold()


def positions_in(
    decision: Decision, index: int, title: Callable[[Item], str]
) -> Iterator[Position]:
    place, assessment = (decision.number, index), decision.assessments[index]
    yield Position(place, decision, assessment)
    keeps = {effect.concept: effect for effect in assessment.effects if isinstance(effect, Keep)}
    implied = [Assessment(key, keep.label.text, ACCEPT, (keep,)) for key, keep in keeps.items()]
    for effect in assessment.effects:
        match effect:
            case Accept(Link() as link) | Imply(link) if link != assessment.subject:
                kept = [keeps[end] for end in ends(link) if end in keeps]
                implied.append(Assessment(link, title(link), ACCEPT, (*kept, Accept(link))))
    for other in implied:
        if other.subject != assessment.subject:
            yield Position(place, decision, other, implied=True)


@dataclass(slots=True)
class AnswerHistory:
    """Everything said on one subject, and what follows from it."""

    positions: list[Position] = field(default_factory=list)
    current: dict[str, Position] = field(default_factory=dict)
    """Each reviewer's position since the last settlement."""
    standing: Position | None = None
    in_force: list[Position] = field(default_factory=list)
    """Those whose effects are applied."""

    @classmethod
    def of(cls, positions: Iterable[Position]) -> "AnswerHistory":
        history = cls()
        for position in positions:
            history.add(position)
        return history

    @property
    def key(self) -> str:
        """A code by which a reviewer can name it."""
        return disagreement_code(self.positions[0].assessment.subject)

    def stands(self, position: Position) -> bool:
        return self.standing is not None and not position.contradicts(self.standing)

    @property
    def disputed(self) -> bool:
        return any(one.contradicts(other) for one, other in combinations(self.current.values(), 2))

    def answers(self) -> dict[str, Position]:
        """What each reviewer last said of their own accord."""
        return {p.reviewer: p for p in self.positions if not (p.implied or p.assessment.settles)}

    def add(self, position: Position) -> None:
        self.positions.append(position)
        if position.implied:
            self.current.setdefault(position.reviewer, position)
            self.standing = self.standing or position
        elif position.assessment.answer == UNSURE:
            self.current.pop(position.reviewer, None)
        else:
            if position.assessment.settles:
                self.current.clear()
            self.current[position.reviewer] = position
            if not self.opponents(position):
                self._enforce(position)

    def opponents(self, position: Position) -> list[str]:
        """The other reviewers who hold to the standing answer against this one."""
        others = self.current.values()
        return [
            other.reviewer for other in others if other.contradicts(position) and self.stands(other)
        ]

    def _enforce(self, position: Position) -> None:
        assessment, standing = position.assessment, self.standing
        is_cluster = isinstance(assessment.subject, Groups)
        if standing and not standing.implied:
            differs = standing.contradicts(position)
            if not differs and (
                assessment.settles or (is_cluster and standing.reviewer != position.reviewer)
            ):
                return
            # What is overruled is as if never said; but once accepted, a concept was in use.
            if is_cluster or (
                differs and (assessment.settles or isinstance(assessment.subject, str))
            ):
                self.in_force = [p for p in self.in_force if p.assessment.answer == ACCEPT]
        self.standing = position
        self.in_force.append(position)

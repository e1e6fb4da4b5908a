"""Whose answer on a subject holds. In a disagreement the earlier stands until it is settled."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from thesaurus_builder.review.codes import disagreement_code
from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    Assessment,
    Decision,
    Groups,
    Subject,
)
from thesaurus_builder.review.effects import Accept, Imply, Keep, Restore, Withdraw
from thesaurus_builder.review.items import ends
from thesaurus_builder.thesaurus.values import Item, Link

LogIndex = tuple[int, int]
"""A decision's number, and an assessment's index in it."""


class Position(NamedTuple):
    """An `implied` one is on a concept or link, and part of an answer on something else."""

    at: LogIndex
    decision: Decision
    assessment: Assessment
    implied: bool = False

    @property
    def reviewer(self) -> str:
        return self.decision.reviewer

    @property
    def question(self) -> Subject:
        """What the reviewer was answering."""
        return self.decision.assessments[self.at[1]].subject

    @property
    def wording(self) -> str:
        return (
            f"relies on it in decision {self.decision.number}"
            if self.implied
            else self.assessment.answer
        )

    @property
    def splits(self) -> bool:
        return any(isinstance(e, Withdraw) and e.replaced_by for e in self.assessment.effects)

    @property
    def restores(self) -> bool:
        return any(isinstance(effect, Restore) for effect in self.assessment.effects)

    def contradicts(self, other: "Position") -> bool:
        answers = self.assessment.answer, other.assessment.answer
        if isinstance(self.assessment.subject, str):
            # To use or accept a concept is to take no view on merging or splitting it later.
            earlier = min(self, other, key=lambda position: position.at)
            if self.implied or other.implied or earlier.assessment.answer == ACCEPT:
                return REJECT in answers
        return answers[0].casefold() != answers[1].casefold()


def implied_by(assessment: Assessment, title: Callable[[Item], str]) -> Iterator[Assessment]:
    """An acceptance of each other concept and link that an assessment relies on."""
    keeps = {effect.concept: effect for effect in assessment.effects if isinstance(effect, Keep)}
    for concept, keep in keeps.items():
        if concept != assessment.subject:
            yield Assessment(concept, keep.label.text, ACCEPT, (keep,))
    for effect in assessment.effects:
        match effect:
            case Accept(Link() as link) | Imply(link) if link != assessment.subject:
                kept = [keeps[end] for end in ends(link) if end in keeps]
                accept = effect if isinstance(effect, Accept) else Accept(link)
                yield Assessment(link, title(link), ACCEPT, (*kept, accept))


@dataclass(slots=True)
class AnswerHistory:
    """Everything said on one subject, and what follows from it."""

    positions: list[Position] = field(default_factory=list)
    current: dict[str, Position] = field(default_factory=dict)
    """Each reviewer's position since the last settlement."""
    standing: Position | None = None
    in_force: list[Position] = field(default_factory=list)
    """Those whose effects are applied."""
    retracted: list[Position] = field(default_factory=list)
    """Those that were in force until their reviewer said "unsure"."""
    _counted: list[Position] = field(default_factory=list)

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
        if position.assessment.is_unsure:
            self._retract(position)
        else:
            self._count(position)

    def opponents(self, position: Position) -> list[str]:
        """The other reviewers who hold to the standing answer against this one."""
        others = self.current.values()
        return [
            other.reviewer for other in others if other.contradicts(position) and self.stands(other)
        ]

    def _count(self, position: Position, enforce: bool = True) -> None:
        self._counted.append(position)
        if position.implied:
            self.current.setdefault(position.reviewer, position)
            self.standing = self.standing or position
            return
        if position.assessment.settles:
            self.current.clear()
        self.current[position.reviewer] = position
        if enforce and not self.opponents(position):
            self._enforce(position)

    def _retract(self, unsure: Position) -> None:
        """Count again, without this reviewer's earlier answers to the question."""
        own = [
            p
            for p in self._counted
            if (p.reviewer, p.question) == (unsure.reviewer, unsure.question)
        ]
        if not own:
            return
        enforced = {p.at for p in self.in_force}
        # The senses of a concept that has been restored no longer depend on answers about it.
        gone = {p.at for p in own if p is self.standing or not (p.splits and p.at in enforced)}
        self.retracted += [p for p in self.in_force if p.at in gone]
        # An opposed answer can take effect only now, so that whoever has relied on the subject in
        # the meantime is heard.
        opposed = {name for name, p in self.current.items() if not self.stands(p)}
        waiting = {
            p.at
            for p in self._counted
            if p.reviewer in opposed
            if not (p.implied or p.assessment.settles or p.at in enforced)
        }
        remaining = [p for p in self._counted if p.at not in gone]
        self._counted, self.current, self.standing, self.in_force = [], {}, None, []
        for position in remaining:
            self._count(position, enforce=position.at not in waiting)
        for position in sorted(self.current.values(), key=lambda p: p.at):
            if position.at in waiting and not self.opponents(position):
                self._enforce(position)

    def _enforce(self, position: Position) -> None:
        assessment, standing = position.assessment, self.standing
        is_cluster = isinstance(assessment.subject, Groups)
        if standing and not standing.implied:
            differs = standing.contradicts(position)
            if not differs and (
                assessment.settles or (is_cluster and standing.reviewer != position.reviewer)
            ):
                return
            if is_cluster or (
                differs and (assessment.settles or isinstance(assessment.subject, str))
            ):
                self.in_force = [p for p in self.in_force if self._outlasts(p, position)]
        self.standing = position
        self.in_force.append(position)

    def _outlasts(self, earlier: Position, overruling: Position) -> bool:
        """What is overruled is as if never said, with two exceptions.

        Once accepted, a concept was in use. And to restore a concept takes away no other.
        """
        if earlier.assessment.answer == ACCEPT or (earlier.splits and earlier is not self.standing):
            return True
        is_restored = overruling.restores and not overruling.assessment.settles
        return is_restored and earlier.assessment.answer != REJECT

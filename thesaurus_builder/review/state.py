"""The state of a review: the log so far, who said what, and the thesaurus that follows."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from thesaurus_builder.review.decisions import (
    REJECT,
    UNSURE,
    Decision,
    MatchQuestion,
    RefusedError,
    Subject,
    accepted_in,
)
from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.review.names import Names
from thesaurus_builder.review.positions import AnswerHistory, LogIndex, Position, positions_in
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import ConceptId, Label, Link


class Outcome(NamedTuple):
    """What became of a new decision. The mappings are by the index of an assessment."""

    decision: Decision
    opposed: dict[int, list[str]]
    """The reviewers whose earlier answer stands against it."""
    idle: dict[int, str]
    """Why it has no effect for now, or not all of it."""
    displaced: list[Link]
    """Suggestions that gave way."""

    def notes(self) -> dict[int, str]:
        """What the reviewer should know of assessments that did not simply take effect."""
        notes = {index: f"It is recorded, but {why}" for index, why in self.idle.items()}
        for index, reviewers in self.opposed.items():
            others = " and ".join(reviewers)
            notes[index] = f"It disagrees with {others}, whose answer stands until that is settled."
        return notes


class AssessmentsRefusedError(RefusedError):
    """`reasons` has every assessment that cannot hold, by its index."""

    def __init__(self, reasons: dict[int, str]) -> None:
        super().__init__(reasons)
        self.reasons = reasons

    def __str__(self) -> str:
        more = len(self.reasons) - 1
        return self.reasons[min(self.reasons)] + f" {more:,} more cannot be done." * bool(more)


class ReviewState:
    """`base` is the thesaurus being extended, or an empty one; `register` has all known labels."""

    def __init__(
        self,
        base: Thesaurus,
        proposals: Proposals,
        log: Iterable[Decision] = (),
        register: Mapping[Label, ConceptId] | None = None,
    ) -> None:
        self.derivation = Derivation(base, proposals)
        self.thesaurus = self.derivation.thesaurus
        """It changes with each decision; `derivation.result()` gives one that does not."""
        self.names = Names(self.derivation, register or {})
        self.log: list[Decision] = []
        self.undone: dict[int, Decision] = {}
        """By the number of a decision, the entry that undid it."""
        self.histories: dict[Subject, AnswerHistory] = {}
        self.conflicts: dict[LogIndex, str] = {}
        """Assessments at odds with the inherited thesaurus, or with earlier ones, and why."""
        self._idle: dict[LogIndex, str] = {}
        self._displaced: dict[LogIndex, list[Link]] = {}
        self._in_force: set[LogIndex] = set()
        self._starts: list[int] = []  # the journal's length before each decision
        self.catch_up(log)

    def catch_up(self, decisions: Iterable[Decision]) -> None:
        """Take in entries that are in the log already, whatever comes of them."""
        if earliest := [self._enter(decision) for decision in decisions]:
            self._replay(min(earliest))

    def record(self, decision: Decision) -> Outcome:
        """Take in a new entry, unless it cannot hold or would break another."""
        if decision.undoes is not None:
            self.undoable(decision.undoes)
        sound = self._in_force - self.conflicts.keys() - self._idle.keys()
        self._replay(self._enter(decision))
        number = decision.number
        reasons = {index: why for (at, index), why in self.conflicts.items() if at == number}
        unsound = sound & (self.conflicts.keys() | self._idle.keys())
        broken = sorted(place for place in unsound if place[0] > (decision.undoes or 0))
        if reasons or broken:
            error = AssessmentsRefusedError(reasons) if reasons else self._breakage(broken[0])
            self.retract()
            raise error
        opposed, idle, displaced = {}, {}, []
        for index, assessment in enumerate(decision.assessments):
            place = number, index
            displaced += self._displaced.get(place, [])
            if place in self._idle:
                idle[index] = self._idle[place]
            if place not in self._in_force and assessment.answer != UNSURE:
                position = Position(place, decision, assessment)
                if opponents := self.histories[assessment.subject].opponents(position):
                    opposed[index] = opponents
        return Outcome(decision, opposed, idle, displaced)

    def retract(self) -> None:
        """Forget the last entry, which never reached the log."""
        decision = self.log.pop()
        if decision.undoes is None:
            self._replay(self._revise(decision, present=False))
        else:
            del self.undone[decision.undoes]
            self._replay(self._revise(self.log[decision.undoes - 1], present=True))

    def disagreements(self) -> list[AnswerHistory]:
        disputed = (d for d in self.histories.values() if len(d.current) > 1 and d.disputed)
        return sorted(disputed, key=lambda history: history.positions[0].place)

    def conflicts_in_words(self) -> list[str]:
        return [
            f"Decision {number} (“{self.log[number - 1].assessments[index].title}”): {why}"
            for (number, index), why in sorted(self.conflicts.items())
        ]

    def answers(self, subject: Subject) -> dict[str, Position]:
        return self.histories[subject].answers() if subject in self.histories else {}

    def rejected_matches(self) -> set[tuple[ConceptId, str]]:
        """Each concept with the IRI of a reference's concept that it is not the same as."""
        return {
            (self.derivation.survivor(subject.concept), subject.iri)
            for subject, history in self.histories.items()
            if isinstance(subject, MatchQuestion) and history.standing
            if history.standing.assessment.answer == REJECT
        }

    def last_undoable(self, reviewer: str) -> Decision | None:
        own = (d for d in reversed(self.log) if d.reviewer == reviewer and d.undoes is None)
        return next((decision for decision in own if decision.number not in self.undone), None)

    def undoable(self, number: int) -> Decision:
        """The decision with this number, unless it is of a kind that cannot be undone."""
        if not 1 <= number <= len(self.log):
            raise RefusedError(f"There is no decision {number}.")
        if number in self.undone:
            raise RefusedError(f"Decision {number} has been undone already.")
        if self.log[number - 1].undoes is not None:
            raise RefusedError(f"Decision {number} is an undo. Make the first decision again.")
        return self.log[number - 1]

    def _breakage(self, place: LogIndex) -> RefusedError:
        later, why = self.log[place[0] - 1], self.conflicts.get(place) or self._idle[place]
        return RefusedError(
            f"That would break decision {later.number} ({later.summary}). {why} "
            f"Undo decision {later.number} first."
        )

    def _enter(self, decision: Decision) -> int:
        self.log.append(decision)
        for concept, label in accepted_in([decision]):
            self.names.learn(concept, label)
        if decision.undoes is None:
            return self._revise(decision, present=True)
        self.undone[decision.undoes] = decision
        return self._revise(self.log[decision.undoes - 1], present=False)

    def _revise(self, decision: Decision, present: bool) -> int:
        """Put a decision into its histories, or take it out. Gives the first number affected."""
        by_subject: dict[Subject, list[Position]] = {}
        for index in range(len(decision.assessments)):
            for position in positions_in(decision, index, self.names.title):
                by_subject.setdefault(position.assessment.subject, []).append(position)
        earliest = decision.number
        for subject, positions in by_subject.items():
            history = self.histories.pop(subject, None) or AnswerHistory()
            before = {position.place for position in history.in_force}
            if present and decision is self.log[-1]:
                for position in positions:
                    history.add(position)
            else:
                others = [p for p in history.positions if p.decision is not decision]
                history = AnswerHistory.of(
                    sorted(others + positions * present, key=lambda p: p.place)
                )
            if history.positions:
                self.histories[subject] = history
            after = {position.place for position in history.in_force}
            self._in_force -= before
            self._in_force |= after
            earliest = min([earliest, *(number for number, _ in before ^ after)])
        return earliest

    def _replay(self, first: int) -> None:
        journal = self.derivation.journal
        if first <= len(self._starts):
            journal.rewind(self._starts[first - 1])
            del self._starts[first - 1 :]
        for decision in self.log[len(self._starts) :]:
            self._starts.append(len(journal))
            for index, assessment in enumerate(decision.assessments):
                if (place := (decision.number, index)) not in self._in_force:
                    continue
                try:
                    self.derivation.apply(assessment, decision.reviewer)
                except RefusedError as error:
                    journal.set(self.conflicts, place, str(error))
                    continue
                if self.derivation.overridden:
                    journal.set(self.conflicts, place, self.derivation.overridden[0])
                if self.derivation.idle:
                    item, why = self.derivation.idle[0]
                    journal.set(self._idle, place, f"“{self.names.title(item)}” {why}.")
                if self.derivation.displaced:
                    journal.set(self._displaced, place, self.derivation.displaced)

"""The state of a review: the log so far, who said what, and the thesaurus that follows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    UNSURE,
    Assessment,
    Decision,
    LinkConflictError,
    MatchQuestion,
    RefusedError,
    Subject,
    accepted_in,
)
from thesaurus_builder.review.derivation import Derivation, MissingConceptError
from thesaurus_builder.review.kinds import with_suggested_kinds
from thesaurus_builder.review.languages import LanguageTags
from thesaurus_builder.review.names import Names
from thesaurus_builder.review.positions import AnswerHistory, LogIndex, Position, implied_by
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import ConceptId, Label, Link

_NOT_THE_SAME = (REJECT, "broadMatch", "narrowMatch", "relatedMatch")


class Outcome(NamedTuple):
    """What became of a new decision. The mappings are by the index of an assessment."""

    decision: Decision
    opposed: dict[int, list[str]]
    """The reviewers whose earlier answer stands against it."""
    blocked: dict[int, str]
    """Why it has no effect for now, or not all of it."""
    displaced: list[Link]
    """Suggestions that gave way."""
    remaining: dict[int, str]
    """What holds, now that "unsure" has replaced an answer."""

    @property
    def number(self) -> int:
        return self.decision.number

    @property
    def summary(self) -> str:
        return self.decision.summary

    def notes(self) -> dict[int, str]:
        """What the reviewer should know of assessments that did not simply take effect."""
        notes = {index: f"It is recorded, but {why}" for index, why in self.blocked.items()}
        notes |= self.remaining
        for index, reviewers in self.opposed.items():
            others = " and ".join(reviewers)
            notes[index] = f"It disagrees with {others}, whose answer stands until that is settled."
        return notes


class AssessmentsRefusedError(RefusedError):
    """`reasons` has every assessment that cannot hold, by its index.

    `in_the_way` has the links that the first of them is at odds with.
    """

    def __init__(self, reasons: dict[int, str], in_the_way: Iterable[Link] = ()) -> None:
        super().__init__(reasons)
        self.reasons, self.in_the_way = reasons, list(in_the_way)

    def __str__(self) -> str:
        first, more = self.reasons[min(self.reasons)], len(self.reasons) - 1
        return f"{first} {more:,} more cannot be done." if more else first


class DependencyError(RefusedError):
    """The change would keep another decision from holding."""


class ReviewState:
    """`base` is the thesaurus being extended, or an empty one; `register` has all known labels."""

    def __init__(
        self,
        base: Thesaurus,
        proposals: Proposals,
        log: Iterable[Decision] = (),
        register: Mapping[Label, ConceptId] | None = None,
    ) -> None:
        self.tags = LanguageTags(base, register or ())
        self.derivation = Derivation(base, self.tags.proposals(proposals))
        self.thesaurus = self.derivation.thesaurus
        """It changes with each decision; `derivation.result()` gives one that does not."""
        self.names = Names(self.derivation, register or {}, self.tags)
        self.log: list[Decision] = []
        self.undone: dict[int, Decision] = {}
        """By the number of a decision, the entry that undid it."""
        self.histories: dict[Subject, AnswerHistory] = {}
        self.conflicts: dict[LogIndex, str] = {}
        """Assessments at odds with the inherited thesaurus, or with earlier ones, and why."""
        self._blocked: dict[LogIndex, str] = {}
        self._in_the_way: dict[LogIndex, list[Link]] = {}
        self._displaced: dict[LogIndex, list[Link]] = {}
        self._in_force: set[LogIndex] = set()
        self._retracted: set[LogIndex] = set()
        self._restored: dict[ConceptId, int] = {}  # and by which decision
        self._positions: list[dict[Subject, list[Position]]] = []  # those of each decision
        self._starts: list[int] = []  # the journal's length before each decision
        self.catch_up(log)

    def catch_up(self, decisions: Iterable[Decision]) -> None:
        """Take in entries that are in the log already, whatever comes of them."""
        earliest = [self._enter(self.tags.decision(decision)) for decision in decisions]
        if earliest:
            self._replay(min(earliest))

    def record(self, decision: Decision) -> Outcome:
        """Take in a new entry, unless it cannot hold or would break another."""
        if decision.undoes is not None:
            self.undoable(decision.undoes)
        decision = with_suggested_kinds(self.tags.stamped(decision), self.thesaurus)
        holding = self._in_force - self.conflicts.keys() - self._blocked.keys()
        self._replay(self._enter(decision))
        number = decision.number
        reasons = {index: why for (n, index), why in self.conflicts.items() if n == number}
        failing = holding & (self.conflicts.keys() | self._blocked.keys())
        broken = sorted(at for at in failing if at[0] > (decision.undoes or 0))
        if reasons or broken:
            links = self._in_the_way.get((number, min(reasons, default=0)), ())
            error = (
                AssessmentsRefusedError(reasons, links) if reasons else self._needed_by(broken[0])
            )
            self.retract()
            raise error
        outcome = Outcome(decision, {}, {}, [], {})
        for index, assessment in enumerate(decision.assessments):
            at, subject = (number, index), assessment.subject
            outcome.displaced.extend(self._displaced.get(at, []))
            if at in self._blocked:
                outcome.blocked[index] = self._blocked[at]
            elif assessment.answer == ACCEPT and subject in self.derivation.merged:
                into = self.names.title(self.derivation.survivor(str(subject)))
                outcome.blocked[index] = f"“{assessment.title}” stays merged into “{into}”."
            if assessment.is_unsure:
                if remaining := self._remaining(subject, decision):
                    outcome.remaining[index] = remaining
            elif at not in self._in_force:
                position = Position(at, decision, assessment)
                if opponents := self.histories[subject].opponents(position):
                    outcome.opposed[index] = opponents
        return outcome

    def _remaining(self, subject: Subject, decision: Decision) -> str:
        history = self.histories[subject]
        earlier = [
            p for p in self.own_positions(subject, decision.reviewer) if p.decision is not decision
        ]
        if not earlier or earlier[-1].assessment.is_unsure:
            return ""
        replaced, standing = f"It replaces “{earlier[-1].assessment.answer}”.", history.standing
        if standing and standing.implied:
            number = standing.decision.number
            return f"{replaced} It stays accepted, since decision {number} relies on it."
        if standing:
            return f"{replaced} “{standing.assessment.answer}” by {standing.reviewer} stands."
        if isinstance(subject, str) and self.derivation.is_accepted(subject):
            return f"{replaced} It stays in use."
        return replaced

    def own_positions(self, subject: Subject, reviewer: str) -> list[Position]:
        """Each answer that a reviewer has given to this very question, oldest first."""
        said = self.histories[subject].positions if subject in self.histories else ()
        return [p for p in said if p.reviewer == reviewer and not p.implied]

    def retract(self) -> None:
        """Forget the last entry, which never reached the log."""
        decision = self.log.pop()
        if decision.undoes is None:
            self._replay(self._revise(decision, present=False))
        else:
            del self.undone[decision.undoes]
            self._replay(self._revise(self.log[decision.undoes - 1], present=True))
        self._positions.pop()

    def disagreements(self) -> list[AnswerHistory]:
        disputed = (d for d in self.histories.values() if len(d.current) > 1 and d.disputed)
        return sorted(disputed, key=lambda history: history.positions[0].at)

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
            if history.standing.assessment.answer in _NOT_THE_SAME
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

    def _needed_by(self, at: LogIndex) -> DependencyError:
        later, why = self.log[at[0] - 1], self.conflicts.get(at) or self._blocked[at]
        return DependencyError(
            f"That would break decision {later.number} ({later.summary}). {why} "
            f"Undo decision {later.number} first."
        )

    def _enter(self, decision: Decision) -> int:
        self.log.append(decision)
        for concept, label in accepted_in([decision]):
            self.names.learn(concept, label)
        for said in decision.assessments:  # an undrafted candidate is known by its answer alone
            if isinstance(said.subject, str) and not self.names.is_known(said.subject):
                self.names.learn(said.subject, Label(said.title, self.names.language))
        self._positions.append(self._positions_in(decision))
        if decision.undoes is None:
            return self._revise(decision, present=True)
        self.undone[decision.undoes] = decision
        return self._revise(self.log[decision.undoes - 1], present=False)

    def _positions_in(self, decision: Decision) -> dict[Subject, list[Position]]:
        by_subject = defaultdict(list)
        for index, assessment in enumerate(decision.assessments):
            at = decision.number, index
            by_subject[assessment.subject].append(Position(at, decision, assessment))
            for implied in self._implied(assessment, decision.reviewer):
                by_subject[implied.subject].append(Position(at, decision, implied, True))
        return by_subject

    def _implied(self, assessment: Assessment, reviewer: str) -> Iterable[Assessment]:
        if not assessment.is_unsure:
            return implied_by(assessment, self.names.title)
        # It also retracts what the reviewer's earlier answers implied.
        return [
            Assessment(implied.subject, implied.title, UNSURE)
            for earlier in self.own_positions(assessment.subject, reviewer)
            for implied in implied_by(earlier.assessment, self.names.title)
        ]

    def _revise(self, decision: Decision, present: bool) -> int:
        """Put a decision into its histories, or take it out. Gives the first number affected."""
        earliest = decision.number
        for subject, positions in self._positions[decision.number - 1].items():
            history = self.histories.pop(subject, None) or AnswerHistory()
            in_force, retracted = _log_indexes(history.in_force), _log_indexes(history.retracted)
            if present and decision is self.log[-1]:
                for position in positions:
                    history.add(position)
            else:
                said = [p for p in history.positions if p.decision is not decision]
                if present:
                    said = sorted(said + positions, key=lambda p: p.at)
                history = AnswerHistory.of(said)
            if history.positions:
                self.histories[subject] = history
            changed = in_force ^ _log_indexes(history.in_force)
            changed |= retracted ^ _log_indexes(history.retracted)
            earliest = min([earliest, *(number for number, _ in changed)])
            self._in_force -= in_force
            self._in_force |= _log_indexes(history.in_force)
            self._retracted -= retracted
            self._retracted |= _log_indexes(history.retracted)
            if isinstance(subject, str) and self._update_restored(subject, history):
                earliest = 1  # any earlier decision may have merged the concept
        return earliest

    def _update_restored(self, concept: ConceptId, history: AnswerHistory) -> bool:
        """Whether another decision, or none, is now the last to have restored it."""
        before = self._restored.pop(concept, 0)
        last = max((p.decision.number for p in history.in_force if p.restores), default=0)
        if last:
            self._restored[concept] = last
        return last != before

    def _replay(self, first: int) -> None:
        journal = self.derivation.journal
        if first <= len(self._starts):
            journal.rewind(self._starts[first - 1])
            del self._starts[first - 1 :]
        for decision in self.log[len(self._starts) :]:
            self._starts.append(len(journal))
            restored = {c for c, number in self._restored.items() if number > decision.number}
            for index, assessment in enumerate(decision.assessments):
                at = decision.number, index
                if at in self._in_force:
                    self._apply(at, restored)
                elif at in self._retracted:
                    self.derivation.skip(assessment)

    def _apply(self, at: LogIndex, restored: set[ConceptId]) -> None:
        journal, decision = self.derivation.journal, self.log[at[0] - 1]
        try:
            applied = self.derivation.apply(
                decision.assessments[at[1]], decision.reviewer, restored
            )
        except MissingConceptError as error:
            name = self.names.title(error.concept)
            why = f"It needs the concept “{name}”, which would not be in use."
            journal.set(self.conflicts, at, why)
            return
        except RefusedError as error:
            self._note_conflict(at, error)
            return
        if applied.overridden:
            self._note_conflict(at, applied.overridden[0])
        if applied.blocked:
            item, why = applied.blocked[0]
            journal.set(self._blocked, at, f"“{self.names.title(item)}” {why}.")
        if applied.displaced:
            journal.set(self._displaced, at, applied.displaced)

    def _note_conflict(self, at: LogIndex, error: RefusedError) -> None:
        journal = self.derivation.journal
        journal.set(self.conflicts, at, str(error))
        if isinstance(error, LinkConflictError):
            journal.set(self._in_the_way, at, error.links)


def _log_indexes(positions: Iterable[Position]) -> set[LogIndex]:
    return {position.at for position in positions}

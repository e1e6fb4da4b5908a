"""What is left to review, most useful first."""

import math
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import Literal

from thesaurus_builder.review.decisions import (
    Groups,
    MatchQuestion,
    Naming,
    Property,
    RefusedError,
    Subject,
    kind_of,
)
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import ConceptId, Item, Link, Suggestion, Synonym

Showing = Literal["new", "unsure", "others", "all"]


@dataclass(frozen=True)
class Filter:
    """`kind` is terms, links or notes; `branch` is the label of a concept or a group.

    `showing` is what nobody has decided, what somebody was unsure of, what only other reviewers
    have answered, or all of it.
    """

    kind: str
    showing: Showing = "new"
    text: str = ""
    branch: str = ""
    relation: str = ""
    at_least: float = 0
    at_most: float = 1


def branch_of(state: ReviewState, name: str) -> Set[ConceptId]:
    thesaurus = state.thesaurus
    if concept := state.names.find(name):
        return thesaurus.descendants(concept) | {concept}
    for group in thesaurus.groups.values():
        if name.strip().casefold() in (label.text.casefold() for label in group.labels):
            return set(group.members)
    raise RefusedError(f"The thesaurus has no term or group “{name}” to take as a branch.")


def is_shown(state: ReviewState, subject: Subject, showing: Showing, reviewer: str) -> bool:
    """Whether a drafted item or a cluster belongs in a reviewer's queue."""
    if showing == "all":
        return True
    if not (history := state.histories.get(subject)):
        return showing == "new"
    answers = history.answers()
    # A judgement that implied an item may since have been replaced.
    decided = bool(history.standing) and subject not in state.thesaurus.suggestions
    if showing == "others":
        return decided and reviewer not in answers and reviewer not in history.current
    if showing == "unsure":
        return not decided and any(p.assessment.is_unsure for p in answers.values())
    return not decided and reviewer not in answers


class Queues:
    def __init__(self, state: ReviewState) -> None:
        self._state, self._proposed = state, state.derivation.proposals.suggestions
        self._links = Counter(end for item in self._proposed for end in ends(item))
        self._ranks: dict[Item, tuple[float, str]] = {}

    def suggestion(self, item: Item) -> Suggestion | None:
        """Why an item was proposed, also after it has been decided."""
        return self._state.thesaurus.suggestions.get(item) or self._proposed.get(item)

    def items(self, chosen: Filter, reviewer: str = "") -> list[Item]:
        state, suggested = self._state, self._state.thesaurus.suggestions
        found = [item for item in suggested if kind_of(item) == chosen.kind]
        if chosen.showing == "new":
            answered = state.histories
            found = [i for i in found if i not in answered or is_shown(state, i, "new", reviewer)]
        else:
            found += [
                subject
                for subject in state.histories
                if not isinstance(subject, Groups | Naming | MatchQuestion | Property)
                if subject not in suggested and kind_of(subject) == chosen.kind
            ]
            found = [item for item in found if is_shown(state, item, chosen.showing, reviewer)]
        return sorted(self._narrowed(found, chosen), key=self._rank)

    def _narrowed(self, items: Iterable[Item], chosen: Filter) -> Iterable[Item]:
        if chosen.relation:
            items = (item for item in items if relation_of(item) == chosen.relation)
        if (chosen.at_least, chosen.at_most) != (0, 1):
            items = (
                i
                for i in items
                if chosen.at_least <= round(self._confidence(i), 2) <= chosen.at_most
            )
        if chosen.branch:
            branch = branch_of(self._state, chosen.branch)
            items = (item for item in items if not branch.isdisjoint(_owners(item)))
        if text := chosen.text.strip().casefold():
            items = (item for item in items if text in self._state.names.title(item).casefold())
        return items

    def _confidence(self, item: Item) -> float:
        suggestion = self.suggestion(item)
        return suggestion.confidence if suggestion else 1

    def _rank(self, item: Item) -> tuple[float, str]:
        """Likely to be right, and about concepts on which much else hangs."""
        if item not in self._ranks:
            reach = min(self._links[end] for end in ends(item))
            self._ranks[item] = -self._confidence(item) * math.log(4 + reach), str(item)
        return self._ranks[item]


def relation_of(item: Item) -> str:
    if isinstance(item, Link):
        return item.relation
    if isinstance(item, str):
        return ""
    return "UF" if isinstance(item, Synonym) else "DEF"


def _owners(item: Item) -> tuple[ConceptId, ...]:
    """The concepts whose branch an item is in. A BT belongs to its narrower end alone."""
    return ends(item) if relation_of(item) == "RT" else ends(item)[:1]

"""The terms that nobody has kept or rejected yet, likeliest to be kept first."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language.base import Key
from thesaurus_builder.project.project import Project
from thesaurus_builder.relations.placing.keeping import keeping_shifts, log_odds
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import Concept, ConceptId
from thesaurus_builder.workflows.ranking.rows import Rows

_MOST_JUDGED = 2_000
_NOTABLE, _ALIKE = 0.2, 0.4


class UndecidedTerm(NamedTuple):
    """`concept` is the identifier that it has or once had, if any."""

    concept: ConceptId | None
    row: int
    score: float


class CandidateScores(NamedTuple):
    """`shifts` are what decisions have added to the log-odds; `kept` and `rejected` are rows."""

    candidates: list[UndecidedTerm]
    confidences: Floats
    shifts: Floats
    kept: list[int]
    rejected: list[int]


class UndecidedTerms:
    def __init__(self, project: Project, state: ReviewState, rows: Rows) -> None:
        self._state, self._rows, names = state, rows, state.names
        self._drafted = [
            UndecidedTerm(item, rows.drafted[item], why.confidence)
            for item, why in state.derivation.proposals.suggestions.items()
            if isinstance(item, str)
        ]
        self._undrafted = {
            names.folding.key(term.label): UndecidedTerm(None, row, term.score)
            for row, term in zip(rows.runners_up, project.runners_up, strict=True)
        }
        self._key = cache(names.folding.key)
        self._inherited = self._keys(state.derivation.base.concepts.values())

    def _keys(self, concepts: Iterable[Concept]) -> set[Key]:
        return {self._key(label.text) for concept in concepts for label in concept.labels}

    def _split(self) -> tuple[list[UndecidedTerm], list[UndecidedTerm]]:
        """Those that are open, and those that reviewers have answered for."""
        thesaurus, derivation = self._state.thesaurus, self._state.derivation
        inherited = derivation.base.concepts
        own = (one for key, one in thesaurus.concepts.items() if inherited.get(key) is not one)
        taken = self._keys(own) | self._inherited
        answered = {*thesaurus.concepts, *derivation.withdrawn} - inherited.keys()
        named = {
            self._key(self._state.names.title(c)): c
            for c in sorted(answered - self._rows.drafted.keys())
        }
        decided = [one for one in self._drafted if one.concept not in thesaurus.suggestions]
        decided += (
            one._replace(concept=named[key]) for key, one in self._undrafted.items() if key in named
        )
        found = [one for one in self._drafted if one.concept in thesaurus.suggestions]
        found += (
            one for key, one in self._undrafted.items() if key not in taken and key not in named
        )
        return found, decided

    def scores(self) -> CandidateScores:
        (candidates, decided), derivation = self._split(), self._state.derivation
        kept = [one for one in decided if derivation.is_accepted(one.concept or "")][:_MOST_JUDGED]
        rejected = [one for one in decided if derivation.withdrawn.get(one.concept or "") == ()]
        judged = kept + rejected[:_MOST_JUDGED]
        shifts = keeping_shifts(
            self._rows.space,
            np.array([one.row for one in judged], int),
            np.arange(len(judged)) < len(kept),
            np.array([one.score for one in judged]),
            np.array([one.row for one in candidates], int),
        )
        scores = np.array([one.score for one in candidates])
        confidences = expit(log_odds(scores) + shifts)
        if len(shifts):
            shifts -= np.median(shifts)
        return CandidateScores(
            candidates, confidences, shifts, [c.row for c in kept], [c.row for c in rejected]
        )

    def learnt_reasons(self, scored: CandidateScores, chosen: list[int]) -> dict[int, str]:
        """For those of these candidates, by index, that decisions have moved up or down."""
        space, reasons = self._rows.space, {}
        for sign, judged, verdict in (
            (1, scored.kept, "kept"),
            (-1, scored.rejected, "rejected"),
        ):
            moved = [n for n in chosen if sign * scored.shifts[n] > _NOTABLE]
            if moved and judged:
                rows = np.array([scored.candidates[n].row for n in moved])
                for n, alike in zip(moved, space.resemblance(rows, np.array(judged)), strict=True):
                    if alike.max() > _ALIKE:
                        label = space.terms[judged[alike.argmax()]].label
                        reasons[n] = f"It is like “{label}”, which was {verdict}."
        return reasons

"""All that has been learnt from the log so far. Each part is worked out when it is first needed."""

from functools import cached_property

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.project.project import Project
from thesaurus_builder.relations.placing.features import closeness, shortlists
from thesaurus_builder.relations.placing.model import read_place_model
from thesaurus_builder.relations.placing.related import related_probabilities
from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.workflows.ranking.candidates import CandidateScores, UndecidedTerms
from thesaurus_builder.workflows.ranking.current_tree import CurrentTree, TreeReader
from thesaurus_builder.workflows.ranking.habits import Habits
from thesaurus_builder.workflows.ranking.reasons import Reasons
from thesaurus_builder.workflows.ranking.rows import Rows

_LEAST_BELOW, _LEAST_RELATED = 0.02, 0.1
_LEAST_FIRST_RELATED = 0.01  # for a label that the draft has given no RT at all
_EXAMPLES = 12


class Learner:
    def __init__(self, project: Project, state: ReviewState) -> None:
        self._project, self._state = project, state
        self.rows, self.model = Rows(project), read_place_model(project.settings.weights)
        self.space = self.rows.space
        self._habits = Habits(state, self.rows, self.model)
        self._reader = TreeReader(state, self.rows)
        self._latest: Decision | None = None

    def follow_log(self) -> None:
        """By identity, since a decision that was never saved leaves its number to the next."""
        latest = self._state.log[-1] if self._state.log else None
        if latest is not self._latest:
            self._habits.follow_log()
            self._latest = latest
            for name in ("current", "candidate_scores"):
                vars(self).pop(name, None)

    @cached_property
    def current(self) -> CurrentTree:
        return self._reader.read(self._habits.named)

    @cached_property
    def candidates(self) -> UndecidedTerms:
        return UndecidedTerms(self._project, self._state, self.rows)

    @cached_property
    def candidate_scores(self) -> CandidateScores:
        return self.candidates.scores()

    def above(self, row: int) -> list[tuple[ConceptId, float]]:
        """A term's likeliest places, best first."""
        (places,), (chances,) = self._weigh(np.array([row]))
        order = np.argsort(-chances, kind="stable")
        return [(self.current.concepts[places[n]], float(chances[n])) for n in order if chances[n]]

    def below(self, place: int, movable: list[ConceptId], count: int) -> list[tuple[int, float]]:
        """Of these concepts and the undrafted candidates, those that may belong under a place."""
        terms = self._likeliest_below(place, movable)[:count]
        if place not in self.current.concepts or not len(terms):
            return []
        places, chances = self._weigh(terms, always=place)
        chances = (chances * (places == place)).sum(axis=1)
        order = np.argsort(-chances, kind="stable")
        return [(int(terms[n]), float(chances[n])) for n in order if chances[n] >= _LEAST_BELOW]

    def related(self, row: int) -> list[tuple[ConceptId, float]]:
        space, concepts = self.space, self.current.concepts
        chances = related_probabilities(space, row, self.model.related)
        least = _LEAST_RELATED if space["has_pairs"][row] else _LEAST_FIRST_RELATED
        likely = concepts.keys() & np.flatnonzero(chances >= least).tolist()
        order = sorted(likely - {row}, key=lambda n: (-chances[n], concepts[n]))
        return [(concepts[n], float(chances[n])) for n in order]

    def reasons(self, row: int) -> Reasons:
        return Reasons(self._project, self.space, self.current, row)

    def _weigh(self, terms: Integers, always: int | None = None) -> tuple[Integers, Floats]:
        habits = self._habits.weights()
        found = shortlists(self.space, self.current.tree, terms, always)
        return found.places, self.model.probabilities(found, habits)

    def _likeliest_below(self, place: int, movable: list[ConceptId]) -> Integers:
        """By a quick look from the place's side: at its name, and at the terms that it has."""
        undrafted = [one.row for one in self.candidate_scores.candidates if not one.concept]
        space, (tree, rows, concepts) = self.space, self.current
        examples = [place]
        for links in (tree.placed, tree.drafted):
            examples += sorted(
                links.members(np.array([place]))[0].tolist(), key=concepts.__getitem__
            )
        likeness = space.likeness(np.array(examples[:_EXAMPLES]))
        near = np.exp(closeness(likeness, has_vectors=space.has_vectors))
        merit = np.log(near[0] + near[1:].sum(axis=0) / np.sqrt(len(near)))
        merit += np.log1p(50 * likeness["narrower"][0]) + 2 * likeness["covered"][0]
        merit[undrafted] -= 1
        unplaced = {rows[concept] for concept in movable} - set(tree.placed.narrower.tolist())
        terms = np.array([*unplaced, *undrafted], int)
        return terms[np.lexsort((space["tiebreak"][terms], -merit[terms]))]

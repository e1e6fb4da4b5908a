"""What the reviewers' placings teach about how much each sign counts in this thesaurus.

The placings are taken in batches, each weighed against the tree as it was before that batch. So
later decisions leave a batch as it is, and any process arrives at the same habits from the log.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.relations.placing.features import shortlists
from thesaurus_builder.relations.placing.model import Examples, PlaceModel, learn_habits
from thesaurus_builder.relations.placing.tree import BroaderLinks, TreeState
from thesaurus_builder.review import effects
from thesaurus_builder.review.decisions import Decision, accepted_in, effects_in
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import ConceptId, Link
from thesaurus_builder.workflows.ranking.rows import Rows

BATCH, _MOST_BATCHES = 6, 32
RowPair = tuple[int, int]


class _Step(NamedTuple):
    """What one decision did to the hierarchy, in rows."""

    decision: Decision
    placed: list[RowPair]
    refused: list[RowPair]
    withdrawn: list[int]
    named: list[ConceptId]
    """The concepts that it was the first to name, and that the draft lacks."""


class Habits:
    def __init__(self, state: ReviewState, rows: Rows, model: PlaceModel) -> None:
        self._state, self._rows, self._model = state, rows, model
        self._steps: list[_Step] = []
        self.named: dict[ConceptId, int] = {}
        """The concepts that decisions name and the draft lacks, with their first labels' rows."""
        self._batches: dict[int, Examples] = {}  # by the number of steps up to each one's end
        self._learnt: tuple[list[int], Floats | None] = [], None
        base, proposed, drafted = state.derivation.base, state.derivation.proposals, rows.drafted
        self._inherited = [
            (row, drafted[above])
            for concept, row in drafted.items()
            for above in base.broader(concept) & drafted.keys()
        ]
        self._proposed = {
            (drafted[link.source], drafted[link.target]): suggestion.confidence
            for link, suggestion in proposed.suggestions.items()
            if isinstance(link, Link) and link.relation == "BT"
            if link.source in drafted and link.target in drafted
        }

    def weights(self) -> Floats | None:
        """From the latest batches of the decisions that have not been undone."""
        placings = [number for number, step in enumerate(self._steps) if step.placed]
        batches = [placings[n - BATCH : n] for n in range(BATCH, len(placings) + 1, BATCH)]
        batches = batches[-_MOST_BATCHES:]
        ends = [batch[-1] + 1 for batch in batches]
        if ends != self._learnt[0]:
            self._batches = {
                end: self._batches.get(end) or self._examples(batch)
                for end, batch in zip(ends, batches, strict=True)
            }
            parts = list(self._batches.values())
            self._learnt = ends, learn_habits(Examples.joined(parts)) if parts else None
        return self._learnt[1]

    def follow_log(self) -> None:
        state, steps = self._state, self._steps
        live = [d for d in state.log if d.undoes is None and d.number not in state.undone]
        pairs = enumerate(zip(steps, live, strict=False))
        same = next(
            (n for n, (step, d) in pairs if step.decision is not d), min(len(steps), len(live))
        )
        for step in steps[same:]:
            for concept in step.named:
                del self.named[concept]
        del steps[same:]
        self._batches = {end: batch for end, batch in self._batches.items() if end <= same}
        if self._learnt[0] and self._learnt[0][-1] > same:
            self._learnt = [], None
        steps += map(self._step, live[same:])

    def _step(self, decision: Decision) -> _Step:
        step, labels = _Step(decision, [], [], [], []), dict(accepted_in([decision]))
        base, drafted = self._state.derivation.base, self._rows.drafted

        def row(concept: ConceptId) -> int | None:
            if concept not in drafted and concept not in self.named:
                if concept not in labels and concept not in base.concepts:
                    return None
                label = labels[concept].text if concept in labels else base.name(concept)
                (self.named[concept],) = self._rows.of([(concept, label)])
                step.named.append(concept)
            return drafted.get(concept, self.named.get(concept))

        for effect in effects_in([decision]):
            match effect:
                case effects.Add(concept) | effects.Keep(concept):
                    row(concept)
                case effects.Withdraw(concept) | effects.Merge(concept) if concept in drafted:
                    step.withdrawn.append(drafted[concept])
                case effects.Accept(Link(one, "BT", other)) | effects.Reject(
                    Link(one, "BT", other)
                ):
                    term, place = row(one), row(other)
                    if term is not None and place is not None:
                        links = step.placed if isinstance(effect, effects.Accept) else step.refused
                        links.append((term, place))
        return step

    def _examples(self, batch: Sequence[int]) -> Examples:
        """One term from each decision: to accept a whole branch says little about each term."""
        placings = [self._steps[number].placed[0] for number in batch]
        places = {*self._rows.drafted.values(), *self._named_rows(batch[-1] + 1)}
        placed, refused = set(self._inherited), set[RowPair]()
        for step in self._steps[: batch[0]]:
            placed.difference_update(step.refused)
            refused.update(step.refused)
            placed.update(step.placed)
            places.difference_update(step.withdrawn)
        places.update(place for _, place in placings)
        refused -= {*placed, *placings}
        drafted = {
            link: confidence
            for link, confidence in self._proposed.items()
            if link not in placed
            and link not in refused
            and link[1] in places
            and link[0] in places
        }
        tree = TreeState(
            np.fromiter(places, int),
            BroaderLinks.of([link for link in placed if link[0] in places and link[1] in places]),
            BroaderLinks.of(drafted, drafted.values()),
            BroaderLinks.of(refused),
        )
        found = shortlists(self._rows.space, tree, np.array([term for term, _ in placings]))
        return self._model.examples(found, [[place] for _, place in placings])

    def _named_rows(self, end: int) -> Iterator[int]:
        return (self.named[concept] for step in self._steps[:end] for concept in step.named)

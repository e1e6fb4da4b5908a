"""The thesaurus as it is after the latest decision, in the form that places are weighed in."""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from thesaurus_builder.relations.placing.tree import BroaderLinks, TreeState
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import Concept, ConceptId, Link
from thesaurus_builder.workflows.ranking.rows import Rows


class CurrentTree(NamedTuple):
    """`rows` and `concepts` lead from one to the other, for each of the tree's places."""

    tree: TreeState
    rows: dict[ConceptId, int]
    concepts: dict[int, ConceptId]


class TreeReader:
    """It reads again only the concepts that have changed since it last read."""

    def __init__(self, state: ReviewState, rows: Rows) -> None:
        self._state, self._all_rows = state, rows
        self._seen: int | None = None  # entries of the journal
        self._named: set[ConceptId] = set()
        self._rows: dict[ConceptId, int] = {}
        self._concepts: dict[int, ConceptId] = {}
        self._placed: dict[ConceptId, list[tuple[int, int]]] = {}
        self._drafted: dict[ConceptId, list[tuple[int, int, float]]] = {}

    def read(self, named: Collection[ConceptId]) -> CurrentTree:
        """Of an inherited thesaurus it has what the build considered, and what is `named`."""
        changed = {*self._changed(), *self._named.symmetric_difference(named)}
        self._named = set(named)
        for concept in changed | set(self._renew_rows(changed)):
            self._renew_links(concept)
        rows, drafted = self._rows, list(chain.from_iterable(self._drafted.values()))
        refused = [
            (rows[link.source], rows[link.target])
            for link in self._state.derivation.suggester.rejected_links()
            if link.relation == "BT" and link.source in rows and link.target in rows
        ]
        tree = TreeState(
            np.fromiter(rows.values(), int),
            BroaderLinks.of(list(chain.from_iterable(self._placed.values()))),
            BroaderLinks.of([link[:2] for link in drafted], [link[2] for link in drafted]),
            BroaderLinks.of(refused),
        )
        return CurrentTree(tree, rows, self._concepts)

    def _changed(self) -> Iterator[ConceptId]:
        touched = self._state.derivation.journal.touched
        seen, self._seen = self._seen, len(touched)
        for item in self._state.thesaurus.concepts if seen is None else touched[seen:]:
            match item:
                case str(concept) | Concept(id=concept) | Link(source=concept):
                    yield concept

    def _renew_rows(self, concepts: Collection[ConceptId]) -> Iterator[ConceptId]:
        """Gives the concepts that are under one whose row is another now."""
        thesaurus, base = self._state.thesaurus, self._state.derivation.base
        considered = [
            concept
            for concept in filter(thesaurus.in_use, concepts)
            if concept in self._all_rows.drafted
            or concept in self._named
            or concept not in base.concepts
        ]
        found = self._all_rows.of((concept, thesaurus.name(concept)) for concept in considered)
        rows = dict(zip(considered, found, strict=True))
        for concept in concepts:
            if rows.get(concept) != self._rows.get(concept):
                self._concepts.pop(self._rows.pop(concept, -1), None)
                if (row := rows.get(concept)) is not None:
                    self._rows[concept], self._concepts[row] = row, concept
                yield from thesaurus.narrower(concept)

    def _renew_links(self, concept: ConceptId) -> None:
        thesaurus, rows = self._state.thesaurus, self._rows
        self._placed.pop(concept, None)
        self._drafted.pop(concept, None)
        for above in thesaurus.broader(concept):
            if concept in rows and above in rows:
                link = rows[concept], rows[above]
                if suggestion := thesaurus.suggestions.get(Link.broader(concept, above)):
                    self._drafted.setdefault(concept, []).append((*link, suggestion.confidence))
                else:
                    self._placed.setdefault(concept, []).append(link)

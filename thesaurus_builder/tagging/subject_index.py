"""A collection's concepts in memory, to browse and to search."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Integers, firsts_of
from thesaurus_builder.corpus.packing import Documents
from thesaurus_builder.tagging.labels import ConceptTable
from thesaurus_builder.tagging.tagger import TOP, Tagger, TagScores
from thesaurus_builder.thesaurus.values import ConceptId

_LEAST_COUNT = 0.4  # less is a verb, or a word inside another label
_LEAST_TAG_SCORE = 0.04


class Hits(NamedTuple):
    """A row of the index for each document, best first. The first `tagged` are tags."""

    rows: Integers
    tagged: int


class SubjectIndex:
    """Only what documents mention is here, so that each entry has a sentence to show for it."""

    def __init__(self, table: ConceptTable, documents: Documents, tagger: Tagger) -> None:
        self.table, self.documents, self.thesaurus = table, documents, table.thesaurus
        parts = (scores.only(scores.counts > 0) for _, scores in tagger.scores())
        self.scores = TagScores(*map(np.concatenate, zip(*parts, strict=True)))
        self.is_tag: Flags = (self.scores.ranks < TOP) & (self.scores.scores >= _LEAST_TAG_SCORE)
        self.is_found: Flags = self.is_tag | (self.scores.counts >= _LEAST_COUNT)

    def counts(self, rows: Flags) -> dict[ConceptId, int]:
        """Each concept's documents among these rows, if it has any."""
        counts = np.bincount(self.scores.concepts[rows]).tolist()
        return {self.table.ids[number]: count for number, count in enumerate(counts) if count}

    @cached_property
    def branches(self) -> Mapping[ConceptId, Set[int]]:
        """The documents that are tagged with a concept or with one below it."""
        ancestors, found = cache(self.thesaurus.ancestors), defaultdict(set)
        tags = self.scores.only(self.is_tag)
        for document, number in zip(tags.documents.tolist(), tags.concepts.tolist(), strict=True):
            concept = self.table.ids[number]
            for above in (concept, *ancestors(concept)):
                found[above].add(document)
        return dict(found)

    def hits(self, groups: Sequence[Iterable[ConceptId]]) -> Hits:
        """The documents that have a concept of every group, ranked by the weakest group."""
        best = list(map(self._best_rows, groups))
        shared = self.scores.documents[best[0]]
        for rows in best[1:]:
            shared = np.intersect1d(shared, self.scores.documents[rows])
        table = np.array([rows[np.isin(self.scores.documents[rows], shared)] for rows in best])
        tagged = self.is_tag[table].all(axis=0)
        order = np.lexsort((-self.scores.scores[table].min(axis=0), ~tagged))
        return Hits(table[0][order], int(tagged.sum()))

    def _best_rows(self, concepts: Iterable[ConceptId]) -> Integers:
        wanted = np.zeros(len(self.table.ids), bool)
        wanted[[self.table.numbers[one] for one in concepts if one in self.table.numbers]] = True
        rows = np.flatnonzero(wanted[self.scores.concepts] & self.is_found)
        return rows[firsts_of(self.scores.documents[rows])]

    def tags_of(self, document: int) -> list[ConceptId]:
        own = slice(*np.searchsorted(self.scores.documents, [document, document + 1]))
        return [self.table.ids[n] for n in self.scores.concepts[own][self.is_tag[own]].tolist()]

"""Gathering the top concepts into a few named groups, so that a draft can be browsed."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.pairs import tally, unit

MOST_GROUPS = 30
_MOST_CLUSTERED = 2_000  # the other top concepts join the nearest group
_ROUNDS = 4


class Field(NamedTuple):
    """Terms by rank: a group's top concepts, and those that it is named after."""

    members: list[int]
    namesakes: list[int]


def gather(corpus: CorpusIndex, broader: Mapping[int, int], vectors: Floats) -> Iterator[Field]:
    """The groups of the top concepts, given each term's broader term and vector."""
    roots = np.array([_root(term, broader) for term in range(corpus.size)])
    tops = np.unique(roots)
    count = min(round(math.sqrt(len(tops) * 1.2)), len(tops) // 4, MOST_GROUPS)
    if count < 2:
        return
    vectors = unit(vectors - vectors.mean(axis=0))
    branches = unit(tally(roots, np.arange(corpus.size), (corpus.size,) * 2) @ vectors)[tops]
    numbers = fcluster(ward(branches[:_MOST_CLUSTERED]), count, "maxclust") - 1
    for _ in range(_ROUNDS):
        centres = unit(tally(numbers, np.arange(len(numbers)), (count, len(tops))) @ branches)
        numbers = (branches @ centres.T).argmax(axis=1)
    for number in np.unique(numbers):
        members = tops[numbers == number]
        within = np.flatnonzero(np.isin(roots, members))
        yield Field(members.tolist(), _namesakes(corpus, within, vectors @ centres[number]))


def _root(term: int, broader: Mapping[int, int]) -> int:
    while term in broader:
        term = broader[term]
    return term


def _namesakes(corpus: CorpusIndex, terms: Integers, centrality: Floats) -> list[int]:
    """Two typical and much-used terms that have no word in common."""

    def merit(term: int) -> float:
        found = corpus.concordance.vocabulary.terms[term]
        return float(centrality[term] * math.log(2 + found.frequency) * found.score**0.5)

    def stems(term: int) -> set[str]:
        return {word[:5] for word in corpus.keys[term]}

    first, *others = sorted(terms.tolist(), key=merit, reverse=True)
    return [first, *[term for term in others if not stems(term) & stems(first)][:1]]

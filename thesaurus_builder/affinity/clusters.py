"""Clusters: the merges that an expert evaluates."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from thesaurus_builder.affinity.counts import Counter
from thesaurus_builder.affinity.schemes import Scheme
from thesaurus_builder.errors import ThesaurusBuilderError

Linkage = Literal["single", "average", "complete"]
LINKAGES: tuple[Linkage, ...] = get_args(Linkage)
MAX_DENSE_TERMS = 15_000  # 1.8 GB


class Edge(NamedTuple):
    """The pair of terms, by rank, that causes a merge."""

    a: int
    b: int
    affinity: float


class Cluster(NamedTuple):
    """One merge. Terms are listed by rank, and the first group holds the highest-ranked one."""

    number: int
    first_group: tuple[str, ...]
    second_group: tuple[str, ...]
    distance: float
    pair: tuple[str, str]
    """The terms that caused the merge: one of the first group and one of the second."""


def parse_linkage(name: str) -> Linkage:
    for linkage in LINKAGES:
        if name.lower() == linkage:
            return linkage
    raise ThesaurusBuilderError(
        f"There is no linkage “{name}”. Choose from: {', '.join(LINKAGES)}."
    )


def merging_pairs(
    counter: Counter, schemes: Sequence[Scheme], linkage: str = "single", min_support: int = 1
) -> dict[Scheme, list[Edge]]:
    """For schemes of the counter's unit, an edge for each merge in turn.

    A pair that is together in fewer than `min_support` units has no affinity.
    """
    linkage = parse_linkage(linkage)
    if min_support < 1:
        raise ThesaurusBuilderError("The minimum support must be 1 or more.")
    if linkage == "single":
        return spanning_forests(counter, schemes, min_support)
    if counter.size > MAX_DENSE_TERMS:
        raise ThesaurusBuilderError(
            f"{linkage.capitalize()} linkage takes at most {MAX_DENSE_TERMS:,} terms, and there "
            f"are {counter.size:,}. Use single linkage, or give a list of subjects."
        )
    return {scheme: _dense_linkage(counter, scheme, linkage, min_support) for scheme in schemes}


def _dense_linkage(
    counter: Counter, scheme: Scheme, linkage: Linkage, min_support: int
) -> list[Edge]:
    from thesaurus_builder.affinity.kernels import agglomerate

    matrix = np.zeros((counter.size, counter.size))
    containing = np.maximum(counter.containing, 1)
    for block in counter.blocks():
        together = block.together(scheme)
        rows = slice(block.first_row, block.first_row + len(together))
        given = containing[rows, None] if scheme.given_a else containing
        affinities = np.where(together >= min_support, together / given, 0)
        matrix[rows] += affinities
        matrix[:, rows] += affinities.T
    return [Edge(*edge) for edge in agglomerate(matrix, linkage == "average")]


def spanning_forests(
    counter: Counter, schemes: Sequence[Scheme], min_support: int = 1
) -> dict[Scheme, list[Edge]]:
    """The merging pairs of single linkage: strongest first, then by rank. O(terms) memory."""
    from thesaurus_builder.affinity.kernels import insert_rows

    size = counter.size
    forests = {
        scheme: (np.zeros(size, np.int64), np.zeros(size), np.zeros(size, np.int64))
        for scheme in schemes
    }
    for block in counter.blocks(backwards=True):
        for scheme, forest in forests.items():
            counts = block.together(scheme), counter.containing
            insert_rows(block.first_row, *counts, scheme.given_a, min_support, *forest)
    return {
        scheme: [
            Edge(*divmod(int(pairs[term]), size), float(affinities[term]))
            for term in np.lexsort((pairs, -affinities))
            if affinities[term] > 0
        ]
        for scheme, (_, affinities, pairs) in forests.items()
    }


def merges(edges: Iterable[Edge], labels: Sequence[str]) -> Iterator[Cluster]:
    """The clusters that the edges make in turn, numbered on from the number of terms."""
    groups = {term: [term] for term in range(len(labels))}
    for number, (a, b, affinity) in enumerate(edges, len(labels) + 1):
        if groups[b][0] < groups[a][0]:
            a, b = b, a
        first, second = groups[a], groups[b]
        yield Cluster(
            number,
            tuple(labels[term] for term in first),
            tuple(labels[term] for term in second),
            1 - affinity,
            (labels[a], labels[b]),
        )
        larger, smaller = (first, second) if len(first) >= len(second) else (second, first)
        larger += smaller
        larger.sort()
        groups.update(dict.fromkeys(smaller, larger))

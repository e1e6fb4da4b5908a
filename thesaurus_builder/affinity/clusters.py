"""Clusters: the merges that an expert evaluates."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from thesaurus_builder.affinity.counts import Block, PairCounter
from thesaurus_builder.affinity.schemes import Scheme
from thesaurus_builder.arrays import Floats, Integers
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
    counter: PairCounter,
    schemes: Sequence[Scheme],
    linkage: str = "single",
    min_support: int = 1,
    top: int | None = None,
) -> dict[Scheme, list[Edge]]:
    """For schemes of the counter's unit, an edge for each of the `top` merges in turn.

    A pair that is together in fewer than `min_support` units has no affinity.
    """
    linkage = parse_linkage(linkage)
    if min_support < 1:
        raise ThesaurusBuilderError("The minimum support must be 1 or more.")
    if linkage == "single":
        return spanning_forests(counter, schemes, min_support, top)
    if counter.size > MAX_DENSE_TERMS:
        raise ThesaurusBuilderError(
            f"{linkage.capitalize()} linkage takes at most {MAX_DENSE_TERMS:,} terms, and there "
            f"are {counter.size:,}. Use single linkage, or give a list of subjects."
        )
    return {
        scheme: _dense_linkage(counter, scheme, linkage, min_support)[:top] for scheme in schemes
    }


def load_kernels() -> None:
    """So that numba, which takes half a second to start, can do so ahead of need."""
    from thesaurus_builder.affinity.merging_kernels import mark_merging_pairs

    terms, affinities = np.empty(0, np.int32), np.empty(0)
    mark_merging_pairs(terms, terms, affinities, terms, affinities, np.empty(0, bool))


def _dense_linkage(
    counter: PairCounter, scheme: Scheme, linkage: Linkage, min_support: int
) -> list[Edge]:
    from thesaurus_builder.affinity.merging_kernels import agglomerate

    matrix = np.zeros((counter.size, counter.size))
    for block in counter.blocks():
        together, given = block.together(scheme), counter.containing[block.given(scheme)]
        affinities = np.where(together >= min_support, together / given, 0)
        matrix[block.a, block.b] = matrix[block.b, block.a] = affinities
    return [Edge(*edge) for edge in agglomerate(matrix, linkage == "average")]


def spanning_forests(
    counter: PairCounter, schemes: Sequence[Scheme], min_support: int = 1, top: int | None = None
) -> dict[Scheme, list[Edge]]:
    """The merging pairs of single linkage: strongest first, then by rank. O(terms) memory."""
    forests = {scheme: _Forest(scheme, counter.containing, min_support, top) for scheme in schemes}
    for block in counter.blocks():
        for forest in forests.values():
            forest.add(block)
    return {scheme: forest.edges() for scheme, forest in forests.items()}


class _Forest:
    """The `top` merges of the pairs so far. Pairs come by rank, so a later one loses a tie."""

    def __init__(
        self, scheme: Scheme, containing: Integers, min_support: int, top: int | None
    ) -> None:
        self._scheme, self._containing, self._top = scheme, containing, top
        self._least = min(min_support, np.iinfo(np.int32).max)
        self._a = self._b = np.empty(0, np.int32)
        self._affinities: Floats = np.empty(0)
        self._parents = np.full(len(containing), -1, np.int32)
        self._joined_at = np.zeros(len(containing))

    def add(self, block: Block) -> None:
        from thesaurus_builder.affinity.merging_kernels import filter_pairs, mark_merging_pairs

        together, given = block.together(self._scheme), block.given(self._scheme)
        floor = self._affinities[-1] if len(self._affinities) == self._top else 0.0
        groups, kept = (self._parents, self._joined_at), np.empty(len(given), np.int32)
        pairs = block.a, block.b, together, given, self._containing
        kept = kept[: filter_pairs(*pairs, self._least, floor, *groups, kept)]
        if not len(kept):
            return
        affinities = np.append(self._affinities, together[kept] / self._containing[given[kept]])
        order = np.argsort(-affinities, kind="stable")
        a, b = np.append(self._a, block.a[kept])[order], np.append(self._b, block.b[kept])[order]
        affinities, merging = affinities[order], np.empty(len(order), bool)
        self._parents[:], self._joined_at[:] = -1, 0
        mark_merging_pairs(a, b, affinities, *groups, merging)
        best = np.flatnonzero(merging)[: self._top]
        self._a, self._b, self._affinities = a[best], b[best], affinities[best]

    def edges(self) -> list[Edge]:
        return list(map(Edge, self._a.tolist(), self._b.tolist(), self._affinities.tolist()))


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

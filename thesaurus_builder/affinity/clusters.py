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
    counter: Counter,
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
    counter: Counter, schemes: Sequence[Scheme], min_support: int = 1, top: int | None = None
) -> dict[Scheme, list[Edge]]:
    """The merging pairs of single linkage: strongest first, then by rank. O(terms) memory."""
    from thesaurus_builder.affinity.kernels import insert_rows

    size, containing = counter.size, counter.containing
    forests = {s: (np.zeros((3, size), np.int64), np.zeros((2, size))) for s in schemes}
    for block in counter.blocks(backwards=True):
        for scheme, (links, strengths) in forests.items():
            # No pair that is weaker than the top merges so far can be among the final ones.
            floor = np.partition(strengths[0], -top)[-top] if top and top < size else 0
            fewest = np.maximum(np.ceil(floor * containing - 1e-6), min_support).astype(np.int64)
            together = block.together(scheme)
            insert_rows(
                block.first_row, together, containing, scheme.given_a, fewest, links, strengths
            )
    return {
        scheme: [
            Edge(*divmod(int(pairs[term]), size), float(affinities[term]))
            for term in np.lexsort((pairs, -affinities))[:top]
            if affinities[term] > 0
        ]
        for scheme, ((_, pairs, _), (affinities, _)) in forests.items()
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

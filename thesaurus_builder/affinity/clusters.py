"""Single-linkage clusters: the merges that an expert evaluates."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_builder.affinity.counts import Counter
from thesaurus_builder.affinity.schemes import Scheme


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


def spanning_forests(counter: Counter, schemes: Sequence[Scheme]) -> dict[Scheme, list[Edge]]:
    """For schemes of the counter's unit, the merging pairs: strongest first, then by rank."""
    from thesaurus_builder.affinity.kernels import insert_rows

    size = counter.size
    forests = {
        scheme: (np.zeros(size, np.int64), np.zeros(size), np.zeros(size, np.int64))
        for scheme in schemes
    }
    for block in counter.blocks(backwards=True):
        for scheme, forest in forests.items():
            together = block.together(scheme)
            insert_rows(block.first_row, together, counter.containing, scheme.given_a, *forest)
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

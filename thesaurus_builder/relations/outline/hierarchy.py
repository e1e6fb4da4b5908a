"""One hierarchy from two kinds of evidence: what a term is a kind of, and what it is about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats, Integers

NOWHERE = -1


class BroaderForest:
    """At most one broader node for each node, and no cycle."""

    def __init__(self) -> None:
        self.broader: dict[int, int] = {}
        self.narrower: dict[int, list[int]] = defaultdict(list)

    def link(self, node: int, broader: int) -> bool:
        """Unless the node has a broader one already, or is above this one."""
        if node in self.broader or node == broader or node in self.ancestors(broader):
            return False
        self.broader[node] = broader
        self.narrower[broader].append(node)
        return True

    def unlink(self, node: int) -> None:
        self.narrower[self.broader.pop(node)].remove(node)

    def ancestors(self, node: int) -> Iterator[int]:
        while node in self.broader:
            yield (node := self.broader[node])

    def downwards(self, nodes: Iterable[int]) -> list[int]:
        """These and all below them, each before its narrower ones."""
        found = list(nodes)
        for node in found:
            found += self.narrower.get(node, ())
        return found


class Division(NamedTuple):
    headings: Integers
    """The heading that each term ends up under, or `NOWHERE`."""
    cut: set[int]
    """The terms that leave their broader term."""


def divide(
    forest: BroaderForest, merits: Floats, least: float, costs: Mapping[int, float]
) -> Division:
    """The best headings for all terms together, exactly, by dynamic programming over the forest.

    A term earns its `merits` under a heading, or `least` under none. It shares the heading of its
    broader term or leaves that term, at its cost. No term stays below one that is under no heading.
    So "password manager" leaves "manager", while "sick leave" follows "leave".
    """
    totals = np.hstack([merits, np.full((len(merits), 1), least)]).astype(np.float64)
    order = forest.downwards(term for term in range(len(merits)) if term not in forest.broader)
    alone = np.zeros(len(merits))
    for term in reversed(order):
        if term in forest.broader:
            alone[term] = totals[term].max() - costs[term]
            totals[forest.broader[term], :-1] += np.maximum(totals[term, :-1], alone[term])
            totals[forest.broader[term], NOWHERE] += alone[term]
    headings, cut = totals.argmax(axis=1), set()
    headings[headings == merits.shape[1]] = NOWHERE
    for term in order:
        if term in forest.broader:
            above = headings[forest.broader[term]]
            if above != NOWHERE and totals[term, above] >= alone[term]:
                headings[term] = above
            else:
                cut.add(term)
    return Division(headings, cut)

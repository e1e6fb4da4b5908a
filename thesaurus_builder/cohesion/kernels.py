"""The compiled loops. A tree is each node's parent, and -1 for the root."""

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.compiling import compiled


@compiled
def attach_by_path(similarities: Floats, order: Integers, decay: float, parents: Integers) -> None:
    """Attach each node in turn at the end of the path with which its mean similarity is highest.

    Each step up a path multiplies a node's weight by `decay`. Equals go to the earliest placed.
    """
    size = len(order)
    # By place in the order, with a last entry of zero for what is above the root.
    sums, weights, above = np.zeros(size + 1), np.zeros(size + 1), np.zeros(size, np.int64)
    above[0], weights[0] = size, 1.0
    for new in range(1, size):
        row, best = similarities[order[new]], -np.inf
        for place in range(new):
            sums[place] = row[order[place]] + decay * sums[above[place]]
            if sums[place] / weights[place] > best + 1e-12:
                best, above[new] = sums[place] / weights[place], place
        weights[new] = 1 + decay * weights[above[new]]
        parents[order[new]] = order[above[new]]


@compiled
def spanning_tree(similarities: Floats, order: Integers, parents: Integers) -> None:
    """Prim's algorithm from `order[0]`, leaving `order` as the nodes were reached."""
    best = np.zeros(len(order)) - np.inf
    for done in range(1, len(order)):
        last, nearest = order[done - 1], done
        for place in range(done, len(order)):
            node = order[place]
            if similarities[last, node] > best[node]:
                best[node], parents[node] = similarities[last, node], last
            if best[node] > best[order[nearest]]:
                nearest = place
        order[done], order[nearest] = order[nearest], order[done]


@compiled
def path_totals(
    similarities: Floats, categories: Integers, order: Integers, parents: Integers, totals: Floats
) -> None:
    """For the path to each node: its links, those within a category, its pairs' similarity."""
    for node in order[1:]:
        above = parents[node]
        totals[0, node] = totals[0, above] + 1
        totals[1, node] = totals[1, above] + (categories[node] == categories[above])
        total = totals[2, above]
        while above >= 0:
            total += similarities[node, above]
            above = parents[above]
        totals[2, node] = total

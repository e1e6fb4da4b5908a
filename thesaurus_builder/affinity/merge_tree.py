"""A scheme's merges as a tree, so that any one cluster can be had without those before it."""

from collections.abc import Sequence

import numpy as np

from thesaurus_builder.affinity.clusters import Cluster, Edge
from thesaurus_builder.arrays import Integers


class MergeTree:
    """Merges are counted from 0, closest first. Memory is O(terms).

    The terms are put in one row, in which every group is a run. Each gap between two neighbours in
    that row is closed by one merge.
    """

    def __init__(self, edges: Sequence[Edge], labels: Sequence[str]) -> None:
        self.edges, self._labels = edges, labels
        groups = {term: [term] for term in range(len(labels))}
        runs = []
        for a, b, _ in edges:
            larger, smaller = sorted((groups[a], groups[b]), key=len, reverse=True)
            runs.append((larger[0], len(larger), len(larger) + len(smaller)))
            larger += smaller
            groups.update(dict.fromkeys(smaller, larger))
        self._row = np.array(
            [n for t, group in groups.items() if group[0] == t for n in group], int
        )
        self._places = np.argsort(self._row)
        firsts, middles, stops = np.array(runs, int).reshape(-1, 3).T
        starts = self._places[firsts]
        self._starts, self._middles, self._stops = starts, starts + middles, starts + stops
        self._closed_by = np.full(len(labels), len(edges))  # the gap before each place
        self._closed_by[self._middles] = np.arange(len(edges))

    def __len__(self) -> int:
        return len(self.edges)

    def cluster(self, merge: int) -> Cluster:
        """The same as `merges` gives."""
        start, middle, stop = self._starts[merge], self._middles[merge], self._stops[merge]
        runs = self._row[start:middle], self._row[middle:stop]
        first, second = sorted(sorted(run.tolist()) for run in runs)
        a, b, affinity = self.edges[merge]
        if a not in first:
            a, b = b, a
        labels = self._labels
        return Cluster(
            len(labels) + 1 + merge,
            tuple(labels[term] for term in first),
            tuple(labels[term] for term in second),
            1 - affinity,
            (labels[a], labels[b]),
        )

    def latest_within(self, cluster: Cluster, count: int) -> list[Cluster]:
        """The last merges that made its two groups, closest first."""
        merge = cluster.number - len(self._labels) - 1
        inner = np.sort(self._closed_by[self._starts[merge] + 1 : self._stops[merge]])[:-1]
        return [self.cluster(one) for one in inner[-count:].tolist()]

    def pair_counts(self) -> Integers:
        """For each merge, how many pairs have a term in each of its groups."""
        counts: Integers = (self._middles - self._starts) * (self._stops - self._middles)
        return counts

    def joining(self, a: Integers, b: Integers) -> Integers:
        """The merge that brings each pair of two terms together; `len(self)` if none does."""
        left, right = np.sort([self._places[a], self._places[b]], axis=0)
        # The latest merge between two places, from the maxima of runs of 1, 2, 4… gaps.
        latest, found, width = self._closed_by, np.zeros(len(a), int), 1
        while width < len(self._labels):
            fits = right - left >= width
            found[fits] = np.maximum(latest[left[fits] + 1], latest[right[fits] + 1 - width])
            latest, width = np.maximum(latest[:-width], latest[width:]), 2 * width
        return found

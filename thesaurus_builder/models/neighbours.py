"""Nearly the nearest neighbours, among so many vectors that not all pairs can be compared.

Vectors are put in clusters, and each is compared with the members of the clusters nearest to it
(an inverted file). Then neighbours of neighbours are compared, as in NN-descent (Dong, Charikar
and Li, 2011). The first step grows with the number of vectors to the power 1.5, the second in line
with it. Nothing is random.
"""

from itertools import pairwise
from math import isqrt

import numpy as np

from thesaurus_builder.arrays import Floats, Integers, on_grid, starts_of, unit

MOST_EXACT = 10_000
"""In a draft of up to so many terms, all pairs are compared."""
_PROBES, _SPARE = 12, 6  # clusters, and neighbours that only lead to others
_SAMPLE, _ROUNDS = 24, 3  # vectors for each cluster, and rounds of k-means
_GRID = 2**11
_ROWS = 4_096  # multiplied at once


def nearest(vectors: Floats, count: int) -> Integers:
    """A row for each unit vector: the `count` nearest, itself among them, the nearest first."""
    vectors = on_grid(vectors, _GRID)
    best = _Best(vectors, vectors, count + _SPARE)
    order = best.search_clusters()
    found, finders = best.found.copy(), _rows_with(best.found, len(vectors))
    for one in order:
        group = np.array(list({*found[one].tolist(), *finders[one][:count].tolist()}))
        best.compare(group, group)
    return best.found[:, :count]


def highest_products(queries: Floats, keys: Floats, close: Integers, count: int) -> Integers:
    """A row for each query: the `count` keys with which it has the highest product, highest first.

    Each thing has a query and a key, of a length under two, and a row of `close` things.
    """
    best = _Best(on_grid(queries, _GRID), on_grid(keys, _GRID), count + _SPARE)
    order = best.search_clusters()
    found, finders = best.found.copy(), _rows_with(best.found, len(keys))
    for one in order:
        rows, columns = ({*close[one].tolist(), *more[one].tolist()} for more in (finders, found))
        best.compare(np.array(list(rows)), np.array(list(columns)))
    return best.found[:, :count]


class _Best:
    """Each query's best keys, of those that it has been compared with."""

    def __init__(self, queries: Floats, keys: Floats, count: int) -> None:
        from thesaurus_builder.models.kernels import insert_block

        self._queries, self._keys, self._insert = queries, keys, insert_block
        self._scores = np.full((len(queries), count), -np.inf, np.float32)
        self.found: Integers = np.zeros((len(queries), count), np.int64)
        self.compare(np.arange(len(queries)), np.arange(count))  # so that no row has gaps

    def compare(self, rows: Integers, columns: Integers) -> None:
        keys = self._keys[columns].T
        for start in range(0, len(rows), _ROWS):
            some = rows[start : start + _ROWS]
            self._insert(self._scores, self.found, self._queries[some] @ keys, some, columns)

    def search_clusters(self) -> Integers:
        """Returns the keys cluster by cluster, an order in which few are read from memory anew."""
        centres = _centres(self._keys, 2 * isqrt(len(self._keys)))
        members = _rows_with(_exactly(self._keys, centres, 1), len(centres))
        probing = _rows_with(_exactly(self._queries, centres, _PROBES), len(centres))
        for rows, columns in zip(probing, members, strict=True):
            self.compare(rows, columns)
        return np.concatenate(members)


def _exactly(queries: Floats, keys: Floats, count: int) -> Integers:
    best = _Best(queries, keys, count)
    best.compare(np.arange(len(queries)), np.arange(count, len(keys)))
    return best.found


def _centres(vectors: Floats, count: int) -> Floats:
    """By spherical k-means on a sample."""
    sample = vectors[:: 1 + len(vectors) // (_SAMPLE * count)]
    centres = sample[:: len(sample) // count][:count]
    for _ in range(_ROUNDS):
        members = _rows_with(_exactly(sample, centres, 1), count)
        centres = on_grid(unit(np.array([sample[rows].sum(axis=0) for rows in members])), _GRID)
    return centres


def _rows_with(table: Integers, size: int) -> list[Integers]:
    """For each number below `size`, the rows that have it: first those that have it earliest."""
    numbers = table.T.ravel()
    rows = np.argsort(numbers, kind="stable") % len(table)
    return [rows[a:b] for a, b in pairwise(starts_of(np.bincount(numbers, minlength=size)))]

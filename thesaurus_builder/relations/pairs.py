"""Ordered pairs of terms, by rank, and the few operations on them that all evidence needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers, distinct
from thesaurus_builder.relations.kernels import dot_pairs
from thesaurus_builder.relations.matrices import Matrix, SparseRows, tally

Ends = tuple[Integers, Integers]


@dataclass(frozen=True)
class Pairs:
    """Sorted, each in both directions. Where direction matters, `b` may be broader than `a`."""

    a: Integers
    b: Integers
    size: int
    """The number of terms."""

    @classmethod
    def of(cls, found: Iterable[Ends], size: int) -> "Pairs":
        a, b = (np.concatenate(ends).astype(np.int64) for ends in zip(*found, strict=True))
        codes = np.concatenate((a * size + b, b * size + a))[np.tile(a != b, 2)]
        return cls(*np.divmod(distinct(codes), size), size)

    @cached_property
    def back(self) -> Integers:
        """Where each pair is the other way round."""
        return np.argsort(self.b * self.size + self.a)

    @cached_property
    def starts(self) -> Integers:
        return np.searchsorted(self.a, np.arange(self.size + 1))

    def find(self, a: int, b: int) -> int | None:
        """Where this pair is, if it is one of them."""
        start, stop = self.starts[a : a + 2]
        place = int(start + self.b[start:stop].searchsorted(b))
        return place if place < stop and self.b[place] == b else None

    def only(self, kept: Flags) -> "Pairs":
        """`back` holds only if `kept` is the same for a pair and its reverse."""
        return Pairs(self.a[kept], self.b[kept], self.size)

    def look_up(self, matrix: Matrix) -> Floats:
        matrix.sum_duplicates()  # sorted rows are searched by halves
        return np.asarray(matrix[self.a, self.b], np.float32)

    def matrix(self, values: Floats) -> Matrix:
        kept = values > 0
        return tally(self.a[kept], self.b[kept], (self.size, self.size), values[kept])

    def dot(self, left: Floats, right: Floats) -> Floats:
        """Of row `a` of `left` with row `b` of `right`."""
        wanted = self.a < self.b if left is right else np.ones(len(self.a), bool)
        some, found = self.only(wanted), np.empty(len(self.a), np.result_type(left, right))
        rows = [np.vecdot(left[a], right[some.b[own]]) for a, own in some._runs()]
        found[wanted] = np.concatenate(rows)
        return np.where(wanted, found, found[self.back])

    def sparse_dot(self, left: Matrix, right: Matrix) -> Floats:
        """As `dot`. Each pair takes time only for the cells of its shorter row."""

        def with_shorter(ours: Matrix, theirs: Matrix) -> Floats:
            rows = SparseRows.of(ours), SparseRows.of(theirs)
            return dot_pairs(*rows, self.starts, self.b, np.zeros(ours.shape[1], np.float32))

        for matrix in left, right:  # so that a sum is rounded alike either way
            matrix.sum_duplicates()
        found = with_shorter(left, right)
        others = found if left is right else with_shorter(right, left)
        return np.where(found == 0, others[self.back], found)

    def best(self, values: Floats) -> Floats:
        """The highest value among the pairs with the same `a`."""
        highest = np.full(self.size, -np.inf, np.float32)
        np.maximum.at(highest, self.a, values.astype(np.float32))
        return highest[self.a]

    def rank(self, values: Floats) -> Floats:
        """0 for the highest value among the pairs with the same `a`."""
        order = np.concatenate([(-values[own]).argsort(kind="stable") for _, own in self._runs()])
        firsts, places = self.starts[self.a], np.empty(len(values), np.float32)
        places[order + firsts] = np.arange(len(values)) - firsts
        return places

    def _runs(self) -> Iterator[tuple[int, slice]]:
        """Each term, and where it is `a`."""
        return enumerate(starmap(slice, pairwise(self.starts.tolist())))

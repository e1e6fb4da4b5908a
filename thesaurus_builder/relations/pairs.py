"""Ordered pairs of terms, by rank, and the few operations on them that all evidence needs."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Flags, Floats, Integers, distinct
from thesaurus_builder.relations.kernels import SparseRows, add_product

if TYPE_CHECKING:
    Matrix = csr_array[np.float32, tuple[int, int]]
else:
    Matrix = csr_array
Ends = tuple[Integers, Integers]
_BLOCK_CELLS = 4_000_000
_FEWEST_ROWS = 256  # with fewer, a product spends its time rereading the other factor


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
        return np.lexsort((self.a, self.b))

    @cached_property
    def starts(self) -> Integers:
        return np.searchsorted(self.a, np.arange(self.size + 1))

    def find(self, a: int, b: int) -> int | None:
        """Where this pair is, if it is one of them."""
        start, stop = self.starts[a : a + 2]
        place = int(start + self.b[start:stop].searchsorted(b))
        return place if place < stop and self.b[place] == b else None

    def only(self, kept: Flags) -> "Pairs":
        """`kept` must be the same for a pair and its reverse."""
        return Pairs(self.a[kept], self.b[kept], self.size)

    def look_up(self, matrix: Matrix) -> Floats:
        matrix.sum_duplicates()  # sorted rows are searched by halves
        return np.asarray(matrix[self.a, self.b], np.float32)

    def matrix(self, values: Floats) -> Matrix:
        kept = values > 0
        return tally(self.a[kept], self.b[kept], (self.size, self.size), values[kept])

    def dot(self, left: Floats, right: Floats) -> Floats:
        """Of row `a` of `left` with row `b` of `right`."""
        parts = (slice(n, n + 2048) for n in range(0, len(self.a), 2048))
        return np.concatenate([np.vecdot(left[self.a[p]], right[self.b[p]]) for p in parts])

    def product(self, left: Matrix, right: Matrix) -> Floats:
        """Each pair's cell of `left @ right`, which is never whole in memory."""
        return self.cells(partial(product_rows, left, right))

    def cells(self, scores: Callable[[slice], Floats]) -> Floats:
        """Each pair's score, given rows of them."""
        found = []
        for rows in blocks(self.size):
            part = slice(self.starts[rows.start], self.starts[rows.stop])
            found.append(scores(rows)[self.a[part] - rows.start, self.b[part]])
        return np.concatenate(found)

    def best(self, values: Floats) -> Floats:
        """The highest value among the pairs with the same `a`."""
        highest = np.full(self.size, -np.inf, np.float32)
        np.maximum.at(highest, self.a, values.astype(np.float32))
        return highest[self.a]

    def rank(self, values: Floats) -> Floats:
        """0 for the highest value among the pairs with the same `a`."""
        places = np.empty(len(values), np.float32)
        places[np.lexsort((-values, self.a))] = np.arange(len(values)) - self.starts[self.a]
        return places


def tally(
    rows: Integers, columns: Integers, shape: tuple[int, int], values: Floats | None = None
) -> Matrix:
    """Repeated cells add up."""
    weights = np.ones(len(rows), np.float32) if values is None else values.astype(np.float32)
    return csr_array((weights, (np.asarray(rows, np.int32), np.asarray(columns, np.int32))), shape)


def from_cells(cells: Iterable[tuple[int, int, float]], size: int) -> Matrix:
    rows, columns, values = np.array(list(cells)).reshape(-1, 3).T
    return tally(rows.astype(int), columns.astype(int), (size, size), values)


def incidence(rows: Iterable[Iterable[Hashable]]) -> Matrix:
    """A column for each distinct thing, and 1 in the rows that have it."""
    numbers: dict[Hashable, int] = {}
    listed = [sorted({numbers.setdefault(one, len(numbers)) for one in row}) for row in rows]
    owners = np.repeat(np.arange(len(listed)), list(map(len, listed)))
    columns = np.array([number for row in listed for number in row], int)
    return tally(owners, columns, (len(listed), max(len(numbers), 1)))


def product_rows(left: Matrix, right: Matrix, rows: slice, onto: Floats | None = None) -> Floats:
    """These rows of `left @ right`, dense; added to `onto` if that is given."""
    if onto is None:
        onto = np.zeros((rows.stop - rows.start, right.shape[1]), np.float32)
    add_product(_rows(left), _rows(right), rows.start, onto)
    return onto


def _rows(matrix: Matrix) -> SparseRows:
    """Always of the same types, so that the loop is compiled once."""
    starts, columns = (np.asarray(one, np.int32) for one in (matrix.indptr, matrix.indices))
    return starts, columns, np.asarray(matrix.data, np.float32)


def by_rarity(matrix: Matrix) -> Matrix:
    rarity = np.log1p(matrix.shape[0] / (1 + matrix.count_nonzero(axis=0))).astype(np.float32)
    return csr_array(matrix * rarity)


def rare_and_unit(matrix: Matrix) -> Matrix:
    """Columns weighted by rarity and rows of length one, so that products are cosines."""
    weighted = by_rarity(matrix)
    return shrink_rows(weighted, (weighted * weighted).sum(axis=1))


def shrink_rows(matrix: Matrix, squares: Floats) -> Matrix:
    """Divide each row, in place, by the length whose square is given."""
    matrix.data /= np.repeat(np.sqrt(squares) + np.float32(1e-9), np.diff(matrix.indptr))
    return matrix


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return scaled


def blocks(size: int) -> Iterator[slice]:
    step = max(_FEWEST_ROWS, _BLOCK_CELLS // size)
    return (slice(start, min(start + step, size)) for start in range(0, size, step))


def strongest(scores: Callable[[slice], Floats], size: int, count: int) -> Ends:
    """Each term and the `count` others with its highest scores above zero, given rows of them."""
    found = []
    count = min(count, size)
    for rows in blocks(size):
        block = scores(rows)
        np.fill_diagonal(block[:, rows], 0)
        # Most rows are settled by their least wanted score, which is far quicker to find.
        sparse = np.count_nonzero(block[0]) < size / 2  # partitioning crawls through equal values
        least = (np.sort(block) if sparse else np.partition(block, -count))[:, -count]
        chosen = block >= np.maximum(least, np.finfo(block.dtype).smallest_subnormal)[:, None]
        tied = np.flatnonzero(np.count_nonzero(chosen, axis=1) > count)
        chosen[tied] = False
        chosen[tied[:, None], np.argpartition(block[tied], -count, axis=1)[:, -count:]] = True
        within, columns = np.divmod(np.flatnonzero(chosen), size)
        found.append((within + rows.start, columns))
    a, b = map(np.concatenate, zip(*found, strict=True))
    return a, b

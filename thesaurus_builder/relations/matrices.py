"""Making and weighting the sparse matrices that hold the evidence on terms."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats, Integers

if TYPE_CHECKING:
    Matrix = csr_array[np.float32, tuple[int, int]]
else:
    Matrix = csr_array


class SparseRows(NamedTuple):
    """A matrix as the compiled loops take it."""

    starts: Integers
    columns: Integers
    values: Floats

    @classmethod
    def of(cls, matrix: Matrix) -> Self:
        """Always of the same types, so that a loop is compiled once."""
        starts, columns = (np.asarray(one, np.int32) for one in (matrix.indptr, matrix.indices))
        return cls(starts, columns, np.asarray(matrix.data, np.float32))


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


def by_rarity(matrix: Matrix) -> Matrix:
    rarity = np.log1p(matrix.shape[0] / (1 + matrix.count_nonzero(axis=0))).astype(np.float32)
    return csr_array(matrix * rarity)


def rare_and_unit(matrix: Matrix) -> Matrix:
    """Columns weighted by rarity and rows of length one, so that products are cosines."""
    return unit_rows(by_rarity(matrix))


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale each row, in place, to length one."""
    return shrink_rows(matrix, (matrix * matrix).sum(axis=1))


def shrink_rows(matrix: Matrix, squares: Floats) -> Matrix:
    """Divide each row, in place, by the length whose square is given."""
    matrix.data /= np.repeat(np.sqrt(squares) + np.float32(1e-9), np.diff(matrix.indptr))
    return matrix

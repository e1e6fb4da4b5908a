"""The compiled loops over sparse matrices. None takes time for the cells that are zero."""

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.compiling import compiled
from thesaurus_builder.models.kernels import insert
from thesaurus_builder.relations.matrices import SparseRows


@compiled
def dot_pairs(
    left: SparseRows, right: SparseRows, starts: Integers, others: Integers, row: Floats
) -> Floats:
    """Of each row of `left` with those of its `others` in `right` that have no more cells.

    `row` is zeros, one for each column.
    """
    found = np.zeros(len(others), np.float32)
    for own in range(len(starts) - 1):
        first, end = left.starts[own], left.starts[own + 1]
        for n in range(first, end):
            row[left.columns[n]] = left.values[n]
        for pair in range(starts[own], starts[own + 1]):
            start, stop = right.starts[others[pair]], right.starts[others[pair] + 1]
            if stop - start <= end - first:
                total = np.float32(0)
                # Unsigned, so that no index is tested for being negative.
                for m in range(np.uint64(start), np.uint64(stop)):
                    total += row[np.uint32(right.columns[m])] * right.values[m]
                found[pair] = total
        for n in range(first, end):
            row[left.columns[n]] = 0
    return found


@compiled
def insert_cells(scores: Floats, found: Integers, cells: SparseRows, first_row: int) -> None:
    """Keep the highest of these rows of a square matrix, but not its diagonal."""
    for own in range(first_row, first_row + len(cells.starts) - 1):
        for n in range(cells.starts[own - first_row], cells.starts[own - first_row + 1]):
            if cells.values[n] >= scores[own, -1] and cells.columns[n] != own:
                insert(scores[own], found[own], cells.values[n], cells.columns[n])


@compiled
def insert_products(
    scores: Floats,
    found: Integers,
    left: SparseRows,
    right: SparseRows,
    index: SparseRows,
    bounds: Floats,
) -> None:
    """Keep each row of `left`'s highest products with the other rows of `right`.

    `index` has the rows of `right` to try for each column. There is a bound for each cell of
    `left`: no row that the cells before it have not led to has a higher product.
    """
    row, tried_for = np.zeros(len(index.starts) - 1, np.float32), np.full(len(scores), -1)
    for own in range(len(scores)):
        cells, tried_for[own] = range(left.starts[own], left.starts[own + 1]), own
        for n in cells:
            row[left.columns[n]] = left.values[n]
        for n in cells:
            if bounds[n] < scores[own, -1]:
                break
            column = left.columns[n]
            for other in index.columns[index.starts[column] : index.starts[column + 1]]:
                if tried_for[other] != own:
                    tried_for[other], total = own, np.float32(0)
                    for m in range(right.starts[other], right.starts[other + 1]):
                        total += row[np.uint32(right.columns[m])] * right.values[m]
                    if total >= scores[own, -1]:
                        insert(scores[own], found[own], total, other)
        for n in cells:
            row[left.columns[n]] = 0

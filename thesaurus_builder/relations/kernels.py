"""The compiled loop. It is several times as fast as scipy where the product is wanted dense."""

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.compiling import compiled

SparseRows = tuple[Integers, Integers, Floats]
"""A sparse matrix's row starts, columns and values."""


@compiled
def add_product(left: SparseRows, right: SparseRows, first_row: int, block: Floats) -> None:
    """Add the rows of `left @ right` from `first_row` on to a block."""
    starts, columns, values = left
    right_starts, right_columns, right_values = right
    for row in range(len(block)):
        for n in range(starts[first_row + row], starts[first_row + row + 1]):
            middle, value = columns[n], values[n]
            # Unsigned, so that no index is tested for being negative.
            for m in range(np.uint64(right_starts[middle]), np.uint64(right_starts[middle + 1])):
                block[row, np.uint32(right_columns[m])] += value * right_values[m]

"""Each term's highest-scoring others, which become the pairs to be judged.

Up to `MOST_EXACT` terms, every pair is scored. With more, only those that can matter are. The
scores that are found are the same, but of equal ones the commonest terms' are then taken.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats, Integers, owners
from thesaurus_builder.models import neighbours
from thesaurus_builder.relations.kernels import insert_cells, insert_products
from thesaurus_builder.relations.matrices import Matrix, SparseRows
from thesaurus_builder.relations.pairs import Ends

_BLOCK_CELLS = 4_000_000
_FEWEST_ROWS = 256  # with fewer, a product spends its time rereading the other factor
_ROUNDING = 1e-5
Scoring = Callable[[Floats, Integers], Floats]
"""From cells and their columns to scores. An empty cell must score no more than zero."""


def compares_all(size: int) -> bool:
    return size <= neighbours.MOST_EXACT


def blocks(size: int, width: int) -> Iterator[slice]:
    """Runs of rows that are few enough to be held dense."""
    step = max(_FEWEST_ROWS, _BLOCK_CELLS // width)
    return (slice(start, min(start + step, size)) for start in range(0, size, step))


def strongest(scores: Iterable[Floats], count: int) -> Ends:
    """Each term and the `count` others with its highest scores above zero, from blocks of rows."""
    found, first = [], 0
    for block in scores:
        size = block.shape[1]
        count = min(count, size)
        np.fill_diagonal(block[:, first:], 0)
        # Most rows are settled by their least wanted score, which is far quicker to find.
        sparse = np.count_nonzero(block[0]) < size / 2  # partitioning crawls through equal values
        least = (np.sort(block) if sparse else np.partition(block, -count))[:, -count]
        chosen = block >= np.maximum(least, np.finfo(block.dtype).smallest_subnormal)[:, None]
        tied = np.flatnonzero(np.count_nonzero(chosen, axis=1) > count)
        chosen[tied] = False
        chosen[tied[:, None], np.argpartition(block[tied], -count, axis=1)[:, -count:]] = True
        within, columns = np.divmod(np.flatnonzero(chosen), size)
        found.append((within + first, columns))
        first += len(block)
    a, b = map(np.concatenate, zip(*found, strict=True))
    return a, b


def strongest_cells(
    bands: Iterable[Matrix], size: int, count: int, score: Scoring = lambda cells, _: cells
) -> Ends:
    """As `strongest`, from runs of the rows of a sparse matrix."""
    if compares_all(size):
        dense = (band[rows].toarray() for band in bands for rows in blocks(*band.shape))
        return strongest((score(block, np.arange(size)) for block in dense), count)
    scores, found = _nothing_found(size, count, 0)
    first = 0
    for band in bands:
        cells = SparseRows.of(band)
        insert_cells(scores, found, cells._replace(values=score(band.data, band.indices)), first)
        first += band.shape[0]
    return _ends(found)


def strongest_products(left: Matrix, right: Matrix, count: int, least: float = 0) -> Ends:
    """As `strongest`, of the products above `least` of rows of `left` with rows of `right`.

    No cell may be negative. Common columns would bring nearly all pairs together, so the rarest are
    tried first, until the others cannot make up for them (Bayardo, Ma and Srikant, 2007).
    """
    size = left.shape[0]
    if compares_all(size):
        columns = csr_array(right.T)
        products = ((left[rows] @ columns).toarray() for rows in blocks(size, size))
        return strongest((block - least for block in products), count)
    rarest_first = np.argsort(left.count_nonzero(axis=0), kind="stable")
    left, right = (matrix[:, rarest_first].sorted_indices() for matrix in (left, right))
    # A row of `right` is not looked for by the last columns, if they alone give too little.
    index, most = right.copy(), left.max(axis=0).toarray()
    index.data *= _from_here_on(right, right.data * most[right.indices]) > least
    index.eliminate_zeros()
    longest = np.sqrt((right * right).sum(axis=1).max())
    bounds = least + longest * np.sqrt(_from_here_on(left, left.data**2)) + _ROUNDING
    scores, found = _nothing_found(size, count, least)
    ours, theirs, by_column = map(SparseRows.of, (left, right, csr_array(index.T)))
    insert_products(scores, found, ours, theirs, by_column, bounds)
    return _ends(found)


def _from_here_on(matrix: Matrix, values: Floats) -> Floats:
    """For each cell, the sum of its value and the later ones in its row."""
    totals = np.append(0, np.cumsum(values, dtype=np.float64))
    sums: Floats = totals[matrix.indptr[1:]][owners(matrix.indptr)] - totals[:-1]
    return sums


def _nothing_found(size: int, count: int, least: float) -> tuple[Floats, Integers]:
    return np.full((size, count), least, np.float32), np.full((size, count), -1)


def _ends(found: Integers) -> Ends:
    terms, places = np.nonzero(found >= 0)
    return terms, found[terms, places]

"""Which terms are in which units of text: kept on disk, in parts that add up."""

from collections.abc import Iterator
from functools import cached_property, reduce
from operator import add
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.index.stream import PART_OCCURRENCES, TermStream
from thesaurus_builder.relations.pairs import (
    Matrix,
    by_rarity,
    product_rows,
    shrink_rows,
    tally,
    unit,
)

_BAND_CELLS = 32_000_000  # of terms by terms, worked out for each reading of the parts
_TOPICS = 64


class Occurrences:
    """Unlike in the affinity schemes, "cost" also occurs in "fixed cost", by `within`."""

    def __init__(
        self,
        stream: TermStream,
        within: Matrix,
        units: Literal["sentences", "paragraphs", "documents"],
    ) -> None:
        self._size, self._parts = within.shape[0], Spool[Matrix]()
        self.counts: Floats = np.zeros(self._size, np.float32)
        """The number of units that each term is in."""
        holders = csr_array(within.T)
        for part in stream.parts(PART_OCCURRENCES):
            numbers = getattr(part, units)
            own = tally(part.terms, numbers, (self._size, numbers.max(initial=0) + 1))
            self._parts.append(matrix := (holders @ own).sign())
            self.counts += matrix.sum(axis=1)
        self.forget()

    def forget(self) -> None:
        """Free the rows that `shared` holds ready."""
        self._band, self._shared = range(0), np.zeros((0, self._size), np.float32)

    def shared(self, rows: slice) -> Floats:
        """How many units these terms share with every term. Ask for the rows in order."""
        if rows.start not in self._band or rows.stop > self._band.stop:
            most = max(_BAND_CELLS // self._size, rows.stop - rows.start)
            self._band = range(rows.start, min(rows.start + most, self._size))
            self._shared = np.zeros((len(self._band), self._size), np.float32)
            for pair in self._both_ways:
                product_rows(*pair, slice(self._band.start, self._band.stop), self._shared)
        return self._shared[rows.start - self._band.start : rows.stop - self._band.start]

    @cached_property
    def _both_ways(self) -> Spool[tuple[Matrix, Matrix]]:
        return Spool((matrix, csr_array(matrix.T)) for matrix in self._parts)

    def topics(self) -> Floats:
        """A unit vector per term, alike for terms of the same units.

        This is latent semantic analysis by a randomised decomposition (Halko and others, 2011).
        """
        # Unit by unit, so that only the small arrays, those by term, are read at random.
        parts = Spool(matrix.tocsc() for matrix in self._weighted())

        def spread(basis: Floats) -> Floats:
            total: Floats = reduce(add, (matrix @ (matrix.T @ basis) for matrix in parts))
            return total

        basis = np.random.default_rng(0).standard_normal((self._size, _TOPICS), np.float32)
        for _ in range(3):
            basis = np.linalg.qr(spread(basis))[0]
        return unit(spread(basis))

    def _weighted(self) -> Iterator[Matrix]:
        """As `rare_and_unit` would give the whole."""
        squares: Floats = reduce(add, ((m * m).sum(axis=1) for m in map(by_rarity, self._parts)))
        return (shrink_rows(by_rarity(part), squares) for part in self._parts)

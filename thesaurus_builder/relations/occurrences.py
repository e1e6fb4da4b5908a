"""Which terms are in which units of text: kept on disk, in parts that add up."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import add
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats, firsts_of, unit
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.index.stream import PART_OCCURRENCES, TermStream
from thesaurus_builder.relations.matrices import Matrix, by_rarity, shrink_rows, tally
from thesaurus_builder.relations.pairs import Pairs

_BAND_CELLS = 32_000_000  # at most, that are worked out for each reading of the parts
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

    def shared(self, pairs: Pairs) -> Floats:
        """How many units have both terms."""
        counts: Floats = reduce(add, (pairs.sparse_dot(part, part) for part in self._parts))
        return counts

    def all_shared(self) -> Iterator[Matrix]:
        """The same for all terms by all terms, in runs of rows."""
        parts = Spool((part, csr_array(part.T)) for part in self._parts)
        beside: Floats = reduce(add, (part @ part.sum(axis=0) for part in self._parts))
        bands = np.minimum(beside, self._size).cumsum(dtype=np.int64) // _BAND_CELLS
        for start, stop in pairwise([*firsts_of(bands), self._size]):
            yield reduce(add, (part[start:stop] @ by_unit for part, by_unit in parts))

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

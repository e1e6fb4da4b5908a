"""Labels as bags of words or of runs of letters, to which labels can be added."""

import zlib
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.relations.matrices import Matrix, tally, unit_rows

_HASHES = 2**17


class Bags:
    """Each row's words or runs of letters, weighted by how rare they are among the first rows."""

    def __init__(self, rows: Sequence[Iterable[str]]) -> None:
        self._rarity = np.log1p(len(rows) / (1 + _hashed(rows).sum(axis=0))).astype(np.float32)
        self._rows = self._columns = _hashed([])

    def weighted(self, rows: Sequence[Iterable[str]]) -> Matrix:
        found = _hashed(rows)
        found.data *= self._rarity[found.indices]
        return unit_rows(found)

    def add(self, rows: Sequence[Iterable[str]]) -> None:
        self._rows = csr_array(vstack([self._rows, self.weighted(rows)], format="csr"))
        self._columns = csr_array(self._rows.T)

    def __getitem__(self, rows: Integers) -> Matrix:
        return self._rows[rows]

    def cosines(self, rows: Integers) -> Floats:
        return (self._rows[rows] @ self._columns).toarray()

    def cosines_of(self, rows: Sequence[Iterable[str]]) -> Matrix:
        return csr_array(self.weighted(rows) @ self._columns)

    def coverage(self, rows: Integers) -> tuple[Floats, Floats]:
        """How much of each other row is in these rows, and how much of these is in it."""
        own = self._rows[rows]
        theirs = own.sign() @ self._squared_columns
        return theirs.toarray(), ((own * own) @ self._signed_columns).toarray()

    @property
    def _squared_columns(self) -> Matrix:
        return self._like_columns(self._columns.data**2)

    @property
    def _signed_columns(self) -> Matrix:
        return self._like_columns(np.ones_like(self._columns.data))

    def _like_columns(self, data: Floats) -> Matrix:
        columns = self._columns
        return csr_array((data.astype(np.float32), columns.indices, columns.indptr), columns.shape)


def _hashed(rows: Sequence[Iterable[str]]) -> Matrix:
    listed = [sorted({checksum(text) % _HASHES for text in row}) for row in rows]
    owners = np.repeat(np.arange(len(listed)), np.array(list(map(len, listed)), int))
    return tally(owners, np.array([n for row in listed for n in row], int), (len(rows), _HASHES))


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))

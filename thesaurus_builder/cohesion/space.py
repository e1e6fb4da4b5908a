"""The semantic space: terms are close when they occur with the same other terms."""

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.index.stream import TermStream

MAX_DIMENSIONS = 3000
_ROUNDING = 1e-5
_BLOCK = 2000  # terms at a time


def unit_rows(rows: Floats) -> Floats:
    """Scaled to length 1, in place. A row of zeros, but for rounding, is like nothing."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]
    rows /= np.where(lengths > _ROUNDING, lengths, np.inf)
    return rows


class SemanticSpace:
    """Each of the commonest terms is a dimension, and every term has a point.

    A term's profile is its positive pointwise mutual information, over sentences, with the term
    of each dimension. Its point holds the correlation of its profile with each of theirs.
    """

    def __init__(self, stream: TermStream, size: int) -> None:
        self.size = size
        shape = size, int(stream.paragraph_starts[-1])
        places = stream.terms, stream.sentences
        self._sentences = csr_array((np.ones(len(stream.terms), np.float32), places), shape)
        self._sentences.data[:] = 1
        self._counts = np.diff(self._sentences.indptr)
        commonest = np.argsort(-self._counts, kind="stable")[:MAX_DIMENSIONS]
        self._dimensions = commonest[self._counts[commonest] > 0]
        self._dimension_sentences = self._sentences[self._dimensions].T.tocsr()

    def profiles(self, terms: Integers) -> Floats:
        """Centred and of length 1, so that the product of two is their correlation."""
        shared = (self._sentences[terms] @ self._dimension_sentences).tocoo()
        chance = self._counts[terms][shared.row] / self._sentences.shape[1]
        information = np.log(shared.data / (chance * self._counts[self._dimensions][shared.col]))
        profiles = np.zeros(shared.shape, np.float32)
        profiles[shared.row, shared.col] = np.maximum(information, 0)
        profiles -= profiles.sum(axis=1, keepdims=True) / max(len(self._dimensions), 1)
        return unit_rows(profiles)

    def correlations(self, term: int) -> Floats:
        """The correlation of one term's profile with that of every term."""
        profile = self.profiles(np.array([term]))[0]
        return np.concatenate([self.profiles(block) @ profile for block in self._blocks()])

    def weighted_sums(self, weights: csr_array) -> Floats:
        """For each row of weights, the weighted sum of the terms' points."""
        mixed = np.zeros((weights.shape[0], len(self._dimensions)), np.float32)
        for block in self._blocks():
            mixed += weights[:, block] @ self.profiles(block)
        return mixed @ self.profiles(self._dimensions).T

    def _blocks(self) -> list[Integers]:
        return np.array_split(np.arange(self.size), 1 + self.size // _BLOCK)

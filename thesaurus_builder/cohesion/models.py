"""The four text models, which say how similar two documents are."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.cohesion.space import SemanticSpace, unit_rows
from thesaurus_builder.index.stream import TermStream

_BLOCK = 1000  # documents at a time


class TextModels:
    """Similarity is the cosine of two texts' vectors; 0 for a text with no terms."""

    def __init__(self, stream: TermStream, size: int) -> None:
        self._stream, self._shape = stream, (len(stream.document_starts) - 1, size)
        self.counts = self._summed(np.ones(len(stream.terms)))
        """Occurrences, by document and term."""
        containing = np.bincount(self.counts.indices, minlength=size)
        # Above zero for a term that is everywhere, so that copies of one text are alike.
        self._idf = np.log((1 + self._shape[0]) / np.maximum(containing, 1))

    def similarities(self, model: str, documents: Integers) -> Floats:
        """Between every two of these documents: 4 bytes for each pair."""
        weights = self.weights(model)[documents]
        if model != "VS":
            vectors = unit_rows(self._space.weighted_sums(weights))
            return vectors @ vectors.T
        found = np.empty((len(documents), len(documents)), np.float32)
        columns = weights.T.tocsr()
        for first in range(0, len(documents), _BLOCK):
            found[first : first + _BLOCK] = (weights[first : first + _BLOCK] @ columns).toarray()
        return found

    def similarities_to(self, model: str, root: int) -> Floats:
        """Between one document and every document."""
        weights = self.weights(model)
        if model == "VS":
            return np.asarray(weights @ weights[[root]].toarray()[0])
        vectors = unit_rows(self._space.weighted_sums(weights))
        return np.asarray(vectors @ vectors[root])

    def weights(self, model: str) -> csr_array:
        """How much each term makes of each document, in rows of length 1."""
        if model == "M1":
            weights = self.counts.sign()
        elif model == "M3":
            weights = self._summed(self._structural_shares())
        else:
            weights = self._summed(self._idf[self._stream.terms])
        lengths = np.sqrt((weights * weights).sum(axis=1))
        scaled = diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weights
        return csr_array(scaled, dtype=np.float32)

    def _structural_shares(self) -> Floats:
        """Terms share a sentence by idf; sentences and paragraphs get equal shares."""
        stream = self._stream
        idf = self._idf[stream.terms]
        in_sentence = idf / np.bincount(stream.sentences, idf)[stream.sentences]
        return in_sentence / np.bincount(stream.paragraphs, in_sentence)[stream.paragraphs]

    def _summed(self, by_occurrence: Floats) -> csr_array:
        return csr_array((by_occurrence, (self._stream.documents, self._stream.terms)), self._shape)

    @cached_property
    def _space(self) -> SemanticSpace:
        return SemanticSpace(self._stream, self._shape[1])

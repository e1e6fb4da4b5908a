"""The network that tells from their vectors how well a subject heading suits a term."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats, unit
from thesaurus_builder.models.encoder import DIMENSIONS
from thesaurus_builder.models.fitted import read_arrays


class SubjectNetwork(NamedTuple):
    """One hidden layer, which moves a vector to where it stands as a term and as a subject.

    `headings` and its bias give the log-odds that a phrase is a subject heading at all.
    """

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    headings: Floats
    headings_bias: Floats

    def as_terms(self, vectors: Floats) -> Floats:
        return unit(vectors + self._moves(vectors)[:, :DIMENSIONS])

    def as_headings(self, vectors: Floats) -> Floats:
        return unit(vectors + self._moves(vectors)[:, DIMENSIONS:])

    def heading_odds(self, vectors: Floats) -> Floats:
        odds: Floats = vectors @ self.headings + self.headings_bias
        return odds

    def _moves(self, vectors: Floats) -> Floats:
        inner = np.maximum(vectors @ self.hidden.T + self.hidden_bias, 0)
        moves: Floats = inner @ self.output.T + self.output_bias
        return moves


def read_subject_network(folder: Path | None) -> SubjectNetwork:
    arrays = read_arrays(folder, "subject-network", SubjectNetwork._fields)
    return SubjectNetwork(*(array.astype(np.float32) for array in arrays))

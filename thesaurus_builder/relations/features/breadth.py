"""The network that tells from two terms' vectors how likely one is the other's broader term."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from thesaurus_builder.arrays import Floats, unit
from thesaurus_builder.models.encoder import DIMENSIONS
from thesaurus_builder.models.fitted import read_arrays

SHARPNESS = 16


class BreadthNetwork(NamedTuple):
    """One hidden layer, which moves a term's vector to where it stands as narrower and as broader.

    The last output says how apt the term is to be broader than anything.
    """

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    classes: Floats
    """With its bias, a linear model of WordNet's noun classes: person, act, artifact and so on."""
    classes_bias: Floats

    def class_shares(self, vectors: Floats) -> Floats:
        shares: Floats = softmax(vectors @ self.classes.T + self.classes_bias, axis=1)
        return shares

    def roles(self, vectors: Floats) -> tuple[Floats, Floats, Floats]:
        inner = np.maximum(vectors @ self.hidden.T + self.hidden_bias, 0)
        outer = inner @ self.output.T + self.output_bias
        below, above = outer[:, :DIMENSIONS], outer[:, DIMENSIONS:-1]
        return SHARPNESS * unit(vectors + below), unit(vectors + above), outer[:, -1]


def read_breadth_network(folder: Path | None) -> BreadthNetwork:
    arrays = read_arrays(folder, "breadth", BreadthNetwork._fields)
    return BreadthNetwork(*(array.astype(np.float32) for array in arrays))

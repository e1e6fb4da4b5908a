"""A fitted logistic regression."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from thesaurus_builder.arrays import Floats
from thesaurus_builder.models.fitted import Features, read_arrays


class Logistic(NamedTuple):
    names: list[str]
    weights: Floats
    """One for each name, and then the intercept."""

    def predict(self, inputs: Features) -> Floats:
        table = np.stack([inputs[name] for name in self.names], axis=1)
        probabilities: Floats = expit(table @ self.weights[:-1] + self.weights[-1])
        return probabilities


def read_logistic(folder: Path | None, name: str, part: str) -> Logistic:
    names, weights = read_arrays(folder, name, (f"{part}_names", f"{part}_weights"))
    return Logistic(names.tolist(), weights)

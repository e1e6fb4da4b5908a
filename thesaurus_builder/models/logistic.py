"""Logistic regressions: one that has been fitted, and fitting one."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from thesaurus_builder.arrays import Floats
from thesaurus_builder.models.fitted import Features, read_arrays
from thesaurus_builder.threads import one_blas_thread


class Logistic(NamedTuple):
    names: list[str]
    weights: Floats
    """One for each name, and then the intercept."""

    def predict(self, inputs: Features) -> Floats:
        table = np.stack([inputs[name] for name in self.names], axis=1)
        probabilities: Floats = expit(table @ self.weights[:-1] + self.weights[-1])
        return probabilities


def fit_weights(loss: Callable[[Floats], tuple[float, Floats]], size: int, steps: int) -> Floats:
    """From zeros, by L-BFGS. `loss` gives the cost and its gradient."""
    from scipy.optimize import minimize  # slow to load, and a build does without

    # numpy and scipy each have a pool of threads, which would take the cores from each other.
    with one_blas_thread():
        found = minimize(
            loss, np.zeros(size), jac=True, method="L-BFGS-B", options={"maxiter": steps}
        )
    weights: Floats = found.x
    return weights


def read_logistic(folder: Path | None, name: str, part: str) -> Logistic:
    names, weights = read_arrays(folder, name, (f"{part}_names", f"{part}_weights"))
    return Logistic(names.tolist(), weights)

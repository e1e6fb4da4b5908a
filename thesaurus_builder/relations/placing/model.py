"""The probability of each shortlisted place: by fitted weights, and by one thesaurus's habits."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy.special import softmax

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.models.fitted import read_arrays
from thesaurus_builder.models.logistic import fit_weights
from thesaurus_builder.relations.placing.features import Shortlists

WEIGHTS = "places"
_STIFFNESS = 100.0
"""How firmly habits are drawn towards having none."""
_IMPOSSIBLE = -1e4


class Examples(NamedTuple):
    """Terms whose places are known. The last column of `right` is for none of the shortlisted."""

    inputs: Floats
    odds: Floats
    right: Flags

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def right_columns(found: Shortlists, places: Sequence[Collection[int]]) -> Flags:
    right = found.possible & np.array(
        [np.isin(row, list(own)) for row, own in zip(found.places, places, strict=True)]
    )
    return np.hstack([right, ~right.any(axis=1, keepdims=True)])


class PlaceModel(NamedTuple):
    """One hidden layer, from standardised features to the log-odds against none of the places.

    `related` has two rows of weights for `related_features`: without vectors, and with them.
    """

    names: list[str]
    mean: Floats
    spread: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    related: Floats

    def probabilities(self, found: Shortlists, habits: Floats | None = None) -> Floats:
        """A term's add up to less than 1, since it may belong somewhere else."""
        return _shares(*self._weighed(found), habits)[:, :-1]

    def examples(self, found: Shortlists, places: Sequence[Collection[int]]) -> Examples:
        return Examples(*self._weighed(found), right_columns(found, places))

    def _weighed(self, found: Shortlists) -> tuple[Floats, Floats]:
        features = found.features[..., [found.names.index(name) for name in self.names]]
        inputs = (features - self.mean) / self.spread
        inner = np.maximum(inputs @ self.hidden.T + self.hidden_bias, 0)
        odds = inner @ self.output + self.output_bias
        # A habit may also be to follow the fitted weights more or less, or to place everything.
        inputs = np.dstack([inputs, odds, np.full_like(odds, 4)])
        return inputs, np.where(found.possible, odds, _IMPOSSIBLE)


def read_place_model(folder: Path | None) -> PlaceModel:
    """A folder of weights for drafting need not have these."""
    own = folder if folder and (folder / f"{WEIGHTS}.npz").exists() else None
    names, *arrays = read_arrays(own, WEIGHTS, PlaceModel._fields)
    return PlaceModel(names.tolist(), *(array.astype(np.float32) for array in arrays))


def learn_habits(examples: Examples) -> Floats:
    """Weights to add to the model's log-odds: a conditional logit. Any right place will do."""
    inputs, odds, right = examples
    rows = inputs.reshape(-1, inputs.shape[2])

    def loss(habits: Floats) -> tuple[float, Floats]:
        shares = _shares(inputs, odds, habits)
        earned = (shares * right).sum(axis=1, keepdims=True) + 1e-30
        excess = (shares - shares * right / earned)[:, :-1].astype(np.float32)
        cost = _STIFFNESS * habits @ habits / 2 - np.log(earned).sum()
        return float(cost), excess.ravel() @ rows + _STIFFNESS * habits

    return fit_weights(loss, inputs.shape[2], steps=15)


def _shares(inputs: Floats, odds: Floats, habits: Floats | None) -> Floats:
    if habits is not None:
        shift = inputs.reshape(-1, len(habits)) @ habits.astype(np.float32)
        odds = odds + shift.reshape(odds.shape)
    shares: Floats = softmax(np.hstack([odds, np.zeros((len(odds), 1))]), axis=1)
    return shares

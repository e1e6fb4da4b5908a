"""The chance that a taxonomist would keep a candidate, by a fitted logistic regression.

The forests learn what a field's glossary lists. This learns what makes a phrase no term at all,
such as "first step" or "insight", from model-labelled candidates.
"""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.files import read_bytes
from thesaurus_builder.models import neighbours
from thesaurus_builder.models.fitted import SHIPPED, Features

ACCEPTANCE_WEIGHTS = SHIPPED / "term-acceptance.json.gz"
_TYPICAL = 8  # the best one in so many stand for the domain
_NEIGHBOURS = 20


class Regression(NamedTuple):
    bias: float
    weights: dict[str, float]

    def log_odds(self, features: Features) -> Floats:
        columns = np.stack([features[name] for name in self.weights], axis=1)
        total: Floats = columns @ np.array(list(self.weights.values())) + self.bias
        return total


def acceptance(features: Features) -> Floats:
    """Log-odds, by the regression that has most use for these features."""
    usable = (one for one in _regressions() if one.weights.keys() <= features.keys())
    return max(usable, key=lambda one: len(one.weights)).log_odds(features)


@cache
def _regressions() -> list[Regression]:
    return [Regression(*fields) for fields in json.loads(read_bytes(ACCEPTANCE_WEIGHTS))]


def vector_features(features: Features, vectors: Floats) -> Features:
    """A name has none, since its vector says little of its bearer.

    `closeness` is the resemblance to the likeliest terms. It spreads with the square root of the
    resemblances' own spread, and so counts for less where the documents are about many things.
    `neighbours` is how much better than usual the forest finds the candidates most like it.
    """
    best = np.argsort(-features["forest"], kind="stable")[: 1 + len(vectors) // _TYPICAL]
    resemblance = vectors @ (vectors[best].mean(axis=0) - vectors.mean(axis=0))
    closeness = (resemblance - resemblance.mean()) / np.sqrt(resemblance.std() + 1e-9)
    columns = {f"vector_{n}": column for n, column in enumerate(vectors.T)}
    columns |= {"closeness": closeness, "neighbours": _of_neighbours(features["forest"], vectors)}
    return {name: column * (1 - features["name"]) for name, column in columns.items()}


def _of_neighbours(scores: Floats, vectors: Floats) -> Floats:
    count = min(_NEIGHBOURS, len(vectors) - 1)
    if len(vectors) > 2 * neighbours.MOST_EXACT:  # there are two candidates for each term
        nearest = neighbours.nearest(vectors, count + 1)
    else:
        blocks = np.array_split(vectors, 1 + len(vectors) // 500)  # to bound the memory
        orders = (np.argpartition(-block @ vectors.T, count, axis=1) for block in blocks)
        nearest = np.concatenate([order[:, : count + 1].copy() for order in orders])
    # Each is nearest to itself.
    means: Floats = (scores[nearest].sum(axis=1) - scores) / max(count, 1)
    means -= means.mean()
    return means

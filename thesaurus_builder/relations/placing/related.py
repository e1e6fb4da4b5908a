"""How likely an RT is, also for a label that the build never paired with anything."""

import numpy as np
from scipy.special import expit

from thesaurus_builder.arrays import Floats
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.relations.placing.space import TermSpace


def related_features(likeness: Features) -> Floats:
    columns = [likeness[name] for name in ("meaning", "topic", "words", "letters", "head")]
    return np.stack([*columns, np.ones_like(columns[0])], axis=-1)


def related_probabilities(space: TermSpace, row: int, weights: Floats) -> Floats:
    """With every row. `weights` are those of the `PlaceModel`."""
    likeness = space.likeness(np.array([row]))
    odds = (related_features(likeness)[0] * weights[int(space.has_vectors)]).sum(axis=1)
    paired = space["has_pairs"] * space["has_pairs"][row] > 0
    chances: Floats = np.where(paired, likeness["related"][0], expit(odds))
    return chances

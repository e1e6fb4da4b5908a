"""From a candidate's features to the log-odds that an indexer would choose it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.models.fitted import Features, Forest, read_arrays, read_forest
from thesaurus_builder.tagging.precedents import IndexedTitles

WEIGHTS_NAME = "tags"

# Set by reading tagged documents, for want of long ones with indexers' subjects to fit on.
_WEIGHTS = {
    "frequency": 1.0,
    "size": -0.45,
    "particularity": 0.3,
    "ubiquity": -1.6,
    "rarity": 1.8,
    "in_title": 1.3,
    "in_headings": 0.35,
    "earliness": 0.7,
    "spread": 0.5,
    "is_phrase": 0.45,
    "links": 0.3,
    "outdone": -1.0,
    "cosine": 4.0,
    "coherence": 2.0,
    "keyness": 2.0,
}
_INTERCEPT = -4.7
_USUAL_COSINE = 0.3


class VectorWeights(NamedTuple):
    """Linear functions of the English model's vectors, fitted to titles that librarians indexed."""

    projection: Floats
    """From a text's vector to the mean of its subjects'."""
    popularity: Floats
    """From a label's vector to how often such a subject is assigned."""
    keyness: Floats
    """The same, given that the text mentions it: high for "peat", low for "effects"."""


class TagModel(NamedTuple):
    vectors: VectorWeights
    examples: IndexedTitles
    titles: Forest


@cache
def shipped_model() -> TagModel:
    arrays = read_arrays(None, WEIGHTS_NAME, VectorWeights._fields)
    vectors = VectorWeights(*(array.astype(np.float32) for array in arrays))
    titles, subjects, assignments, trials = read_arrays(None, WEIGHTS_NAME, IndexedTitles._fields)
    examples = IndexedTitles(
        titles.astype(np.float32), subjects.astype(np.float32), assignments, trials
    )
    return TagModel(vectors, examples, read_forest(None, WEIGHTS_NAME))


def text_log_odds(features: Features) -> Floats:
    """For a text of any length. A vector that is lacking counts as a middling one."""
    known = {"cosine": "has_vector", "coherence": "has_context"}
    total = np.full(len(features["frequency"]), _INTERCEPT, np.float32)
    for name, weight in _WEIGHTS.items():
        values = features[name]
        total += weight * (
            (values - _USUAL_COSINE) * features[known[name]] if name in known else values
        )
    return total


def title_log_odds(features: Features, forest: Forest) -> Floats:
    """The titles that the trees were fitted on came with no links, so those are added."""
    total: Floats = forest.log_odds(features) + _WEIGHTS["links"] * features["links"]
    return total

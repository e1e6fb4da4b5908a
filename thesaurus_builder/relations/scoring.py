"""The features of each likely pair of terms, and the probability of each kind of link."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from thesaurus_builder.arrays import Floats
from thesaurus_builder.models.fitted import Features, read_arrays
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.relations.features.base import CorpusIndex, FeatureExtractor
from thesaurus_builder.relations.features.dictionary import Dictionary
from thesaurus_builder.relations.features.meaning import Meaning, read_network
from thesaurus_builder.relations.features.patterns import Patterns
from thesaurus_builder.relations.features.proximity import Proximity
from thesaurus_builder.relations.features.structure import Structure
from thesaurus_builder.relations.pairs import Ends, Pairs

SCORERS = {
    "links": ("structure", "patterns", "proximity", "dictionary", "meaning"),
    "links-without-model": ("structure", "patterns", "proximity", "dictionary"),
    "links-other-languages": ("structure", "patterns", "proximity"),
}
"""Each scorer's name, which is that of its file of weights, and the extractors that it weighs."""
_ROWS = 20_000  # weighed at once


class Probabilities(NamedTuple):
    """For each pair, that a professional's thesaurus of these terms would have such a link."""

    broader: Floats
    """`b` is the nearest broader term of `a`."""
    above: Floats
    """`b` is a broader term of `a`, at any distance."""
    related: Floats


class RelationModel(NamedTuple):
    """A fitted network with one hidden layer, from named features to three probabilities."""

    names: list[str]
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def predict(self, features: Mapping[str, Floats]) -> Probabilities:
        if not features:
            return Probabilities(*np.zeros((3, 0), np.float32))
        columns = [features[name] for name in self.names]
        odds = np.zeros((3, len(columns[0])), np.float32)
        for rows in (slice(n, n + _ROWS) for n in range(0, len(columns[0]), _ROWS)):
            inputs = compressed(np.stack([column[rows] for column in columns]))
            inner = np.maximum(self.hidden @ inputs + self.hidden_bias[:, None], 0)
            odds[:, rows] = self.output @ inner + self.output_bias[:, None]
        return Probabilities(*expit(odds))


def compressed(features: Floats) -> Floats:
    """So that counts and ranks are of a size with shares and cosines."""
    values: Floats = np.copysign(np.log1p(np.abs(features)), features)
    return values


class ScoredPairs(NamedTuple):
    """The pairs that were considered, with what is known of each."""

    pairs: Pairs
    features: Features
    probabilities: Probabilities


def scorer_for(language: str, *, has_vectors: bool) -> str:
    if language != "en":  # as are WordNet and the model
        return "links-other-languages"
    return "links" if has_vectors else "links-without-model"


def read_relation_model(folder: Path | None, scorer: str) -> RelationModel:
    names, *layers = read_arrays(folder, scorer, RelationModel._fields)
    return RelationModel(names.tolist(), *(layer.astype(np.float32) for layer in layers))


def feature_extractors(
    scorer: str, corpus: CorpusIndex, vectors: Floats | None, weights: Path | None
) -> dict[str, FeatureExtractor]:
    """By name, in the order in which a reviewer is given their reasons."""

    def meaning(corpus: CorpusIndex) -> Meaning:
        if vectors is None:
            raise ValueError(f"The scorer {scorer} needs term vectors.")
        return Meaning(vectors, read_network(weights), corpus.labels)

    makers: dict[str, Callable[[CorpusIndex], FeatureExtractor]] = {
        "structure": Structure,
        "patterns": Patterns,
        "proximity": Proximity,
        "dictionary": Dictionary,
        "meaning": meaning,
    }
    return {name: makers[name](corpus) for name in SCORERS[scorer]}


def extract_features(
    extractors: Collection[FeatureExtractor],
    size: int,
    also: Iterable[Ends] = (),
    progress: Progress = SILENT,
) -> tuple[Pairs, Features]:
    """The pairs that any extractor puts forward, and `also`; and what all of them say of each."""
    pairs = Pairs.of([*also, *(ends for one in extractors for ends in one.candidates())], size)
    features: Features = {}
    for done, extractor in enumerate(extractors):
        progress.step("Weighing links", done, len(extractors))
        found = extractor.features(pairs) if len(pairs.a) else {}
        features |= {name: values.astype(np.float32) for name, values in found.items()}
    return pairs, features

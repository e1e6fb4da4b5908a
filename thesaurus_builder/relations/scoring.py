"""The features of each likely pair of terms, and the probability of each kind of link."""

from collections.abc import Iterable, Mapping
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

MODEL_FILES: dict[type, str] = {
    Meaning: "links",
    Dictionary: "links-without-model",
    Proximity: "links-other-languages",
}
"""The file of weights for all the extractors up to each of these."""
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


def read_relation_model(folder: Path | None, extractors: list[FeatureExtractor]) -> RelationModel:
    """Those that were fitted to these extractors."""
    names, *layers = read_arrays(folder, MODEL_FILES[type(extractors[-1])], RelationModel._fields)
    return RelationModel(names.tolist(), *(layer.astype(np.float32) for layer in layers))


def feature_extractors(
    corpus: CorpusIndex, vectors: Floats | None, weights: Path | None
) -> list[FeatureExtractor]:
    """In the order in which a reviewer is given their reasons."""
    extractors: list[FeatureExtractor] = [Structure(corpus), Patterns(corpus), Proximity(corpus)]
    if corpus.language.code == "en":  # as are WordNet and the model
        extractors.append(Dictionary(corpus))
        if vectors is not None:
            extractors.append(Meaning(vectors, read_network(weights), corpus.labels))
    return extractors


def extract_features(
    extractors: list[FeatureExtractor],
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

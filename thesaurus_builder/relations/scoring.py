"""The features of each likely pair of terms, and the probability of each kind of link."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.models.fitted import Features, read_arrays
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.relations.features.base import (
    CorpusIndex,
    FeatureExtractor,
    PairFeature,
    PairFeatures,
)
from thesaurus_builder.relations.features.breadth import read_breadth_network
from thesaurus_builder.relations.features.context import context_features
from thesaurus_builder.relations.features.dictionary import Dictionary
from thesaurus_builder.relations.features.meaning import Meaning, in_context
from thesaurus_builder.relations.features.patterns import Patterns
from thesaurus_builder.relations.features.proximity import Proximity
from thesaurus_builder.relations.features.structure import Structure
from thesaurus_builder.relations.pairs import Pairs

SCORERS = {
    "links": ("structure", "patterns", "proximity", "dictionary", "meaning"),
    "links-without-model": ("structure", "patterns", "proximity", "dictionary"),
    "links-other-languages": ("structure", "patterns", "proximity", "meaning"),
    "links-other-languages-without-model": ("structure", "patterns", "proximity"),
}
"""Each scorer's name, which is that of its file of weights, and the extractors that it weighs."""
_SHORTLIST = 16  # pairs for each term
_ROWS = 20_000  # weighed at once


class Probabilities(NamedTuple):
    """For each pair, that a professional's thesaurus of these terms would have such a link."""

    broader: Floats
    """`b` is the nearest broader term of `a`."""
    above: Floats
    """`b` is a broader term of `a`, at any distance."""
    related: Floats
    siblings: Floats
    """They have a broader term in common, which need not be among the terms."""


class ScoredPairs(NamedTuple):
    """Each term's likeliest pairs, with what is known of each."""

    pairs: Pairs
    features: Features
    probabilities: Probabilities


class PairNetwork(NamedTuple):
    """A fitted network with one hidden layer, from named features to `Probabilities`."""

    names: list[str]
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def predict(self, features: Mapping[str, PairFeature]) -> Probabilities:
        columns = [features[name] for name in self.names]
        odds = np.zeros((len(self.output), len(columns[0])), np.float32)
        for rows in (slice(n, n + _ROWS) for n in range(0, len(columns[0]), _ROWS)):
            inputs = compressed(np.stack([column[rows] for column in columns], dtype=np.float32))
            inner = np.maximum(self.hidden @ inputs + self.hidden_bias[:, None], 0)
            odds[:, rows] = self.output @ inner + self.output_bias[:, None]
        return Probabilities(*expit(odds))


class RelationModel(NamedTuple):
    """The first network judges each pair alone, and the second with the pairs around it."""

    first: PairNetwork
    second: PairNetwork

    def predict(self, pairs: Pairs, columns: Mapping[str, PairFeature]) -> ScoredPairs:
        if not len(pairs.a):
            return ScoredPairs(pairs, {}, Probabilities(*np.zeros((4, 0), np.float32)))
        kept, context = shortlist(pairs, self.first.predict(columns))
        places = np.flatnonzero(kept)
        features = {name: np.asarray(one[places], np.float32) for name, one in columns.items()}
        return ScoredPairs(pairs.only(kept), features, self.second.predict(features | context))


def shortlist(pairs: Pairs, first: Probabilities) -> tuple[Flags, PairFeatures]:
    """Which pairs are among either term's likeliest, and the context of those."""
    linked = first.broader + first.related + (first.above + first.siblings) / 4
    kept = pairs.rank(linked) < _SHORTLIST
    kept |= kept[pairs.back]
    return kept, context_features(pairs.only(kept), *(values[kept] for values in first))


def compressed(features: Floats) -> Floats:
    """So that counts and ranks are of a size with shares and cosines."""
    values: Floats = np.copysign(np.log1p(np.abs(features)), features)
    return values


def scorer_for(language: str, *, has_vectors: bool) -> str:
    name = "links" if language == "en" else "links-other-languages"  # which lack WordNet
    return name if has_vectors else f"{name}-without-model"


def read_relation_model(folder: Path | None, scorer: str) -> RelationModel:
    def network(stage: str) -> PairNetwork:
        fields = (f"{stage}_{field}" for field in PairNetwork._fields)
        names, *layers = read_arrays(folder, scorer, fields)
        return PairNetwork(names.tolist(), *(layer.astype(np.float32) for layer in layers))

    return RelationModel(*map(network, RelationModel._fields))


def feature_extractors(
    scorer: str, corpus: CorpusIndex, vectors: Floats | None, weights: Path | None
) -> dict[str, FeatureExtractor]:
    """By name, in the order in which a reviewer is given their reasons."""

    def meaning(corpus: CorpusIndex) -> Meaning:
        if vectors is None:
            raise ValueError(f"The scorer {scorer} needs term vectors.")
        placed = vectors if corpus.language.code == "en" else in_context(vectors, corpus.topics)
        return Meaning(placed, read_breadth_network(weights), corpus.labels)

    makers: dict[str, Callable[[CorpusIndex], FeatureExtractor]] = {
        "structure": Structure,
        "patterns": Patterns,
        "proximity": Proximity,
        "dictionary": Dictionary,
        "meaning": meaning,
    }
    return {name: makers[name](corpus) for name in SCORERS[scorer]}


def find_pairs(extractors: Iterable[FeatureExtractor], size: int) -> Pairs:
    """Those that any extractor puts forward."""
    return Pairs.of((ends for one in extractors for ends in one.candidates()), size)


def extract_features(
    extractors: Collection[FeatureExtractor], pairs: Pairs, progress: Progress = SILENT
) -> PairFeatures:
    features: PairFeatures = {}
    for done, extractor in enumerate(extractors if len(pairs.a) else ()):
        progress.step("Weighing links", done, len(extractors))
        features |= extractor.features(pairs)
    return features

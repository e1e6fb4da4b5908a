"""How well each term fits under each heading, by fitted weights.

A term is first scored by itself. Then, in further rounds, it is drawn to the headings of the terms
that it is linked to or used with. Last, the headings are judged by the terms that they have drawn.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, softmax

from thesaurus_builder.affinity.clusters import Edge
from thesaurus_builder.arrays import Floats, Integers, unit
from thesaurus_builder.models.fitted import Features, read_arrays
from thesaurus_builder.relations.matrices import Matrix, from_cells
from thesaurus_builder.relations.outline.profiles import Profiles
from thesaurus_builder.relations.outline.subject_network import SubjectNetwork, read_subject_network
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.scoring import Probabilities

_NEIGHBOURS = 12
_ASPECT = 0.5
_EXAMPLE_LEAD, _EXAMPLE_WEIGHT = 5.0, 4.0
KnownHeadings = Mapping[int, int]
"""Terms whose heading is known, each with that heading."""


class SubjectWeights(NamedTuple):
    """`rounds` has a row of weights for each round, and a column for each of the `names`."""

    names: list[str]
    rounds: Floats
    calibration: Floats


def weights_name(*, has_vectors: bool) -> str:
    return "subjects" if has_vectors else "subjects-without-model"


def read_weights(folder: Path | None, *, has_vectors: bool) -> SubjectWeights:
    name = weights_name(has_vectors=has_vectors)
    names, rounds, calibration = read_arrays(folder, name, SubjectWeights._fields)
    return SubjectWeights(names.tolist(), rounds, calibration)


def neighbours(
    terms: Profiles, pairs: Pairs, probabilities: Probabilities, clusters: Iterable[Edge]
) -> dict[str, Matrix]:
    """For each way of being close, the terms that are close to each term."""
    clustered = from_cells(clusters, len(terms))
    found = {"clustered": csr_array(clustered + clustered.T)}
    if not len(pairs.a):
        return found
    alike = pairs.dot(terms.topics, terms.topics)
    return found | {
        "above": pairs.matrix(probabilities.above),
        "below": pairs.matrix(probabilities.broader[pairs.back]),
        "related": pairs.matrix(probabilities.related + probabilities.related[pairs.back]),
        "used_with": pairs.matrix(alike * (pairs.rank(alike) < _NEIGHBOURS)),
    }


@dataclass(frozen=True)
class SubjectFeatures:
    """Each feature has a row for each term and a column for each heading."""

    terms: Profiles
    neighbours: Mapping[str, Matrix]
    network: SubjectNetwork | None

    def among(self, rows: Integers) -> "SubjectFeatures":
        """For dividing one branch: what all its terms share then counts for nothing."""
        close = {name: matrix[rows][:, rows] for name, matrix in self.neighbours.items()}
        return SubjectFeatures(self.terms[rows], close, self.network)

    def direct(self, headings: Profiles) -> Features:
        """Less each heading's mean, so that one that is a little like everything draws nothing."""
        terms = self.terms
        used = terms.passages.sign()
        shared = (used @ headings.passages.minimum(1).T).toarray()
        found = {
            "letters": (terms.letters @ headings.letters.T).toarray(),
            "contains": self._containing(headings),
            "topic": terms.topics @ headings.topics.T,
            "mentioned": shared / (1 + used.sum(axis=1))[:, None],
        }
        if self.network and terms.vectors is not None and headings.vectors is not None:
            found["meaning"] = terms.vectors @ headings.vectors.T
            found["subject"] = self.fit(headings.vectors)
        return {name: values - values.mean(axis=0) for name, values in found.items()}

    def fit(self, headings: Floats) -> Floats:
        """By the network alone, from the headings' vectors. Only a draft with vectors has one."""
        assert self.network
        fit: Floats = self._as_terms @ self.network.as_headings(headings).T
        return fit

    @cached_property
    def _as_terms(self) -> Floats:
        assert self.network and self.terms.vectors is not None
        return self.network.as_terms(self.terms.vectors)

    def spread(self, scores: Floats) -> Features:
        """The mean scores of each term's neighbours, shrunk where it has hardly any."""
        return {
            name: matrix @ scores / (0.3 + matrix.sum(axis=1))[:, None]
            for name, matrix in self.neighbours.items()
        }

    def members(self, scores: Floats, examples: KnownHeadings) -> Features:
        """How like each term is to the other terms that the heading draws."""
        shares = softmax(scores, axis=1) ** 2
        shares[list(examples)] *= _EXAMPLE_WEIGHT
        spaces = {"members_topic": self.terms.topics, "members_meaning": self.terms.vectors}
        found = {}
        for name, vectors in spaces.items():
            if vectors is not None:
                centred = unit(vectors - vectors.mean(axis=0))
                centres = shares.T @ centred
                found[name] = (centred @ centres.T - shares) / (1 + np.linalg.norm(centres, axis=1))
        return found

    def _containing(self, headings: Profiles) -> Floats:
        """1 where the term has all the words of one part of the heading."""
        holders = self._holders
        found = np.zeros((len(self.terms), len(headings)), np.float32)
        for column, parts in enumerate(headings.parts):
            for part in filter(None, parts):
                found[list(set.intersection(*(holders[word] for word in part))), column] = 1
        return found

    @cached_property
    def _holders(self) -> defaultdict[str, set[int]]:
        """The terms that have each word."""
        found = defaultdict(set)
        for row, (key, *_) in enumerate(self.terms.parts):
            for word in key:
                found[word].add(row)
        return found


class SubjectModel(NamedTuple):
    features: SubjectFeatures
    weights: SubjectWeights

    def among(self, rows: Integers) -> "SubjectModel":
        return SubjectModel(self.features.among(rows), self.weights)

    def affinities(self, headings: Profiles) -> Floats:
        """Log-odds, about 0 for an unrelated term. Each column is independent of the others."""
        direct = self.features.direct(headings)
        return self._weighed(1, direct | self.features.spread(self._weighed(0, direct)))

    def scores(self, profiles: Profiles, owners: Integers, examples: KnownHeadings) -> Floats:
        """Log-odds among headings as rivals. A term's row ranks its places.

        The first profiles are the headings'. Any others are aspects of their `owners`.
        """
        direct = self.by_best_aspect(self.features.direct(profiles), owners)
        scores = self._weighed(0, direct)
        for round in range(1, len(self.weights.rounds)):
            features = direct | round_features(self.features, round, scores, examples)
            scores = self._weighed(round, features)
        return scores

    def by_best_aspect(self, direct: Features, owners: Integers) -> Features:
        """For each term and heading, halfway from its own features to its best aspect's."""
        scores = self._weighed(0, direct)
        aspects = (np.flatnonzero(owners == heading) for heading in range(owners.max() + 1))
        best = np.stack([some[scores[:, some].argmax(axis=1)] for some in aspects], axis=1)
        found = {}
        for name, values in direct.items():
            own = values[:, : best.shape[1]]
            mixed = own + _ASPECT * (np.take_along_axis(values, best, axis=1) - own)
            found[name] = mixed - mixed.mean(axis=0)
        return found

    def closeness(self, profiles: Profiles, owners: Integers) -> Floats:
        """The cosine with each heading's nearest aspect: the best rival may still be far."""
        terms = self.features.terms
        if terms.vectors is None or profiles.vectors is None:
            cosines = terms.topics @ profiles.topics.T
        else:
            cosines = terms.vectors @ profiles.vectors.T
        return np.stack([cosines[:, owners == n].max(axis=1) for n in range(owners.max() + 1)], 1)

    def confidences(self, scores: Floats, closeness: Floats, branches: Floats) -> Floats:
        """The chance that a professional would put the term under the heading, at any depth.

        A column of `branches` has 1 for a heading and for those below it.
        """
        features = calibration_features(scores, closeness, branches)
        confidences: Floats = expit(features @ self.weights.calibration)
        return confidences

    def _weighed(self, round: int, features: Features) -> Floats:
        weights = dict(zip(self.weights.names, self.weights.rounds[round].tolist(), strict=True))
        total = np.zeros(features["letters"].shape, np.result_type(*features.values()))
        for name, values in features.items():
            total += weights[name] * values
        return total


def subject_model(
    terms: Profiles,
    pairs: Pairs,
    probabilities: Probabilities,
    clusters: Iterable[Edge],
    weights: Path | None,
) -> SubjectModel:
    has_vectors = terms.vectors is not None
    close = neighbours(terms, pairs, probabilities, clusters)
    features = SubjectFeatures(terms, close, read_subject_network(weights) if has_vectors else None)
    return SubjectModel(features, read_weights(weights, has_vectors=has_vectors))


def round_features(
    features: SubjectFeatures, round: int, scores: Floats, examples: KnownHeadings
) -> Features:
    """What the `scores` of the round before add to the direct features."""
    known, rows = scores.copy(), list(examples)
    known[rows] = 0
    known[rows, list(examples.values())] = _EXAMPLE_LEAD
    found = features.spread(known)
    return found | features.members(known, examples) if round > 1 else found


def calibration_features(scores: Floats, closeness: Floats, branches: Floats) -> Floats:
    """Of each heading with those below it: its share among the rivals, and how well it fits."""
    shares = np.log(softmax(scores, axis=1) @ branches + 1e-9)
    best = [
        np.stack([values[:, branch > 0].max(axis=1) for branch in branches.T], axis=1)
        for values in (scores, closeness)
    ]
    return np.stack([shares, *best, np.ones_like(scores)], axis=2)

"""Fit the weights that place terms under headings: those that ship, and those of each fold.

python -m benchmarks.fitting.subjects

The weights for links must have been fitted first.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from benchmarks.data_sets import FOLDS, REFERENCES, listed, weights_folder
from benchmarks.fitting.subject_network import encoder, fit_network, save_network
from benchmarks.fitting.vocabularies import corpus
from thesaurus_builder.affinity.clusters import merging_pairs
from thesaurus_builder.affinity.counts import PairCounter
from thesaurus_builder.affinity.schemes import DEFAULT_SCHEME
from thesaurus_builder.relations.linker import Linker
from thesaurus_builder.relations.outline.profiles import Profiler, Profiles
from thesaurus_builder.relations.outline.subject_network import read_subject_network
from thesaurus_builder.relations.outline.subjects import (
    SubjectFeatures,
    SubjectModel,
    SubjectWeights,
    calibration_features,
    neighbours,
    round_features,
    weights_name,
)

PLACED = ("economics", "astronomy", "anatomy", "politics")
"""The data sets that have top concepts, and their terms' places under them."""
ROUNDS, PENALTY = 4, 0.002


class Task(NamedTuple):
    reference: str
    features: SubjectFeatures
    headings: Profiles
    right: np.ndarray
    """A row for each term, and a column for each heading."""


def gold_places(name, labels):
    headings = listed(name, "top-concepts.txt")
    rows = {label.lower(): row for row, label in enumerate(labels)}
    right = np.zeros((len(labels), len(headings)), bool)
    for term, *above in (line.split("\t") for line in listed(name, "gold-places.tsv")):
        right[rows[term.lower()], list(map(headings.index, above))] = True
    return right


def task(name, has_vectors):
    """Its features come from weights that have not seen its reference, as a user's would."""
    found, folder = corpus(name, FOLDS[name]), weights_folder(FOLDS[name])
    profiler = Profiler(found, encoder() if has_vectors else None)
    counter = PairCounter(found.concordance.stream, DEFAULT_SCHEME.unit, found.size)
    clusters = merging_pairs(counter, [DEFAULT_SCHEME], "single", 1)[DEFAULT_SCHEME]
    scored = Linker(found, profiler.terms.vectors, folder).scored
    close = neighbours(profiler.terms, scored.pairs, scored.probabilities, clusters)
    features = SubjectFeatures(profiler.terms, close, read_subject_network(folder))
    headings = profiler.headings(listed(name, "top-concepts.txt"))
    return Task(FOLDS[name], features, headings, gold_places(name, found.labels))


def conditional_logit(tables, answers):
    """Any right heading will do, and each task counts alike. No feature may count against."""

    def loss(weights):
        total, slope = PENALTY * weights @ weights / 2, PENALTY * weights
        for table, right in zip(tables, answers, strict=True):
            shares = softmax(table @ weights, axis=1)
            earned = (shares * right).sum(axis=1, keepdims=True) + 1e-12
            total -= np.log(earned).mean()
            slope = slope + np.tensordot(shares - shares * right / earned, table) / len(table)
        return total, slope

    size = tables[0].shape[2]
    return minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B", bounds=[(0, None)] * size).x


def fit_weights(tasks):
    from sklearn.linear_model import LogisticRegression

    direct = [one.features.direct(one.headings) for one in tasks]
    placed = [one.right.any(axis=1) for one in tasks]
    answers = [one.right[rows] for one, rows in zip(tasks, placed, strict=True)]
    features, rounds = direct, []
    for round in range(1, ROUNDS + 1):
        names = list(features[0])
        tables = [np.stack([each[name] for name in names], axis=2) for each in features]
        weights = conditional_logit([t[r] for t, r in zip(tables, placed, strict=True)], answers)
        rounds.append(dict(zip(names, weights, strict=True)))
        scores = [table @ weights for table in tables]
        features = [
            own | round_features(one.features, round, last, {})
            for own, one, last in zip(direct, tasks, scores, strict=True)
        ]

    # On every term's best heading, also where the reference has the term under none of them.
    inputs, outcomes, shares = [], [], []
    for one, last in zip(tasks, scores, strict=True):
        best = np.arange(len(last)), last.argmax(axis=1)
        closeness = SubjectModel(one.features, None).closeness(
            one.headings, np.arange(last.shape[1])
        )
        inputs.append(calibration_features(last, closeness, np.eye(last.shape[1]))[best])
        outcomes.append(one.right[best])
        shares.append(np.full(len(last), 500 / len(last)))
    model = LogisticRegression(C=30, fit_intercept=False, max_iter=500)
    model.fit(*map(np.concatenate, (inputs, outcomes, shares)))
    table = np.array([[weights.get(name, 0) for name in names] for weights in rounds])
    return SubjectWeights(names, table, model.coef_[0])


def save_weights(weights, folder, has_vectors):
    np.savez(folder / f"{weights_name(has_vectors=has_vectors)}.npz", **weights._asdict())


def main(folds=(None, *REFERENCES)):
    for without in folds:
        save_network(fit_network(without), weights_folder(without))
    for has_vectors in (True, False):
        tasks = [task(name, has_vectors) for name in PLACED]
        for without in folds:
            weights = fit_weights([one for one in tasks if one.reference != without])
            save_weights(weights, weights_folder(without), has_vectors)


if __name__ == "__main__":
    main()

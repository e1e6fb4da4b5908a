"""Fit the chance that a taxonomist would keep a candidate, on model-labelled candidates.

python -m benchmarks.fitting.term_acceptance

The labels are in term-labels.csv: 1 for a term, 0.5 for an arguable one and 0 for none. They are
of phrases drawn at random from each text's best 2,500 or so. No glossary or thesaurus is used, so
one set of weights serves every fold. Run this after the forests have been fitted.
"""

import csv
import gzip
import json
from collections import defaultdict
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.data_sets import WORK
from benchmarks.fitting.terms import samples
from thesaurus_builder.language import language_for
from thesaurus_builder.models.encoder import open_encoder
from thesaurus_builder.terms.acceptance import ACCEPTANCE_WEIGHTS, Regression, vector_features
from thesaurus_builder.terms.scoring import with_forest

POOL = 2_400
PENALTY = 60
SCALES = {"forest": 8, "closeness": 40, "neighbours": 8, "vector": 8}
"""Larger scales are penalised less. Other features are scaled by their standard deviation."""


def labels():
    by_text = defaultdict(dict)
    with Path(__file__).with_name("term-labels.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            by_text[row["text"]][row["phrase"].lower()] = float(row["label"])
    return by_text


def labelled(sample, known, language, encoder):
    """The features and labels of a text's labelled candidates."""
    features = with_forest(sample.features, language_for(language), None)
    rows = [n for n, label in enumerate(sample.labels) if label.lower() in known]
    targets = np.array([known[sample.labels[n].lower()] for n in rows])
    spread = features["frequency"] + np.log(features["documents_share"])
    pool = rows + np.setdiff1d(np.argsort(-features["forest"] - spread / 2)[:POOL], rows).tolist()
    features = {name: values[pool] for name, values in features.items()}
    if language != "en":
        features = {name: v for name, v in features.items() if not name.startswith("english_")}
    if encoder:
        features |= vector_features(features, encoder.vectors([sample.labels[n] for n in pool]))
    return {name: values[: len(rows)] for name, values in features.items()}, targets


def fit(texts):
    names = list(texts[0][0])
    rows = np.concatenate([np.stack([f[name] for name in names], 1) for f, _ in texts], dtype=float)
    targets = np.concatenate([targets for _, targets in texts])
    usual = 1 / (rows.std(axis=0) + 0.01)
    scales = np.array([SCALES.get(n.split("_")[0], s) for n, s in zip(names, usual, strict=True)])
    centre = rows.mean(axis=0)
    # An arguable term is half an example of each class.
    model = LogisticRegression(C=1 / PENALTY, solver="newton-cholesky").fit(
        np.tile((rows - centre) * scales, (2, 1)),
        np.repeat([1, 0], len(rows)),
        np.concatenate([targets, 1 - targets]),
    )
    weights = (model.coef_[0] * scales).round(4)
    bias = round(float(model.intercept_[0] - centre @ weights), 4)
    return Regression(bias, dict(zip(names, weights.tolist(), strict=True)))


def unseen_auc(texts):
    """How well it tells what is no term, in a text that it was not fitted on."""
    return np.mean(
        [
            roc_auc_score(targets > 0, fit(texts[:n] + texts[n + 1 :]).log_odds(features))
            for n, (features, targets) in enumerate(texts)
        ]
    )


def main():
    WORK.mkdir(exist_ok=True)
    every = [(next(samples(text)), known) for text, known in labels().items()]
    regressions = []
    # Other languages' vectors are projected to where English ones stand.
    for language, encoder in product(("en", "fr"), (open_encoder(None, WORK), None)):
        texts = [labelled(sample, known, language, encoder) for sample, known in every]
        regressions.append(fit(texts))
        print(f"{len(regressions[-1].weights)} features: AUC {unseen_auc(texts):.3f}")
    text = json.dumps(regressions, separators=(",", ":"))
    ACCEPTANCE_WEIGHTS.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()

"""Calibrate the confidences of an outline's links: those that ship, and those of each fold.

python -m benchmarks.fitting.confidences

The weights for subjects must have been fitted first.

The references judge a term's top concept. Their lower levels and classes of names are their own, so
those are judged by labelled_places.tsv, which is model-labelled: every general subheading and every
name under a class in four default drafts.
"""

import csv
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.special import logit

from benchmarks.data_sets import FOLDS, REFERENCES, weights_folder
from benchmarks.outlines import PLACED, given_draft, outcomes, print_bands
from thesaurus_builder.relations.outline.calibration import (
    Calibration,
    calibration_name,
    read_calibration,
)

LABELLED = Path(__file__).with_name("labelled_places.tsv")
UNCALIBRATED = Calibration(np.array([1.0, 0.0]), 1, 1)


def share_right(kind, without):
    """By the rule of succession, so that a few dozen right ones are no certainty."""
    rows = csv.DictReader(LABELLED.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    own = (row for row in rows if row["kind"] == kind and FOLDS[row["text"]] != without)
    right = [row["right"] == "yes" for row in own]
    return (sum(right) + 1) / (len(right) + 2)


def fit_curve(sets):
    """Platt's scaling, of scores from weights that have not seen the set's reference."""
    from sklearn.linear_model import LogisticRegression

    scores, right = np.concatenate(sets).T
    odds = logit(scores.clip(0.001, 0.999))[:, None]
    model = LogisticRegression(C=30).fit(odds, right)
    if model.coef_[0, 0] <= 0:
        raise ValueError("The higher scores are not right more often.")
    return np.array([model.coef_[0, 0], model.intercept_[0]])


def save(calibration, folder, has_vectors):
    np.savez(folder / f"{calibration_name(has_vectors=has_vectors)}.npz", **calibration._asdict())


def scored_links(name, has_vectors):
    """With a curve that changes nothing, a draft's confidences are its scores."""
    with TemporaryDirectory() as temporary:
        weights = shutil.copytree(weights_folder(FOLDS[name]), Path(temporary, "weights"))
        save(UNCALIBRATED, weights, has_vectors)
        return outcomes(given_draft(name, weights, has_vectors), name)


def calibrate(folds, has_vectors):
    scored = {name: scored_links(name, has_vectors) for name in PLACED}
    for without in folds:
        curve = fit_curve([some for name, some in scored.items() if FOLDS[name] != without])
        shares = (share_right(kind, without) for kind in ("subheading", "instance"))
        save(Calibration(curve, *shares), weights_folder(without), has_vectors)
    shipped = read_calibration(None, has_vectors=has_vectors).of_score
    print_bands({name: [(shipped(p), ok) for p, ok in some] for name, some in scored.items()})


def main(folds=(None, *REFERENCES)):
    for has_vectors in (True, False):
        calibrate(folds, has_vectors)


if __name__ == "__main__":
    main()

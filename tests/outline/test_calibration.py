"""A reviewer is shown calibrated confidences, and calibration moves no term."""

import shutil
from itertools import pairwise

import numpy as np
import pytest

from thesaurus_builder import build
from thesaurus_builder.models.fitted import SHIPPED
from thesaurus_builder.relations.outline.calibration import (
    Calibration,
    calibration_name,
    read_calibration,
)
from thesaurus_builder.relations.outline.guidance import Guidance
from thesaurus_builder.relations.outline.model import Outline
from thesaurus_builder.thesaurus.values import Link


def confidences(project):
    """Of the links by subject, and of the other BT."""
    found = {"Placed by subject": {}, "": {}}
    for link, why in project.thesaurus().suggestions.items():
        if isinstance(link, Link) and link.relation == "BT":
            found[next(filter(why.evidence[0].reason.startswith, found))][link] = why.confidence
    return found.values()


@pytest.mark.parametrize("has_vectors", [True, False])
def test_the_shipped_curve_keeps_the_order_of_scores(has_vectors):
    curve = read_calibration(None, has_vectors=has_vectors).of_score
    shown = [curve(score) for score in np.linspace(0, 1, 21)]
    assert (shown[0], shown[-1]) == (0, 1) and all(a < b for a, b in pairwise(shown))


def test_another_calibration_changes_confidences_and_no_place(sample_draft, tmp_path):
    weights = shutil.copytree(SHIPPED, tmp_path / "weights")
    for has_vectors in (True, False):
        flat = Calibration(np.array([0.0, np.log(1 / 9)]), 0.1, 0.1)
        np.savez(weights / f"{calibration_name(has_vectors=has_vectors)}.npz", **flat._asdict())
    folder = shutil.copytree(sample_draft.folder, tmp_path / "copy")
    subjects, kinds = confidences(build((), folder, workers=1, weights=weights))
    old_subjects, old_kinds = confidences(sample_draft)
    assert subjects == dict.fromkeys(old_subjects, 0.1) and kinds == old_kinds


def test_a_general_subheading_has_its_own_confidence():
    outline = Outline(["a", "b", "c"], ["Biology", "genetics", "gene"], Guidance())
    outline.add_subheading(1, 0)
    outline.by_subject[2] = 0.2
    calibration = Calibration(np.array([2.0, np.log(16)]), 0.93, 0.87)
    assert [calibration.of_subject(outline, node) for node in (1, 2)] == [0.93, 0.5]

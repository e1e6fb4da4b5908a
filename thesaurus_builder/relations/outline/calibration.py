"""From the scores that a place is chosen by to the confidences that a reviewer is shown."""

from pathlib import Path
from typing import NamedTuple

from scipy.special import expit, logit

from thesaurus_builder.arrays import Floats
from thesaurus_builder.models.fitted import read_arrays
from thesaurus_builder.relations.outline.model import Outline


class Calibration(NamedTuple):
    """Applied when the outline is finished, so that it moves no term."""

    curve: Floats
    """A slope and an intercept, from the log-odds of a score to those of its confidence."""
    subheading: float
    """The share of general headings that are right under their top concept."""
    instance: float
    """The share of names that are right under their class."""

    def of_score(self, score: float) -> float:
        """
        >>> Calibration((0.5, 0.0), 1, 1).of_score(0.9)
        0.75
        """
        slope, intercept = self.curve
        return round(float(expit(slope * logit(score) + intercept)), 3)

    def of_subject(self, outline: Outline, node: int) -> float:
        if node in outline.subheadings:
            return self.subheading
        return self.of_score(outline.by_subject[node])


def calibration_name(*, has_vectors: bool) -> str:
    return "outline-confidences" if has_vectors else "outline-confidences-without-model"


def read_calibration(folder: Path | None, *, has_vectors: bool) -> Calibration:
    name = calibration_name(has_vectors=has_vectors)
    curve, *shares = read_arrays(folder, name, Calibration._fields)
    return Calibration(curve, *(round(float(share), 3) for share in shares))

"""How librarians indexed titles like this one: a kernel model over vectors, for any thesaurus.

It holds no text. A concept takes part if its vector is nearly that of one of their subjects.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats, Integers, unit
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.tagging.meaning import row_products
from thesaurus_builder.tagging.mentions import cells

SUBJECT_DIMENSIONS = 64
"""So many of a vector's numbers are enough to tell that two labels mean the same."""
_SAME = 0.92
_NEIGHBOURS = 100
_SHARPNESS = {"votes": 12, "close_votes": 30}
_AT_ONCE = 1024


class IndexedTitles(NamedTuple):
    titles: Floats
    subjects: Floats
    assignments: Integers
    """Two rows: titles, and their subjects."""
    trials: Floats
    """By subject: titles that mention it, of them those that got it; the same of those near it."""


class Precedents:
    def __init__(self, examples: IndexedTitles, vectors: Floats) -> None:
        self._titles, subjects = unit(examples.titles), unit(examples.subjects)
        twins = np.full(len(vectors), -1)
        for start in range(0, len(vectors), _AT_ONCE):
            cosines = unit(vectors[start : start + _AT_ONCE, :SUBJECT_DIMENSIONS]) @ subjects.T
            twins[start : start + _AT_ONCE] = np.where(
                cosines.max(axis=1) >= _SAME, cosines.argmax(axis=1), -1
            )
        # The last column, which is empty, is for concepts that have no twin.
        self._twins = twins % (len(subjects) + 1)
        ones, shape = (
            np.ones(examples.assignments.shape[1], np.float32),
            (len(self._titles), len(subjects) + 1),
        )
        self._assigned = csr_array((ones, tuple(examples.assignments)), shape=shape)
        self._typical = unit(self._assigned.T @ self._titles)
        self._uses = self._assigned.sum(axis=0) / len(self._titles)
        self._trials = np.pad(examples.trials, ((0, 0), (0, 1)))

    def _votes(self, texts: Floats) -> dict[str, csr_array]:
        """Texts by subjects: the weighted share of the nearest titles that have each."""
        cosines = texts @ self._titles.T
        nearest = np.argpartition(cosines, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
        likeness, votes = np.take_along_axis(cosines, nearest, axis=1), {}
        starts = np.arange(len(texts) + 1) * _NEIGHBOURS
        for name, sharpness in _SHARPNESS.items():
            weights = np.exp(sharpness * (likeness - 0.5))
            weights /= weights.sum(axis=1, keepdims=True) + 1  # far titles say little
            voters = csr_array((weights.ravel(), nearest.ravel(), starts), shape=cosines.shape)
            votes[name] = voters @ self._assigned
        return votes

    def bonuses(self, texts: Floats) -> Floats:
        """Texts by concepts: what to add to a cosine when candidates are chosen."""
        bonuses: Floats = (0.5 * self._votes(texts)["votes"].sqrt()).toarray()[:, self._twins]
        return bonuses

    def features(self, texts: Floats, documents: Integers, concepts: Integers) -> Features:
        twins = self._twins[concepts]
        mentioned, when_mentioned, near, when_near = self._trials[:, twins]
        return {
            **{name: cells(votes, documents, twins) for name, votes in self._votes(texts).items()},
            "typical": row_products(texts, documents, self._typical, twins),
            "uses": self._uses[twins],
            "when_mentioned": (when_mentioned + 0.6) / (mentioned + 2),
            "when_near": (when_near + 0.4) / (near + 4),
        }

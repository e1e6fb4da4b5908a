"""Choosing the few subjects that between them take in most terms: a facility location problem."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from thesaurus_builder.arrays import Flags, Floats, unit
from thesaurus_builder.relations.outline.profiles import Profiles
from thesaurus_builder.relations.outline.subjects import SubjectModel
from thesaurus_builder.relations.search import blocks

_MOST_PASSES = 10
_APT_COSINE = 0.33
_CACHED_CELLS = 200_000  # few enough to stay in the processor's cache


def coverage(model: SubjectModel, subjects: Profiles) -> Floats:
    """From 0 to 1, how far each subject takes in each term.

    It must fit, and also be discussed in the same passages: "request" fits "leave request" and
    "pull request", but is the subject of neither.
    """
    features = model.features
    topics = features.terms.topics
    topics = unit(topics + features.spread(topics).get("used_with", 0))

    def of_some(rows: slice) -> Floats:
        some = subjects[np.arange(len(subjects))[rows]]
        shared = topics @ some.topics.T
        discussed = np.clip(0.2 + 2 * (shared - shared.mean(axis=0)), 0, 1)
        covered: Floats = expit(model.affinities(some) - 1.8) * discussed
        return covered * aptness(features.terms, some)

    runs = blocks(len(subjects), len(topics))  # since each feature is as large as the result
    return np.hstack([np.zeros((len(topics), 0), np.float32), *map(of_some, runs)])


def aptness(terms: Profiles, subjects: Profiles) -> Floats:
    """From 0 to 1, whether they are close in meaning at all, and not just closer than others."""
    if terms.vectors is None or subjects.vectors is None:
        return np.ones((len(terms), len(subjects)), np.float32)
    apt: Floats = expit((terms.vectors @ subjects.vectors.T - _APT_COSINE) / 0.06)
    return apt


def choose_subjects(
    covered: Floats,
    costs: Floats,
    rivals: Flags,
    counts: range,
    already: Floats,
    start: Sequence[int] = (),
) -> list[int]:
    """The columns whose best `covered`, row by row, adds most to `already`, less their `costs`.

    They are as many as one of `counts`, if there are enough. No two of them are `rivals`.
    From `start`, each is swapped for a better one, and others are added, until nothing changes.
    """
    chosen = list(start)[: counts.stop - 1]

    affordable = np.flatnonzero(np.isfinite(costs))
    by_subject = np.ascontiguousarray(covered.T)

    def add_best() -> bool:
        best = np.maximum(by_subject[chosen].max(axis=0, initial=0), already)
        gains = -costs
        for some in np.array_split(affordable, 1 + len(affordable) * len(best) // _CACHED_CELLS):
            gains[some] += np.maximum(by_subject[some] - best, 0).sum(axis=1)
        gains[chosen] = gains[rivals[chosen].any(axis=0)] = -np.inf
        if not gains.max(initial=-np.inf) > (-np.inf if len(chosen) < counts.start else 0):
            return False
        chosen.append(int(gains.argmax()))
        return True

    for _ in range(_MOST_PASSES):
        before = sorted(chosen)
        for subject in before:
            chosen.remove(subject)
            add_best()
        while len(chosen) + 1 < counts.stop and add_best():
            pass
        if sorted(chosen) == before:
            break
    return sorted(chosen)

"""The top concepts that a draft proposes, and the general headings that divide them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, unit
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.outline.candidates import Candidates
from thesaurus_builder.relations.outline.choosing import aptness, choose_subjects
from thesaurus_builder.relations.outline.model import FEWEST_TOPS, MOST_TOPS
from thesaurus_builder.relations.outline.profiles import Profiles

_MOST_SUBJECTS = MOST_TOPS - 2  # which leaves room for classes of names
_TERMS_PER_TOP = 12  # at the least, in a small draft
_LEAST_GAIN = 0.006  # as a share of the terms, for a subject to be worth a top concept
_OWN_WEIGHT = 0.5  # of the documents' phrases, whose coverage overlaps, beside general headings
_LEAST_SHARE, _LARGE_FIELD, _LARGEST, _FILLED = 0.014, 0.07, 0.2, 0.7  # shares of terms
_UNEVEN = 6  # so many times smaller than a field, a subject makes way for that field's subjects
_MOST_OVERLAP = 0.5  # with the top concepts that people have chosen
_LARGE_SUBJECT, _SUBSTANTIAL, _APT = 0.13, 0.027, 0.55
_SECOND_GAIN, _TOGETHER, _MOST_WORDS = 0.3, 0.3, 3
_DIVIDED, _LEAST_IN_SUBHEADING = 22, 3.5  # terms
_WHOLE_OUTLINE, _ENOUGH_COVERED = 5, 0.55
Top = tuple[int, ...]
"""One candidate, or two that share a heading."""


class Settled(NamedTuple):
    covered: Floats
    """A column for each top concept that people have chosen."""
    subjects: Sequence[int]
    """The candidates that those name."""
    free: Flags
    """The candidates that may be chosen beside them."""
    previous: Sequence[Sequence[Key]]
    """The subjects of the last draft's other top concepts. Only much better ones replace them."""


def choose_top_concepts(candidates: Candidates, settled: Settled, terms: Profiles) -> list[Top]:
    size, count = settled.covered.shape
    costs = max(_LEAST_GAIN * size, 1) * (1 - 0.1 * candidates.merits)
    covered = candidates.covered * np.exp(0.18 * candidates.merits)
    if candidates.general.any():
        covered *= np.where(candidates.general, 1, _OWN_WEIGHT)
        costs *= np.where(candidates.general, 0.8, 2)
    room = min(_MOST_SUBJECTS, max(size // _TERMS_PER_TOP, 2))
    counts = range(max(min(FEWEST_TOPS, room) - count, 0), max(room - count, 0) + 1)

    already = settled.covered.max(axis=1, initial=0)
    overlaps = np.minimum(candidates.covered, already[:, None]).sum(axis=0)
    free = settled.free & (overlaps <= _MOST_OVERLAP * candidates.covered.sum(axis=0))
    numbers = {key: n for n, key in enumerate(candidates.keys) if free[n]}
    known = [[numbers[key] for key in keys if key in numbers] for keys in settled.previous]
    before = {top[0]: tuple(top) for top in known if top}
    chosen = sorted(before)
    apt = aptness(terms, candidates.profiles)
    free &= _at_one_level(candidates, apt, [*chosen, *settled.subjects], room - 1)
    free &= ~candidates.rivals[list(settled.subjects)].any(axis=0)
    costs[~free] = np.inf
    for _ in range(5):  # until it would keep itself, so that building again changes nothing
        dearer = costs * (1.5 if chosen else 1)
        dearer[chosen] = 0.5 * costs[chosen] - 0.25 * covered[:, chosen].sum(axis=0)
        start = chosen
        chosen = choose_subjects(covered, dearer, candidates.rivals, counts, already, start)
        if chosen == start:
            break
    tops = {subject: before[subject] for subject in chosen if subject in before}
    tops = {subject: top[:1] if top[-1] in chosen else top for subject, top in tops.items()}
    topics = unit(candidates.covered.T @ terms.topics)
    for subject in chosen:
        if subject not in tops:
            taken = [*chosen, *(top[-1] for top in tops.values())]
            free &= ~candidates.rivals[taken].any(axis=0)
            free[taken] = False
            second = _second_subject(candidates, subject, free, topics)
            tops[subject] = (subject,) if second is None else (subject, second)
    return sorted(tops.values())


def _at_one_level(
    candidates: Candidates, apt: Floats, previous: Collection[int], room: int
) -> Flags:
    """Which may be top concepts: of the general headings, one on each path from a field down.

    A heading gives way to those below it if it takes in too much or one of them nearly fills it,
    and so do the largest while there is room, if two below them are substantial.
    The `previous` ones stay.
    """
    below, shares = candidates.below, candidates.covered.mean(axis=0)
    depths = below.sum(axis=1)
    level: Flags = depths == 0
    for heading in np.lexsort((depths, -shares)):  # each after its broader ones
        narrower = below[:, heading] & (depths == depths[heading] + 1)
        if not (level[heading] and narrower.any()):
            continue
        share, kept = shares[heading], heading in previous
        counts = candidates.general & (shares >= max(_LEAST_SHARE, share / _UNEVEN))
        count = ((level | narrower) & counts).sum() - 1
        is_large = share > (_LARGE_SUBJECT if depths[heading] else _LARGE_FIELD) and count <= room
        is_large &= (shares[narrower] >= _SUBSTANTIAL).sum() > 1
        is_filled = shares[narrower].max() > _FILLED * share
        if depths[heading]:  # a subject's name is the safer one, where it suits its terms
            members = candidates.covered[:, heading]
            is_filled &= members @ apt[:, heading] < _APT * members.sum()
        if (
            share > _LARGEST * (1.3 if kept else 1)
            or below[list(previous), heading].any()
            or (not kept and (is_filled or is_large))
        ):
            level[heading] = False
            level &= candidates.general | ~candidates.rivals[heading]
            level |= narrower
    return level


def _second_subject(candidates: Candidates, first: int, free: Flags, topics: Floats) -> int | None:
    """A general heading of the same field, which is too small to stand alone, or nearly so.

    `topics` has each candidate's.
    """
    below, shares = candidates.below, candidates.covered.mean(axis=0)
    words = np.array([len(label.split()) for label in candidates.labels])
    is_single = np.array([" and " not in label for label in candidates.labels])
    gains = shares * free * is_single * (below == below[first]).all(axis=1)
    gains *= (words + words[first] <= _MOST_WORDS) & (topics @ topics[first] > _TOGETHER)
    enough = max(_SECOND_GAIN * shares[first], _LEAST_SHARE / 2)
    own = set(candidates.keys[first])
    gains *= [own.isdisjoint(key) for key in candidates.keys]
    gains *= (shares + shares[first]) * len(candidates.covered) < _DIVIDED
    joins = below[first].any() and is_single[first] and gains.max() > enough
    return int(gains.argmax()) if joins else None


def subheadings(candidates: Candidates, top: Top) -> list[int]:
    """The general headings that will divide a large one, one on each path down from it."""
    below, sizes = candidates.below, candidates.covered.sum(axis=0)
    whole, within = sizes[list(top)].sum(), below[:, list(top)].any(axis=1)
    found = within & (sizes >= _LEAST_IN_SUBHEADING) & (sizes <= _FILLED * whole)
    found &= ~below[:, found].any(axis=1)
    return np.flatnonzero(found).tolist() if whole >= _DIVIDED else []


def is_whole_outline(candidates: Candidates, supplied: Floats) -> bool:
    """Whether top concepts with this coverage take in enough to need no others beside them."""
    size, count = supplied.shape
    if count < _WHOLE_OUTLINE:
        return False
    covered, free = candidates.covered, np.zeros(len(candidates.labels))
    counts = range(min(count, MOST_TOPS) + 1)
    best = covered[:, choose_subjects(covered, free, candidates.rivals, counts, np.zeros(size))]
    return bool(supplied.max(axis=1).sum() >= _ENOUGH_COVERED * best.max(axis=1, initial=0).sum())

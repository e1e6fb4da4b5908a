"""Lower levels: where a concept has too many narrower ones, some become the subjects of others."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.relations.outline.candidates import Candidates
from thesaurus_builder.relations.outline.choosing import aptness, choose_subjects, coverage
from thesaurus_builder.relations.outline.model import WIDEST, Outline
from thesaurus_builder.relations.outline.subjects import SubjectModel

WIDE = 30
_MOST_SUBJECTS, FEWEST_BELOW, _GOOD_FIT = 12, 3, 0.3
_LEAST_MERIT, _LEAST_SHARE, _MOST_SHARE, _OWN_WEIGHT = -2.5, 0.5, 0.45, 0.7


@dataclass(frozen=True)
class Subdivider:
    """Only `free` candidates are used.

    `add` gives the node of one that is no term, or None if it may not be added under that node.
    """

    outline: Outline
    model: SubjectModel
    candidates: Candidates
    free: Flags
    add: Callable[[int, int], int | None]

    def run(self) -> None:
        forest = self.outline.forest
        pending = [node for node in self.outline.headings if node not in forest.broader]
        for node in pending:
            if len(forest.narrower[node]) > WIDE:
                self._under_subjects(node)
            while len(forest.narrower[node]) > WIDEST and self._under_siblings(node):
                pass
            pending += forest.narrower[node]

    @cached_property
    def _totals(self) -> Floats:
        """How many terms each candidate takes in."""
        totals: Floats = self.candidates.covered.sum(axis=0)
        return totals

    def _movable(self, node: int) -> Integers:
        """Kinds stay where they are, unless they alone are too many."""
        outline = self.outline
        below = outline.forest.narrower[node]
        terms = [term for term in below if term < outline.size and not outline.is_settled(term)]
        terms = [term for term in terms if term not in outline.by_class]
        by_subject = [term for term in terms if term in outline.by_subject]
        return np.array(by_subject if len(below) - len(by_subject) <= WIDE else terms, int)

    def _under_subjects(self, node: int) -> None:
        """These are among its narrower terms, or are no terms but cover little outside it."""
        candidates, forest, terms = self.candidates, self.outline.forest, self._movable(node)
        if len(terms) <= FEWEST_BELOW:
            return
        branch = [term for term in forest.downwards([node]) if term < self.outline.size]
        inside = candidates.covered[branch].sum(axis=0)
        within = (candidates.terms < 0) & (inside > _LEAST_SHARE * self._totals)
        sure = [term for term in forest.narrower[node] if self._confidence(term) >= _GOOD_FIT]
        within |= np.isin(candidates.terms, sure)
        # A whole field, or what has most of the branch, divides nothing.
        within &= ~candidates.general | (candidates.covered[terms].mean(axis=0) < _MOST_SHARE)
        within &= ~candidates.general | candidates.below.any(axis=1)
        within &= self.free & ~np.isin(candidates.terms, list(self.outline.named))
        usable = np.flatnonzero(within & (candidates.merits >= _LEAST_MERIT))
        if not len(usable):
            return
        some = candidates.among(usable, terms)
        apt = aptness(self.model.features.terms[terms], some.profiles)
        covered = coverage(self.model.among(terms), some.profiles) * _OWN_WEIGHT
        covered = np.where(some.general, some.covered * apt, covered)
        covered *= terms[:, None] != some.terms
        weighed, costs = covered * np.exp(0.15 * some.merits), 0.6 * (1 - 0.25 * some.merits)
        counts, already = range(_MOST_SUBJECTS + 1), np.full(len(terms), 0.05)
        chosen = choose_subjects(weighed, costs, some.rivals, counts, already)
        if not chosen:
            return
        fits = covered[:, chosen].max(axis=1) * ~np.isin(terms, some.terms[chosen])
        best = np.array(chosen)[covered[:, chosen].argmax(axis=1)]
        excess = len(forest.narrower[node]) + len(chosen) - WIDEST
        enough = np.clip(np.sort(fits)[-np.clip(excess, 1, len(fits))], _GOOD_FIT / 3, _GOOD_FIT)
        for column in chosen:
            rows = np.flatnonzero((best == column) & (fits >= enough))
            if len(rows) >= FEWEST_BELOW:
                term = int(some.terms[column])
                subject = term if term >= 0 else self._added(int(usable[column]), node, terms[rows])
                if subject is not None:
                    self._move(terms[rows], subject, fits[rows])

    def _added(self, candidate: int, node: int, members: Integers) -> int | None:
        outline = self.outline
        if (subject := self.add(candidate, node)) is not None:
            outline.forest.link(subject, node)
            outline.by_subject[subject] = float(np.mean(list(map(self._confidence, members))))
        return subject

    def _under_siblings(self, node: int) -> bool:
        """For want of subjects, the closest of the rarer terms go under the commonest ones."""
        outline, forest, terms = self.outline, self.outline.forest, self._movable(node)
        below = sorted(set(forest.narrower[node]) - outline.withdrawn)
        subjects = np.array([term for term in below if term < outline.size][: WIDEST // 2], int)
        terms = np.setdiff1d(terms, subjects)
        if not (len(terms) and len(subjects)):
            return False
        covered = coverage(self.model.among(terms), self.model.features.terms[subjects])
        fits, best = covered.max(axis=1), subjects[covered.argmax(axis=1)]
        before = len(forest.narrower[node])
        for row in np.argsort(-fits, kind="stable")[: before - WIDEST]:
            self._move(terms[[row]], int(best[row]), fits[[row]])
        return len(forest.narrower[node]) < before

    def _move(self, terms: Integers, subject: int, fits: Floats) -> None:
        outline = self.outline
        for term, fit in zip(terms.tolist(), fits.tolist(), strict=True):
            if not outline.is_rejected(term, subject):
                outline.by_subject[term] = self._confidence(term) * (1 + fit) / 2
                outline.forest.unlink(term)
                outline.forest.link(term, subject)

    def _confidence(self, term: int) -> float:
        return self.outline.by_subject.get(term, 0.5)

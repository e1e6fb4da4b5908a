"""Where in an inherited hierarchy each new term belongs.

A thesaurus seldom puts a term under its dictionary class; it puts it beside terms like it. So a
place is judged by the terms that are there as well as by the broader term. How much each sign
counts is learnt from the thesaurus itself, by placing its own leaves as if they were new.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.links import Choice
from thesaurus_builder.relations.pairs import Pairs, incidence, rare_and_unit, tally
from thesaurus_builder.relations.scoring import Probabilities

BroaderTerms = Mapping[int, Collection[int]]
"""Each inherited term, by rank, with those directly above it."""

_SHORTLIST, _MOST_LESSONS, _BLOCK = 40, 1_000, 128
_ENOUGH = 0.1
_TRUST = 0.5  # in a link between two new terms, which ties neither to the thesaurus
_SEEN_IN_TEXT = 3  # occurrences, for a leaf to resemble a new term

# The weights that a thesaurus too small to learn from is left with, and that make the shortlist.
_USUAL = {
    "meaning": 3.0,
    "meaning_of_nearest": 4.0,
    "meaning_of_members": 3.0,
    "words": 1.0,
    "words_of_nearest": 1.0,
    "words_of_members": 1.0,
    "topic": 0.5,
    "topic_of_nearest": 0.5,
    "topic_of_members": 0.5,
    "head_of_members": 1.5,
    "broader": 4.0,
    "above": 1.0,
    "related": 1.0,
    "broader_of_nearest": 0.0,
    "related_of_nearest": 1.0,
    "members": 0.4,
    "no_members": 3.5,
}
_LIKENESS, _ALIKE = ("meaning", "meaning_of_nearest", "broader"), 0.45
_NOWHERE = 8.0
"""The score of belonging under none of the shortlisted terms."""


class Placement(NamedTuple):
    """`beside` are the terms under `broader` that are most like the new one."""

    broader: int
    probability: float
    beside: tuple[int, ...]


def find_places(
    corpus: CorpusIndex,
    vectors: Floats | None,
    inherited: BroaderTerms,
    pairs: Pairs,
    probabilities: Probabilities,
) -> dict[int, Placement]:
    """For each new term that has a likely one."""
    new = [term for term in range(corpus.size) if term not in inherited]
    if not (new and any(inherited.values())):
        return {}
    judge = _PlaceFeatures(corpus, vectors, inherited, pairs, probabilities)
    terms = corpus.concordance.vocabulary.terms
    leaves = [term for term, above in inherited.items() if above and term not in judge.members]
    lessons = sorted(leaves, key=lambda n: (terms[n].frequency < _SEEN_IN_TEXT, n * 7919 % 1009, n))
    weights = judge.usual
    if lessons := lessons[:_MOST_LESSONS]:
        places, features = judge.shortlists(lessons)
        right = [np.isin(row, list(inherited[n])) for n, row in zip(lessons, places, strict=True)]
        weights = _learnt(features, np.array(right), weights)
    places, features = judge.shortlists(new)
    shares = np.exp(_log_shares(features, weights))[:, :-1]
    # Every leaf belongs somewhere, so they teach nothing of terms from another field.
    likeness = features[..., [list(_USUAL).index(name) for name in _LIKENESS]].max(axis=2)
    shares *= np.clip(likeness / _ALIKE, 0, 1) ** 2
    # "density" is like "density parameters", but cannot be a kind of them.
    contained = corpus.within[places.ravel(), np.repeat(new, places.shape[1])]
    shares *= np.reshape(contained, shares.shape) == 0
    return {
        term: Placement(above := int(row[best]), float(share[best]), judge.beside(term, above))
        for term, row, share in zip(new, places, shares, strict=True)
        if share[best := share.argmax()] >= _ENOUGH
    }


def reconciled(
    choices: Sequence[Choice],
    places: Mapping[int, Placement],
    corpus: CorpusIndex,
    pairs: Pairs,
    probabilities: Probabilities,
) -> tuple[list[Choice], dict[int, Placement]]:
    """The links and the further places that stay, so that a new term has one broader term.

    A broader term that is new itself is worth only as much as it is likely to be accepted.
    """
    terms, rivals, kept = corpus.concordance.vocabulary.terms, dict(places), []
    for choice in (choice for choice in choices if choice.relation == "BT"):
        term, above = int(pairs.a[choice.place]), int(pairs.b[choice.place])
        place = rivals.get(term)
        merit = _TRUST * probabilities.broader[choice.place] * terms[above].score
        if not place or place.broader == above or merit > place.probability:
            kept.append(choice)
            rivals.pop(term, None)
    placed = {frozenset((term, place.broader)) for term, place in rivals.items()}
    kept += (
        choice
        for choice in choices
        if choice.relation == "RT"
        and {int(pairs.a[choice.place]), int(pairs.b[choice.place])} not in placed
    )
    return kept, rivals


def _log_shares(features: Floats, weights: Floats) -> Floats:
    """A column for each shortlisted place, and a last one for none of them."""
    nowhere = np.full((len(features), 1), weights[-1])
    shares: Floats = log_softmax(np.hstack([features @ weights[:-1], nowhere]), axis=1)
    return shares


def _learnt(features: Floats, right: Flags, usual: Floats) -> Floats:
    """A conditional logit, drawn towards the usual weights. Any right place will do."""
    wanted = np.hstack([right, ~right.any(axis=1, keepdims=True)])

    def loss(weights: Floats) -> tuple[float, Floats]:
        shares = np.exp(_log_shares(features, weights))
        earned = (shares * wanted).sum(axis=1, keepdims=True) + 1e-300
        excess = shares - shares * wanted / earned
        slope = np.append(np.einsum("tp,tps->s", excess[:, :-1], features), excess[:, -1].sum())
        drift = weights - usual
        return float(drift @ drift / 4 - np.log(earned).sum()), slope + drift / 2

    weights: Floats = minimize(loss, usual, jac=True, method="L-BFGS-B").x
    return weights


class _PlaceFeatures:
    """Holds a block of terms against every inherited term, never all terms at once."""

    def __init__(
        self,
        corpus: CorpusIndex,
        vectors: Floats | None,
        inherited: BroaderTerms,
        pairs: Pairs,
        probabilities: Probabilities,
    ) -> None:
        self._places = np.array(sorted(inherited))
        self.members: dict[int, list[int]] = defaultdict(list)
        for term in sorted(inherited):
            for above in inherited[term]:
                self.members[above].append(term)
        parents = sorted(self.members)
        sizes = np.array([len(self.members[parent]) for parent in parents])
        self._parents = np.searchsorted(self._places, parents)
        self._children = np.concatenate([self.members[parent] for parent in parents])
        self._starts = np.cumsum(sizes) - sizes
        self._membership = tally(
            self._children, np.repeat(self._parents, sizes), (corpus.size, len(self._places))
        )
        self._vectors, self._topics = vectors, corpus.topics
        self._words = rare_and_unit(incidence(corpus.keys))
        self._heads = incidence(key[-1:] for key in corpus.keys)
        self._probabilities = {
            name: pairs.matrix(each) for name, each in probabilities._asdict().items()
        }
        self.usual = np.array([*_USUAL.values(), _NOWHERE])

    def shortlists(self, terms: Sequence[int]) -> tuple[Integers, Floats]:
        """For each term its likeliest places, and for each of those the features."""
        found, count = [], min(_SHORTLIST, len(self._places))
        for start in range(0, len(terms), _BLOCK):
            block = np.array(terms[start : start + _BLOCK])
            features = dict(self._features(block))
            scores = sum(weight * features[name] for name, weight in _USUAL.items())
            scores = np.where(block[:, None] == self._places, -np.inf, scores)
            best = np.argpartition(scores, -count, axis=1)[:, -count:]
            columns = [np.take_along_axis(features[name], best, 1) for name in _USUAL]
            found.append((self._places[best], np.stack(columns, axis=2)))
        places, all_features = map(np.concatenate, zip(*found, strict=True))
        return places, all_features.astype(np.float64)

    def _features(self, block: Integers) -> Iterator[tuple[str, Floats]]:
        """A row per term and a column per inherited term. No term is evidence for its own place."""
        members = self._membership.sum(axis=0) - self._membership[block].toarray()
        rows: dict[str, Floats]
        rows = {name: matrix[block].toarray() for name, matrix in self._probabilities.items()}
        rows["words"] = (self._words[block] @ self._words.T).toarray()
        rows["head"] = (self._heads[block] @ self._heads.T).toarray()
        rows["topic"] = self._topics[block] @ self._topics.T
        vectors = self._vectors
        rows["meaning"] = rows["words"] if vectors is None else vectors[block] @ vectors.T
        for name, values in rows.items():
            values[np.arange(len(block)), block] = 0
            yield name, values[:, self._places]
            if f"{name}_of_nearest" in _USUAL:
                nearest = np.zeros(members.shape, np.float32)
                nearest[:, self._parents] = np.maximum.reduceat(
                    values[:, self._children], self._starts, axis=1
                )
                yield f"{name}_of_nearest", nearest
            if f"{name}_of_members" in _USUAL:
                yield f"{name}_of_members", values @ self._membership / np.maximum(members, 1)
        yield "members", np.log1p(members)
        yield "no_members", (members == 0).astype(np.float32)

    def beside(self, term: int, broader: int) -> tuple[int, ...]:
        members = self.members.get(broader, [])
        if self._vectors is None:
            likeness = (self._words[members] @ self._words[[term]].T).toarray()[:, 0]
        else:
            likeness = self._vectors[members] @ self._vectors[term]
        return tuple(members[n] for n in np.argsort(-likeness, kind="stable")[:2])

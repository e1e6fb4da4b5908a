"""Where in an inherited hierarchy each new term belongs.

The thesaurus's habits are learnt by placing its own leaves as if they were new.
"""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.index.vocabulary import Vocabulary
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.link_selection import Choice
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.placing.features import closeness, shortlists
from thesaurus_builder.relations.placing.model import (
    Examples,
    PlaceModel,
    learn_habits,
    read_place_model,
)
from thesaurus_builder.relations.placing.space import TermSpace
from thesaurus_builder.relations.placing.tree import BroaderLinks, TreeState
from thesaurus_builder.relations.scoring import Probabilities
from thesaurus_builder.relations.term_scores import TermScores

BroaderTerms = Mapping[int, Collection[int]]
"""Each inherited term, by rank, with those directly above it."""

_MOST_EXAMPLES, _FOLDS = 1_000, 8
_ENOUGH = 0.1
_TRUST = 0.5  # in a link between two new terms, which ties neither to the thesaurus
_SEEN_IN_TEXT = 3  # occurrences, for a leaf to resemble a new term
_ALIKE = 0.45


class Placement(NamedTuple):
    """`beside` are the terms under `broader` that are most like the new one."""

    broader: int
    probability: float
    beside: tuple[int, ...]


def find_places(
    vocabulary: Vocabulary, scores: TermScores, inherited: BroaderTerms, weights: Path | None
) -> dict[int, Placement]:
    """For each new term that has a likely one."""
    new = np.array([term for term in range(len(vocabulary.terms)) if term not in inherited])
    if not (len(new) and any(inherited.values())):
        return {}
    space, model = TermSpace(vocabulary, scores, weights), read_place_model(weights)
    tree = _tree(inherited)
    found = shortlists(space, tree, new)
    shares = model.probabilities(found, _habits(space, model, inherited))
    # Every leaf belongs somewhere, so they teach nothing of terms from another field.
    sign = "meaning" if space.has_vectors else "words"
    signs = (sign, f"placed_{sign}_most")
    shares *= np.clip(np.max(list(map(found.feature, signs)), axis=0) / _ALIKE, 0, 1) ** 2
    # "density" is like "density parameters", but cannot be a kind of them.
    shares *= (found.feature("covered") < 0.999) | (found.feature("covers") > 0.999)
    places = {}
    for term, row, share in zip(new.tolist(), found.places, shares, strict=True):
        if share[best := share.argmax()] >= _ENOUGH:
            members, _ = tree.placed.members(row[[best]])
            likeness = space.likeness(np.array([term]))
            close = closeness(likeness, has_vectors=space.has_vectors)[0, members]
            beside = members[np.argsort(-close, kind="stable")[:2]].tolist()
            places[term] = Placement(int(row[best]), float(share[best]), tuple(beside))
    return places


def _tree(inherited: BroaderTerms, without: Collection[int] = ()) -> TreeState:
    terms = sorted(inherited.keys() - without)
    placed = BroaderLinks.of([(term, above) for term in terms for above in inherited[term]])
    return TreeState(np.array(terms), placed, BroaderLinks.of([]), BroaderLinks.of([]))


def _habits(space: TermSpace, model: PlaceModel, inherited: BroaderTerms) -> Floats | None:
    parents = {parent for above in inherited.values() for parent in above}
    leaves = [term for term, above in inherited.items() if above and term not in parents]
    leaves.sort(key=lambda n: (space.terms[n].frequency < _SEEN_IN_TEXT, n * 7919 % 1009, n))
    parts = []
    for fold in filter(None, (leaves[n:_MOST_EXAMPLES:_FOLDS] for n in range(_FOLDS))):
        found = shortlists(space, _tree(inherited, fold), np.array(fold))
        parts.append(model.examples(found, [inherited[leaf] for leaf in fold]))
    return learn_habits(Examples.joined(parts)) if parts else None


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

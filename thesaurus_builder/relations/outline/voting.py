"""Placing further terms in a finished outline, where the terms that are most like them stand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId, Link

_VOTERS, _SHARPNESS = 12, 10
_FEWEST_BELOW = 6  # narrower concepts, which make a term a heading
_TRUST = 0.6  # the confidence in a unanimous vote


class Vote(NamedTuple):
    heading: ConceptId
    beside: ConceptId
    share: float


def headings_by_neighbours(
    thesaurus: Thesaurus, concepts: Sequence[ConceptId], likeness: Floats, widest: int
) -> Iterator[Vote | None]:
    """`likeness` has a row for each new term, and a column for each of the `concepts`.

    A heading that has `widest` narrower concepts takes no more, unless it alone is voted for.
    """
    headings = [_heading_of(thesaurus, concept) for concept in concepts]
    widths = Counter({one: len(thesaurus.narrower(one)) for one in headings if one})
    for row in likeness:
        votes: dict[ConceptId, float] = {}
        voters: dict[ConceptId, ConceptId] = {}
        for column in np.argsort(-row, kind="stable")[:_VOTERS].tolist():
            if row[column] > 0 and (heading := headings[column]):
                votes[heading] = votes.get(heading, 0) + float(np.exp(_SHARPNESS * row[column]))
                voters.setdefault(heading, concepts[column])
        if not votes:
            yield None
            continue
        best = max((widths[one] < widest, vote, one) for one, vote in votes.items())[-1]
        widths[best] += 1
        yield Vote(best, voters[best], round(_TRUST * votes[best] / sum(votes.values()), 3))


def _heading_of(thesaurus: Thesaurus, concept: ConceptId) -> ConceptId | None:
    """The nearest concept, from this one up, that has terms under it by subject."""
    seen = set()
    while concept not in seen:
        seen.add(concept)
        links = (Link.broader(below, concept) for below in thesaurus.narrower(concept))
        by_subject = sum(not thesaurus.kind_of(link) for link in links)
        if by_subject >= _FEWEST_BELOW or (by_subject and not thesaurus.broader(concept)):
            return concept
        concept = min(thesaurus.broader(concept), default=concept)
    return None

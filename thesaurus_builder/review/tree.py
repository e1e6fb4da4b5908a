"""The top of the tree, and the concepts that have no place in it yet."""

from typing import NamedTuple

from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.thesaurus.values import ConceptId


class TopLevel(NamedTuple):
    """Between them, all concepts in use that have no broader one."""

    headings: list[ConceptId]
    unplaced: list[ConceptId]


def top_level(derivation: Derivation) -> TopLevel:
    """A concept with no narrower one is unplaced, unless somebody has put it at the top."""
    thesaurus, found = derivation.thesaurus, TopLevel([], [])
    meant = {*derivation.suggester.tops, *derivation.proposals.listed, *derivation.base.concepts}
    for concept in thesaurus.top_concepts():
        heads = concept in meant or thesaurus.narrower(concept)
        (found.headings if heads else found.unplaced).append(concept)
    return found

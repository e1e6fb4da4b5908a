"""The shape of the tree: its top, its branches, and the concepts that have no place in it."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId, Link


class TopLevel(NamedTuple):
    """Between them, all concepts in use that have no broader one."""

    headings: list[ConceptId]
    unplaced: list[ConceptId]


def top_level(derivation: Derivation) -> TopLevel:
    """A concept is unplaced unless the outline, the inherited thesaurus or a reviewer put it there.

    In a draft that has no outline, any concept with a narrower one is a heading.
    """
    thesaurus, proposals, found = derivation.thesaurus, derivation.proposals, TopLevel([], [])
    outline = {*proposals.top_concepts, *proposals.listed}
    meant = {*derivation.suggester.tops, *outline, *derivation.base.concepts}
    for concept in thesaurus.top_concepts():
        heads = concept in meant or (not outline and thesaurus.narrower(concept))
        (found.headings if heads else found.unplaced).append(concept)
    return found


def branch_links(
    thesaurus: Thesaurus, top: ConceptId, not_below: Set[ConceptId] = frozenset()
) -> Iterator[tuple[int, Link]]:
    """Each BT of a branch once, with its depth from 0, each before those below it."""

    def links_to(concept: ConceptId, depth: int) -> list[tuple[int, Link]]:
        below = filter(thesaurus.in_use, thesaurus.narrower(concept))
        ordered = sorted(below, key=lambda c: (thesaurus.name(c).casefold(), c), reverse=True)
        return [(depth, Link.broader(narrower, concept)) for narrower in ordered]

    pending, seen = links_to(top, 0), {top, *not_below}
    while pending:
        depth, link = pending.pop()
        yield depth, link
        if link.source not in seen:
            seen.add(link.source)
            pending += links_to(link.source, depth + 1)


class Orphan(NamedTuple):
    """`heir` is the nearest broader concept left, if the orphan's place had been accepted."""

    concept: ConceptId
    heir: ConceptId | None


def orphans(thesaurus: Thesaurus, withdrawn: Set[ConceptId]) -> list[Orphan]:
    """The concepts that would have no broader one without these."""
    below = {narrower for concept in withdrawn for narrower in thesaurus.narrower(concept)}
    return [
        Orphan(concept, _heir(thesaurus, concept, withdrawn))
        for concept in sorted(below - set(withdrawn))
        if thesaurus.in_use(concept) and thesaurus.broader(concept) <= withdrawn
    ]


def _heir(thesaurus: Thesaurus, concept: ConceptId, withdrawn: Set[ConceptId]) -> ConceptId | None:
    broader = sorted(thesaurus.broader(concept))
    pending = [c for c in broader if Link.broader(concept, c) not in thesaurus.suggestions]
    for above in pending:
        if above not in withdrawn and above != concept and thesaurus.in_use(above):
            return above
        pending += sorted(thesaurus.broader(above) - set(pending))
    return None

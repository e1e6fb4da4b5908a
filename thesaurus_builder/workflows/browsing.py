"""Finding one's way in a thesaurus: by label, by group and by the path from the top."""

import heapq
import unicodedata

from thesaurus_builder.formats.display import filed
from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId


def search_labels(thesaurus: Thesaurus, text: str, limit: int) -> list[tuple[str, ConceptId]]:
    """Labels that hold the text, in any case and without accents; those that begin so first."""
    text = _plain(" ".join(text.split()))
    hits = (
        (place > 0, concept.deprecated, len(label.text), label.text, concept.id)
        for concept in thesaurus.concepts.values()
        for label in concept.labels
        if (place := _plain(label.text).find(text)) >= 0
    )
    return [(label, concept) for *_, label, concept in heapq.nsmallest(limit, hits)]


def _plain(text: str) -> str:
    text = text.casefold()
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def group_tops(derivation: Derivation, group: str) -> set[ConceptId]:
    """A group's members that are not below another of them."""
    thesaurus = derivation.thesaurus
    listed = map(derivation.survivor, thesaurus.groups[group].members)
    members = set(filter(thesaurus.in_use, listed))
    return {member for member in members if members.isdisjoint(thesaurus.broader(member))}


def trail_to(thesaurus: Thesaurus, concept: ConceptId) -> list[ConceptId]:
    """One way down to a concept from the top, by the first broader term at each step."""
    trail = [concept]
    while above := filed(thesaurus, thesaurus.broader(trail[-1]) - set(trail)):
        trail.append(above[0])
    return trail[:0:-1]

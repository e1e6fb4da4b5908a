"""Finding one's way in a thesaurus: by label, by group and by the path from the top."""

import heapq
import unicodedata
from itertools import islice

from thesaurus_builder.formats.display import filed
from thesaurus_builder.project.project import Project
from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId, Label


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


def search_candidates(project: Project, state: ReviewState, text: str, limit: int) -> list[str]:
    """As `search_labels`, among the undrafted candidates that nobody has decided."""
    text = _plain(" ".join(text.split()))
    hits = sorted(
        (place > 0, len(term.label), term.label)
        for term in project.runners_up
        if (place := _plain(term.label).find(text)) >= 0
    )
    return list(islice((label for *_, label in hits if _is_undecided(state, label)), limit))


def candidate_named(project: Project, state: ReviewState, name: str) -> Label | None:
    """The undrafted candidate that is spelled so, in any case, unless it has been decided."""
    if state.names.is_known(name) or not _is_undecided(state, name):
        return None
    wanted = name.casefold()
    found = (term.label for term in project.runners_up if term.label.casefold() == wanted)
    return next(map(state.names.typed, found), None)


def _is_undecided(state: ReviewState, label: str) -> bool:
    return not (state.names.find(label) or state.names.drafted(label) in state.derivation.withdrawn)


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

"""What to offer a reviewer: places for a term, terms for a place, and the next candidates."""

from typing import NamedTuple

from thesaurus_builder.project.project import Project
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.conflicts import link_conflict
from thesaurus_builder.thesaurus.values import ConceptId, Evidence, Link


class SuggestedPlace(NamedTuple):
    """`path` has the labels from the top concept down to this one."""

    concept: ConceptId
    label: str
    path: tuple[str, ...]
    confidence: float
    evidence: tuple[Evidence, ...]
    is_current: bool


class RankedTerm(NamedTuple):
    """An undrafted candidate has no `concept`."""

    concept: ConceptId | None
    label: str
    confidence: float
    evidence: tuple[Evidence, ...]


_ALIKE = (Evidence("They have words in common."),)


class Ranker:
    """A `term` is an identifier or any label."""

    def __init__(self, project: Project, state: ReviewState) -> None:
        self._project, self.state = project, state

    def places(self, term: str, limit: int = 5) -> list[SuggestedPlace]:
        thesaurus, suggester = self.state.thesaurus, self.state.derivation.suggester
        concept, label = self._named(term)
        below, current = {concept, *thesaurus.descendants(concept)}, thesaurus.broader(concept)
        places = []
        for other in thesaurus.concepts_in_use():
            link = Link.broader(concept, other.id)
            if other.id not in below and suggester.rejected_by(link) is None:
                name = thesaurus.name(other.id)
                confidence, why = self._likeness(label, name), _ALIKE
                if suggestion := thesaurus.suggestions.get(link):
                    confidence, why = suggestion.confidence, suggestion.evidence
                path, is_current = self._path(other.id), other.id in current
                places.append(SuggestedPlace(other.id, name, path, confidence, why, is_current))
        return sorted(places, key=lambda p: (not p.is_current, -p.confidence, p.label))[:limit]

    def candidates(self) -> list[RankedTerm]:
        names = self.state.names
        found = [
            RankedTerm(item, names.title(item), why.confidence, why.evidence)
            for item, why in self.state.thesaurus.suggestions.items()
            if isinstance(item, str)
        ]
        found += (
            RankedTerm(None, term.label, term.score, ())
            for term in self._project.runners_up
            if not names.find(term.label)
        )
        return sorted(found, key=lambda term: (-term.confidence, term.label))

    def narrower(self, concept: ConceptId, limit: int = 10) -> list[RankedTerm]:
        thesaurus = self.state.thesaurus
        barred = {concept, *thesaurus.ancestors(concept), *thesaurus.narrower(concept)}
        return [t for t in self._alike(thesaurus.name(concept)) if t.concept not in barred][:limit]

    def related(self, term: str, limit: int = 5) -> list[RankedTerm]:
        thesaurus, (concept, label) = self.state.thesaurus, self._named(term)
        return [
            other
            for other in self._alike(label)
            if other.concept and other.concept not in thesaurus.related(concept)
            if not link_conflict(thesaurus, Link.related(concept, other.concept))
        ][:limit]

    def _named(self, term: str) -> tuple[ConceptId, str]:
        names = self.state.names
        concept = term if names.is_known(term) else names.find(term)
        return concept or "", names.title(concept) if concept else term

    def _alike(self, label: str) -> list[RankedTerm]:
        found = (
            term._replace(confidence=likeness, evidence=_ALIKE)
            for term in self.candidates()
            if (likeness := self._likeness(label, term.label))
        )
        return sorted(found, key=lambda term: -term.confidence)

    def _likeness(self, one: str, other: str) -> float:
        first, second = (set(self.state.names.folding.key(label)) for label in (one, other))
        return len(first & second) / (1 + len(first | second))

    def _path(self, concept: ConceptId) -> tuple[str, ...]:
        thesaurus, path = self.state.thesaurus, [concept]
        while above := thesaurus.broader(path[-1]) - set(path):
            path.append(min(above))
        return tuple(map(thesaurus.name, reversed(path)))

"""Suggestions that follow from the build and the log alone. Asking for them changes nothing."""

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from thesaurus_builder.project.project import Project
from thesaurus_builder.review.items import accepted_ancestors
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.conflicts import link_conflict
from thesaurus_builder.thesaurus.values import ConceptId, Evidence, Link
from thesaurus_builder.wording import counted

if TYPE_CHECKING:
    from thesaurus_builder.workflows.ranking.learner import Learner

_WEIGHED_BEYOND = 20  # terms that are weighed for a place, beyond those asked for
_MOST_EXPLAINED = 200
_DECIDED = (Evidence("It has been placed there."),)
_INHERITED = (Evidence("The thesaurus being extended has it there."),)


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


class Ranker:
    """A `term` is an identifier or any label. It notices new decisions by itself."""

    def __init__(self, project: Project, state: ReviewState) -> None:
        self._project, self.state = project, state
        self._learnt: Learner | None = None

    @property
    def _learner(self) -> "Learner":
        if self._learnt is None:
            from thesaurus_builder.workflows.ranking.learner import Learner  # loads much of scipy

            self._learnt = Learner(self._project, self.state)
        self._learnt.follow_log()
        return self._learnt

    def places(self, term: str, limit: int = 5) -> list[SuggestedPlace]:
        """Places that are decided, and then the likeliest others. The draft's is never left out.

        None is below the term in the tree, even if it is only suggested there.
        """
        concept, row = self._find(term)
        thesaurus, rows = self.state.thesaurus, self._learner.current.rows
        current = thesaurus.broader(concept)
        decided = [c for c in current if Link.broader(concept, c) not in thesaurus.suggestions]
        offered = [self._decided(concept, above) for above in sorted(decided, key=thesaurus.name)]
        left_out = thesaurus.descendants(concept).union(decided)
        likeliest = [one for one in self._learner.above(row) if one[0] not in left_out]
        room = max(limit - len(offered), 0)
        possible = (one for one in likeliest if not self._is_refusable(concept, one[0]))
        chosen = list(islice(possible, room))
        if room > 1 and current.isdisjoint(above for above, _ in chosen):
            for drafted in islice((one for one in likeliest if one[0] in current), 1):
                chosen[room - 1 :] = [drafted]
        reasons = self._learner.reasons(row)
        for above, chance in chosen:
            why = reasons.for_place(rows[above], self._drafted_evidence(concept, above))
            path = self._path(above, concept)
            offered.append(
                SuggestedPlace(above, path[-1], path, round(chance, 3), why, above in current)
            )
        return offered[: max(limit, 0)]

    def candidates(self, limit: int | None = None) -> list[RankedTerm]:
        """The drafted and undrafted terms that are still open, likeliest to be kept first."""
        scored, suggestions = self._learner.candidate_scores, self.state.thesaurus.suggestions
        order = np.argsort(-scored.confidences.round(5), kind="stable")[:limit].tolist()
        learnt = self._learner.candidates.learnt_reasons(scored, order[:_MOST_EXPLAINED])
        found, confidences = [], scored.confidences.round(3).tolist()
        for n in order:
            concept, row, _ = scored.candidates[n]
            why = suggestions[concept].evidence if concept else self._counts(row)
            why = (Evidence(learnt[n]), *why) if n in learnt else why
            found.append(RankedTerm(concept, self._label(concept, row), confidences[n], why))
        return found

    def narrower(self, concept: ConceptId, limit: int = 10) -> list[RankedTerm]:
        """What else belongs here: of the terms whose place is not decided, drafted or not."""
        _, place = self._find(concept)
        learner, found = self._learner, list[RankedTerm]()
        for row, chance in learner.below(place, self._movable(concept), limit + _WEIGHED_BEYOND):
            other = learner.current.concepts.get(row)
            if len(found) < limit and not (other and self._is_refusable(other, concept)):
                why = learner.reasons(row).for_place(place)
                found.append(RankedTerm(other, self._label(other, row), round(chance, 3), why))
        return found

    def related(self, term: str, limit: int = 5) -> list[RankedTerm]:
        """Likely RT beyond those that the thesaurus has or suggests."""
        concept, row = self._find(term)
        learner, name = self._learner, self.state.thesaurus.name
        reasons, rows = learner.reasons(row), learner.current.rows
        found = (
            RankedTerm(other, name(other), round(chance, 3), reasons.for_relation(rows[other]))
            for other, chance in learner.related(row)
            if not concept or self._may_relate(Link.related(concept, other))
        )
        return list(islice(found, max(limit, 0)))

    # What can be offered

    def _find(self, term: str) -> tuple[ConceptId, int]:
        """The concept, which is empty for a label that none has, and the row."""
        names = self.state.names
        concept = (term if names.is_known(term) else names.find(term)) or ""
        if concept in self._learner.current.rows:
            return concept, self._learner.current.rows[concept]
        label = names.title(concept) if concept else names.typed(term).text
        return concept, self._learner.rows.of([(concept, label)])[0]

    def _movable(self, place: ConceptId) -> list[ConceptId]:
        """The concepts that are not in its line already, and that nobody has put at the top."""
        thesaurus, derivation = self.state.thesaurus, self.state.derivation
        settled = {place, *thesaurus.ancestors(place), *thesaurus.narrower(place)}
        settled |= {*derivation.suggester.tops, *derivation.proposals.listed}
        return list(self._learner.current.rows.keys() - settled - derivation.base.concepts.keys())

    def _is_refusable(self, concept: ConceptId, above: ConceptId) -> bool:
        """Whether what has been accepted forbids the link. The tree alone rules out most."""
        thesaurus = self.state.thesaurus
        if not concept:
            return False
        higher = {above, *accepted_ancestors(thesaurus, above)}
        return concept in higher or any(
            lower == concept or concept in accepted_ancestors(thesaurus, lower)
            for upper in higher
            for lower in thesaurus.related(upper)
            if Link.related(lower, upper) not in thesaurus.suggestions
        )

    def _may_relate(self, link: Link) -> bool:
        thesaurus, suggester = self.state.thesaurus, self.state.derivation.suggester
        return not (
            thesaurus.has_link(link)
            or suggester.is_excluded(link)
            or link_conflict(thesaurus, link)
        )

    # Wording

    def _decided(self, concept: ConceptId, above: ConceptId) -> SuggestedPlace:
        inherited = self.state.derivation.base.has_link(Link.broader(concept, above))
        path = self._path(above, concept)
        return SuggestedPlace(
            above, path[-1], path, 1.0, _INHERITED if inherited else _DECIDED, True
        )

    def _drafted_evidence(self, concept: ConceptId, above: ConceptId) -> tuple[Evidence, ...]:
        suggestion = self.state.thesaurus.suggestions.get(Link.broader(concept, above))
        return suggestion.evidence if suggestion else ()

    def _counts(self, row: int) -> tuple[Evidence, ...]:
        term = self._learner.space.terms[row]
        times, documents = counted(term.frequency, "time"), counted(term.documents, "document")
        return (Evidence(f"Occurs {times}, in {documents}."),)

    def _label(self, concept: ConceptId | None, row: int) -> str:
        return (
            self.state.thesaurus.name(concept) if concept else self._learner.space.terms[row].label
        )

    def _path(self, place: ConceptId, term: ConceptId) -> tuple[str, ...]:
        """An inherited hierarchy may have loops, so it never leads back through the term."""
        thesaurus, path = self.state.thesaurus, [place]
        while above := thesaurus.broader(path[-1]) - {*path, term}:
            path.append(min(above, key=thesaurus.name))
        return tuple(map(thesaurus.name, reversed(path)))

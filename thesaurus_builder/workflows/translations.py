"""The queue of concepts that lack a label in a language, and what is suggested for each."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from thesaurus_builder.formats.display import filing_key, with_source
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.review.decisions import REJECT, MatchQuestion, Naming
from thesaurus_builder.review.queues import Showing, branch_of
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.review.translating import twin_named
from thesaurus_builder.thesaurus.matching import concept_at
from thesaurus_builder.thesaurus.model import Thesaurus, label_key, primary_language
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.thesaurus.translations import preferred_in, proposed_translation
from thesaurus_builder.thesaurus.values import ConceptId, Evidence, Label, Suggestion, Synonym

MOST_SUGGESTIONS = 5
_MAPPED, _NAMESAKE = 0.99, 0.9  # confidences in the reference's label


class SuggestedLabel(NamedTuple):
    label: str
    confidence: float
    evidence: tuple[Evidence, ...]
    model: str = ""
    """The language model that alone suggests it, if one does."""


def languages_of(settings: Settings, state: ReviewState) -> list[str]:
    """The main one first, each with the tag that the thesaurus uses."""
    return [state.names.language, *map(state.tags.spelled, settings.other_languages)]


def explanations(thesaurus: Thesaurus, concept: ConceptId) -> list[str]:
    """The notes that tell a translator what is meant."""
    notes = thesaurus.concepts[concept].notes
    return [with_source(note) for note in notes if note.kind in ("definition", "scopeNote")]


class Translations:
    def __init__(self, state: ReviewState, reference: Reference | None = None) -> None:
        self._state, self._thesaurus, self._reference = state, state.thesaurus, reference

    def lacking(self, language: str) -> list[ConceptId]:
        thesaurus = self._thesaurus
        concepts = (concept.id for concept in thesaurus.concepts_in_use())
        return [concept for concept in concepts if not preferred_in(thesaurus, concept, language)]

    def queue(
        self,
        language: str,
        showing: Showing = "new",
        reviewer: str = "",
        *,
        text: str = "",
        branch: str = "",
    ) -> dict[ConceptId, list[SuggestedLabel]]:
        """Accepted concepts first, since a release has them; then the surest suggestions."""
        state, thesaurus = self._state, self._thesaurus

        def is_shown(concept: ConceptId) -> bool:
            answers = state.answers(Naming(concept, language))
            if showing == "unsure":
                return any(position.assessment.is_unsure for position in answers.values())
            said = answers.get(reviewer)
            return showing == "all" or not (said and said.assessment.is_unsure)

        concepts = set(filter(is_shown, self.lacking(language)))
        if branch:
            concepts &= branch_of(state, branch)
        found = {
            concept: self.suggestions(concept, language)
            for concept in concepts
            if text.strip().casefold() in thesaurus.name(concept).casefold()
        }

        def order(concept: ConceptId) -> tuple[bool, float, tuple[str, str], str]:
            best = found[concept][0].confidence if found[concept] else 0
            is_draft = concept in thesaurus.suggestions
            return is_draft, -best, filing_key(thesaurus.name(concept)), concept

        return {concept: found[concept] for concept in sorted(found, key=order)}

    def suggestions(self, concept: ConceptId, language: str) -> list[SuggestedLabel]:
        """From the documents, the reference and the assistant, likeliest first."""
        found: dict[Label, SuggestedLabel] = {}
        for text, suggestion in self._sources(concept, language):
            label = Label(text, language)
            if self._is_free(concept, label):
                before = found.get(
                    key := label_key(label), SuggestedLabel(text, 0, (), suggestion.model)
                )
                confidence = max(before.confidence, suggestion.confidence)
                evidence = tuple(dict.fromkeys((*before.evidence, *suggestion.evidence)))
                found[key] = SuggestedLabel(before.label, confidence, evidence, before.model)
        return sorted(found.values(), key=lambda one: -one.confidence)[:MOST_SUGGESTIONS]

    def _sources(self, concept: ConceptId, language: str) -> Iterator[tuple[str, Suggestion]]:
        thesaurus = self._thesaurus
        yield from self._in_reference(concept, language)
        if label := proposed_translation(thesaurus, concept, language):
            yield label.text, thesaurus.suggestions[Synonym(concept, label)]
        yield from self._equivalents.get((concept, primary_language(language)), ())

    @cached_property
    def _equivalents(self) -> dict[tuple[ConceptId, str], list[tuple[str, Suggestion]]]:
        found = defaultdict(list)
        for (concept, label), suggestion in self._state.derivation.proposals.equivalents.items():
            found[concept, primary_language(label.language)].append((label.text, suggestion))
        return found

    def _in_reference(self, concept: ConceptId, language: str) -> Iterator[tuple[str, Suggestion]]:
        if not self._reference:
            return
        theirs, entry = self._reference.thesaurus, self._thesaurus.concepts[concept]
        namesakes = [other for label in entry.preferred for other in theirs.labelled(label)]
        if preferred_in(self._thesaurus, concept, self._state.names.language):
            namesakes += filter(None, [self._reference.concept_for(self._thesaurus.name(concept))])
        matches = dict.fromkeys(sorted(namesakes), _NAMESAKE)
        for kind, iri in entry.mappings:
            if kind == "exactMatch" and (mapped := concept_at(theirs, iri)):
                matches[mapped] = _MAPPED
        for other, confidence in matches.items():
            label = preferred_in(theirs, other, language)
            if label and theirs.in_use(other) and not self._differs(concept, theirs.iri(other)):
                # A UF may be narrower than its concept, whose translation is then too broad.
                is_same = confidence == _MAPPED or self._share_a_name(concept, other)
                reason = Evidence(f"The reference has it for “{theirs.name(other)}”.")
                yield label.text, Suggestion(confidence if is_same else 0.5, (reason,))

    def _share_a_name(self, concept: ConceptId, other: ConceptId) -> bool:
        key, theirs = self._state.names.folding.key, self._reference
        names = {key(label.text) for label in self._thesaurus.concepts[concept].preferred}
        labels = theirs.thesaurus.concepts[other].preferred if theirs else ()
        return any(key(label.text) in names for label in labels)

    def _differs(self, concept: ConceptId, iri: str) -> bool:
        history = self._state.histories.get(MatchQuestion(concept, iri))
        return bool(history and history.standing and history.standing.assessment.answer == REJECT)

    def _is_free(self, concept: ConceptId, label: Label) -> bool:
        """Not if it was refused, or if a reviewer has given it to another concept."""
        state, suggested = self._state, self._thesaurus.suggestions
        if state.derivation.suggester.rejected_by(Synonym(concept, label)) is not None:
            return False
        holder = state.names.holder(label)
        if holder in (None, concept) or Synonym(str(holder), label) in suggested:
            return True
        return twin_named(state, concept, label) is not None

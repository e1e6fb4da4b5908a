"""Which terms of a further language name concepts that the draft has."""

from collections import Counter
from typing import NamedTuple

from thesaurus_builder.corpus.detection import language_name
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.project.identifiers import identify
from thesaurus_builder.relations.quotations import Quotations
from thesaurus_builder.relations.translations import Terms, find_equivalents, is_quoted
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.model import primary_language
from thesaurus_builder.thesaurus.translations import preferred_in
from thesaurus_builder.thesaurus.values import (
    ConceptId,
    Evidence,
    Label,
    Suggestion,
    Synonym,
)
from thesaurus_builder.wording import counted
from thesaurus_builder.workflows.counting import CountedCorpus
from thesaurus_builder.workflows.translations import MOST_SUGGESTIONS

GOOD_EVIDENCE = 0.6
"""From this probability, a term is proposed as a translation."""
_WORTH_OFFERING = 0.01
_RUNNERS_UP = 1_000


class Side(NamedTuple):
    """One language's terms. Those after the `concepts` are candidates that the draft left out."""

    language: str
    labels: list[str]
    concepts: list[ConceptId]
    terms: dict[str, Term]


class TermMatching:
    def __init__(
        self, state: ReviewState, main: CountedCorpus, other: CountedCorpus, quotations: Quotations
    ) -> None:
        self._state, self._thesaurus, self._quotations = state, state.thesaurus, quotations
        self._encoder, self._corpus = other.encoder, other.index
        vocabulary = other.selection.vocabulary
        self._language = state.tags.spelled(vocabulary.language)
        own_ids = identify(vocabulary, dict(state.names.register))
        concepts = [
            concept.id
            for concept in self._thesaurus.concepts_in_use()
            if preferred_in(self._thesaurus, concept.id, state.names.language)
        ]
        ours = Terms(list(map(self._thesaurus.name, concepts)), state.names.language)
        theirs = Terms(vocabulary.labels, self._language)
        self.ours = _side(ours, concepts, main, theirs)
        self.theirs = _side(theirs, own_ids, other, ours)
        self.named = self._already_named()
        """By the rank of their term, the concept that it is a label of."""
        self.translations: dict[Synonym, Suggestion] = {}
        """Those that are proposed."""
        self.equivalents: dict[Synonym, Suggestion] = {}
        """Those that a translator is offered."""
        self._match()

    def _already_named(self) -> dict[int, ConceptId]:
        """By an inherited label or a reviewer's, in any case or number."""
        thesaurus, key, code = self._thesaurus, self._corpus.folding.key, self._corpus.language.code
        holders = {
            key(label.text): concept.id
            for concept in thesaurus.concepts_in_use()
            for label in reversed(concept.labels)
            if primary_language(label.language) == code
        }
        found = ((rank, holders.get(key(label))) for rank, label in enumerate(self.theirs.labels))
        own = dict(enumerate(self.theirs.concepts))
        return {rank: holder for rank, holder in found if holder and holder != own.get(rank)}

    def _match(self) -> None:
        """The likeliest pairs first, and each term in one pair at most."""
        ours, theirs, state = self.ours, self.theirs, self._state
        found = find_equivalents(
            Terms(ours.labels, ours.language),
            Terms(theirs.labels, theirs.language),
            self._encoder,
        )
        our_concepts, their_concepts = (
            dict(enumerate(ours.concepts)),
            dict(enumerate(theirs.concepts)),
        )
        our_taken = {
            n for n, c in our_concepts.items() if preferred_in(self._thesaurus, c, theirs.language)
        }
        settled, offered = set(self.named), Counter[ConceptId]()
        # A term that a reviewer has answered for as a concept stays one, until they join it.
        answered = {n for n, c in their_concepts.items() if self._is_decided(c)}
        their_taken = set[int]()
        for a, b, probability in zip(*(part.tolist() for part in found), strict=True):
            if probability < _WORTH_OFFERING:
                break
            concept, twin = our_concepts.get(a), their_concepts.get(b)
            if b in settled or (
                concept and preferred_in(state.thesaurus, concept, theirs.language)
            ):
                continue
            forth = Synonym(concept, Label(theirs.labels[b], theirs.language)) if concept else None
            back = Synonym(twin, Label(ours.labels[a], ours.language)) if twin else None
            offers = {item: self._why(item, b, probability) for item in (forth, back) if item}
            if any(state.derivation.suggester.rejected_by(item) is not None for item in offers):
                continue
            for item, why in offers.items():
                offered[item.concept] += 1
                if offered[item.concept] <= MOST_SUGGESTIONS:
                    self.equivalents[item] = why
            is_free = a not in our_taken and b not in their_taken
            if probability < GOOD_EVIDENCE or not is_free or (forth and b in answered):
                continue
            our_taken.add(a)
            their_taken.add(b)
            if proposed := forth or back:
                self.translations[proposed] = offers[proposed]
            if concept:
                self.named[b] = concept

    def _is_decided(self, concept: ConceptId) -> bool:
        derivation = self._state.derivation
        is_gone = concept in derivation.withdrawn or concept in derivation.merged
        return is_gone or derivation.is_accepted(concept)

    def _why(self, item: Synonym, theirs: int, probability: float) -> Suggestion:
        side = self.theirs if item.label.language == self._language else self.ours
        reason = "It is spelled much alike."
        if self._encoder:
            reason = "The model of word meanings finds it close."
        evidence = [Evidence(reason)]
        if (term := side.terms.get(item.label.text)) and term.frequency:
            name = language_name(primary_language(side.language))
            times, documents = counted(term.frequency, "time"), counted(term.documents, "document")
            evidence.append(Evidence(f"Occurs {times} in {name}, in {documents}."))
        is_quotable = side is self.theirs and theirs < self._corpus.size
        if is_quotable and (sentence := self._quotations.of(theirs)):
            evidence[0] = Evidence(reason, *sentence[:2])
        return Suggestion(round(probability, 3), tuple(evidence))


def _side(own: Terms, concepts: list[ConceptId], corpus: CountedCorpus, other: Terms) -> Side:
    """With its best runners-up, and any that is spelled as one of the `other` terms is."""
    selection = corpus.selection
    known, wanted = (set(map(str.casefold, side.labels)) for side in (own, other))
    terms = {term.label: term for term in (*selection.runners_up, *selection.vocabulary.terms)}
    rest = [
        term.label
        for term in selection.runners_up
        if term.frequency > 1 and term.label.casefold() not in known
        if not is_quoted(term.label, own.language, other.language)
    ]
    alike = (label for label in rest[_RUNNERS_UP:] if label.casefold() in wanted)
    return Side(own.language, [*own.labels, *rest[:_RUNNERS_UP], *alike], concepts, terms)

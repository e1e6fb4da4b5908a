"""A build's work in each further language: its terms become translations, or concepts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats, unit
from thesaurus_builder.corpus.detection import language_name
from thesaurus_builder.index.vocabulary import Term, in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.identifiers import identify
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.relations.features.meaning import in_context
from thesaurus_builder.relations.linker import Linker
from thesaurus_builder.relations.outline.model import WIDEST
from thesaurus_builder.relations.outline.voting import headings_by_neighbours
from thesaurus_builder.relations.propose import propose
from thesaurus_builder.relations.quotations import Quotations, as_evidence
from thesaurus_builder.relations.term_links import link_terms
from thesaurus_builder.relations.translations import Terms, find_equivalents, is_quoted
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.snapshot import Snapshot
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.translations import preferred_in
from thesaurus_builder.thesaurus.values import (
    ConceptId,
    Evidence,
    Item,
    Label,
    Link,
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
_SURE_KIND = 0.4  # a confidence
_KNOWN_WORD = 2.5  # Zipf frequency


class _Side(NamedTuple):
    """One language's terms. Those after the `concepts` are candidates that the draft left out."""

    language: str
    labels: list[str]
    concepts: list[ConceptId]
    terms: dict[str, Term]


def with_other_languages(
    proposals: Proposals,
    main: CountedCorpus,
    others: Iterable[CountedCorpus],
    base: Thesaurus,
    snapshot: Snapshot,
    settings: Settings,
    progress: Progress,
) -> Proposals:
    for other in others:
        # What reviewers have decided settles which terms are to be matched at all.
        state = ReviewState(base, proposals, snapshot.log, snapshot.register)
        proposals = _Joiner(state, main, other, settings, progress).joined()
    return proposals


class _Joiner:
    def __init__(
        self,
        state: ReviewState,
        main: CountedCorpus,
        other: CountedCorpus,
        settings: Settings,
        progress: Progress,
    ) -> None:
        self._state, self._thesaurus, self._weights = state, state.thesaurus, settings.weights
        self._encoder, self._progress = other.encoder, progress
        self._may_add = not main.terms_are_listed
        self._corpus, vocabulary = other.index, other.selection.vocabulary
        self._quotations = Quotations(self._corpus)
        self._language = state.tags.spelled(vocabulary.language)
        own_ids = identify(vocabulary, dict(state.names.register))
        concepts = [
            concept.id
            for concept in self._thesaurus.concepts_in_use()
            if preferred_in(self._thesaurus, concept.id, state.names.language)
        ]
        ours = Terms(list(map(self._thesaurus.name, concepts)), state.names.language)
        theirs = Terms(vocabulary.labels, self._language)
        self._ours = _side(ours, concepts, main, theirs)
        self._theirs = _side(theirs, own_ids, other, ours)
        self._named = self._already_named()
        """By the rank of their term, the concept that it is a label of."""
        self._translations: dict[Synonym, Suggestion] = {}
        self._equivalents: dict[Synonym, Suggestion] = {}

    def joined(self) -> Proposals:
        self._progress.step("Matching the languages")
        self._match()
        before, theirs = self._state.derivation.proposals, self._theirs
        ids = [self._named.get(rank, concept) for rank, concept in enumerate(theirs.concepts)]
        own = {c for n, c in enumerate(ids) if n not in self._named and self._may_add}
        vectors = self._vectors(self._corpus.labels)
        linker = Linker(self._corpus, vectors, self._weights, self._progress)
        linked = link_terms(self._corpus, linker)
        drafted = self._state.tags.respelled(propose(self._corpus, theirs.concepts, linked))
        parts = dict(self._parts(drafted, dict(zip(theirs.concepts, ids, strict=True)), own))
        parts |= self._places(own, parts, ids)
        parts |= {item: why for item, why in self._translations.items() if self._has(item, own)}
        concepts = [concept for concept in ids if concept in own]
        everything = dict(before.suggestions)
        for rank, concept in enumerate(ids):
            if concept in own:
                everything[concept] = self._with_sentence(drafted.suggestions[concept], rank)
        everything |= parts
        order = sorted(everything, key=lambda item: _order(item, everything[item]))
        self._tell(len(concepts))
        return replace(
            before,
            labels={**before.labels, **{concept: drafted.labels[concept] for concept in concepts}},
            suggestions={item: everything[item] for item in order},
            equivalents={
                **before.equivalents,
                **{item: why for item, why in self._equivalents.items() if self._has(item, own)},
            },
        )

    def _with_sentence(self, why: Suggestion, rank: int) -> Suggestion:
        reasons = [one.reason for one in why.evidence]
        return replace(why, evidence=as_evidence(reasons, self._quotations.of(rank)))

    def _tell(self, concepts: int) -> None:
        name = language_name(primary_language(self._language))
        documents = counted(len(self._corpus.concordance.documents), "document")
        translations = sum(item.label.language == self._language for item in self._translations)
        self._progress.note(
            f"{name}: {documents}, {counted(translations, 'translation')} proposed, "
            f"and {counted(concepts, 'further concept')}."
        )

    def _has(self, item: Synonym, own: set[ConceptId]) -> bool:
        return item.concept in own or self._thesaurus.in_use(item.concept)

    def _vectors(self, labels: Sequence[str]) -> Floats | None:
        encoder = self._encoder
        return encoder.vectors(list(map(in_running_text, labels))) if encoder else None

    def _already_named(self) -> dict[int, ConceptId]:
        """By an inherited label or a reviewer's, in any case or number."""
        thesaurus, key, code = self._thesaurus, self._corpus.folding.key, self._corpus.language.code
        holders = {
            key(label.text): concept.id
            for concept in thesaurus.concepts_in_use()
            for label in reversed(concept.labels)
            if primary_language(label.language) == code
        }
        found = ((rank, holders.get(key(label))) for rank, label in enumerate(self._theirs.labels))
        own = dict(enumerate(self._theirs.concepts))
        return {rank: holder for rank, holder in found if holder and holder != own.get(rank)}

    def _match(self) -> None:
        """The likeliest pairs first, and each term in one pair at most."""
        ours, theirs, state = self._ours, self._theirs, self._state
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
        settled, offered = set(self._named), Counter[ConceptId]()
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
                    self._equivalents[item] = why
            is_free = a not in our_taken and b not in their_taken
            if probability < GOOD_EVIDENCE or not is_free or (forth and b in answered):
                continue
            our_taken.add(a)
            their_taken.add(b)
            if proposed := forth or back:
                self._translations[proposed] = offers[proposed]
            if concept:
                self._named[b] = concept

    def _is_decided(self, concept: ConceptId) -> bool:
        derivation = self._state.derivation
        is_gone = concept in derivation.withdrawn or concept in derivation.merged
        return is_gone or derivation.is_accepted(concept)

    def _why(self, item: Synonym, theirs: int, probability: float) -> Suggestion:
        side = self._theirs if item.label.language == self._language else self._ours
        reason = "It is spelled much alike."
        if self._encoder:
            reason = "The model of word meanings finds it close."
        evidence = [Evidence(reason)]
        if (term := side.terms.get(item.label.text)) and term.frequency:
            name = language_name(primary_language(side.language))
            times, documents = counted(term.frequency, "time"), counted(term.documents, "document")
            evidence.append(Evidence(f"Occurs {times} in {name}, in {documents}."))
        is_quotable = side is self._theirs and theirs < self._corpus.size
        if is_quotable and (sentence := self._quotations.of(theirs)):
            evidence[0] = Evidence(reason, *sentence[:2])
        return Suggestion(round(probability, 3), tuple(evidence))

    def _parts(
        self, drafted: Proposals, now: dict[ConceptId, ConceptId], own: set[ConceptId]
    ) -> Iterator[tuple[Item, Suggestion]]:
        """What the language's own draft says, where it adds to the main one."""
        sure = {item.concept: why.confidence for item, why in self._translations.items()}
        inherited = self._state.derivation.base.concepts
        for item, why in drafted.suggestions.items():
            if isinstance(item, Link):
                source, target = (now[end] for end in ends(item))
                is_place = item.relation == "BT" and source in own and why.confidence >= _SURE_KIND
                if is_place or (item.relation == "RT" and own & {source, target}):
                    yield Link.of(source, item.relation, target), why
            elif not isinstance(item, str):
                concept = now[item.concept]
                is_translated = concept != item.concept and concept not in inherited
                if concept in own:
                    yield item, why
                elif is_translated:  # Less sure than the translation, which it must not replace.
                    confidence = round(0.9 * why.confidence * sure.get(concept, 1), 3)
                    yield item._replace(concept=concept), replace(why, confidence=confidence)

    def _places(
        self, own: set[ConceptId], parts: dict[Item, Suggestion], ids: Sequence[ConceptId]
    ) -> dict[Item, Suggestion]:
        """A heading for each of its own concepts that is no kind of another."""
        placed = {x.source for x in parts if isinstance(x, Link) and x.relation == "BT"}
        loose = [rank for rank, c in enumerate(ids) if c in own and c not in placed]
        ours, thesaurus = self._ours, self._thesaurus
        if not (loose and ours.concepts):
            return {}
        likeness = np.zeros((len(loose), len(ours.concepts)), np.float32)
        vectors = self._vectors([*self._corpus.labels, *ours.labels[: len(ours.concepts)]])
        if vectors is not None:
            # The phrases that a word is in show which of its senses is meant.
            theirs = unit(self._corpus.within.T @ vectors[: self._corpus.size])
            theirs = in_context(theirs, self._corpus.topics)
            likeness += theirs[loose] @ vectors[self._corpus.size :].T
        # To the model, one word that it does not know is much like another.
        commonness = language_for(ours.language).commonness
        names = ours.labels[: len(ours.concepts)]
        likeness *= [min(map(commonness, name.lower().split())) > _KNOWN_WORD for name in names]
        # A translated term also shows what the other language's documents use it with.
        columns, topics = {c: n for n, c in enumerate(ours.concepts)}, self._corpus.topics
        for rank, concept in enumerate(ids):
            if concept in columns:
                likeness[:, columns[concept]] += 0.3 * (topics[loose] @ topics[rank]).clip(0)
        found = headings_by_neighbours(thesaurus, ours.concepts, likeness, WIDEST)
        places: dict[Item, Suggestion] = {}
        for rank, place in zip(loose, found, strict=True):
            if place:
                reason = f"It is close to “{thesaurus.name(place.beside)}”, which stands there."
                why = as_evidence([reason], self._quotations.of(rank))
                places[Link.broader(ids[rank], place.heading)] = Suggestion(place.share, why)
        return places


def _side(own: Terms, concepts: list[ConceptId], corpus: CountedCorpus, other: Terms) -> _Side:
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
    return _Side(own.language, [*own.labels, *rest[:_RUNNERS_UP], *alike], concepts, terms)


def _order(item: Item, suggestion: Suggestion) -> tuple[bool, float]:
    """Concepts first, in the order that they had, and then the rest by falling confidence."""
    return (False, 0) if isinstance(item, str) else (True, -suggestion.confidence)

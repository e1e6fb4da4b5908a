"""A build's work in each further language: its terms become translations, or concepts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from thesaurus_builder.arrays import Floats, unit
from thesaurus_builder.corpus.detection import language_name
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.relations.features.meaning import in_context
from thesaurus_builder.relations.linker import Linker
from thesaurus_builder.relations.outline.model import WIDEST
from thesaurus_builder.relations.outline.voting import headings_by_neighbours
from thesaurus_builder.relations.propose import propose
from thesaurus_builder.relations.quotations import Quotations, as_evidence
from thesaurus_builder.relations.term_links import link_terms
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.snapshot import Snapshot
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import (
    ConceptId,
    Item,
    Link,
    Suggestion,
    Synonym,
)
from thesaurus_builder.wording import counted
from thesaurus_builder.workflows.counting import CountedCorpus
from thesaurus_builder.workflows.equivalents import TermMatching

_SURE_KIND = 0.4  # a confidence
_KNOWN_WORD = 2.5  # Zipf frequency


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
        self._corpus = other.index
        self._quotations = Quotations(self._corpus)
        progress.step("Matching the languages")
        self._matching = TermMatching(state, main, other, self._quotations)

    def joined(self) -> Proposals:
        before, theirs = self._state.derivation.proposals, self._matching.theirs
        ids = [
            self._matching.named.get(rank, concept) for rank, concept in enumerate(theirs.concepts)
        ]
        own = {c for n, c in enumerate(ids) if n not in self._matching.named and self._may_add}
        vectors = self._vectors(self._corpus.labels)
        linker = Linker(self._corpus, vectors, self._weights, self._progress)
        linked = link_terms(self._corpus, linker)
        drafted = self._state.tags.respelled(propose(self._corpus, theirs.concepts, linked))
        parts = dict(self._parts(drafted, dict(zip(theirs.concepts, ids, strict=True)), own))
        parts |= self._places(own, parts, ids)
        parts |= {
            item: why for item, why in self._matching.translations.items() if self._has(item, own)
        }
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
                **{
                    item: why
                    for item, why in self._matching.equivalents.items()
                    if self._has(item, own)
                },
            },
        )

    def _with_sentence(self, why: Suggestion, rank: int) -> Suggestion:
        reasons = [one.reason for one in why.evidence]
        return replace(why, evidence=as_evidence(reasons, self._quotations.of(rank)))

    def _tell(self, concepts: int) -> None:
        name = language_name(primary_language(self._matching.theirs.language))
        documents = counted(len(self._corpus.concordance.documents), "document")
        translations = sum(
            item.label.language == self._matching.theirs.language
            for item in self._matching.translations
        )
        self._progress.note(
            f"{name}: {documents}, {counted(translations, 'translation')} proposed, "
            f"and {counted(concepts, 'further concept')}."
        )

    def _has(self, item: Synonym, own: set[ConceptId]) -> bool:
        return item.concept in own or self._thesaurus.in_use(item.concept)

    def _vectors(self, labels: Sequence[str]) -> Floats | None:
        encoder = self._encoder
        return encoder.vectors(list(map(in_running_text, labels))) if encoder else None

    def _parts(
        self, drafted: Proposals, now: dict[ConceptId, ConceptId], own: set[ConceptId]
    ) -> Iterator[tuple[Item, Suggestion]]:
        """What the language's own draft says, where it adds to the main one."""
        sure = {item.concept: why.confidence for item, why in self._matching.translations.items()}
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
        ours, thesaurus = self._matching.ours, self._thesaurus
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


def _order(item: Item, suggestion: Suggestion) -> tuple[bool, float]:
    """Concepts first, in the order that they had, and then the rest by falling confidence."""
    return (False, 0) if isinstance(item, str) else (True, -suggestion.confidence)

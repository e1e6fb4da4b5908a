"""Joining the terms found in documents with those of a thesaurus that is being extended."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from thesaurus_builder.arrays import distinct
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.index.stream import term_stream
from thesaurus_builder.index.vocabulary import Term, Variant, Vocabulary, in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.language.house_style import HouseStyle
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.terms.synonyms import uninverted
from thesaurus_builder.thesaurus.matching import terms_of
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.workers import Workers

MOST_ABSENT = 3_000
"""Of the concepts that do not occur, and are above none that does, so many can be linked to."""


class BaseVocabulary:
    """The concepts in use, but for subject categories, as terms of the documents' language."""

    def __init__(self, base: Thesaurus, language: str) -> None:
        self.reference = Reference(base, language)
        self.thesaurus = self.reference.thesaurus
        self.concepts: dict[str, ConceptId] = {}
        """By the label of their term. Of two with one label, the second is left out."""
        self._terms: dict[ConceptId, Term] = {}
        for key, concept in sorted(self.thesaurus.concepts.items()):
            texts = [text for text, _ in terms_of(concept, self.reference.index.language)]
            if texts and not concept.deprecated and texts[0] not in self.concepts:
                self.concepts[texts[0]] = key
                self._terms[key] = Term(texts[0], tuple(Variant(x, "", 1) for x in texts[1:]))
        self.style = HouseStyle(list(self.concepts), language_for(language))

    def join(
        self,
        found: Iterable[Term],
        size: int,
        abbreviations: Mapping[str, str],
        folding: Folding,
        shards: Sequence[Shard],
        *,
        as_spelled: bool,
    ) -> tuple[list[Term], list[Term]]:
        """The inherited terms with their new synonyms, and the found terms that are new.

        The first `size` of those are put in the house style, unless they are wanted `as_spelled`.
        """
        inherited, new = dict(self._terms), list[Term]()
        for short, long in abbreviations.items():
            concept = self.concepts.get(short)
            if concept and not self.reference.concept_for(long):
                spelled = Variant(self.style.cased(long), "The documents spell it out so.", 0.9)
                inherited[concept] = _with_variants(inherited[concept], [spelled])
        names, usage = _Names(self, inherited, folding), _usage(shards)
        for term in found:
            concept, synonyms = names.claim(term)
            if concept is None:
                styled = len(new) < size and not as_spelled
                new.append(self._styled(term, folding, usage) if styled else term)
            elif old := inherited.get(concept):
                cased = (v._replace(label=self.style.cased(v.label)) for v in synonyms)
                inherited[concept] = _with_variants(old, cased)
        return list(inherited.values()), new

    def _styled(self, term: Term, folding: Folding, usage: Counter[str]) -> Term:
        label = self.style.preferred(term.label, usage)
        if folding.key(label) != folding.key(term.label):
            label = self.style.cased(term.label)
        variants = (
            v._replace(label=self.style.cased(term.label if swapped else v.label))
            for v in term.variants
            for swapped in [v.label.casefold() == label.casefold()]
        )
        return replace(term, label=label, variants=tuple(variants))

    def hierarchy(self, vocabulary: Vocabulary) -> dict[int, list[int]]:
        """Each inherited term, by rank, with those directly above it."""
        labels = enumerate(vocabulary.labels)
        ranks = {self.concepts[label]: rank for rank, label in labels if label in self.concepts}
        return {
            rank: sorted(
                ranks[c] for c in self.thesaurus.broader(concept) - {concept} if c in ranks
            )
            for concept, rank in ranks.items()
        }

    def left_out_of(self, lists: Lists) -> Lists:
        """The lists that choose terms are about new ones: inherited terms need no choosing."""
        terms, phrases = (
            tuple(label for label in labels or () if label not in self.concepts)
            for labels in (lists.terms, lists.phrases)
        )
        return replace(lists, terms=terms, phrases=phrases)

    def worth_linking(
        self, vocabulary: Vocabulary, shards: Sequence[Shard], workers: Workers
    ) -> list[Term]:
        """Its inherited terms, cut down if many, since links cost time with their square.

        What stays is what occurs, all above that, and of the rest first what is worded like a
        new term and then what has most narrower terms.
        """
        inherited = [term for term in vocabulary.terms if term.label in self.concepts]
        if len(inherited) <= MOST_ABSENT:
            return inherited
        folding, labels = vocabulary.folding(), vocabulary.labels
        occurring = (labels[n] for n in distinct(term_stream(shards, vocabulary, workers).terms))
        kept = {self.concepts[label] for label in occurring if label in self.concepts}
        for concept in (pending := list(kept)):
            pending += (above := self.thesaurus.broader(concept) - kept)
            kept |= above
        with_word = defaultdict(list)
        for label in set(labels) - self.concepts.keys():
            for word in (words := frozenset(folding.key(label))):
                with_word[word].append(words)

        def promise(term: Term) -> tuple[float, int]:
            words = set(folding.key(in_running_text(term.label)))
            others = (other for word in words for other in with_word.get(word, ()))
            shares = (len(words & other) / len(words | other) + (words < other) for other in others)
            likeness = max(shares, default=0)
            below = len(self.thesaurus.narrower(self.concepts[term.label]))
            return likeness + 0.05 * min(below, 10), below

        absent = [term for term in inherited if self.concepts[term.label] not in kept]
        kept.update(
            self.concepts[term.label]
            for term in sorted(absent, key=promise, reverse=True)[:MOST_ABSENT]
        )
        return [term for term in inherited if self.concepts[term.label] in kept]


def _usage(shards: Sequence[Shard]) -> Counter[str]:
    usage: Counter[str] = Counter()
    for shard in shards:
        counts = np.bincount(shard.words, minlength=len(shard.spellings)).tolist()
        for spelling, count in zip(shard.spellings, counts, strict=True):
            usage[spelling.lower()] += count
    return usage


def _with_variants(term: Term, variants: Iterable[Variant]) -> Term:
    return replace(term, variants=(*term.variants, *variants))


class _Names:
    """Which inherited concept a found term is a name for."""

    def __init__(
        self, base_vocabulary: BaseVocabulary, terms: dict[ConceptId, Term], folding: Folding
    ) -> None:
        self._reference, self._folding = base_vocabulary.reference, folding
        self._by_key: dict[Key, ConceptId] = {}
        labels = [(term.label, concept) for concept, term in terms.items()]
        labels += [(v.label, concept) for concept, term in terms.items() for v in term.variants]
        for label, concept in labels:
            self._by_key.setdefault(folding.key(label), concept)
        for key, concept in list(self._by_key.items()):
            if key[:1] == ("the",):  # "Sun" is "The Sun", though "stars" are not "A stars"
                self._by_key.setdefault(key[1:], concept)
        self._by_key.pop((), None)
        backwards = list(reversed(self._by_key.items()))
        self._by_letters = {self._letters(key): concept for key, concept in backwards}
        self._by_words = {uninverted(key, folding.language): concept for key, concept in backwards}

    def _letters(self, key: Key) -> str:
        return "".join(map(self._folding.language.respelled, key))

    def _holder(self, label: str) -> ConceptId | None:
        return self._reference.concept_for(label) or self._by_key.get(self._folding.key(label))

    def claim(self, term: Term) -> tuple[ConceptId | None, list[Variant]]:
        """The concept, if any, and those of the term's names that it does not have yet."""
        holders = [(variant, self._holder(variant.label)) for variant in term.variants]
        unknown = [variant for variant, holder in holders if not holder]
        if concept := self._holder(term.label):
            return concept, unknown
        key = self._folding.key(term.label)
        for concept, reason, confidence in (
            (self._by_letters.get(self._letters(key)), "Another spelling.", 0.95),
            (
                self._by_words.get(uninverted(key, self._folding.language)),
                "The same words in another order.",
                0.9,
            ),
            *((holder, variant.reason, variant.confidence) for variant, holder in holders),
        ):
            if concept:
                return concept, [Variant(term.label, reason, confidence), *unknown]
        return None, []

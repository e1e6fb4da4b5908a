"""Which concept of the thesaurus being extended a term is a label for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from thesaurus_builder.index.vocabulary import Term, Variant, in_running_text
from thesaurus_builder.language.base import Key, Language
from thesaurus_builder.language.folding import Folding, words_of
from thesaurus_builder.terms.synonyms import REORDERED, RESPELLED, Ground, uninverted
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.thesaurus.values import ConceptId


class LabelMatch(NamedTuple):
    """`synonyms` are the labels that the concept does not have yet."""

    concept: ConceptId
    synonyms: list[Variant]


class BaseLabels:
    def __init__(
        self, reference: Reference, terms: Mapping[ConceptId, Term], folding: Folding
    ) -> None:
        self._reference, self._folding = reference, folding
        labels = [(term.label, concept) for concept, term in terms.items()]
        labels += [(v.label, concept) for concept, term in terms.items() for v in term.variants]
        self._by_key: dict[Key, ConceptId] = {}
        self._qualified: dict[frozenset[str], set[ConceptId]] = defaultdict(set)
        for label, concept in labels:
            self._by_key.setdefault(folding.key(label), concept)
            if "(" in label and "(" not in in_running_text(label):
                self._qualified[self._content_words(label)].add(concept)
        for label, concept in labels:
            self._by_key.setdefault(folding.key(_without_article(label, folding.language)), concept)
        self._by_key.pop((), None)
        backwards = list(reversed(self._by_key.items()))
        self._by_letters = {self._letters(key): concept for key, concept in backwards}
        self._by_words = {uninverted(key, folding.language): concept for key, concept in backwards}

    def concepts_for(self, label: str) -> list[ConceptId]:
        """Those that have it, in any case, number or order, with or without a qualifier.

        There are several if it fits them equally: "Mercury (planet)" and "Mercury (metal)".
        """
        found = self._reference.index.find(label)
        found = [each for each in found if self._reference.thesaurus.in_use(each.concept)]
        if found:
            return [each.concept for each in found if each.weight == found[0].weight]
        concept = self._by_key.get(self._folding.key(label))
        return [concept] if concept else []

    def match(self, term: Term) -> LabelMatch | None:
        """The concept that has the term, or that the term would be a UF of."""
        unknown = [variant for variant in term.variants if not self.concepts_for(variant.label)]
        if concepts := self.concepts_for(term.label):
            return LabelMatch(concepts[0], unknown)
        for concept, (confidence, reason, _) in self._synonym_of(term):
            if concept:
                return LabelMatch(concept, [Variant(term.label, reason, confidence), *unknown])
        return None

    def _synonym_of(self, term: Term) -> Iterator[tuple[ConceptId | None, Ground]]:
        key = self._folding.key(term.label)
        yield self._by_letters.get(self._letters(key)), RESPELLED
        yield self._by_words.get(uninverted(key, self._folding.language)), REORDERED
        qualified = self._qualified.get(self._content_words(term.label), set())
        if len(qualified) == 1:
            yield min(qualified), REORDERED
        for variant in term.variants:
            concepts = self.concepts_for(variant.label)
            if len(concepts) == 1 and not self.lacks_qualifier(variant.label):
                yield concepts[0], Ground(variant.confidence, variant.reason)

    def lacks_qualifier(self, label: str) -> bool:
        """The editors qualified it because it has other meanings."""
        return any(each.how == "qualifier" for each in self._reference.index.find(label)[:1])

    def _letters(self, key: Key) -> str:
        return "".join(map(self._folding.language.respelled, key))

    def _content_words(self, label: str) -> frozenset[str]:
        function_words = self._folding.language.function_words
        words = (word for word in words_of(label) if word[0].isalnum())
        content = (word for word in words if word.lower() not in function_words)
        return frozenset(part for word in content for part in self._folding.word_key(word))


def _without_article(label: str, language: Language) -> str:
    """A single letter may be a symbol, as in "A stars", and capitals an abbreviation."""
    first, *rest = words_of(label) or [""]
    symbol = len(first) == 1 or (first.isupper() and not label.isupper() and first.isalpha())
    article = re.fullmatch(language.articles, first.lower().replace("’", "'"))
    return " ".join(rest) if article and not symbol else label

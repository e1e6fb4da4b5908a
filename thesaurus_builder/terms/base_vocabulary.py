"""Joining the terms found in documents with those of a thesaurus that is being extended."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from thesaurus_builder.arrays import distinct
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.corpus.spellings import spelling_counts
from thesaurus_builder.index.concepts import concept_terms
from thesaurus_builder.index.stream import term_stream
from thesaurus_builder.index.vocabulary import Term, Variant, Vocabulary, in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.language.house_style import HouseStyle
from thesaurus_builder.terms.base_labels import BaseLabels
from thesaurus_builder.terms.lists import Lists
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
        for concept, term in concept_terms(self.thesaurus, language).items():
            if term.label not in self.concepts:
                self.concepts[term.label], self._terms[concept] = concept, term
        self.inflected: dict[str, str] = {}
        """Listed terms that `join` took for the singular of an inherited label, with that label."""
        self.style = HouseStyle(list(self.concepts), language_for(language))

    def join(
        self,
        found: Sequence[Term],
        size: int,
        abbreviations: Mapping[str, str],
        folding: Folding,
        shards: Sequence[Shard],
        *,
        as_spelled: bool,
    ) -> tuple[list[Term], list[Term]]:
        """The inherited terms with their new synonyms, and the found terms that are new.

        The first `size` of those are put in the house style, unless they are wanted `as_spelled`,
        as a user's listed terms are.
        """
        inherited, new = dict(self._terms), list[Term]()
        for short, long in abbreviations.items():
            concept = self.concepts.get(short)
            if concept and not self.reference.concept_for(long):
                spelled = Variant(self.style.cased(long), "The documents spell it out so.", 0.9)
                inherited[concept] = _with_variants(inherited[concept], [spelled])
        labels, usage = BaseLabels(self.reference, inherited, folding), _usage(shards)
        distinct_terms = self._distinct(found, folding) if as_spelled else set()
        for term in _without_homographs(found, labels, distinct_terms):
            match = None if term.label in distinct_terms else labels.match(term)
            if match is None:
                own = tuple(v for v in term.variants if not labels.concepts_for(v.label))
                term = replace(term, variants=own)
                styled = len(new) < size and not as_spelled
                new.append(self._styled(term, folding, usage) if styled else term)
            elif old := inherited.get(match.concept):
                cased = (v._replace(label=self.style.cased(v.label)) for v in match.synonyms)
                inherited[match.concept] = _with_variants(old, cased)
        return list(inherited.values()), new

    def _distinct(self, listed: Sequence[Term], folding: Folding) -> set[str]:
        """Listed terms whose number or qualifier may be what tells them from an inherited one.

        "Securities" are not "Security". But "owl" is "Owls" if the list has its count nouns in the
        singular and the thesaurus has them in the plural.
        """
        language, texts = folding.language, [term.label for term in listed]
        by_convention = self.style.plural and not HouseStyle(texts, language).plural
        all_listed = {text.casefold() for text in texts}
        distinct_terms = set()
        for text in texts:
            found = self.reference.index.find(text)
            if found and self.thesaurus.in_use(found[0].concept):
                if any(each.how not in ("plural", "qualifier") for each in found):
                    continue
                plural = language.plural(text.lower()).casefold()
                inflected = plural == found[0].label.casefold() and plural not in all_listed
                if by_convention and inflected:
                    self.inflected[text] = found[0].label
                else:
                    distinct_terms.add(text)
        return distinct_terms

    def _styled(self, term: Term, folding: Folding, usage: Counter[str]) -> Term:
        label = self.style.preferred(term.label, usage)
        if folding.key(label) != folding.key(term.label):
            label = self.style.cased(term.label)
        variants = []
        for variant in term.variants:
            now_preferred = variant.label.casefold() == label.casefold()
            text = term.label if now_preferred else variant.label
            variants.append(variant._replace(label=self.style.cased(text)))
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
        pending = list(kept)
        for concept in pending:
            above = self.thesaurus.broader(concept) - kept
            pending += above
            kept |= above
        with_word = defaultdict(list)
        for label in set(labels) - self.concepts.keys():
            words = frozenset(folding.key(label))
            for word in words:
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


def _without_homographs(
    found: Iterable[Term], labels: BaseLabels, distinct_terms: set[str]
) -> Iterator[Term]:
    """A term that fits several concepts is none in particular, so its synonyms stand alone.

    So do those of a term that fits only a qualified label, since they may be of another meaning.
    """
    for term in found:
        alone = (replace(term, label=v.label, variants=()) for v in term.variants)
        if term.label in distinct_terms:
            yield term
        elif len(labels.concepts_for(term.label)) > 1:
            yield from alone
        elif term.variants and labels.lacks_qualifier(term.label):
            yield replace(term, variants=())
            yield from alone
        else:
            yield term


def _usage(shards: Sequence[Shard]) -> Counter[str]:
    usage: Counter[str] = Counter()
    for spelling, count in spelling_counts(shards).items():
        usage[spelling.lower()] += count
    return usage


def _with_variants(term: Term, variants: Iterable[Variant]) -> Term:
    return replace(term, variants=(*term.variants, *variants))

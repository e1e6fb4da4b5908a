"""Finding the concepts of any thesaurus in text, by their labels in one language."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.index.stream import TermStream, term_stream
from thesaurus_builder.index.vocabulary import Term, Variant, Vocabulary
from thesaurus_builder.thesaurus.matching import terms_of
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.workers import ALONE, Workers


class ConceptStream(NamedTuple):
    """Term n of the vocabulary and of the stream stands for `concepts[n]`."""

    concepts: tuple[ConceptId, ...]
    vocabulary: Vocabulary
    stream: TermStream

    def counts(self) -> Counter[ConceptId]:
        """How often each concept occurs, under any of its labels."""
        counts = np.bincount(self.stream.terms, minlength=len(self.concepts)).tolist()
        return Counter(dict(zip(self.concepts, counts, strict=True)))


def concept_terms(thesaurus: Thesaurus, language: str) -> dict[ConceptId, Term]:
    """A term for each concept in use that has a label in the language, in order of id.

    Its other labels, hidden ones too, are the term's variants.
    """
    terms = {}
    for key, concept in sorted(thesaurus.concepts.items()):
        labels = [text for text, _ in terms_of(concept, primary_language(language))]
        if labels and not concept.deprecated:
            terms[key] = Term(labels[0], tuple(Variant(label, "", 1) for label in labels[1:]))
    return terms


def find_concepts(
    thesaurus: Thesaurus, language: str, shards: Iterable[Shard], workers: Workers = ALONE
) -> ConceptStream:
    """Labels are matched as a build's terms are: in any inflection, and longest first."""
    terms = concept_terms(thesaurus, language)
    vocabulary = Vocabulary(language, tuple(terms.values()), len(terms))
    return ConceptStream(tuple(terms), vocabulary, term_stream(shards, vocabulary, workers))

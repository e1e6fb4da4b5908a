"""A reference's terms in a text, with the evidence on their pairs and the reference's verdicts."""

from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.data_sets import FOLDS, documents, judge, language_of, listed, reference
from benchmarks.fitting.taxonomies import encoder
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.scoring import extract_features, feature_extractors
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.terms.selection import select_terms


class Example(NamedTuple):
    text: str
    reference: str
    labels: list
    pairs: Pairs
    features: dict
    extractors: dict
    """The names of each kind of extractor's features."""
    verdicts: np.ndarray
    """For each pair, whether the reference has it as nearest broader, as above, and as related."""


@cache
def _shards(text):
    return list(make_shards(documents(text), language_of(text)))


def _counted(text, labels):
    return select_terms(_shards(text), language_of(text), Lists(terms=tuple(labels)))


@cache
def corpus(text, name):
    """The text's given terms if the reference is its own; else that one's labels that it uses."""
    if FOLDS[text] == name:
        labels = listed(text, "given-terms.txt")
    else:
        words = {
            word for shard in _shards(text) for s in shard.spellings for word in judge().key(s)
        }
        every = {judge().key(label): label for label in sorted(reference(name).preferred.values())}
        possible = [label for key, label in every.items() if key and words.issuperset(key)]
        labels = [t.label for t in _counted(text, possible).vocabulary.terms if t.frequency > 2]
    counted = _counted(text, labels)
    concordance = Concordance(counted.vocabulary, counted.stream, documents(text))
    return CorpusIndex(concordance, _shards(text))


def example(text, name, weights):
    """`weights` is the folder of the breadth network."""
    found = corpus(text, name)
    vectors = encoder().vectors(list(map(in_running_text, found.labels)))
    extractors = feature_extractors(found, vectors, weights)
    pairs, features = extract_features(extractors, found.size)
    few = Pairs.of([(pairs.a[:1], pairs.b[:1])], found.size)
    names = {type(extractor): list(extractor.features(few)) for extractor in extractors}
    source = reference(name, language_of(text))
    by_label = {label: concept for concept, label in source.preferred.items()}
    concepts = [by_label.get(label, "") for label in found.labels]
    given = frozenset(concepts)
    linked = (
        [source.ancestors(concept, given) for concept in concepts],
        [source.ancestors(concept) for concept in concepts],
        [source.related[concept] for concept in concepts],
    )
    ends = list(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True))
    verdicts = np.array([[concepts[b] in kind[a] for a, b in ends] for kind in linked]).T
    return Example(text, name, found.labels, pairs, features, names, verdicts)

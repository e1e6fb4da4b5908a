"""A reference's terms in a text, with the features of their pairs and the reference's links."""

import gzip
import json
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.data_sets import (
    DATA,
    FOLDS,
    concepts_of,
    documents,
    judge,
    language_of,
    listed,
    reference,
)
from benchmarks.fitting.taxonomies import encoder
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.stream import ranked, term_stream
from thesaurus_builder.index.vocabulary import Term, Vocabulary, in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.language.tagging import tagged
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.scoring import feature_extractors, find_pairs, scorer_for
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.terms.selection import select_terms

FEWEST_USES = 3
LINKS = ("broader", "above", "related", "siblings")


class Example(NamedTuple):
    text: str
    reference: str
    labels: list
    pairs: Pairs
    features: dict
    extractors: dict
    """The names of each extractor's features."""
    links: np.ndarray
    """For each pair, which of `LINKS` the reference has."""
    parents_found: float
    """Of the terms with a broader term among the others, the share with a nearest one in a pair."""


@cache
def _textbooks():
    books = defaultdict(list)
    for path in sorted((DATA / "large" / "corpus").glob("*.jsonl.gz")):
        for record in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            books[record["id"].partition("/")[0]].append(record)
    return books


def _documents(text):
    """Of a data set, or of one of the textbooks in `large`."""
    if text in FOLDS:
        return documents(text)
    return [
        Document(
            one["id"], tuple(Paragraph(" ".join(p.split())) for p in one["text"].split("\n\n"))
        )
        for one in sorted(_textbooks()[text], key=lambda record: record["id"])
    ]


def _language(text):
    return language_of(text) if text in FOLDS else "en"


@cache
def _shards(text):
    language = language_for(_language(text))
    return [tagged(shard, language) for shard in make_shards(_documents(text), language.code)]


@cache
def _labels_by_key(name):
    return {judge().key(label): label for label in sorted(reference(name).preferred.values())}


def _counted(text, labels):
    vocabulary = Vocabulary(_language(text), tuple(map(Term, labels)), len(labels))
    return ranked(vocabulary, term_stream(_shards(text), vocabulary))


def corpus(text, name):
    """The text's given terms if the reference is its own; else that one's labels that it uses."""
    if FOLDS.get(text) == name:
        labels = listed(text, "given-terms.txt")
    else:
        spellings = {spelling for shard in _shards(text) for spelling in shard.spellings}
        words = set(judge().words(" ".join(spellings)))
        possible = [v for key, v in _labels_by_key(name).items() if key and words.issuperset(key)]
        vocabulary, _ = _counted(text, possible)
        labels = [term.label for term in vocabulary.terms if term.frequency >= FEWEST_USES]
    return CorpusIndex(Concordance(*_counted(text, labels), ()), _shards(text))


def drafted_corpus(text, also):
    """The terms of the text's default draft, and these too."""
    terms = select_terms(_shards(text), _language(text), Lists(), encoder=encoder()).vocabulary
    folding = terms.folding()
    taken = set(map(folding.key, also))
    labels = [*sorted(also), *(one for one in terms.labels if folding.key(one) not in taken)]
    return CorpusIndex(Concordance(*_counted(text, labels), ()), _shards(text))


def pair_features(found, weights):
    """Pairs, features and each extractor's names. `weights` is the breadth network's folder."""
    scorer = scorer_for(found.language.code, has_vectors=True)
    vectors = encoder().vectors(list(map(in_running_text, found.labels)))
    return extracted(feature_extractors(scorer, found, vectors, weights), found.size)


def extracted(extractors, size):
    pairs = find_pairs(extractors.values(), size)
    features, names = {}, {}
    for extractor, one in extractors.items():
        own = {feature: np.float32(values[:]) for feature, values in one.features(pairs).items()}
        features |= own
        names[extractor] = list(own)
    return pairs, features, names


def example(text, name, weights):
    found = corpus(text, name)
    pairs, features, names = pair_features(found, weights)
    links, parents_found = reference_links(reference(name, _language(text)), found.labels, pairs)
    return Example(text, name, found.labels, pairs, features, names, links, parents_found)


def reference_links(source, labels, pairs):
    concepts = concepts_of(source, labels)
    given = frozenset(concepts)
    nearest = [source.ancestors(concept, given) & given for concept in concepts]
    above = [source.ancestors(concept) for concept in concepts]
    links = np.array(
        [
            (
                concepts[b] in nearest[a],
                concepts[b] in above[a],
                concepts[b] in source.related[concepts[a]],
                not source.broader[concepts[a]].isdisjoint(source.broader[concepts[b]]),
            )
            for a, b in zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)
        ]
    )
    return links, len(np.unique(pairs.a[links[:, 0]])) / sum(map(bool, nearest))

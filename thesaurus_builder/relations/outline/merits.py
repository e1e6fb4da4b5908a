"""How much a phrase of the documents is like a subject heading."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.matrices import Matrix
from thesaurus_builder.relations.outline.passages import Passages
from thesaurus_builder.relations.outline.profiles import Profiles

MOST_WORDS = 3
MOST_TITLES = 2_000


def naming(corpus: CorpusIndex, keys: Sequence[Key]) -> Integers:
    """A row of how many documents have each in their title, and one for their folders' names."""

    def phrases(text: str) -> set[Key]:
        key = corpus.folding.key(re.sub(r"[-_]", " ", text))
        sizes = range(1, MOST_WORDS + 1)
        return {key[start : start + size] for start in range(len(key)) for size in sizes}

    documents, titles, folders = corpus.concordance.documents, Counter[Key](), Counter[Key]()
    for number in range(0, len(documents), 1 + len(documents) // MOST_TITLES):
        document = documents[number]
        path = PurePosixPath(document.id)
        opening = [one.text for one in document.paragraphs[:1] if one.heading]
        titles.update(phrases(" / ".join([document.title, *opening, path.stem])))
        folders.update(phrases(" / ".join([document.category, *path.parent.parts])))
    return np.array([[each[key] for key in keys] for each in (titles, folders)], int)


def attestation(named: Integers, passages: Passages, rows: Integers) -> Floats:
    """How far the documents themselves use each as a heading. `named` is from `naming`."""
    titles, folders = np.log1p(named)
    uses = np.log1p(passages.counts(rows).sum(axis=1))
    found: Floats = 0.5 * titles + 0.4 * folders + 0.3 * np.log1p(passages.in_headings(rows))
    return found + 0.2 * uses


def diffuseness(counts: Matrix) -> Floats:
    """A subject is discussed at length in a few passages; a catch-all is touched on in many."""
    size, used = counts.shape[1], counts.count_nonzero(axis=1)
    by_chance = -np.expm1(-np.maximum(counts.sum(axis=1), 1) / size)
    scattered = np.maximum(0.9 - np.log(by_chance * size / np.maximum(used, 1)), 0)
    found: Floats = scattered * used / (used + 30) + np.maximum(used / size - 0.25, 0)
    return found


def faults(key: Key, corpus: CorpusIndex) -> float:
    """A heading is in common words, is short, has few meanings, and is "voting", not "voters"."""
    language = corpus.language
    senses, of_head = (wordnet.senses(words, language.code) for words in (key, key[-1:]))
    is_person = bool(of_head) and wordnet.links().kinds[of_head[0]] == wordnet.PERSON
    rarity = max(3.3 - min(map(language.commonness, key), default=0), 0)
    ambiguity = np.log(max(len(senses), 2) / 2)
    return float(2 * is_person + 1.2 * min(rarity, 2) + 0.2 * ambiguity + 0.3 * len(key))


def scattered_kinds(keys: Sequence[Key], terms: Profiles) -> Floats:
    """From 0 to 1, how little the terms that end in each word are discussed together.

    The kinds of "leave" are one subject; the kinds of "request" are of every subject.
    """
    ending = defaultdict(list)
    for term, (key,) in enumerate(terms.parts):
        if len(key) > 1:
            ending[key[-1:]].append(term)
    found = np.zeros(len(keys))
    for number, key in enumerate(keys):
        if (count := len(ending[key])) > 1:
            total = terms.topics[ending[key]].sum(axis=0)
            together = (total @ total - count) / (count * (count - 1))
            found[number] = np.clip(1 - together / 0.35, 0, 1) * count / (count + 2)
    return found

"""The phrases that could be headings, and how much each is like one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.profiles import Profiler, Profiles, heading_parts
from thesaurus_builder.relations.outline.subjects import SubjectNetwork
from thesaurus_builder.relations.pairs import Matrix

_MOST_WORDS, _MOST_RUNNERS_UP, _MOST_TITLES = 3, 400, 2_000
_FULL_MERIT = 15  # so many are as good as a heading can be


class Candidates(NamedTuple):
    """`terms` has each one's rank, or -1 if it is not in the draft. `merits` are at most 0."""

    labels: list[str]
    terms: Integers
    profiles: Profiles
    merits: Floats
    titles: Integers
    """How many documents have it in their title or the name of their folder."""

    def among(self, rows: Integers) -> "Candidates":
        labels = [self.labels[row] for row in rows]
        return Candidates(
            labels, self.terms[rows], self.profiles[rows], self.merits[rows], self.titles[rows]
        )


def find_candidates(
    corpus: CorpusIndex,
    profiler: Profiler,
    network: SubjectNetwork | None,
    runners_up: Sequence[Term],
    documents: Sequence[Document],
    also: Iterable[str] = (),
) -> Candidates:
    """The draft's terms, the commonest phrases that missed the draft, and `also`."""
    key = corpus.folding.key
    commonest = sorted(runners_up, key=lambda term: (-term.frequency, term.label))
    terms = [term for term in corpus.concordance.vocabulary.terms if _could_head(term, corpus)]
    terms += islice((term for term in commonest if _could_head(term, corpus)), _MOST_RUNNERS_UP)
    labels_by_key: dict[Key, str] = {}
    for label in (*(term.label for term in terms), *also):
        labels_by_key.setdefault(key(label), label)
    keys, labels = list(labels_by_key), list(labels_by_key.values())
    rows = profiler.passages.rows(labels)
    counts = profiler.passages.counts(rows)
    profiles = profiler.profiles(labels, [(one,) for one in keys], counts)

    titles, folders = _naming(corpus, documents)
    in_titles, in_folders = (np.array([each[one] for one in keys]) for each in (titles, folders))
    merits = (
        0.5 * np.log1p(in_titles)
        + 0.4 * np.log1p(in_folders)
        + 0.3 * np.log1p(profiler.passages.in_headings(rows))
        + 0.4 * np.log1p(counts.sum(axis=1))
        + 2.5 * _concentration(counts)
        - 2.0 * np.array([_is_person(one, corpus) for one in keys])
    )
    if network and profiles.vectors is not None:
        merits += 0.6 * network.heading_odds(profiles.vectors)
    merits = np.minimum(merits - np.sort(merits)[-_FULL_MERIT:].min(initial=np.inf), 0)
    ranks = np.where(rows < corpus.size, rows, -1)
    return Candidates(labels, ranks, profiles, merits, np.maximum(in_titles, in_folders))


def _could_head(term: Term, corpus: CorpusIndex) -> bool:
    language = corpus.language
    return (
        term.frequency > 1
        and not term.name_kind
        and (term.label.islower() or language.capitalises_nouns)
        and term.label.replace(" ", "").isalpha()
        and len(term.label.split()) <= _MOST_WORDS
        and len(heading_parts(term.label, language)) == 1
    )


def _concentration(counts: Matrix) -> Floats:
    """A subject is discussed at length in a few passages; a catch-all is touched on in many."""
    size = counts.shape[1]
    used = np.maximum(counts.count_nonzero(axis=1), 1) / size
    by_chance = -np.expm1(-np.maximum(counts.sum(axis=1), 1) / size)
    concentration: Floats = np.minimum(np.log(by_chance / used), 1) - np.maximum(used - 0.25, 0)
    return concentration


def _is_person(key: Key, corpus: CorpusIndex) -> bool:
    """A subject is "voting", not "voters"."""
    senses = wordnet.senses(key[-1:], corpus.language.code)
    return bool(senses) and wordnet.links().kinds[senses[0]] == wordnet.PERSON


def _naming(corpus: CorpusIndex, documents: Sequence[Document]) -> tuple[Counter[Key], ...]:
    """How many documents have each phrase in their title, and in the names of their folders."""

    def phrases(text: str) -> set[Key]:
        key = corpus.folding.key(re.sub(r"[-_]", " ", text))
        sizes = range(1, _MOST_WORDS + 1)
        return {key[start : start + size] for start in range(len(key)) for size in sizes}

    titles, folders = Counter[Key](), Counter[Key]()
    for number in range(0, len(documents), 1 + len(documents) // _MOST_TITLES):
        document = documents[number]
        path = PurePosixPath(document.id)
        opening = [one.text for one in document.paragraphs[:1] if one.heading]
        titles.update(phrases(" / ".join([document.title, *opening, path.stem])))
        folders.update(phrases(" / ".join([document.category, *path.parent.parts])))
    return titles, folders

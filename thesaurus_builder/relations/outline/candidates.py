"""The phrases that could be headings: how much each is like one, and which terms it takes in."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.choosing import coverage
from thesaurus_builder.relations.outline.dictionary import dictionary_subjects
from thesaurus_builder.relations.outline.hierarchy import Forest
from thesaurus_builder.relations.outline.model import Kind, OutlineSources
from thesaurus_builder.relations.outline.profiles import Profiler, Profiles, heading_parts
from thesaurus_builder.relations.outline.subjects import SubjectModel
from thesaurus_builder.relations.pairs import Matrix

_MOST_WORDS, _MOST_RUNNERS_UP, _MOST_TITLES, _MOST_CANDIDATES = 3, 400, 2_000, 600
_NEAREST = 12  # terms, which stand in for a phrase that the documents seldom use
_FULL_MERIT = 15  # so many are as good as a heading can be


class Candidates(NamedTuple):
    labels: list[str]
    terms: Integers
    """Each one's rank, or -1 if it is not in the draft."""
    profiles: Profiles
    merits: Floats
    """As a heading: 0 at best, and about -3 for an ordinary term."""
    titles: Integers
    """How many documents have it in their title or the name of their folder."""
    covered: Floats
    """A row for each term; see `coverage`."""
    rivals: Flags
    """Which are within one another, and so cannot stand side by side."""

    def among(self, rows: Integers) -> "Candidates":
        return Candidates(
            [self.labels[row] for row in rows],
            self.terms[rows],
            self.profiles[rows],
            self.merits[rows],
            self.titles[rows],
            self.covered[:, rows],
            self.rivals[np.ix_(rows, rows)],
        )


def find_candidates(
    corpus: CorpusIndex,
    profiler: Profiler,
    model: SubjectModel,
    sources: OutlineSources,
    kinds: Sequence[Kind],
    barred: Collection[Key],
) -> Candidates:
    """The best of the terms and other phrases, and the subjects that headed the last draft."""
    previous = _previous_subjects(corpus, sources.guidance.previous)
    found: dict[Key, str] = {}
    for label in (*_phrases(corpus, sources, model), *previous):
        found.setdefault(corpus.folding.key(label), label)
    keys = [key for key in found if key not in barred]
    labels = [found[key] for key in keys]
    rows = profiler.passages.rows(labels)
    counts = profiler.passages.counts(rows)
    profiles = profiler.profiles(labels, [(key,) for key in keys], counts)

    naming = _naming(corpus, sources.documents)
    titles, folders = (np.array([each[key] for key in keys], int) for each in naming)
    attested = (
        0.5 * np.log1p(titles)
        + 0.4 * np.log1p(folders)
        + 0.3 * np.log1p(profiler.passages.in_headings(rows))
        + 0.2 * np.log1p(counts.sum(axis=1))
    )
    merits = attested - 3 * _diffuseness(counts) - np.array([_faults(k, corpus) for k in keys])
    if model.features.network and profiles.vectors is not None:
        odds = model.features.network.heading_odds(profiles.vectors)
        merits += 0.7 * np.clip(odds, -6 + attested, 1.5)  # the documents' own word outweighs it
    terms = np.where(rows < corpus.size, rows, -1)
    wanted = np.isin(labels, [found[corpus.folding.key(label)] for label in previous])
    wanted[np.argsort(-merits, kind="stable")[:_MOST_CANDIDATES]] = True
    kept = np.flatnonzero(wanted & ((terms >= 0) | sources.guidance.may_add))

    profiles = _with_imputed_topics(profiles[kept], model)
    covered, merits = coverage(model, profiles), merits[kept]
    merits -= 4 * np.maximum(0.6 - _coherence(covered, model), 0)
    merits -= 2.5 * _scattered_kinds([keys[row] for row in kept], model.features.terms)
    relevant = np.argsort(-covered.sum(axis=0), kind="stable")[: (len(kept) + 1) // 2]
    merits = np.minimum(merits - np.sort(merits[relevant])[-_FULL_MERIT:].min(initial=np.inf), 0)
    return Candidates(
        [labels[row] for row in kept],
        terms[kept],
        profiles,
        merits,
        np.maximum(titles, folders)[kept],
        covered,
        _nested([keys[row] for row in kept], terms[kept].tolist(), kinds, corpus),
    )


def _previous_subjects(corpus: CorpusIndex, tops: Sequence[str]) -> list[str]:
    parts = [part for top in tops for part in heading_parts(top, corpus.language)]
    return parts if corpus.language.capitalises_nouns else list(map(str.lower, parts))


def _phrases(corpus: CorpusIndex, sources: OutlineSources, model: SubjectModel) -> list[str]:
    language = corpus.language

    def could_head(term: Term) -> bool:
        return (
            term.frequency > 1
            and not term.name_kind
            and (term.label.islower() or language.capitalises_nouns)
            and re.sub(r"[ '’]", "", term.label).isalpha()
            and len(term.label.split()) <= _MOST_WORDS
            and len(heading_parts(term.label, language)) == 1
        )

    terms = list(filter(could_head, corpus.concordance.vocabulary.terms))
    if not sources.guidance.may_add:
        return [term.label for term in terms]
    commonest = sorted(sources.runners_up, key=lambda term: (-term.frequency, term.label))
    terms += islice(filter(could_head, commonest), _MOST_RUNNERS_UP)
    # Only the model can tell which terms belong to a subject that is never named.
    unnamed = dictionary_subjects(corpus.keys, language) if model.features.network else []
    return [*(term.label for term in terms), *unnamed]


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


def _diffuseness(counts: Matrix) -> Floats:
    """A subject is discussed at length in a few passages; a catch-all is touched on in many."""
    size, used = counts.shape[1], counts.count_nonzero(axis=1)
    by_chance = -np.expm1(-np.maximum(counts.sum(axis=1), 1) / size)
    scattered = np.maximum(0.9 - np.log(by_chance * size / np.maximum(used, 1)), 0)
    diffuseness: Floats = scattered * used / (used + 30) + np.maximum(used / size - 0.25, 0)
    return diffuseness


def _faults(key: Key, corpus: CorpusIndex) -> float:
    """A heading is in words that readers know, has few meanings, and is "voting", not "voters"."""
    language = corpus.language
    senses, of_head = (wordnet.senses(words, language.code) for words in (key, key[-1:]))
    is_person = bool(of_head) and wordnet.links().kinds[of_head[0]] == wordnet.PERSON
    rarity = max(3.3 - min(map(language.commonness, key), default=0), 0)
    return float(2 * is_person + 1.5 * min(rarity, 2) + 0.3 * np.log(max(len(senses), 2) / 2))


def _with_imputed_topics(profiles: Profiles, model: SubjectModel) -> Profiles:
    terms, network = model.features.terms, model.features.network
    if not network or terms.vectors is None or profiles.vectors is None:
        return profiles
    fit = network.fit(terms.vectors, profiles.vectors)
    used = profiles.passages.count_nonzero(axis=1)[:, None].astype(np.float32)
    imputed = 1.2 * _mean_of_nearest(fit, terms.topics)
    return replace(profiles, topics=(used * profiles.topics + 6 * imputed) / (used + 6))


def _coherence(covered: Floats, model: SubjectModel) -> Floats:
    """From 0 to 1, how far the terms that each takes in are discussed in the same passages."""
    centres = _mean_of_nearest(covered, model.features.terms.topics)
    coherence: Floats = np.linalg.norm(centres, axis=1)
    return coherence


def _scattered_kinds(keys: Sequence[Key], terms: Profiles) -> Floats:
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


def _mean_of_nearest(scores: Floats, topics: Floats) -> Floats:
    """For each column of `scores`, the mean topic of the terms with the highest."""
    nearest = np.argsort(-scores.T, axis=1, kind="stable")[:, :_NEAREST]
    means: Floats = topics[nearest].mean(axis=1)
    return means


def _nested(
    keys: Sequence[Key], terms: Sequence[int], kinds: Sequence[Kind], corpus: CorpusIndex
) -> Flags:
    """By their words, by the draft's links, or by their usual senses in WordNet."""
    forest, code = Forest(), corpus.language.code
    for kind in kinds:
        forest.link(kind.term, kind.broader)
    senses = [wordnet.senses(key, code)[:1] for key in keys]
    by_key, by_term = {k: n for n, k in enumerate(keys)}, {t: n for n, t in enumerate(terms)}
    by_sense = {sense: number for number, usual in enumerate(senses) for sense in usual}
    found = np.zeros((len(keys), len(keys)), bool)
    for number, key in enumerate(keys):
        parts = (key[start:end] for end in range(len(key) + 1) for start in range(end))
        found[number, [by_key[part] for part in parts if part in by_key]] = True
        found[number, [by_term[t] for t in forest.ancestors(terms[number]) if t in by_term]] = True
        for sense in (above := list(senses[number])):
            above += wordnet.links().broader[sense]
        found[number, [by_sense[sense] for sense in above if sense in by_sense]] = True
    return found | found.T

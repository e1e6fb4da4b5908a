"""The phrases that could be headings: how much each is like one, and which terms it takes in."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline import general, merits
from thesaurus_builder.relations.outline.choosing import coverage
from thesaurus_builder.relations.outline.hierarchy import BroaderForest
from thesaurus_builder.relations.outline.model import Kind, OutlineSources
from thesaurus_builder.relations.outline.profiles import Profiler, Profiles, heading_parts
from thesaurus_builder.relations.outline.subjects import SubjectModel

_MOST_RUNNERS_UP, _MOST_OWN = 400, 400
_NEAREST = 12  # terms, which stand in for a phrase that the documents seldom use
SYNONYMOUS = 0.8  # a cosine
_TITLED_SHARE = 0.065  # of the documents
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
    general: Flags
    """Which are among the general subject headings."""
    below: Flags
    """Where those have the row's heading below the column's."""

    @property
    def keys(self) -> list[Key]:
        return [key for (key,) in self.profiles.parts]

    def among(self, rows: Integers, terms: Integers) -> "Candidates":
        """Only these, and only as they cover these terms."""
        return Candidates(
            [self.labels[row] for row in rows],
            self.terms[rows],
            self.profiles[rows],
            self.merits[rows],
            self.titles[rows],
            self.covered[np.ix_(terms, rows)],
            self.rivals[np.ix_(rows, rows)],
            self.general[rows],
            self.below[np.ix_(rows, rows)],
        )


def find_candidates(
    corpus: CorpusIndex,
    profiler: Profiler,
    model: SubjectModel,
    sources: OutlineSources,
    kinds: Sequence[Kind],
    headings: Sequence[str],
) -> Candidates:
    """The general `headings`, the documents' best phrases, and what headed the last draft."""
    previous = _previous_subjects(corpus, sources.guidance.previous)
    found: dict[Key, str] = {}
    for label in (*headings, *_phrases(corpus, sources), *previous):
        found.setdefault(corpus.folding.key(label), label)
    keys, labels = list(found), list(found.values())
    rows = profiler.passages.rows(labels)
    counts = profiler.passages.counts(rows)
    profiles = profiler.profiles(labels, [(key,) for key in keys], counts)
    terms, is_general = np.where(rows < corpus.size, rows, -1), np.isin(labels, headings)

    named = corpus.cached(merits.naming, corpus, keys)
    attested = merits.attestation(named, profiler.passages, rows)
    worth = attested - 2 * merits.diffuseness(counts) - [merits.faults(k, corpus) for k in keys]
    worth += _standing(terms, kinds, corpus.size)
    if model.features.network and profiles.vectors is not None:
        odds = model.features.network.heading_odds(profiles.vectors)
        worth += 0.4 * np.clip(odds, -6 + attested, 0)  # the documents' own word outweighs it
    wanted = is_general | np.isin(labels, [found[corpus.folding.key(one)] for one in previous])
    wanted[np.argsort(-worth, kind="stable")[:_MOST_OWN]] = True
    kept = np.flatnonzero(wanted)
    keys, labels = [keys[row] for row in kept], [labels[row] for row in kept]
    terms, is_general, worth = terms[kept], is_general[kept], worth[kept]
    titles = named.max(axis=0)[kept]

    profiles = _with_imputed_topics(profiles[kept], model)
    covered, both_general = coverage(model, profiles), np.outer(is_general, is_general)
    below = general.nesting(labels, corpus.language.code) & both_general
    worth -= 4 * np.maximum(0.6 - _coherence(covered, model), 0)
    worth -= 2.5 * merits.scattered_kinds(keys, model.features.terms)
    relevant = np.argsort(-covered.sum(axis=0), kind="stable")[: (len(kept) + 1) // 2]
    worth = np.minimum(worth - np.sort(worth[relevant])[-_FULL_MERIT:].min(initial=np.inf), 0)
    if len(some := np.flatnonzero(is_general)):
        uses = corpus.cached(general.rarest_word_uses, corpus, [labels[n] for n in some])
        within, documents = below[np.ix_(some, some)], len(corpus.concordance.documents)
        titled = titles[some] > _TITLED_SHARE * min(documents, merits.MOST_TITLES)
        covered[:, some] = general.shares(model, profiles[some], within, uses, titled)
        worth = np.where(is_general, general.merit(model.features.terms, profiles[some]), worth)
    nested = _nested(keys, terms.tolist(), kinds, corpus)
    if profiles.vectors is not None:
        nested |= profiles.vectors @ profiles.vectors.T > SYNONYMOUS
    nested &= ~both_general
    rivals = nested | below | below.T
    return Candidates(labels, terms, profiles, worth, titles, covered, rivals, is_general, below)


def _standing(terms: Integers, kinds: Sequence[Kind], size: int) -> Floats:
    """More for one of the draft's commonest terms, and for one that has many kinds."""
    below = np.bincount(np.array([kind.broader for kind in kinds], int), minlength=size)
    own = 0.3 * np.log(size / (10 + np.arange(size))).clip(0) + 0.4 * np.log1p(below)
    return np.where(terms < 0, -1, own[terms])


def _previous_subjects(corpus: CorpusIndex, tops: Sequence[str]) -> list[str]:
    parts = [part for top in tops for part in general.subjects_of(top, corpus)]
    return parts if corpus.language.capitalises_nouns else list(map(str.lower, parts))


def _phrases(corpus: CorpusIndex, sources: OutlineSources) -> list[str]:
    language = corpus.language

    def could_head(term: Term) -> bool:
        return (
            term.frequency > 1
            and not term.name_kind
            and (term.label.islower() or language.capitalises_nouns)
            and re.sub(r"[ '’]", "", term.label).isalpha()
            and len(term.label.split()) <= merits.MOST_WORDS
            and len(heading_parts(term.label, language)) == 1
        )

    terms = list(filter(could_head, corpus.concordance.vocabulary.terms))
    if not sources.guidance.may_add:
        return [term.label for term in terms]
    commonest = sorted(sources.runners_up, key=lambda term: (-term.frequency, term.label))
    terms += islice(filter(could_head, commonest), _MOST_RUNNERS_UP)
    return [term.label for term in terms]


def _with_imputed_topics(profiles: Profiles, model: SubjectModel) -> Profiles:
    if not model.features.network or profiles.vectors is None:
        return profiles
    fit = model.features.fit(profiles.vectors)
    used = profiles.passages.count_nonzero(axis=1)[:, None].astype(np.float32)
    imputed = 1.2 * _mean_of_nearest(fit, model.features.terms.topics)
    return replace(profiles, topics=(used * profiles.topics + 6 * imputed) / (used + 6))


def _coherence(covered: Floats, model: SubjectModel) -> Floats:
    """From 0 to 1, how far the terms that each takes in are discussed in the same passages."""
    centres = _mean_of_nearest(covered, model.features.terms.topics)
    coherence: Floats = np.linalg.norm(centres, axis=1)
    return coherence


def _mean_of_nearest(scores: Floats, topics: Floats) -> Floats:
    """For each column of `scores`, the mean topic of the terms with the highest."""
    count, nearest = min(_NEAREST, len(scores)), []
    for column in map(np.ascontiguousarray, scores.T):
        best = np.flatnonzero(column >= np.partition(column, -count)[-count])
        nearest.append(best[np.argsort(-column[best], kind="stable")[:count]])
    means: Floats = topics[np.array(nearest, int).reshape(-1, count)].mean(axis=1)
    return means


def _nested(
    keys: Sequence[Key], terms: Sequence[int], kinds: Sequence[Kind], corpus: CorpusIndex
) -> Flags:
    """By their words, by the draft's links, or by their usual senses in WordNet."""
    forest, code = BroaderForest(), corpus.language.code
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

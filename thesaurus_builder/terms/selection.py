"""Choosing a draft's terms: the user's own, or the best of the candidates."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.index.stream import TermStream, ranked, term_stream
from thesaurus_builder.index.vocabulary import Term, Variant, Vocabulary
from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding, shared_folding
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.models.fitted import read_forest
from thesaurus_builder.terms.abbreviations import find_abbreviations
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.terms.head_words import promote_head_words
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.terms.penalties import penalties
from thesaurus_builder.terms.ranking import (
    SHORTLIST,
    as_score,
    find_candidates,
    in_domain,
    termhood,
)
from thesaurus_builder.terms.synonyms import irregular_forms, merge_synonyms
from thesaurus_builder.terms.termhood import Candidate, corpus_features
from thesaurus_builder.workers import ALONE, Workers

_FEWEST_TERMS = 3
_FEWEST_LISTED = 4_000


class _TooLittleTextError(ThesaurusBuilderError):
    pass


@dataclass(frozen=True)
class Selection:
    vocabulary: Vocabulary
    stream: TermStream
    runners_up: tuple[Term, ...] = ()
    """The candidates that are not in the draft, best first."""


def select_terms(
    shards: Sequence[Shard],
    language: str,
    lists: Lists,
    *,
    max_terms: int | None = None,
    plural: bool = False,
    encoder: Encoder | None = None,
    weights: Path | None = None,
    base_vocabulary: BaseVocabulary | None = None,
    amended: bool = False,
    workers: Workers = ALONE,
) -> Selection:
    """`amended` says that the listed terms or phrases are an earlier draft's, edited."""
    rules = language_for(language)
    if not (lists.terms or rules.phrase_pattern):
        raise ThesaurusBuilderError(
            f"Terms can be found in English, German and French, but not in “{language}”. "
            "Give a list of them with --terms."
        )
    if (abbreviations := lists.abbreviations) is None:
        abbreviations = find_abbreviations(shards, rules, workers).long_forms
    given = {label.casefold() for label in lists.terms or ()}
    abbreviations = {s: long for s, long in abbreviations.items() if s.casefold() not in given}
    inflections = dict(lists.inflections or {})
    folding = shared_folding(language, abbreviations, inflections)

    def best(lists: Lists) -> tuple[list[Term], int]:
        lists = replace(lists, abbreviations=abbreviations)
        return _best(shards, folding, lists, max_terms, plural, encoder, weights, workers)

    terms, size = (list(map(Term, lists.terms)), len(lists.terms)) if lists.terms else best(lists)
    if amended and rules.phrase_pattern:
        with suppress(_TooLittleTextError):
            terms = _as_found(terms, size, best(replace(lists, terms=None, phrases=None))[0])

    if base_vocabulary:  # its labels beat abbreviations, as given terms do
        defined, taken = abbreviations, base_vocabulary.reference.concept_for
        abbreviations = {short: long for short, long in defined.items() if not taken(short)}
        folding = shared_folding(language, abbreviations, inflections)
        old, new = base_vocabulary.join(
            terms, size, defined, folding, shards, as_spelled=bool(lists.terms)
        )
        everything = Vocabulary(language, (*old, *new[:size]), 0, abbreviations, inflections)
        old = base_vocabulary.worth_linking(everything, shards, workers)
        terms, size = old + new, len(old) + len(new[:size])

    chosen = tuple(_with_abbreviations(terms[:size], abbreviations, folding))
    vocabulary = Vocabulary(language, chosen, size, abbreviations, inflections, lists.phrases or ())
    counted = ranked(vocabulary, term_stream(shards, vocabulary, workers), lists.subjects)
    return Selection(*counted, tuple(terms[size:]))


def default_size(words: int) -> int:
    """How many terms to draft from so many words.

    A vocabulary grows with about the square root of its text (Heaps' law). A reviewer's day does
    not, so beyond 10,000 words the draft grows with the fourth root.

    >>> [default_size(words) for words in (2_500, 50_000, 200_000, 800_000, 10_000_000)]
    [115, 344, 486, 688, 1293]
    """
    return round(min(2.3 * math.sqrt(words), 23 * words**0.25))


def _best(
    shards: Sequence[Shard],
    folding: Folding,
    lists: Lists,
    max_terms: int | None,
    plural: bool,
    encoder: Encoder | None,
    weights: Path | None,
    workers: Workers,
) -> tuple[list[Term], int]:
    """All candidates, best first, and how many of them make the draft."""
    language = folding.language
    most = max(SHORTLIST, 4 * (max_terms or 0))
    found, words = find_candidates(shards, folding, lists.abbreviations or {}, most, workers)
    wanted = np.flatnonzero(_wanted(found, folding, lists))
    repeated = sum(found[n].counts["frequency"] > 1 for n in wanted)
    if repeated < _FEWEST_TERMS:
        raise _TooLittleTextError(
            "The documents are too few or too short to yield terms. "
            "Add more, or give a list of terms with --terms."
        )
    size = max_terms or min(default_size(words.total()), repeated)

    features = corpus_features(found, words, language)
    scores = termhood(features, read_forest(weights, "terms")) - penalties(
        found, features, language
    )
    order = wanted[np.argsort(-scores[wanted], kind="stable")]
    if encoder:
        close = order[: max(2 * size, min(6 * size, 3_000))]
        scores[close] += in_domain([found[n].label for n in close], encoder)
        order = wanted[np.argsort(-scores[wanted], kind="stable")]
    scores[order] = promote_head_words([found[n] for n in order], scores[order], size)
    order = wanted[np.argsort(-scores[wanted], kind="stable")]
    candidates = [found[n] for n in order]
    merged = merge_synonyms(candidates, size, shards, folding, encoder, workers)
    final = as_score(scores[order]).tolist()
    listed = list(merged)[: max(_FEWEST_LISTED, 2 * size)]
    terms = [_term(candidates[n], final[n], merged[n], folding) for n in listed]
    if plural:
        terms = [_in_plural(t, candidates[n], folding) for t, n in zip(terms, listed, strict=True)]
    if lists.phrases is None:
        return terms, min(size, len(terms))
    single = max(size - len(lists.phrases), size // 3)
    return [*map(Term, lists.phrases), *terms], len(lists.phrases) + min(single, len(terms))


def _as_found(terms: list[Term], size: int, found: Iterable[Term]) -> list[Term]:
    """With the scores and synonyms that they have when unlisted, but for synonyms now listed."""
    by_label = {term.label: term for term in found}
    listed = {term.label.casefold() for term in terms[:size]}
    return [
        replace(term, variants=tuple(v for v in term.variants if v.label.casefold() not in listed))
        for term in (by_label.get(term.label, term) for term in terms)
    ]


def _wanted(candidates: Sequence[Candidate], folding: Folding, lists: Lists) -> list[bool]:
    generic = folding.language.generic_words if lists.stop_words is None else lists.stop_words
    unwanted = set(map(folding.key, [*generic, *(lists.phrases or ())]))
    return [
        candidate.key not in unwanted and (lists.phrases is None or " " not in candidate.label)
        for candidate in candidates
    ]


def _term(candidate: Candidate, score: float, synonyms: list[Variant], folding: Folding) -> Term:
    variants = (*synonyms, *irregular_forms(candidate, folding.language))
    counts = (int(candidate.counts[name]) for name in ("frequency", "documents"))
    return Term(candidate.label, variants, score, *counts)


def _in_plural(term: Term, candidate: Candidate, folding: Folding) -> Term:
    often_plural = candidate.counts["plural"] > candidate.counts["frequency"] / 10
    label = folding.language.plural(term.label, countable=often_plural)
    if folding.key(label) != folding.key(term.label):
        return term
    swapped = (v._replace(label=term.label) if v.label == label else v for v in term.variants)
    return replace(term, label=label, variants=tuple(swapped))


def _with_abbreviations(
    terms: Iterable[Term], abbreviations: Iterable[str], folding: Folding
) -> Iterator[Term]:
    short_forms = defaultdict(list)
    for short in abbreviations:
        short_forms[folding.key(short)].append(Variant(short, "Its abbreviation.", 0.95))
    for term in terms:
        labels = term.label, *(variant.label for variant in term.variants)
        found = (short for label in labels for short in short_forms.pop(folding.key(label), ()))
        yield replace(term, variants=(*found, *term.variants))

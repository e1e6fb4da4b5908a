"""Choosing a draft's terms: the user's own, or the best of the candidates."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from thesaurus_builder import advice
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.index.stream import TermStream, ranked, term_stream
from thesaurus_builder.index.vocabulary import Term, Variant, Vocabulary, in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.language.base import Key, NameKind
from thesaurus_builder.language.folding import Folding, hashes_of, shared_folding
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.terms.abbreviations import find_abbreviations
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.terms.candidates import Candidate
from thesaurus_builder.terms.core import Ranked, choose_core, default_size, fewest_uses
from thesaurus_builder.terms.eligibility import is_eligible, recurs
from thesaurus_builder.terms.finding import SHORTLIST, describe_phrases, find_candidates
from thesaurus_builder.terms.keywords import WORTH_IN_USES, keyword_counts, keyword_evidence
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.terms.names import name_kinds
from thesaurus_builder.terms.plurals import Plurals
from thesaurus_builder.terms.scoring import as_score, score_candidates, with_forest
from thesaurus_builder.terms.synonyms import irregular_forms, merge_synonyms, with_full_form
from thesaurus_builder.terms.termhood import corpus_features
from thesaurus_builder.workers import ALONE, Workers

_FEWEST_TERMS = 3
_FEWEST_LISTED = 4_000
_MOST_PREFETCHED = 1_000


class TooLittleTextError(ThesaurusBuilderError):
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
    keywords: Iterable[str] = (),
    amended: bool = False,
    drafting: bool = False,
    workers: Workers = ALONE,
) -> Selection:
    """`amended` says that the listed terms or phrases are an earlier draft's, edited.

    `keywords` has each of the authors' keywords as often as it was chosen.
    Names among listed terms are looked for only when `drafting`, since a study has no use for them.
    """
    rules = language_for(language)
    if not (lists.terms or rules.phrase_pattern):
        raise ThesaurusBuilderError(
            f"Terms can be found in English, German and French, but not in “{language}”. "
            "Give " + advice.GIVE_TERMS + "."
        )
    if (abbreviations := lists.abbreviations) is None:
        abbreviations = find_abbreviations(shards, rules, workers).long_forms
    given = {label.casefold() for label in lists.terms or ()}
    abbreviations = {s: long for s, long in abbreviations.items() if s.casefold() not in given}
    inflections = dict(lists.inflections or {})
    folding = shared_folding(language, abbreviations, inflections)
    as_keyword = keyword_counts(keywords, folding)
    inherited = len(base_vocabulary.concepts) if base_vocabulary else 0

    def best(lists: Lists) -> tuple[list[Term], int]:
        lists = replace(lists, abbreviations=abbreviations)
        return _best(
            shards,
            folding,
            lists,
            as_keyword,
            max_terms,
            inherited,
            plural,
            encoder,
            weights,
            workers,
        )

    terms, size = (list(map(Term, lists.terms)), len(lists.terms)) if lists.terms else best(lists)
    if lists.terms and drafting and rules.phrase_pattern:
        terms = _with_name_kinds(terms, shards, folding, workers)
    if amended and rules.phrase_pattern:
        with suppress(TooLittleTextError):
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


def _best(
    shards: Sequence[Shard],
    folding: Folding,
    lists: Lists,
    as_keyword: Counter[Key],
    max_terms: int | None,
    inherited: int,
    plural: bool,
    encoder: Encoder | None,
    weights: Path | None,
    workers: Workers,
) -> tuple[list[Term], int]:
    """All candidates, best first, and how many of them make the draft."""
    language = folding.language
    most = max(SHORTLIST, 4 * (max_terms or 0))
    found, words = find_candidates(shards, folding, lists.abbreviations or {}, most, workers)
    found = _wanted(found, folding, lists)
    repeated = sum(candidate.counts["frequency"] > 1 for candidate in found)
    if repeated < _FEWEST_TERMS:
        raise TooLittleTextError(
            "The documents are too few or too short to yield terms. "
            "Add more, or give " + advice.GIVE_TERMS + "."
        )
    size = max_terms or min(default_size(words.total(), inherited), repeated)

    judged = [candidate for candidate in found if recurs(candidate)]
    if encoder:  # Nearly all of these will prove worth a vector.
        commonest = sorted(judged, key=lambda candidate: -candidate.counts["whole"])
        encoder.prefetch(
            [candidate.label for candidate in commonest[: min(size, _MOST_PREFETCHED)]]
        )
    names = name_kinds(judged, language)
    features = with_forest(corpus_features(judged, names, words, language), language, weights)
    termhood, priority = score_candidates([c.label for c in judged], features, size, encoder)
    evidence = keyword_evidence(judged, as_keyword)
    termhood, priority = termhood + evidence, priority + evidence
    order = np.argsort(-priority.round(4), kind="stable")
    # Phrases that occur once come last: they may still be other names for the rest.
    once = sorted((c for c in found if not recurs(c)), key=lambda c: (len(c.key), c.label))
    candidates = [judged[n] for n in order] + once
    names = [names[n] for n in order] + [None] * len(once)
    scores = as_score(termhood[order]).tolist() + [0.0] * len(once)

    merged = merge_synonyms(candidates, _reach(candidates, size), shards, folding, encoder, workers)
    kept = list(merged)
    uses = {c.label: c.counts["frequency"] + WORTH_IN_USES * as_keyword[c.key] for c in candidates}
    totals = {n: sum(uses[one.label] for one in (candidates[n], *merged[n])) for n in kept}
    remaining = [Ranked(candidates[n], totals[n], names[n]) for n in kept]
    core = {kept[place] for place in choose_core(remaining, size, language)}
    listed = _in_order({n: scores[n] for n in kept}, core, max(_FEWEST_LISTED, 2 * size))
    terms = [
        _term(candidates[n], score, merged[n], names[n], folding) for n, score in listed.items()
    ]
    if plural:
        plurals = Plurals(candidates, folding)
        terms = [plurals.applied_to(t, candidates[n]) for t, n in zip(terms, listed, strict=True)]
    if lists.phrases is None:
        return terms, min(size, len(terms))
    single = max(size - len(lists.phrases), size // 3)
    return [*map(Term, lists.phrases), *terms], len(lists.phrases) + min(single, len(terms))


def _in_order(scores: dict[int, float], core: set[int], most: int) -> dict[int, float]:
    """The core and then the rest, whose scores are scaled to lie below the core's."""
    listed = sorted(scores, key=lambda n: (n not in core, -scores[n]))[:most]
    lowest = min(scores[n] for n in core)
    highest = max((scores[n] for n in listed if n not in core), default=0.0)
    scale = lowest / highest if highest > lowest else 1.0
    return {n: scores[n] if n in core else round(scale * scores[n], 6) for n in listed}


def _reach(candidates: Sequence[Candidate], size: int) -> int:
    """How far down the ranking the draft may go, since rare terms and synonyms are passed over."""
    uses = np.array([candidate.counts["frequency"] for candidate in candidates])
    frequent = np.cumsum(uses >= fewest_uses(uses.tolist(), size))
    return int(frequent.searchsorted(2 * size)) + 1


def _with_name_kinds(
    terms: list[Term], shards: Sequence[Shard], folding: Folding, workers: Workers
) -> list[Term]:
    """A list's capitals may be its house style, so the documents say which terms are names."""
    capitalised = [term.label for term in terms if not term.label.islower()]
    keys = {label: folding.key(in_running_text(label)) for label in capitalised}
    if not keys:
        return terms
    wanted = np.unique(hashes_of(keys.values()))
    found, _ = describe_phrases(shards, wanted, folding, {}, workers)
    kinds = dict(zip((c.key for c in found), name_kinds(found, folding.language), strict=True))
    return [replace(term, name_kind=kinds.get(keys.get(term.label, ()))) for term in terms]


def _as_found(terms: list[Term], size: int, found: Iterable[Term]) -> list[Term]:
    """With the scores and synonyms that they have when unlisted, but for synonyms now listed."""
    by_label = {term.label: term for term in found}
    listed = {term.label.casefold() for term in terms[:size]}
    return [
        replace(term, variants=tuple(v for v in term.variants if v.label.casefold() not in listed))
        for term in (by_label.get(term.label, term) for term in terms)
    ]


def _wanted(candidates: Sequence[Candidate], folding: Folding, lists: Lists) -> list[Candidate]:
    generic = folding.language.generic_words if lists.stop_words is None else lists.stop_words
    unwanted = set(map(folding.key, [*generic, *(lists.phrases or ())]))
    return [
        candidate
        for candidate in candidates
        if candidate.key not in unwanted
        and (lists.phrases is None or " " not in candidate.label)
        and is_eligible(candidate, folding.language)
    ]


def _term(
    candidate: Candidate,
    score: float,
    synonyms: list[Variant],
    name_kind: NameKind | None,
    folding: Folding,
) -> Term:
    label, synonyms = with_full_form(candidate, synonyms)
    variants = (*synonyms, *irregular_forms(candidate, folding.language))
    frequency, documents = (int(candidate.counts[name]) for name in ("frequency", "documents"))
    return Term(label, variants, score, frequency, documents, name_kind)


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

"""Choosing a draft's terms: the user's own, or the best of the candidates."""

from collections import defaultdict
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
from thesaurus_builder.language.folding import Folding, hashes_of, shared_folding
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.terms.abbreviations import find_abbreviations
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.terms.finding import describe_phrases
from thesaurus_builder.terms.keywords import keyword_counts
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.terms.names import name_kinds
from thesaurus_builder.terms.ranking import TermRanker, TooLittleTextError
from thesaurus_builder.workers import ALONE, Workers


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
    ranker = TermRanker(
        shards=shards,
        folding=folding,
        abbreviations=abbreviations,
        as_keyword=keyword_counts(keywords, folding),
        max_terms=max_terms,
        inherited=len(base_vocabulary.concepts) if base_vocabulary else 0,
        plural=plural,
        encoder=encoder,
        weights=weights,
        workers=workers,
    )
    if lists.terms:
        terms, size = list(map(Term, lists.terms)), len(lists.terms)
    else:
        terms, size = ranker.best(lists)
    if lists.terms and drafting and rules.phrase_pattern:
        terms = _with_name_kinds(terms, shards, folding, workers)
    if amended and rules.phrase_pattern:
        with suppress(TooLittleTextError):
            terms = _as_found(terms, size, ranker.best(replace(lists, phrases=None))[0])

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

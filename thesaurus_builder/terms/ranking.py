"""From a corpus's candidates to terms, best first."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import filterfalse, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from thesaurus_builder import advice
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.index.vocabulary import Term, Variant
from thesaurus_builder.language.base import Key, NameKind
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.terms.candidates import Candidate
from thesaurus_builder.terms.core import Ranked, choose_core, default_size, fewest_uses
from thesaurus_builder.terms.eligibility import is_eligible, recurs
from thesaurus_builder.terms.finding import SHORTLIST, find_candidates
from thesaurus_builder.terms.keywords import WORTH_IN_USES, keyword_evidence
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.terms.names import name_kinds
from thesaurus_builder.terms.plurals import Plurals
from thesaurus_builder.terms.scoring import as_score, score_candidates, with_forest
from thesaurus_builder.terms.synonyms import irregular_forms, merge_synonyms, with_full_form
from thesaurus_builder.terms.termhood import corpus_features
from thesaurus_builder.terms.word_counts import WordCounts
from thesaurus_builder.workers import Workers

_FEWEST_TERMS = 3
_FEWEST_LISTED = 4_000
_MOST_PREFETCHED = 1_000


class TooLittleTextError(ThesaurusBuilderError):
    pass


class _Scored(NamedTuple):
    candidate: Candidate
    score: float = 0.0
    name_kind: NameKind | None = None


@dataclass(frozen=True, kw_only=True)
class TermRanker:
    """`inherited` is the number of concepts in the thesaurus being extended."""

    shards: Sequence[Shard]
    folding: Folding
    abbreviations: Mapping[str, str]
    as_keyword: Counter[Key]
    max_terms: int | None
    inherited: int
    plural: bool
    encoder: Encoder | None
    weights: Path | None
    workers: Workers

    def best(self, lists: Lists) -> tuple[list[Term], int]:
        """The candidates as terms, best first, and how many of them make the draft."""
        folding, most = self.folding, max(SHORTLIST, 4 * (self.max_terms or 0))
        found, words = find_candidates(
            self.shards, folding, self.abbreviations, most, self.workers, self._prefetch
        )
        found = _wanted(found, folding, lists)
        repeated = sum(candidate.counts["frequency"] > 1 for candidate in found)
        if repeated < _FEWEST_TERMS:
            raise TooLittleTextError(
                "The documents are too few or too short to yield terms. "
                "Add more, or give " + advice.GIVE_TERMS + "."
            )
        size = self.max_terms or min(default_size(words.total(), self.inherited), repeated)
        scored = self._by_priority(list(filter(recurs, found)), words, size)
        # Phrases that occur once come last: they may still be other names for the rest.
        once = sorted(filterfalse(recurs, found), key=lambda c: (len(c.key), c.label))
        terms = self._terms([*scored, *map(_Scored, once)], size)
        if lists.phrases is None:
            return terms, min(size, len(terms))
        single = max(size - len(lists.phrases), size // 3)
        return [*map(Term, lists.phrases), *terms], len(lists.phrases) + min(single, len(terms))

    def _prefetch(self, labels: Iterator[str], words: WordCounts) -> None:
        """Nearly all of the commonest will prove worth a vector."""
        if self.encoder:
            size = self.max_terms or default_size(words.total(), self.inherited)
            telling = filterfalse(self.folding.language.generic_words.__contains__, labels)
            self.encoder.prefetch(islice(telling, min(2 * size, _MOST_PREFETCHED)))

    def _by_priority(
        self, candidates: Sequence[Candidate], words: WordCounts, size: int
    ) -> list[_Scored]:
        language, encoder = self.folding.language, self.encoder
        names, labels = name_kinds(candidates, language), [one.label for one in candidates]
        features = corpus_features(candidates, names, words, language)
        features = with_forest(features, language, self.weights)
        termhood, priority = score_candidates(labels, features, size, encoder)
        evidence = keyword_evidence(candidates, self.as_keyword)
        order = np.argsort(-(priority + evidence).round(4), kind="stable")
        scores = as_score((termhood + evidence)[order]).tolist()
        return [_Scored(candidates[n], s, names[n]) for n, s in zip(order, scores, strict=True)]

    def _terms(self, scored: Sequence[_Scored], size: int) -> list[Term]:
        """With their synonyms merged into them: the core of so many, and then the runners-up."""
        folding, (candidates, scores, names) = self.folding, zip(*scored, strict=True)
        reach = _reach(candidates, size)
        merged = merge_synonyms(candidates, reach, self.shards, folding, self.encoder, self.workers)
        kept, as_keyword = list(merged), self.as_keyword
        uses = {
            c.label: c.counts["frequency"] + WORTH_IN_USES * as_keyword[c.key] for c in candidates
        }
        totals = {n: sum(uses[one.label] for one in (candidates[n], *merged[n])) for n in kept}
        remaining = [Ranked(candidates[n], totals[n], names[n]) for n in kept]
        core = {kept[place] for place in choose_core(remaining, size, folding.language)}
        listed = _in_order({n: scores[n] for n in kept}, core, max(_FEWEST_LISTED, 2 * size))
        terms = [
            _term(candidates[n], score, merged[n], names[n], folding) for n, score in listed.items()
        ]
        if not self.plural:
            return terms
        plurals = Plurals(candidates, folding)
        return [plurals.applied_to(t, candidates[n]) for t, n in zip(terms, listed, strict=True)]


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

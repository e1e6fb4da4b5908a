"""Choosing a draft's terms: the user's own, or the best of the candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.terms.abbreviations import find_abbreviations
from thesaurus_builder.terms.folding import Folding
from thesaurus_builder.terms.languages import language_for
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.terms.ranking import rank_candidates
from thesaurus_builder.terms.stream import TermStream, ranked, term_stream
from thesaurus_builder.terms.vectors import Encoder
from thesaurus_builder.terms.vocabulary import Term, Variant, Vocabulary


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
    progress: Progress = SILENT,
) -> Selection:
    rules = language_for(language)
    progress.step("Finding terms")
    found = lists.abbreviations
    abbreviations = dict(find_abbreviations(shards, rules).long_forms if found is None else found)
    inflections = dict(lists.inflections or {})
    runners_up: list[Term] = []
    if lists.terms:
        given = {label.casefold() for label in lists.terms}
        abbreviations = {s: long for s, long in abbreviations.items() if s.casefold() not in given}
        terms = [Term(label) for label in lists.terms]
    else:
        folding = Folding(rules, abbreviations, inflections)
        candidates = rank_candidates(shards, folding, abbreviations)
        size = max_terms or min(1500, sum(t.frequency > 2 for t in candidates) // 2)
        terms, runners_up = candidates[:size], candidates[size:]
        if not terms:
            raise ThesaurusBuilderError("The documents are too few or too short to yield terms.")
    folding = Folding(rules, abbreviations, inflections)
    short = {folding.key(s): s for s in abbreviations}
    terms = [
        replace(t, variants=(Variant(short[k], "Abbreviation", 0.95),))
        if (k := folding.key(t.label)) in short
        else t
        for t in terms
    ]
    progress.step("Counting terms")
    vocabulary = Vocabulary(
        language, tuple(terms), len(terms), abbreviations, inflections, lists.phrases or ()
    )
    return Selection(
        *ranked(vocabulary, term_stream(shards, vocabulary), lists.subjects), tuple(runners_up)
    )


def derived_lists(vocabulary: Vocabulary, shards: Sequence[Shard], given: Lists) -> Lists:
    labels = tuple(sorted(vocabulary.labels))
    return Lists(vocabulary.abbreviations, labels, (), labels, {}, labels)

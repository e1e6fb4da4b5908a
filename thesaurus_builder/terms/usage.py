"""How the documents use each candidate: the counts that tell a term from a mere phrase."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import (
    Flags,
    Floats,
    Hashes,
    Integers,
    Tally,
    find,
    firsts_of,
    hash_order,
    owners,
)
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.language.word_classes import LETTERS, among
from thesaurus_builder.terms.contexts import contexts_of
from thesaurus_builder.terms.labels import Spelling, joined
from thesaurus_builder.terms.noun_phrases import NounPhrases, noun_phrases
from thesaurus_builder.terms.word_counts import WordCounts, words_in
from thesaurus_builder.workers import Workers

_NUMBER_BITS = 20  # enough for any number of candidates
_JOINS = re.compile("[,'’]")
PASSAGE = 400  # words
_MIXER = 0x9E3779B97F4A7C15


@dataclass
class Usage:
    """Arrays and lists have an entry per candidate."""

    counts: dict[str, Floats]
    spellings: list[Counter[Spelling]]
    patterns: list[Counter[str]]
    """The word classes that it was seen with, as letters."""
    words: WordCounts


class _Share(NamedTuple):
    """One shard's part of the usage."""

    counts: dict[str, Integers]
    neighbours: dict[str, tuple[Hashes, Integers]]
    """Each key is a word's hash, with a candidate's number in its low bits."""
    forms: str
    """A line for each, which is sent and added up far sooner than a tuple would be."""
    form_counts: list[int]
    words: tuple[Hashes, Integers]


def measure_usage(
    shards: Sequence[Shard], wanted: Hashes, folding: Folding, workers: Workers
) -> Usage:
    counts: dict[str, Floats] = defaultdict(lambda: np.zeros(len(wanted)))
    words = Tally()
    neighbours: dict[str, Tally] = defaultdict(Tally)
    forms: dict[str, int] = defaultdict(int)
    for share in workers.map(
        partial(_measure, wanted, folding), shards, "Reading how terms are used"
    ):
        for name, values in share.counts.items():
            counts[name] += values
        for side, tallied in share.neighbours.items():
            neighbours[side].add(*tallied)
        for form, count in zip(share.forms.split("\n")[:-1], share.form_counts, strict=True):
            forms[form] += count
        words.add(*share.words)
    for side, tally in neighbours.items():
        keys, totals = tally.totals()
        numbers = (keys % 2**_NUMBER_BITS).astype(np.intp)
        np.maximum.at(counts[f"same_{side}"], numbers, totals.astype(float))
    word_counts = WordCounts(*words.totals())
    usage = Usage(counts, [Counter() for _ in wanted], [Counter() for _ in wanted], word_counts)
    for form, count in forms.items():
        number, (telling, whole), pattern, text = _fields(form)
        usage.spellings[number][Spelling(text, telling, whole)] += count
        usage.patterns[number][pattern] += count
    return usage


def _fields(form: str) -> tuple[int, tuple[bool, bool], str, str]:
    """The candidate's number, whether it is telling and whole, its word classes and its text."""
    code, pattern, text = form.split(" ", 2)
    number, flags = divmod(int(code), 4)
    return number, (bool(flags & 2), bool(flags & 1)), pattern, text


def _measure(wanted: Hashes, folding: Folding, shard: Shard) -> _Share:
    every, size = noun_phrases(shard, folding), len(wanted)
    numbers = find(wanted, every.hashes)
    phrases, numbers = every.only(numbers >= 0), numbers[numbers >= 0]
    sentences = shard.sentences(phrases.starts)
    in_heading = shard.headings[owners(shard.paragraph_starts)][sentences]
    contexts = contexts_of(phrases, sentences, in_heading, folding.language)
    counts = {name: np.bincount(numbers.compress(on), None, size) for name, on in contexts.items()}
    counts |= _units_with(shard, numbers, sentences, size)

    neighbours = {}
    for side, places in (("left", phrases.starts - 1), ("right", phrases.ends)):
        keys = phrases.keys.values[shard.words[places]] << _NUMBER_BITS | numbers.astype(np.uint64)
        extends = ~among(phrases.shard.classes[places], "ZDBQ")
        neighbours[side] = np.unique(keys.compress(extends), return_counts=True)
    forms = _forms(phrases, numbers, contexts["telling"], contexts["whole"])
    return _Share(counts, neighbours, *forms, words_in(shard, phrases.keys, folding))


def _units_with(
    shard: Shard, numbers: Integers, sentences: Integers, size: int
) -> dict[str, Integers]:
    """For each candidate, how many paragraphs, passages and documents it is in."""
    paragraphs = owners(shard.paragraph_starts)
    documents = owners(shard.document_starts)[paragraphs]
    first_words = shard.sentence_starts[shard.paragraph_starts[shard.document_starts]]
    within = (shard.sentence_starts[:-1] - first_words[documents]) // PASSAGE
    passages = np.cumsum((np.diff(within, prepend=0) != 0) | (np.diff(documents, prepend=0) != 0))
    pairs = np.sort(numbers.astype(np.int64) << 32 | sentences)
    numbers, sentences = pairs >> 32, pairs & (2**32 - 1)
    is_first = np.diff(numbers, prepend=-1) != 0
    units = {"paragraphs": paragraphs, "passages": passages, "documents": documents}
    new = {name: is_first | (np.diff(of[sentences], prepend=0) != 0) for name, of in units.items()}
    return {name: np.bincount(numbers.compress(on), None, size) for name, on in new.items()}


def _forms(
    phrases: NounPhrases, numbers: Integers, telling: Flags, whole: Flags
) -> tuple[str, list[int]]:
    """Occurrences alike in words, classes and flags are spelled out once, and counted."""
    shard, lengths = phrases.shard, phrases.ends - phrases.starts
    marks = (shard.words.astype(np.uint64) << 5 | shard.classes.astype(np.uint64)) + 1
    alike = (2 * telling + whole).astype(np.uint64)
    longest = int(lengths.max(initial=0))
    for offset in range(longest):
        inside = slice(lengths.searchsorted(offset, "right"), None)
        alike[inside] = alike[inside] * _MIXER + marks[phrases.starts[inside] + offset]
    order = hash_order(alike * _MIXER)
    firsts = firsts_of(alike[order])
    chosen = order[firsts]

    starts, lengths = phrases.starts[chosen], lengths[chosen]
    spellings, letters = np.array(shard.spellings, object), np.array(list(LETTERS), object)
    texts, patterns = spellings[shard.words[starts]], letters[shard.classes[starts]]
    for offset in range(1, longest):
        longer = np.flatnonzero(lengths > offset)
        texts[longer] += " " + spellings[shard.words[starts[longer] + offset]]
        patterns[longer] += letters[shard.classes[starts[longer] + offset]]
    spelled = [joined([text]) if _JOINS.search(text) else text for text in texts.tolist()]
    codes = 4 * numbers[chosen] + 2 * telling[chosen] + whole[chosen]
    forms = map("{} {} {}\n".format, codes.tolist(), patterns.tolist(), spelled)
    return "".join(forms), np.diff(firsts, append=len(order)).tolist()

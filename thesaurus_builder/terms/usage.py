"""How the documents use each candidate: the counts that tell a term from a mere phrase."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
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
from thesaurus_builder.language.base import Language
from thesaurus_builder.language.cues import Cue
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.language.word_classes import LETTERS, WordClass, among
from thesaurus_builder.terms.candidates import NounPhrases, noun_phrases
from thesaurus_builder.terms.labels import Spelling, joined
from thesaurus_builder.terms.word_counts import WordCounts, words_in
from thesaurus_builder.workers import Workers

_NUMBER_BITS = 20  # enough for any number of candidates
_JOINS = re.compile("[,'’]")
PASSAGE = 400  # words
_SYMBOLS = frozenset("=+×*^<>|_~−")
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
    forms: list[tuple[int, str, str, bool, bool]]
    """A candidate's number, its word classes, and the fields of a `Spelling`."""
    form_counts: list[int]
    words: tuple[Hashes, Integers]


def measure_usage(
    shards: Sequence[Shard], wanted: Hashes, folding: Folding, workers: Workers
) -> Usage:
    counts: dict[str, Floats] = defaultdict(lambda: np.zeros(len(wanted)))
    words = Tally()
    neighbours: dict[str, Tally] = defaultdict(Tally)
    forms: dict[tuple[int, str, str, bool, bool], int] = defaultdict(int)
    for share in workers.map(
        partial(_measure, wanted, folding), shards, "Reading how terms are used"
    ):
        for name, values in share.counts.items():
            counts[name] += values
        for side, tallied in share.neighbours.items():
            neighbours[side].add(*tallied)
        for form, count in zip(share.forms, share.form_counts, strict=True):
            forms[form] += count
        words.add(*share.words)
    for side, tally in neighbours.items():
        keys, totals = tally.totals()
        numbers = (keys % 2**_NUMBER_BITS).astype(np.intp)
        np.maximum.at(counts[f"same_{side}"], numbers, totals.astype(float))
    word_counts = WordCounts(*words.totals())
    usage = Usage(counts, [Counter() for _ in wanted], [Counter() for _ in wanted], word_counts)
    for (number, pattern, text, telling, whole), count in forms.items():
        usage.spellings[number][Spelling(text, telling, whole)] += count
        usage.patterns[number][pattern] += count
    return usage


def _measure(wanted: Hashes, folding: Folding, shard: Shard) -> _Share:
    every, size = noun_phrases(shard, folding), len(wanted)
    numbers = find(wanted, every.hashes)
    phrases, numbers = every.only(numbers >= 0), numbers[numbers >= 0]
    sentences = shard.sentences(phrases.starts)
    in_heading = shard.headings[owners(shard.paragraph_starts)][sentences]
    features = _features(phrases, sentences, in_heading, folding.language)
    counts = {name: np.bincount(numbers.compress(on), None, size) for name, on in features.items()}
    counts |= _units_with(shard, numbers, sentences, size)

    neighbours = {}
    for side, places in (("left", phrases.starts - 1), ("right", phrases.ends)):
        keys = phrases.keys.values[shard.words[places]] << _NUMBER_BITS | numbers.astype(np.uint64)
        extends = ~among(phrases.shard.classes[places], "ZDBQ")
        neighbours[side] = np.unique(keys.compress(extends), return_counts=True)
    forms = _forms(phrases, numbers, features["telling"], features["whole"])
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


def _features(
    phrases: NounPhrases, sentences: Integers, in_heading: Flags, language: Language
) -> dict[str, Flags]:
    shard, classes = phrases.shard, phrases.shard.classes
    before, after = classes[phrases.starts - 1], classes[phrases.ends]
    previous = shard.words[phrases.starts - 1].astype(np.intp)
    following = shard.words[phrases.ends].astype(np.intp)
    place = phrases.starts - shard.sentence_starts[sentences]
    opens, closes = phrases.opens, phrases.closes
    whole = opens & closes
    subject = (place == 0) | ((place == 1) & (before == WordClass.D))
    defined = opens & phrases.before(Cue.DEFINING)
    numbers_before = np.cumsum(classes == WordClass.Q, dtype=np.int32)[shard.sentence_starts - 1]
    # A capital after a colon, a bullet or a table's figure says as little as a sentence's first.
    inside = shard.is_among(",", "(").take(previous)
    telling = (place > 0) & ~in_heading & (~among(before, "ZQ") | inside)
    capital = np.array([not spelling[:3].islower() for spelling in shard.spellings])
    articles = language.indefinite_articles, language.definite_articles
    sought = _SYMBOLS.union(*articles, *language.name_cues.values())
    lowered = [pair for pair in enumerate(map(str.lower, shard.spellings)) if pair[1] in sought]

    def beside(neighbours: Integers, words: Container[str]) -> Flags:
        flags = np.zeros(len(shard.spellings), bool)
        flags[[number for number, word in lowered if word in words]] = True
        return flags.take(neighbours)

    in_name = _inside_longer_name(phrases, capital[shard.words])
    if language.capitalises_nouns:
        in_name[:] = False
    running = telling & whole & ~in_name & ~among(before, "ZQ")
    cues = language.name_cues.items()
    return {f"as_{kind}": closes & beside(previous, words) for kind, words in cues} | {
        "in_name": in_name,
        "running": running,
        "running_capitalised": running & capital[shard.words[phrases.starts]],
        "as_noun": phrases.as_noun,
        "after_indefinite": closes & beside(previous, language.indefinite_articles),
        "after_definite": closes & beside(previous, language.definite_articles),
        "bare": whole & among(before, "KPTV") & (classes[phrases.ends - 1] != WordClass.L),
        "after_of": whole & (before == WordClass.K),
        "before_preposition": among(after, "PT"),
        "before_clause": after == WordClass.W,
        "before_number": after == WordClass.Q,
        "beside_symbol": beside(previous, _SYMBOLS) | beside(following, _SYMBOLS),
        "whole_plural": whole & (classes[phrases.ends - 1] == WordClass.L),
        "frequency": np.ones(len(place), bool),
        "opens": opens,
        "closes": closes,
        "whole": whole,
        "telling": telling,
        "capitalised": telling & capital[shard.words[phrases.starts]],
        "plural": classes[phrases.ends - 1] == WordClass.L,
        "after_determiner": before == WordClass.D,
        "after_preposition": among(before, "KP"),
        "after_verb_cue": among(before, "TMRBW"),
        "before_determiner": after == WordClass.D,
        "before_of": after == WordClass.K,
        "before_verb": among(after, "BMV"),
        "before_stop": after == WordClass.Z,
        "coordinated": (before == WordClass.C) | (after == WordClass.C),
        "beside_number": (before == WordClass.Q) | (after == WordClass.Q),
        "among_numbers": np.diff(numbers_before)[sentences] > 1,
        "in_heading": in_heading & whole,
        "is_heading": in_heading & subject & (shard.words[phrases.ends] == 0),
        "subject": subject & closes & ~in_heading,
        "defined": defined,
        "defined_first": defined & subject,
        "named": closes & phrases.after(Cue.NAMING),
        "glossed": opens & phrases.before(Cue.GLOSSING),
    }


def _inside_longer_name(phrases: NounPhrases, capital: Flags) -> Flags:
    """As "York" is in "New York", and "Excellence" in "Centers of Excellence"."""
    classes = phrases.shard.classes
    named = capital & among(classes, "NLAJEG") & (np.roll(phrases.shard.words, 1) != 0)
    linked = among(classes, "K") & np.roll(capital, 1) & np.roll(named, -1)
    left, right = (named | linked)[phrases.starts - 1], (named | linked)[phrases.ends]
    inside: Flags = capital[phrases.starts] & capital[phrases.ends - 1] & (left | right)
    return inside


def _forms(
    phrases: NounPhrases, numbers: Integers, telling: Flags, whole: Flags
) -> tuple[list[tuple[int, str, str, bool, bool]], list[int]]:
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
    flags = telling[chosen].tolist(), whole[chosen].tolist()
    forms = zip(numbers[chosen].tolist(), patterns.tolist(), spelled, *flags, strict=True)
    return list(forms), np.diff(firsts, append=len(order)).tolist()

"""Abbreviations that the documents themselves introduce: "value added tax (VAT)"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import distinct
from thesaurus_builder.corpus.shards import BOUNDARY, Shard
from thesaurus_builder.language.base import Key, Language
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.language.word_classes import WordClass
from thesaurus_builder.terms.labels import joined
from thesaurus_builder.workers import ALONE, Workers

_LONGEST = 12
_EDGE = (WordClass.Z, WordClass.B, WordClass.M, WordClass.W)


class Abbreviations(NamedTuple):
    long_forms: dict[str, str]
    ambiguous: dict[str, list[str]]
    """Short forms with more than one meaning, which are merged with none of them."""


def find_abbreviations(
    shards: Iterable[Shard], language: Language, workers: Workers = ALONE
) -> Abbreviations:
    folding = Folding(language)
    meanings: dict[str, dict[Key, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for introduced in workers.map(partial(_introduced, language), shards, "Finding abbreviations"):
        for (short, long), count in introduced.items():
            # An ordinary word in capitals is none. This is asked here to spare the workers a table.
            if len(short) <= 5 or language.commonness(short) <= 3.5:
                meanings[re.sub(r"(?<=[A-Z])s$", "", short)][folding.key(long)][long] += count
    found = Abbreviations({}, {})
    for short, keys in sorted(meanings.items()):
        tallies = sorted((-counts.total(), _plainest(counts)) for counts in keys.values())
        (most, usual), *others = tallies
        if all(_is_same_meaning(usual, other, rare=count > most / 2) for count, other in others):
            found.long_forms[short] = usual
        else:
            found.ambiguous[short] = [long for _, long in tallies]
    return found


def _introduced(language: Language, shard: Shard) -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    for short, words in _introductions(shard, language):
        long = joined(words)
        if not language.capitalises_nouns and long[1:].islower() and re.search("[ -]", long):
            long = long.lower()  # it began a sentence
        found[short, long] += 1
    return found


def _plainest(counts: Counter[str]) -> str:
    return min(counts, key=lambda long: (sum(map(str.isupper, long)), -counts[long], long))


def _is_same_meaning(usual: str, other: str, rare: bool) -> bool:
    """The same words, perhaps cut short; or a rare slip that gets most of them right."""
    short, long = sorted((re.sub(r"\W", "", text.lower()) for text in (usual, other)), key=len)
    words = usual.lower().split()
    shared = len(set(words) & set(other.lower().split()))
    return (
        long.startswith(short) or _is_reworded(usual, other) or (rare and 2 * shared > len(words))
    )


def _is_reworded(one: str, other: str) -> bool:
    """Every longer word of one is in the other, but for its ending.

    >>> _is_reworded("request for quote", "Request for Quotation")
    True
    >>> _is_reworded("marginal product", "marginal propensity")
    False
    """
    few, many = sorted((re.findall(r"\w{4,}", text.lower()) for text in (one, other)), key=len)
    return len(few) > 1 and all(any(_share_a_stem(word, w) for w in many) for word in few)


def _share_a_stem(one: str, other: str) -> bool:
    length = max(4, min(len(one), len(other)) - 2)
    return one[:length] == other[:length]


def _is_short_form(spelling: str) -> bool:
    capitals = sum(map(str.isupper, spelling))
    return (
        2 <= len(spelling) <= 10
        and spelling[0].isalnum()
        and (capitals >= 2 or (capitals == 1 and spelling[0].islower()))
        and not re.fullmatch(r"[VX]?I+|IX", spelling)
    )


def _introductions(shard: Shard, language: Language) -> Iterator[tuple[str, list[str]]]:
    opens = shard.is_among("(", "or").take(shard.words)
    places = np.flatnonzero(opens[:-2] | opens[2:]) + 1
    is_short = np.zeros(len(shard.spellings), bool)
    for word in distinct(shard.words[places]).tolist():
        is_short[word] = _is_short_form(shard.spellings[word])
    for place in places[is_short[shard.words[places]]].tolist():
        before = shard.spelled(max(0, place - _LONGEST - 3), place)
        short, *after = shard.spelled(place, place + _LONGEST + 3)
        if before[-1] in ("(", "or") and after[0] in (")", ",", ";", "."):
            bracketed = "(" in before[-2:]
            while before[-1] in ("(", "or", ",", "”", '"'):
                before.pop()
            words = _long_form(short, before, language, loosely=bracketed)
        elif after[0] == "(" and ")" in after:
            inside = after[1 : after.index(")")]
            words = inside if _long_form(short, inside, language, loosely=True) == inside else []
        else:
            continue
        if words:
            yield short, words


def _long_form(short: str, before: list[str], language: Language, loosely: bool) -> list[str]:
    """The fewest last words that spell the short form: by initials if any do, else by any letters.

    The second rule is that of Schwartz and Hearst (2003).
    """
    letters = _letters_of(short)
    endings = []
    for start in range(len(before) - 1, max(-1, len(before) - len(letters) - 5), -1):
        word = before[start]
        if word in (BOUNDARY, short) or _is_edge(word, language):
            break
        if word[0].lower() == letters[0] and word.lower() not in language.function_words:
            endings.append(tuple(before[start:]))
    for words in endings:
        if _initials_match(letters, words, language):
            return list(words)
    for words in endings if loosely else ():
        text = " ".join(words).lower()
        if (
            len(words) <= len(letters) + 1
            and len(text) > len(letters) + 4
            and "," not in words
            and _spells(letters, text)
            and not set(letters[1:]).isdisjoint(words[-1].lower())
        ):
            return list(words)
    return []


@lru_cache(maxsize=10_000)
def _letters_of(short: str) -> str:
    return re.sub(r"(?<=[A-Z])s$|[\W_]", "", short).lower()


@lru_cache(maxsize=10_000)
def _initials_match(letters: str, words: tuple[str, ...], language: Language) -> bool:
    parts = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", " ".join(words).lower()))
    left = {letters}  # what may remain to be spelled, since a function word may be passed over
    for part in parts:
        spelled = {rest[1:] for rest in left if rest.startswith(part[0])}
        left = spelled | left if part in language.function_words else spelled
    return "" in left


def _spells(letters: str, text: str) -> bool:
    """Whether the text has these letters in order."""
    rest = iter(text)
    return all(letter in rest for letter in letters)


@lru_cache(maxsize=100_000)
def _is_edge(word: str, language: Language) -> bool:
    if word == "," or (word.isalpha() and word.lower() not in language.function_words):
        return False
    return language.word_class(word) in _EDGE

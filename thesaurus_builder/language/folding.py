"""From spellings to keys: case, hyphens, possessives, plurals and abbreviations folded away."""

import hashlib
import re
import struct
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain

import numpy as np

from thesaurus_builder.arrays import Hashes, Integers, find
from thesaurus_builder.corpus.sentences import WORD
from thesaurus_builder.language import language_for
from thesaurus_builder.language.base import Key, Language

_HYPHEN = re.compile(r"(?<=.)[-‐‑–](?=.)")
_POSSESSIVE = re.compile(r"(?<=.)'s$|(?<=.s)'$")
_ACRONYM = re.compile(r"[A-Z][A-Z0-9&]+s?")
_BASE, _MODULUS = 0x9E3779B97F4A7C15, 2**64
_HASH_AND_LENGTH = struct.Struct("=QQ")
_BLAKE = hashlib.blake2b(digest_size=8)
_ORDINARY_WORD = 2.5  # Zipf frequency
_Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class SpellingHashes:
    """Key hashes of spellings, which compose: `extend` gives the hash of a longer phrase."""

    values: Hashes
    lengths: Integers
    """The number of words in each key."""

    def extend(self, phrases: Hashes, words: Integers) -> Hashes:
        return phrases * self._shifts[words] + self.values[words]

    @cached_property
    def _shifts(self) -> Hashes:
        return np.uint64(_BASE) ** self.lengths.astype(np.uint64)


class Folding:
    """`abbreviations` maps short forms to long ones; `inflections` overrules the language."""

    def __init__(
        self,
        language: Language,
        abbreviations: Mapping[str, str] | None = None,
        inflections: Mapping[str, str] | None = None,
    ) -> None:
        self.language = language
        self._inflections = {form.lower(): to.lower() for form, to in (inflections or {}).items()}
        self.word_key = cache(self._word_key)
        self._hashes = cache(self._hash_and_length)
        self._part_hashes = cache(self._hashes_of_parts)
        self._has_listed_part = cache(self._finds_listed_part)
        self._long_forms: dict[str, Key] = {}
        self.split_forms: dict[tuple[str, ...], Key] = {}
        """The key of each short form that is several words, by those words."""
        long_forms = {short: self.key(long) for short, long in (abbreviations or {}).items()}
        for short, key in long_forms.items():
            self._long_forms |= {short: key, short + "s": key}
            # "gaap" can only be GAAP, but "it" is seldom IT.
            if len(short) > 2 and language.commonness(short) < _ORDINARY_WORD:
                self._long_forms[short.lower()] = key
        self.word_key.cache_clear()
        self._index_split_forms()

    def _index_split_forms(self) -> None:
        """Short forms such as "A/P" and "Ph.D." are several words each, which only `key` sees."""
        for short, long in self._long_forms.items():
            words = words_of(short)
            if len(words) > 1:
                self.split_forms[tuple(words)] = long

    def __reduce__(self) -> tuple[object, ...]:
        """A worker keeps its copy, and what that has learnt, from one pass to the next."""
        tables = tuple(self._inflections.items()), tuple(self._long_forms.items())
        return _received_folding, (self.language.code, *tables)

    def key(self, text: str) -> Key:
        words = words_of(text)
        keys = list(map(self.word_key, words))
        for short, long in self.split_forms.items():
            for start in _places(short, words) if short[0] in words else ():
                keys[start : start + len(short)] = [long, *[()] * (len(short) - 1)]
        return tuple(chain.from_iterable(keys))

    def abbreviated(self, key: Key) -> Iterator[Key]:
        """The same term, word by word, as it is written with one of the `split_forms`."""
        for short, long in self.split_forms.items():
            for start in _places(long, key):
                parts = (part for word in short for part in self.word_key(word))
                yield (*key[:start], *parts, *key[start + len(long) :])

    def _word_key(self, spelling: str) -> Key:
        if spelling.isalnum():
            return self._fold(spelling)
        word = _without_possessive(spelling)
        parts = [word] if word in self._long_forms else _HYPHEN.split(word)
        return tuple(chain.from_iterable(map(self._fold, parts)))

    def _fold(self, part: str) -> Key:
        word = part.lower()
        if long_form := self._long_forms.get(part) or self._long_forms.get(word):
            return long_form
        if base := self._inflections.get(word):
            return (base,) if base == word else tuple(map(self.language.fold, base.split()))
        if part.endswith("s") and _ACRONYM.fullmatch(part):
            return (word[:-1],)
        return (self.language.fold(word),)

    def hashes(self, spellings: Iterable[str]) -> SpellingHashes:
        packed = b"".join(map(self._hashes, spellings))
        values, lengths = np.frombuffer(packed, np.uint64).reshape(-1, 2).T
        return SpellingHashes(values.copy(), lengths.astype(np.int16))

    def rehashed(self, spellings: Sequence[str], plain: SpellingHashes) -> SpellingHashes:
        """As `hashes`, but much sooner, given those by the language's rules alone."""
        places = np.flatnonzero(find(self._listed_hashes, plain.values) >= 0).tolist()
        several = np.flatnonzero(plain.lengths > 1).tolist()
        places += (place for place in several if self._has_listed_part(spellings[place]))
        own = self.hashes(spellings[place] for place in places)
        values, lengths = plain.values.copy(), plain.lengths.copy()
        values[places], lengths[places] = own.values, own.lengths
        return SpellingHashes(values, lengths)

    def part_hashes(self, spellings: Iterable[str]) -> Hashes:
        """Of each word of each one's key, in turn."""
        return np.frombuffer(b"".join(map(self._part_hashes, spellings)), np.uint64)

    def _hashes_of_parts(self, spelling: str) -> bytes:
        return array("Q", map(_common_word_hash, self._word_key(spelling))).tobytes()

    def _finds_listed_part(self, spelling: str) -> bool:
        word = _without_possessive(spelling)
        parts = _HYPHEN.split(word)
        return not self._listed.isdisjoint([word, *parts, *map(str.lower, parts)])

    @cached_property
    def _listed(self) -> frozenset[str]:
        return frozenset((*self._long_forms, *self._inflections))

    @cached_property
    def _listed_hashes(self) -> Hashes:
        """In order: what the rules alone make of a listed form in any case, as `_fold` has them."""
        words = set(map(str.lower, self._listed))
        folded = {*map(self.language.fold, words), *(word.removesuffix("s") for word in words)}
        return np.sort(hashes_of((word,) for word in folded))

    def _hash_and_length(self, spelling: str) -> bytes:
        key = self._word_key(spelling)
        return _HASH_AND_LENGTH.pack(_word_hash(key[0]) if len(key) == 1 else _hash(key), len(key))


def shared_folding(
    language: str, abbreviations: Mapping[str, str], inflections: Mapping[str, str]
) -> Folding:
    """The same one as last time if it can be, since that has learnt the corpus's words."""
    code = language_for(language).code
    return _kept_folding(code, tuple(abbreviations.items()), tuple(inflections.items()))


@lru_cache(maxsize=2)
def _kept_folding(code: str, abbreviations: _Pairs, inflections: _Pairs) -> Folding:
    return Folding(language_for(code), dict(abbreviations), dict(inflections))


@lru_cache(maxsize=2)
def _received_folding(
    code: str, inflections: _Pairs, long_forms: tuple[tuple[str, Key], ...]
) -> Folding:
    folding = Folding(language_for(code), None, dict(inflections))
    folding._long_forms = dict(long_forms)
    folding._index_split_forms()
    return folding


def _without_possessive(spelling: str) -> str:
    word = spelling.replace("’", "'")
    return _POSSESSIVE.sub("", word) if "'" in word else word


def _places(run: tuple[str, ...], words: Sequence[str]) -> Iterator[int]:
    for start, word in enumerate(words):
        if (word,) == run[:1] and tuple(words[start : start + len(run)]) == run:
            yield start


def words_of(text: str) -> list[str]:
    return WORD.findall(" ".join(text.split()))


def hashes_of(keys: Iterable[Key]) -> Hashes:
    """64 bits each, the same in every shard and process; too many for a collision to matter."""
    return np.fromiter(map(_hash, keys), np.uint64)


def _hash(key: Key) -> int:
    value = 0
    for part in key:
        value = (value * _BASE + _common_word_hash(part)) % _MODULUS
    return value


def _word_hash(word: str) -> int:
    digest = _BLAKE.copy()  # quicker than making one
    digest.update(word.encode("utf-8", "replace"))
    return int.from_bytes(digest.digest())


_common_word_hash = lru_cache(maxsize=2**15)(_word_hash)  # the words of phrases recur

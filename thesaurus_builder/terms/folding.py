"""From spellings to keys: case, hyphens, possessives, plurals and abbreviations folded away."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Hashes, Integers
from thesaurus_builder.corpus.sentences import WORD
from thesaurus_builder.terms.languages.base import Key, Language

_HYPHEN = re.compile(r"(?<=.)[-‐‑–](?=.)")
_POSSESSIVE = re.compile(r"(?<=.)'s$|(?<=.s)'$")
_ACRONYM = re.compile(r"[A-Z][A-Z0-9&]+s?")
_BASE, _MODULUS = 0x9E3779B97F4A7C15, 2**64
_ORDINARY_WORD = 2.5  # Zipf frequency


class SpellingHashes(NamedTuple):
    """Key hashes of spellings, which compose: `extend` gives the hash of a longer phrase."""

    values: Hashes
    shifts: Hashes

    def extend(self, phrases: Hashes, words: Integers) -> Hashes:
        return phrases * self.shifts[words] + self.values[words]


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
        self._keys: dict[str, Key] = {}
        self._long_forms: dict[str, Key] = {}
        long_forms = {short: self.key(long) for short, long in (abbreviations or {}).items()}
        for short, key in long_forms.items():
            self._long_forms |= {short: key, short + "s": key}
            # "gaap" can only be GAAP, but "it" is seldom IT.
            if len(short) > 2 and language.commonness(short) < _ORDINARY_WORD:
                self._long_forms[short.lower()] = key
        self._keys.clear()

    def key(self, text: str) -> Key:
        return tuple(part for word in words_of(text) for part in self.word_key(word))

    def word_key(self, spelling: str) -> Key:
        if spelling not in self._keys:
            word = _POSSESSIVE.sub("", spelling.replace("’", "'"))
            parts = [word] if word in self._long_forms else _HYPHEN.split(word)
            self._keys[spelling] = tuple(folded for part in parts for folded in self._fold(part))
        return self._keys[spelling]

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
        keys = list(map(self.word_key, spellings))
        shifts = [pow(_BASE, len(key), _MODULUS) for key in keys]
        return SpellingHashes(hashes_of(keys), np.array(shifts, np.uint64))


def words_of(text: str) -> list[str]:
    return WORD.findall(" ".join(text.split()))


def hashes_of(keys: Iterable[Key]) -> Hashes:
    """64 bits each, the same in every shard and process; too many for a collision to matter."""
    return np.fromiter(map(_hash, keys), np.uint64)


@lru_cache(maxsize=500_000)
def _hash(key: Key) -> int:
    value = 0
    for part in key:
        digest = hashlib.blake2b(part.encode(errors="replace"), digest_size=8).digest()
        value = (value * _BASE + int.from_bytes(digest)) % _MODULUS
    return value

"""Noun phrases that could be terms, found by their word classes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Hashes, Integers
from thesaurus_builder.corpus.shards import BOUNDARY, Shard
from thesaurus_builder.terms.cues import Cues
from thesaurus_builder.terms.folding import Folding
from thesaurus_builder.terms.languages.base import WordClass

LONGEST_PHRASE = 6
_BITS = 5  # per word class
_LONGEST_WORD = 60


def among(classes: Integers, names: str) -> Flags:
    return np.array([member.name in names for member in WordClass])[classes]


@dataclass(frozen=True)
class Phrases:
    """Every noun phrase in a shard, those inside longer ones too, by its key's hash."""

    shard: Shard
    cues: Cues
    classes: Integers
    starts: Integers
    ends: Integers
    hashes: Hashes

    @property
    def opens(self) -> Flags:
        """No modifier comes before it."""
        return ~among(self.classes[self.starts - 1], "AJNSE")

    @property
    def closes(self) -> Flags:
        return ~among(self.classes[self.ends], "NLJ")

    def after(self, wording: str) -> Flags:
        """Whether each phrase, or its determiner, comes right after this regular expression."""
        cued = self.cues.following(wording)
        determined = cued[self.starts - 1] & among(self.classes[self.starts - 1], "D")
        return cued[self.starts] | determined

    def before(self, wording: str) -> Flags:
        return self.cues.starting(wording)[self.ends]

    def only(self, kept: Flags) -> "Phrases":
        starts, ends, hashes = self.starts[kept], self.ends[kept], self.hashes[kept]
        return replace(self, starts=starts, ends=ends, hashes=hashes)


def noun_phrases(shard: Shard, folding: Folding) -> Phrases:
    language, words = folding.language, shard.words
    assert language.phrase_pattern
    classes = language.tag(shard)
    hashes = folding.hashes(shard.spellings)
    usable = np.array([_is_usable(spelling) for spelling in shard.spellings])[words]
    usable &= ~among(classes, "ZBMWFV")
    starts = np.flatnonzero(usable & ~among(classes, "DKPTCX"))
    codes, phrases = np.zeros(len(starts), np.int64), np.zeros(len(starts), np.uint64)
    found = []
    for length in range(1, LONGEST_PHRASE + 1):
        last = starts + length - 1
        codes = codes << _BITS | classes[last]
        phrases = hashes.extend(phrases, words[last])
        distinct, places = np.unique(codes, return_inverse=True)
        patterns = (_letters(code, length) for code in distinct.tolist())
        fits = np.array([bool(language.phrase_pattern.fullmatch(p)) for p in patterns], bool)[
            places
        ]
        # An adjective ends a phrase only where it is not before a noun.
        fits &= ~(among(classes[last], "AJXQ") & among(classes[last + 1], "NLJAGEQ"))
        found.append((starts[fits], starts[fits] + length, phrases[fits]))
        going_on = usable[last + 1]
        starts, codes, phrases = starts[going_on], codes[going_on], phrases[going_on]
    return Phrases(shard, Cues(shard), classes, *map(np.concatenate, zip(*found, strict=True)))


def _is_usable(spelling: str) -> bool:
    """Numbers and symbols are in no term, but the D of "vitamin D" is."""
    if spelling == BOUNDARY or len(spelling) > _LONGEST_WORD or "_" in spelling:
        return False
    return any(map(str.isalpha, spelling))


def _letters(code: int, length: int) -> str:
    shifts = range(_BITS * (length - 1), -1, -_BITS)
    return "".join(WordClass(code >> shift & 2**_BITS - 1).name for shift in shifts)


def shortlist(found: Iterable[Phrases], folding: Folding, size: int) -> Hashes:
    """The ordered hashes of the `size` phrases that most often stand alone or get defined."""
    hashes = np.zeros(0, np.uint64)
    weights: Floats = np.zeros(0)
    for phrases in found:
        whole = phrases.opens & phrases.closes
        named = phrases.after(folding.language.naming)
        linked = np.cumsum(among(phrases.classes, "KPTCD"))
        plain = linked[phrases.ends - 1] == linked[phrases.starts]
        weight = (0.3 + 0.7 * whole + 2 * (named & phrases.closes)) * np.where(plain, 1, 0.6)
        hashes, places = np.unique(np.concatenate((hashes, phrases.hashes)), return_inverse=True)
        weights = np.bincount(places, np.concatenate((weights, weight))).astype(float)
    best = np.argsort(-weights.round(6), kind="stable")[:size]
    return np.sort(hashes[best[weights[best] > 0.5]])

"""Finding wording such as "is called" in a shard, as places among its words."""

import re
from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thesaurus_builder.arrays import Flags, Integers
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.base import Language

_QUOTE = '(?:[“”"] |)'  # `re` tries `(?:x|)` much faster than `(?:x)?`, here at every word
Bits = NDArray[np.uint16]


class Cue(IntFlag):
    DEFINING = auto()
    DECLARING = auto()
    GLOSSING = auto()
    EXEMPLIFYING = auto()
    POINTING = auto()
    NAMING = auto()
    # These take in an article that follows.
    CALLED = auto()
    ALSO = auto()
    ASIDE = auto()
    OR = auto()
    AND = auto()


def _patterns(language: Language) -> dict[Cue, str]:
    """They match a sentence's words, punctuation too, with one space between them."""
    bracket, article = r"(?:\( \S+ \) |)", f"(?: (?:{language.articles}))?"
    return {
        Cue.DEFINING: f"{bracket}(?:{language.defining})",
        Cue.DECLARING: f"{bracket}(?:{language.declaring})",
        Cue.GLOSSING: r"\(|—|:|, (?:which|an?|the|or)",
        Cue.EXEMPLIFYING: f"(?:[,(] |)(?:{language.exemplifying})",
        Cue.POINTING: f"{language.pointing}|{language.appraising}",
        Cue.NAMING: language.naming,
        Cue.CALLED: f"(?:{language.naming}){article}",
        Cue.ALSO: f"(?:[,(—] |)(?:{language.either} |)(?:{language.renaming}){article}",
        Cue.ASIDE: rf"(?:[,(—] {language.either}|\(){article}",
        Cue.OR: f"(?:{language.either}){article}",
        Cue.AND: f"(?:{language.both}){article}",
    }


class Cues(NamedTuple):
    """For each word, the cues that start with it and those that it comes next after."""

    starts: Bits
    ends: Bits

    def starting(self, cue: Cue, words: Integers | slice = slice(None)) -> Flags:
        return (self.starts[words] & cue.value).astype(bool)

    def following(self, cue: Cue, words: Integers | slice = slice(None)) -> Flags:
        return (self.ends[words] & cue.value).astype(bool)

    def spans(self, cue: Cue) -> tuple[Integers, Integers]:
        """The first word of each match, and the word that follows it."""
        return np.flatnonzero(self.starting(cue)), np.flatnonzero(self.following(cue))


def find_cues(shard: Shard, language: Language) -> Cues:
    sizes = np.array([len(spelling) + 1 for spelling in shard.spellings])[shard.words]
    offsets = np.cumsum(sizes) - sizes
    text = " ".join(np.array(shard.spellings, dtype=object)[shard.words].tolist())
    cues = Cues(*np.zeros((2, len(offsets)), np.uint16))
    for cue, pattern in _patterns(language).items():
        matches = re.finditer(f' {_QUOTE}(?:{pattern})(?= )( [“"](?= ))?', text)
        spans = np.array([match.span() for match in matches], np.int64).reshape(-1, 2)
        for bits, words in zip(cues, np.searchsorted(offsets, spans).T, strict=True):
            bits[words] |= cue.value
    return cues

"""Finding wording such as "is called" in a shard, as places among its words."""

from enum import IntFlag, auto
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thesaurus_builder.arrays import Flags, Integers
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.base import Language
from thesaurus_builder.language.word_patterns import WordPatterns

_QUOTE_BEFORE, _QUOTE_AFTER = '(?:[“”"] |)', '(?: [“"]|)'  # `(?:x|)` is faster than `(?:x)?`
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
    cues = Cues(*np.zeros((2, len(shard.words)), np.uint16))
    for cue, (starts, ends) in zip(Cue, _compiled(language).find(shard), strict=True):
        cues.starts[starts] |= cue.value
        cues.ends[ends] |= cue.value
    return cues


@cache
def _compiled(language: Language) -> WordPatterns:
    patterns = _patterns(language)
    return WordPatterns([f"{_QUOTE_BEFORE}(?:{patterns[cue]}){_QUOTE_AFTER}" for cue in Cue])

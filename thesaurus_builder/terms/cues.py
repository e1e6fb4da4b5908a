"""Finding wording such as "is called" in a shard, as places among its words."""

import re

import numpy as np

from thesaurus_builder.arrays import Flags, Integers
from thesaurus_builder.corpus.shards import Shard

QUOTE = '(?:[“”"] )?'


class Cues:
    """Patterns match the shard's words, punctuation too, with one space between them."""

    def __init__(self, shard: Shard) -> None:
        sizes = np.array([len(spelling) + 1 for spelling in shard.spellings])[shard.words]
        self._offsets = np.cumsum(sizes) - sizes
        self._text = " ".join(np.array(shard.spellings, dtype=object)[shard.words])

    def spans(self, pattern: str) -> tuple[Integers, Integers]:
        """The first word of each match, and the word that follows it."""
        matches = re.finditer(f' {QUOTE}(?:{pattern})(?= )( [“"](?= ))?', self._text)
        spans = np.array([match.span() for match in matches], np.int64).reshape(-1, 2)
        starts, ends = np.searchsorted(self._offsets, spans).T
        return starts, ends

    def starting(self, pattern: str) -> Flags:
        """For each word, whether a match starts with it."""
        return self._flags(self.spans(pattern)[0])

    def following(self, pattern: str) -> Flags:
        """For each word, whether it comes next after a match."""
        return self._flags(self.spans(pattern)[1])

    def _flags(self, places: Integers) -> Flags:
        flags = np.zeros(len(self._offsets) + 1, bool)
        flags[places] = True
        return flags

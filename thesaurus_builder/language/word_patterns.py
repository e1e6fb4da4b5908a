"""Searching a shard with regular expressions, each tried only where it could match."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import repeat

import numpy as np

from thesaurus_builder.arrays import Integers, leftmost, starts_of
from thesaurus_builder.corpus.shards import Shard

_LONGEST_SHARED = 20  # characters of a beginning whose shorter ones are asked about first


class WordPatterns:
    """Each pattern matches whole words of a sentence, punctuation too, with one space between.

    >>> from thesaurus_builder.corpus.documents import Document, Paragraph
    >>> from thesaurus_builder.corpus.shards import make_shard
    >>> shard = make_shard([Document("", (Paragraph("Sand, or the like, orbits."),))], "en")
    >>> [(starts, ends)] = WordPatterns([", or(?: the| a)?"]).find(shard)
    >>> [shard.spelled(start, end) for start, end in zip(starts, ends)]
    [[',', 'or', 'the']]
    """

    def __init__(self, patterns: Sequence[str]) -> None:
        import regex  # `re` has no partial matches

        self._patterns = [re.compile(f"(?:{pattern})(?= )") for pattern in patterns]
        self._partial = [regex.compile(f"(?:{pattern}) ") for pattern in patterns]
        self._possible = cache(self._possible_after)

    def find(self, shard: Shard) -> Iterator[tuple[Integers, Integers]]:
        """For each pattern, the first word of each match and the word that follows it.

        As in a search from the left, a pattern's matches do not overlap.
        """
        text = " ".join(np.array(shard.spellings, object).take(shard.words).tolist())
        offsets = starts_of(shard.by_spelling(len, np.int32) + 1)
        places, possible = self._openings(shard)
        for number, pattern in enumerate(self._patterns):
            tried = places[possible >> number & 1 == 1]
            matches = map(pattern.match, repeat(text), offsets[tried].tolist())
            reached = np.array([match.end() if match else 0 for match in matches], np.int64)
            starts, ends = tried[reached > 0], offsets.searchsorted(reached[reached > 0])
            kept = leftmost(starts, ends)
            yield starts[kept], ends[kept]

    def _openings(self, shard: Shard) -> tuple[Integers, Integers]:
        """The words that could open a match, and a bit for each pattern that could begin there.

        That goes by the word and by the first letter of the next.
        """
        spellings = shard.spellings
        places = np.flatnonzero(shard.by_spelling(self._may_open))
        initials = np.array([ord(spelling[0]) for spelling in spellings])
        pairs = shard.words[places].astype(np.int64) << 32 | initials[shard.words[places + 1]]
        distinct, numbers = np.unique(pairs, return_inverse=True)
        parts = (divmod(pair, 2**32) for pair in distinct.tolist())
        possible = [self._possible(f"{spellings[word]} {chr(letter)}") for word, letter in parts]
        return places, np.array(possible, np.int64)[numbers]

    def _may_open(self, word: str) -> bool:
        """Most words are ruled out by their first letters, which they share with many."""
        possible = self._possible
        return bool(possible(word[:2]) and possible(word[:4]) and possible(f"{word} "))

    def _possible_after(self, text: str) -> int:
        """A bit for each pattern that could match a text that begins so."""
        before = self._possible(text[:-1]) if 1 < len(text) <= _LONGEST_SHARED else -1
        return sum(
            1 << number
            for number, pattern in enumerate(self._partial)
            if before >> number & 1 and pattern.match(text, partial=True)
        )

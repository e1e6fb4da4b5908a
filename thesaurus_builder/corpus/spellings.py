"""How often a corpus has a word or a phrase, exactly as it is spelled."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

import numpy as np

from thesaurus_builder.corpus.shards import Shard

_OPENING = 3  # letters


def spelling_counts(shards: Iterable[Shard]) -> dict[str, int]:
    numbers, totals = defaultdict[str, int](count().__next__), np.zeros(0, np.int64)
    for shard in shards:
        own = np.fromiter(map(numbers.__getitem__, shard.spellings), np.intp)
        totals = np.pad(totals, (0, len(numbers) - len(totals)))
        totals[own] += np.bincount(shard.words, minlength=len(own))
    return dict(zip(numbers, totals.tolist(), strict=True))


class Spellings:
    def __init__(self, shards: Sequence[Shard], counts: Mapping[str, int]) -> None:
        """`counts` are the shards' `spelling_counts`."""
        self._shards, self._counts = shards, counts
        self._by_opening: dict[str, list[str]] = {}
        for spelling in self._counts:
            self._by_opening.setdefault(spelling[:_OPENING], []).append(spelling)

    def opening_like(self, word: str) -> list[str]:
        """Those that have its first three letters."""
        return self._by_opening.get(word[:_OPENING], [])

    def uses(self, phrase: str) -> int:
        """Only a phrase of several words takes a pass over the shards."""
        words = phrase.split()
        fewest = min(self._counts.get(word, 0) for word in words)
        if len(words) == 1 or not fewest:
            return fewest
        return sum(_uses(shard, words) for shard in self._shards)


def _uses(shard: Shard, words: Sequence[str]) -> int:
    if not all(word in shard.spellings for word in words):
        return 0
    first, *others = map(shard.spellings.index, words)
    places = np.flatnonzero(shard.words == first)
    for word in others:  # a boundary ends the shard, so no place runs past it
        places = places[shard.words[places + 1] == word] + 1
    return len(places)

"""How often a corpus has a word or a phrase, exactly as it is spelled."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

import numpy as np

from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.corpus.spool import Spool

_OPENING = 3  # letters


class _SpellingTally:
    def __init__(self) -> None:
        self._numbers, self._totals = defaultdict[str, int](count().__next__), np.zeros(0, np.int64)

    def add(self, shard: Shard) -> None:
        own = np.fromiter(map(self._numbers.__getitem__, shard.spellings), np.intp)
        self._totals = np.pad(self._totals, (0, len(self._numbers) - len(self._totals)))
        self._totals[own] += np.bincount(shard.words, minlength=len(own))

    def counts(self) -> dict[str, int]:
        return dict(zip(self._numbers, self._totals.tolist(), strict=True))


class CountedShards(Spool[Shard]):
    """Their spellings are counted as they come, while the workers make the next ones."""

    def __init__(self, shards: Iterable[Shard]) -> None:
        super().__init__()
        tally = _SpellingTally()
        for shard in shards:
            self.append(shard)
            tally.add(shard)
        self.spelling_counts = tally.counts()


def spelling_counts(shards: Iterable[Shard]) -> dict[str, int]:
    if isinstance(shards, CountedShards):
        return shards.spelling_counts
    tally = _SpellingTally()
    for shard in shards:
        tally.add(shard)
    return tally.counts()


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

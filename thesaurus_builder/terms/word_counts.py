"""How often a corpus has each folded word. Words go by their hashes, which shards hold."""

import numpy as np

from thesaurus_builder.arrays import Hashes, Integers, find, totalled
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.folding import Folding, SpellingHashes, hashes_of


class WordCounts:
    def __init__(self, hashes: Hashes, counts: Integers) -> None:
        """The hashes are in order."""
        self._hashes, self._counts = hashes, counts

    def total(self) -> int:
        """With the boundary that opens the corpus."""
        return int(self._counts.sum()) + 1

    def of(self, words: list[str]) -> list[int]:
        places = find(self._hashes, hashes_of((word,) for word in words))
        counts: list[int] = np.append(self._counts, 0)[places].tolist()
        return counts


def words_in(shard: Shard, keys: SpellingHashes, folding: Folding) -> tuple[Hashes, Integers]:
    """Without the boundary that opens it, so that the counts do not depend on the sharding."""
    uses = np.bincount(shard.words[1:], minlength=len(shard.spellings))
    single = keys.lengths == 1
    several = (shard.spellings[number] for number in np.flatnonzero(~single).tolist())
    counts = np.append(uses[single], np.repeat(uses[~single], keys.lengths[~single]))
    return totalled(np.append(keys.values[single], folding.part_hashes(several)), counts)

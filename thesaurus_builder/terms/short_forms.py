"""Making one word of a listed short form that the text's words split, such as "A/P"."""

from collections.abc import Sequence
from dataclasses import fields, replace

import numpy as np

from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.language.folding import Folding, words_of
from thesaurus_builder.language.tagging import tagged


def with_whole_short_forms(
    shards: Sequence[Shard], short_forms: Sequence[str], folding: Folding
) -> Sequence[Shard]:
    """Shards in which each is a noun, and so counts for the candidate that it stands for."""
    split = [short for short in short_forms if len(words_of(short)) > 1]
    if not split:
        return shards
    return Spool(tagged(_joined(shard, split), folding.language) for shard in shards)


def _joined(shard: Shard, short_forms: Sequence[str]) -> Shard:
    numbers = {spelling: number for number, spelling in enumerate(shard.spellings)}
    spellings, words = list(shard.spellings), shard.words.copy()
    kept = np.ones(len(words), bool)
    for short in sorted(short_forms, key=len, reverse=True):
        first, *rest = (numbers.get(word, -1) for word in words_of(short))
        starts = np.flatnonzero((words == first) & kept)
        for distance, word in enumerate(rest, 1):  # the last word is a boundary, which ends this
            starts = starts[words[starts + distance] == word]
        if len(starts):
            words[starts] = len(spellings)
            spellings.append(short)
            kept[(starts[:, None] + np.arange(1, len(rest) + 1)).ravel()] = False
    plain = Shard(*(getattr(shard, field.name) for field in fields(Shard)))
    return replace(
        plain,
        spellings=spellings,
        words=words[kept],
        word_offsets=shard.word_offsets[kept],
        sentence_starts=np.flatnonzero(words[kept] == 0) + 1,
    )

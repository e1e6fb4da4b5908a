"""A shard from the documents of other shards, just as if it had been made from their text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import Field, fields, replace
from itertools import count
from typing import Any, TypeVar

import numpy as np

from thesaurus_builder.arrays import Integers, spans, starts_of
from thesaurus_builder.corpus.shards import PER_SPELLING, Shard

AnyShard = TypeVar("AnyShard", bound=Shard)


def spliced(shards: Sequence[AnyShard], documents: Sequence[int]) -> AnyShard:
    """`documents` are numbered through all the shards."""

    def inside(units: Integers, name: str) -> tuple[Integers, Integers]:
        """The next smaller units, and their starts in the new shard."""
        sizes = np.concatenate([np.diff(getattr(shard, name)) for shard in shards])
        return spans(starts_of(sizes)[units], sizes[units]), starts_of(sizes[units])

    paragraphs, document_starts = inside(np.array(documents), "document_starts")
    sentences, paragraph_starts = inside(paragraphs, "paragraph_starts")
    places, sentence_starts = inside(sentences, "sentence_starts")
    places = np.concatenate(([0], places + 1))

    def chosen(arrays: list[Any]) -> Any:
        """One boundary opens the whole, so each shard's own is dropped."""
        return np.concatenate([arrays[0][:1], *(array[1:] for array in arrays)])[places]

    numbers = defaultdict[str, int](count().__next__)
    renumbered = [np.fromiter(map(numbers.__getitem__, s.spellings), np.int32) for s in shards]
    words = chosen([new[shard.words] for new, shard in zip(renumbered, shards, strict=True)])
    # Spellings are numbered as they first appear.
    first = np.full(len(numbers), len(words))
    np.minimum.at(first, words, np.arange(len(words)))
    order = np.argsort(first)
    used = order[: (first < len(words)).sum()]
    listed_at = np.empty(len(numbers), np.intp)  # among the spellings of all the shards
    listed_at[np.concatenate(renumbered)] = np.arange(sum(map(len, renumbered)))

    def of_added(field: Field[Any]) -> Any:
        arrays = [getattr(shard, field.name) for shard in shards]
        if field.metadata == PER_SPELLING:
            return np.concatenate(arrays)[listed_at[used]]
        return chosen(arrays)

    return replace(
        shards[0],
        spellings=np.array(list(numbers), object)[used].tolist(),
        words=np.argsort(order).astype(np.int32)[words],
        sentence_starts=sentence_starts + 1,
        paragraph_starts=paragraph_starts,
        document_starts=document_starts,
        headings=np.concatenate([shard.headings for shard in shards])[paragraphs],
        word_offsets=chosen([shard.word_offsets for shard in shards]),
        sentence_offsets=np.concatenate([shard.sentence_offsets for shard in shards])[sentences],
        sentence_lengths=np.concatenate([shard.sentence_lengths for shard in shards])[sentences],
        **{field.name: of_added(field) for field in fields(shards[0])[len(fields(Shard)) :]},
    )

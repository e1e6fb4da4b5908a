"""A shard from the documents of other shards, just as if it had been made from their text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import count
from typing import Any, TypeVar

import numpy as np

from thesaurus_builder.arrays import Integers, spans, starts_of
from thesaurus_builder.corpus.shards import Shard

AnyShard = TypeVar("AnyShard", bound=Shard)
"""Any field that a subclass adds has an entry per word."""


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
    words = chosen(
        [np.fromiter(map(numbers.__getitem__, s.spellings), np.int32)[s.words] for s in shards]
    )
    # Spellings are numbered as they first appear.
    first = np.full(len(numbers), len(words))
    np.minimum.at(first, words, np.arange(len(words)))
    order = np.argsort(first)
    added = {field.name for field in fields(shards[0])} - {field.name for field in fields(Shard)}
    return replace(
        shards[0],
        spellings=np.array(list(numbers), object)[order[: (first < len(words)).sum()]].tolist(),
        words=np.argsort(order).astype(np.int32)[words],
        sentence_starts=sentence_starts + 1,
        paragraph_starts=paragraph_starts,
        document_starts=document_starts,
        headings=np.concatenate([shard.headings for shard in shards])[paragraphs],
        word_offsets=chosen([shard.word_offsets for shard in shards]),
        sentence_offsets=np.concatenate([shard.sentence_offsets for shard in shards])[sentences],
        sentence_lengths=np.concatenate([shard.sentence_lengths for shard in shards])[sentences],
        **{name: chosen([getattr(shard, name) for shard in shards]) for name in added},
    )

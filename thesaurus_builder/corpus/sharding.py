"""A corpus's shards, made from the last build's shards and the documents that are new."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Generic, NamedTuple

import numpy as np

from thesaurus_builder.cache.entries import Cache
from thesaurus_builder.cache.fingerprints import fingerprint_of
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.packing import Packed, unpack
from thesaurus_builder.corpus.reading import Reading
from thesaurus_builder.corpus.shards import shard_ranges
from thesaurus_builder.corpus.splicing import AnyShard, spliced
from thesaurus_builder.workers import Workers

_WORTH_LOADING = 0.05  # of a new shard's text
_INDEX = "index"
"""The key under which the fingerprints of each shard's documents are kept."""


class _ShardPlan(NamedTuple):
    """`order` numbers the documents through the `earlier` shards and then the `new` ones."""

    earlier: list[Any]
    new: list[Packed]
    order: list[int]


class Sharder(Generic[AnyShard]):
    """`make` gives a shard with the same words for a document in any company."""

    def __init__(self, make: Callable[[list[Document]], AnyShard], cache: Cache) -> None:
        self._make, self._cache = make, cache

    def shards(
        self, reading: Reading, workers: Workers, meanwhile: Callable[[], None] | None = None
    ) -> Iterator[AnyShard]:
        ranges = list(shard_ranges(summary.characters for summary in reading.summaries))
        contents = [[reading.summaries[n].fingerprint for n in numbers] for numbers in ranges]
        keys, kept = list(map(fingerprint_of, contents)), set(self._cache.keys())
        missing = [numbers for numbers, key in zip(ranges, keys, strict=True) if key not in kept]
        build_shard, plans = partial(_build_shard, self._make), self._plans(reading, missing)
        made = workers.map(build_shard, plans, "Splitting sentences", len(missing), meanwhile)
        for numbers, key in zip(ranges, keys, strict=True):
            if key not in kept:
                self._save(key, shard := next(made))
            elif loaded := self._load(key):
                shard = loaded
            else:
                documents = reading.documents[numbers.start : numbers.stop]
                self._save(key, shard := self._make(list(documents)))
            yield shard
        self._cache.save(_INDEX, dict(zip(keys, contents, strict=True)))
        self._cache.keep_only([*keys, _INDEX])

    def _plans(self, reading: Reading, ranges: Sequence[range]) -> Iterator[_ShardPlan]:
        known = {
            document: (key, place)
            for key, documents in (self._cache.load(_INDEX) or {}).items()
            for place, document in enumerate(documents)
        }
        load = lru_cache(maxsize=2)(self._load)
        for numbers in ranges:
            summaries = reading.summaries[numbers.start : numbers.stop]
            shares: dict[str, int] = defaultdict(int)
            for summary in summaries:
                shares[known.get(summary.fingerprint, ("", 0))[0]] += summary.characters
            least = _WORTH_LOADING * sum(shares.values())
            plan, firsts, count = _ShardPlan([], [], []), {}, 0
            for key, share in shares.items():
                shard = load(key) if key and share >= least else None
                if shard:
                    plan.earlier.append(shard)
                    firsts[key], count = count, count + len(shard.document_starts) - 1
            for number, summary in zip(numbers, summaries, strict=True):
                key, place = known.get(summary.fingerprint, ("", 0))
                plan.order.append(firsts[key] + place if key in firsts else count + len(plan.new))
                if key not in firsts:
                    plan.new.append(reading.documents.packed(number))
            yield plan

    def _save(self, key: str, shard: AnyShard) -> None:
        narrow = shard.words.astype(np.min_scalar_type(len(shard.spellings)))
        self._cache.save(key, replace(shard, words=narrow))

    def _load(self, key: str) -> AnyShard | None:
        shard: AnyShard | None = self._cache.load(key)
        return replace(shard, words=shard.words.astype(np.int32)) if shard else None


def _build_shard(make: Callable[[list[Document]], AnyShard], plan: _ShardPlan) -> AnyShard:
    earlier, new, order = plan
    if not earlier:
        return make(list(map(unpack, new)))
    parts: list[AnyShard] = [*earlier, make(list(map(unpack, new)))] if new else earlier
    return spliced(parts, order)

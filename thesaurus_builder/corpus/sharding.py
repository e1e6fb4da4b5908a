"""A corpus's shards, made from the last build's shards and the documents that are new."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import lru_cache, partial
from typing import Any, Generic, NamedTuple

import numpy as np

from thesaurus_builder.corpus.cache import Arrays, Cache, as_array, fingerprint, from_array
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.packing import Packed, unpack
from thesaurus_builder.corpus.reading import Reading
from thesaurus_builder.corpus.shards import Shard, shard_ranges
from thesaurus_builder.corpus.splicing import AnyShard, spliced
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.workers import Workers

_WORTH_LOADING = 0.05  # of a new shard's text


class _ShardPlan(NamedTuple):
    """`order` numbers the documents through the `earlier` shards and then the `new` ones."""

    earlier: list[Any]
    new: list[Packed]
    order: list[int]


class Sharder(Generic[AnyShard]):
    """`make` gives a shard of this `kind`, with the same words for a document in any company."""

    def __init__(
        self, kind: type[AnyShard], make: Callable[[list[Document]], AnyShard], cache: Cache
    ) -> None:
        self._kind, self._make, self._cache = kind, make, cache

    def shards(
        self, reading: Reading, workers: Workers, meanwhile: Callable[[], None] | None = None
    ) -> Spool[AnyShard]:
        summaries = reading.summaries
        ranges = list(shard_ranges(summary.characters for summary in summaries))
        build_shard, plans = partial(_build_shard, self._make), self._plans(reading, ranges)
        shards, keys, kept = Spool[AnyShard](), [], set(self._cache.keys())
        made = workers.map(build_shard, plans, "Splitting sentences", len(ranges), meanwhile)
        for numbers, (shard, unchanged) in zip(ranges, made, strict=True):
            documents = as_array([summaries[number].fingerprint for number in numbers])
            key = fingerprint(documents.tobytes())
            keys.append(key)
            if not (unchanged and key in kept):
                self._cache.save(key, {"documents": documents, **_as_arrays(shard)})
            shards.append(shard)
        self._cache.keep_only(keys)
        return shards

    def _plans(self, reading: Reading, ranges: Sequence[range]) -> Iterator[_ShardPlan]:
        known: dict[str, tuple[str, int]] = {}
        for key in self._cache.keys():  # noqa: SIM118 (it is no dictionary)
            if listed := self._cache.load(key, ["documents"]):
                for place, document in enumerate(from_array(listed["documents"])):
                    known[document] = key, place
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

    def _load(self, key: str) -> AnyShard | None:
        if not (arrays := self._cache.load(key)):
            return None
        values = {field.name: arrays[field.name] for field in fields(self._kind)}
        values["spellings"] = from_array(values["spellings"])
        values["words"] = values["words"].astype(np.int32)
        return self._kind(**values)


def _as_arrays(shard: Shard) -> Arrays:
    words = shard.words.astype(np.min_scalar_type(len(shard.spellings)))
    return vars(shard) | {"spellings": as_array(shard.spellings), "words": words}


def _build_shard(
    make: Callable[[list[Document]], AnyShard], plan: _ShardPlan
) -> tuple[AnyShard, bool]:
    """The shard, and whether it is an earlier one unchanged."""
    earlier, new, order = plan
    parts = [*earlier, make(list(map(unpack, new)))] if new else earlier
    if len(parts) == 1 and order == list(range(len(parts[0].document_starts) - 1)):
        return parts[0], not new
    return spliced(parts, order), False

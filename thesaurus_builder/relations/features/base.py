"""What every kind of evidence is given, and what it gives."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.cache.stages import Stages
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.corpus.spellings import Spellings, spelling_counts
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language.base import Key, Language
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.relations.matrices import Matrix, from_cells
from thesaurus_builder.relations.occurrences import Occurrences
from thesaurus_builder.relations.pairs import Ends, Pairs
from thesaurus_builder.relations.statements import find_statements
from thesaurus_builder.relations.wordings import Wordings, find_wordings

_Result = TypeVar("_Result")


class CorpusIndex:
    """Lists have an entry per term, in rank order.

    Given a `fingerprint` of its terms and text, it keeps dear results among the `stages`.
    """

    def __init__(
        self,
        concordance: Concordance,
        shards: Sequence[Shard],
        stages: Stages | None = None,
        fingerprint: str = "",
    ) -> None:
        self.concordance, self.shards = concordance, shards
        self._stages, self.fingerprint = stages, fingerprint

    def cached(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """From the last build, if that made this call. The index may be among the arguments."""
        return self._stages.call(function, *arguments) if self._stages else function(*arguments)

    @cached_property
    def labels(self) -> list[str]:
        return self.concordance.vocabulary.labels

    @property
    def size(self) -> int:
        return len(self.labels)

    @cached_property
    def folding(self) -> Folding:
        return self.concordance.vocabulary.folding()

    @property
    def language(self) -> Language:
        return self.folding.language

    @cached_property
    def keys(self) -> list[Key]:
        whole = [whole_key(label, self.folding) for label in self.labels]
        known = set(whole)
        return [self.language.parted(key, known) for key in whole]

    @cached_property
    def content_words(self) -> list[Key]:
        return [content_words(key, self.language) for key in self.keys]

    @cached_property
    def ranks(self) -> dict[Key, int]:
        """Terms by their keys and, where those are free, by their variants' keys."""
        terms = list(enumerate(self.concordance.vocabulary.terms))[::-1]
        variants = {self.folding.key(v.label): n for n, term in terms for v in term.variants}
        return variants | {self.keys[n]: n for n, _ in terms}

    @cached_property
    def within(self) -> Matrix:
        """1 where the column's term is spelled inside the row's, or is the row's."""
        cells = (
            (n, part, 1.0)
            for n, key in enumerate(self.keys)
            for part in {n}
            | {self.ranks.get(key[a:b], n) for b in range(len(key) + 1) for a in range(b)}
        )
        return from_cells(cells, self.size)

    @cached_property
    def paragraphs(self) -> Occurrences:
        return Occurrences(self.concordance.stream, self.within, "paragraphs")

    @cached_property
    def topics(self) -> Floats:
        """A unit vector per term, alike for terms of the same paragraphs."""
        return self.paragraphs.topics()

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.shards, self.cached(_spelling_counts, self))

    @cached_property
    def wordings(self) -> Wordings:
        return self.cached(_wordings, self)

    @cached_property
    def statements(self) -> dict[str, Ends]:
        return find_statements(self.concordance.stream, self.wordings)


def whole_key(label: str, folding: Folding) -> Key:
    """Never empty, and with compounds undivided."""
    return folding.key(in_running_text(label)) or (label,)


def content_words(key: Key, language: Language) -> Key:
    """Never empty."""
    return tuple(word for word in key if word not in language.function_words) or key


def _spelling_counts(corpus: CorpusIndex) -> dict[str, int]:
    return spelling_counts(corpus.shards)


def _wordings(corpus: CorpusIndex) -> Wordings:
    return find_wordings(corpus.shards, corpus.concordance.stream, corpus.language)


class PairFeature(Protocol):
    """A number for each pair: an array, or something that gives parts of one."""

    def __len__(self) -> int: ...

    def __getitem__(self, rows: Any, /) -> Any: ...


PairFeatures = dict[str, PairFeature]


@dataclass(frozen=True)
class _LookedUp:
    """`values[places]`, never whole in memory. Over half of all features are such."""

    values: Floats
    places: Integers

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, rows: slice | Flags | Integers) -> Floats:
        return self.values[self.places[rows]]


class FeatureExtractor(Protocol):
    def candidates(self) -> Iterator[Ends]:
        """The pairs that it would have considered."""

    def features(self, pairs: Pairs) -> PairFeatures:
        """What it knows of each pair, for fitted weights to weigh."""

    def reasons(self, a: int, b: int, features: Mapping[str, float]) -> Iterator[str]:
        """In plain words, what among one pair's features speaks for a link from `a` to `b`."""


def both_ways(pairs: Pairs, **features: Floats) -> PairFeatures:
    singles = {name: np.asarray(values, np.float32) for name, values in features.items()}
    return {**singles, **{f"{k}_back": _LookedUp(v, pairs.back) for k, v in singles.items()}}


def of_each(pairs: Pairs, **features: Floats) -> PairFeatures:
    """From an entry per term: that of `a`, that of `b`, and how far the second is higher."""
    found: PairFeatures = {}
    for name, values in features.items():
        found[f"{name}_a"] = _LookedUp(values, pairs.a)
        found[f"{name}_b"] = _LookedUp(values, pairs.b)
        found[f"{name}_rise"] = (values[pairs.b] - values[pairs.a]).astype(np.float32)
    return found

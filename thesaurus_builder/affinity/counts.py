"""How often one term comes before another, at most once per unit, in blocks of rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from thesaurus_builder.affinity.schemes import Scheme, Unit
from thesaurus_builder.arrays import Integers, starts_of
from thesaurus_builder.terms.stream import TermStream

BLOCK_CELLS = 500_000
_REACH = {"adjacent": 1, "window": 6}  # at most five terms between


class Block(NamedTuple):
    """Rows of terms A from `first_row` on; columns of every B, zero unless B ranks after A."""

    first_row: int
    a_before_b: Integers
    b_before_a: Integers

    def together(self, scheme: Scheme) -> Integers:
        return self.a_before_b if scheme.a_first else self.b_before_a


class Counter:
    """Counts one unit for the first `size` terms of a stream; other terms only take up places.

    It holds a few integers per occurrence, and never a whole terms-by-terms matrix. The blocks
    and `containing` of streams of different documents add up to those of all the documents.
    """

    def __init__(self, stream: TermStream, unit: Unit, size: int) -> None:
        from thesaurus_builder.affinity.kernels import index_places

        self.unit, self.size, self._stream = unit, size, stream
        self._starts = starts_of(np.bincount(stream.terms, minlength=size)[:size])
        self._places = np.empty(self._starts[-1], np.int32)
        index_places(stream.terms, self._starts[:-1].copy(), self._places)
        self.containing: Integers = np.zeros(size, np.int64)
        """The number of units that each term is in."""
        if unit in _REACH:
            self._count_sentences()
        else:
            self._spans = self._gather_spans()

    def _count_sentences(self) -> None:
        opens = np.diff(self._stream.sentences[self._places], prepend=np.int32(-1)) != 0
        occurring = self._starts[:-1] < self._starts[1:]
        firsts = self._starts[:-1][occurring]
        opens[firsts] = True
        self.containing[occurring] = np.add.reduceat(opens, firsts, dtype=np.int32)

    def _gather_spans(self) -> Integers:
        from thesaurus_builder.affinity.kernels import gather_spans

        stream = self._stream
        if self.unit == "document":
            units, parts = stream.documents, stream.paragraphs
        elif self.unit == "paragraph":
            units, parts = stream.paragraphs, stream.sentences
        else:
            units, parts = stream.sentences, np.arange(len(stream.terms), dtype=np.int32)
        free = starts_of(np.bincount(units) + 1)
        spans = np.zeros((free[-1], 3), np.int32)
        gather_spans(self._starts, self._places, units, parts, free, spans, self.containing)
        return spans

    def blocks(self, backwards: bool = False) -> Iterator[Block]:
        from thesaurus_builder.affinity.kernels import count_spans, count_windows

        rows, starts, places = max(1, BLOCK_CELLS // max(self.size, 1)), self._starts, self._places
        terms, sentences = self._stream.terms, self._stream.sentences
        counted_in = np.full((2, self.size), -1, np.int32)
        for first in range(0, self.size, rows)[:: -1 if backwards else 1]:
            counts = np.zeros((2, min(rows, self.size - first), self.size), np.int32)
            if reach := _REACH.get(self.unit):
                count_windows(first, starts, places, terms, sentences, reach, counts, counted_in)
            else:
                count_spans(first, starts, places, self.containing, self._spans, counts)
            yield Block(first, counts[0], counts[1])


class Affinity(NamedTuple):
    """`together` units have the two terms in the scheme's order, of `given` units."""

    a: str
    b: str
    together: int
    given: int

    @property
    def affinity(self) -> float:
        return self.together / self.given


def affinities(stream: TermStream, labels: list[str], scheme: Scheme) -> Iterator[Affinity]:
    """Every pair above zero among the terms that have `labels`, by A's rank and then B's."""
    counter = Counter(stream, scheme.unit, len(labels))
    names = np.array(labels, dtype=object)
    for block in counter.blocks():
        together = block.together(scheme)
        rows, b = np.nonzero(together)
        a = rows + block.first_row
        given = counter.containing[a if scheme.given_a else b]
        yield from map(Affinity, names[a], names[b], together[rows, b].tolist(), given.tolist())

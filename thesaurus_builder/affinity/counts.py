"""How often one term comes before another, at most once per unit, in blocks of pairs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from thesaurus_builder.affinity.schemes import Scheme, Unit
from thesaurus_builder.arrays import Integers, owners, starts_of
from thesaurus_builder.index.stream import PART_OCCURRENCES, TermStream

BLOCK_PAIRS = 50_000
_REACH = {"adjacent": 1, "window": 6}  # at most five terms between


class Block(NamedTuple):
    """Pairs that are together in one order or the other, by A's rank and then B's."""

    a: Integers
    b: Integers
    a_before_b: Integers
    b_before_a: Integers

    def together(self, scheme: Scheme) -> Integers:
        return self.a_before_b if scheme.a_first else self.b_before_a

    def given(self, scheme: Scheme) -> Integers:
        """The term whose units the scheme divides by."""
        return self.a if scheme.given_a else self.b


class PairCounter:
    """Counts one unit for the first `size` terms of a stream; other terms only take up places.

    It holds about 25 bytes for each occurrence or 8 for each pair of terms, whichever is less.
    The counts of streams of different documents add up to those of all the documents.
    """

    def __init__(self, stream: TermStream, unit: Unit, size: int) -> None:
        self.unit, self.size = unit, size
        long = len(stream.terms) > max(size * size // 6, 2 * PART_OCCURRENCES)
        self._counts = (_DenseCounts if long else _SparseCounts)(stream, unit, size)
        self.containing: Integers = self._counts.containing
        """The number of units that each term is in."""

    def blocks(self) -> Iterator[Block]:
        return self._counts.blocks()


class _DenseCounts:
    """A cell for every pair, to which each part of the stream adds its counts."""

    def __init__(self, stream: TermStream, unit: Unit, size: int) -> None:
        self._row_starts = starts_of(np.arange(size)[::-1])
        self._shifts = self._row_starts - np.arange(1, size + 2)  # from B's rank to its cell
        self._before, self._after = np.zeros((2, self._row_starts[-1]), np.int32)
        self.containing: Integers = np.zeros(size, np.int64)
        for part in stream.parts(PART_OCCURRENCES):
            counts = _SparseCounts(part, unit, size)
            self.containing += counts.containing
            for a, b, before, after in counts.blocks():
                cells = self._shifts.take(a) + b
                np.add.at(self._before, cells, before)
                np.add.at(self._after, cells, after)

    def blocks(self) -> Iterator[Block]:
        for first in range(0, len(self._before), BLOCK_PAIRS):
            span = slice(first, first + BLOCK_PAIRS)
            cells = first + np.flatnonzero(self._before[span] | self._after[span])
            a = np.searchsorted(self._row_starts, cells, side="right") - 1
            columns = a, cells - self._shifts[a], self._before[cells], self._after[cells]
            yield Block(*np.array(columns, np.int32))


class _SparseCounts:
    """Finds the pairs of one term at a time, through an index of the whole stream."""

    def __init__(self, stream: TermStream, unit: Unit, size: int) -> None:
        self.unit, self.size, self._stream = unit, size, stream
        index = stream.by_term
        self._starts = index.starts[np.minimum(np.arange(size + 1), len(index.starts) - 1)]
        places, sentences = index.places[: self._starts[-1]], index.sentences[: self._starts[-1]]
        self._units, self._parts = sentences, places
        if unit in ("paragraph", "document"):
            self._units, self._parts = owners(stream.paragraph_starts)[sentences], sentences
        if unit == "document":
            self._units, self._parts = owners(stream.document_starts)[self._units], self._units

        self._opens = np.ones(len(places), bool)  # whether it is the term's first in its unit
        self._opens[1:] = self._units[1:] != self._units[:-1]
        occurring = self._starts[:-1] < self._starts[1:]
        firsts = self._starts[:-1][occurring]
        self._opens[firsts] = True
        self.containing: Integers = np.zeros(size, np.int64)
        self.containing[occurring] = np.add.reduceat(self._opens, firsts, dtype=np.int32)

    def blocks(self) -> Iterator[Block]:
        count = self._window_counting() if self.unit in _REACH else self._span_counting()
        term, tally = 0, np.zeros(self.size + 1, np.int64)
        while term < self.size:
            found = np.empty((4, BLOCK_PAIRS + self.size), np.int32)
            term, filled = count(term, tally=tally, found=found)
            yield Block(*found[:, :filled])

    def _window_counting(self) -> Callable[..., tuple[int, int]]:
        from thesaurus_builder.affinity.counting_kernels import count_windows

        # Padding keeps the sentences out of each other's reach.
        stream, reach = self._stream, _REACH[self.unit]
        padded = np.arange(reach, len(stream.terms) + reach, dtype=np.int32)
        padded += reach * stream.sentences
        text = np.full(padded.max(initial=0) + reach + 1, self.size, np.int32)
        text[padded] = np.minimum(stream.terms, self.size)
        return partial(
            count_windows,
            starts=self._starts,
            places=self._parts + reach * (self._units + 1),
            sentences=self._units,
            text=text,
            reach=reach,
            counted_in=np.full((self.size + 1, 2), -1, np.int32),
        )

    def _span_counting(self) -> Callable[..., tuple[int, int]]:
        from thesaurus_builder.affinity.counting_kernels import count_spans, gather_spans

        free = starts_of(np.bincount(self._units[self._opens]) + 1).astype(np.int32)
        spans, rows = np.zeros((free[-1], 3), np.int32), np.empty(self.containing.sum(), np.int32)
        gather_spans(self._starts, self._units, self._parts, free, spans, rows)
        return partial(count_spans, starts=starts_of(self.containing), rows=rows, spans=spans)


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
    counter = PairCounter(stream, scheme.unit, len(labels))
    names = np.array(labels, dtype=object)
    for block in counter.blocks():
        above_zero = Block(*np.array(block)[:, block.together(scheme) > 0])
        counts = above_zero.together(scheme), counter.containing[above_zero.given(scheme)]
        pairs = names[above_zero.a], names[above_zero.b]
        yield from map(Affinity, *pairs, *(column.tolist() for column in counts))

"""How often one term comes before another, at most once per unit, in blocks of rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from thesaurus_builder.affinity.schemes import Scheme, Unit
from thesaurus_builder.arrays import Integers, starts_of
from thesaurus_builder.terms.stream import TermStream

BLOCK_CELLS = 2_000_000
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

    It holds a few integers per occurrence, and never a whole terms-by-terms matrix.
    """

    def __init__(self, stream: TermStream, unit: Unit, size: int) -> None:
        self.unit, self.size = unit, size
        terms = np.where(stream.terms < size, stream.terms, -1).astype(np.int32)
        if unit == "document":
            units, places = stream.documents, stream.paragraphs
        elif unit == "paragraph":
            units, places = stream.paragraphs, stream.sentences
        else:
            units, places = stream.sentences, np.arange(len(terms), dtype=np.int32)
        counted = terms >= 0
        keys = units[counted].astype(np.int64) * size + terms[counted]
        order = np.argsort(keys, kind="stable")
        keys, places = keys[order], places[counted][order]
        bounds = np.flatnonzero(np.diff(keys, prepend=-1, append=-1))
        entry_units, entry_terms = np.divmod(keys[bounds[:-1]], max(size, 1))
        self.containing: Integers = np.bincount(entry_terms, minlength=size)
        """The number of units that each term is in."""

        if unit in _REACH:
            self._arrays: tuple[Integers, ...] = (*_index(terms, size), terms, units)
        else:
            self._arrays = (
                *_index(entry_terms, size),
                np.cumsum(np.bincount(entry_units))[entry_units],
                entry_terms.astype(np.uint32),
                places[bounds[:-1]],
                places[bounds[1:] - 1],
            )

    def blocks(self, backwards: bool = False) -> Iterator[Block]:
        from thesaurus_builder.affinity.kernels import count_spans, count_windows

        rows = max(1, BLOCK_CELLS // max(self.size, 1))
        for first in range(0, self.size, rows)[:: -1 if backwards else 1]:
            before, after = np.zeros((2, min(rows, self.size - first), self.size), np.int32)
            if reach := _REACH.get(self.unit):
                count_windows(first, *self._arrays, reach, before)
                count_windows(first, *self._arrays, -reach, after)
            else:
                count_spans(first, *self._arrays, before, after)
            yield Block(first, before, after)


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


def _index(terms: Integers, size: int) -> tuple[Integers, Integers]:
    """The places of each term in turn, and where each term's places start."""
    starts = starts_of(np.bincount(terms + 1, minlength=size + 1))[1:]
    return starts, np.argsort(terms, kind="stable")

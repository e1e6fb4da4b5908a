"""The compiled loops that count pairs. Importing this loads numba, so callers import it late.

Indices are cast to unsigned in the inner loops, so that none is tested for being negative. A tally
holds two counts for each term B: A before B in its low half, and B before A in its high half.
"""

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

from thesaurus_builder.arrays import Integers
from thesaurus_builder.compiling import compiled

_HALF = 32
_AHEAD = 8  # occurrences
_NONE: Any = np.int64(0)  # for a plain 0, numba would compile `_collect` twice


def _prefetching(_: Any, array: Any, offset: Any) -> Any:
    """Start to load an element, counted flat. A term's units lie all over memory."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        address = builder.bitcast(builder.gep(data, [values[1]]), pointer)
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [address, number(0), number(3), number(1)])  # read, keep, data

    return types.void(array, types.int64), emit


_prefetch: Any = intrinsic(_prefetching)


@compiled
def gather_spans(
    starts: Integers,
    units: Integers,
    parts: Integers,
    free: Integers,
    spans: Integers,
    rows: Integers,
) -> None:
    """List each unit's distinct terms by rank from `free[unit]` on, with first and last part.

    `units` and `parts` are those of each term's occurrences in turn, and `rows` gets its spans.
    """
    done = 0
    for term in range(len(starts) - 1):
        previous = row = -1
        for n in range(starts[term], starts[term + 1]):
            if units[n] != previous:
                previous = units[n]
                rows[done] = row = free[previous]
                free[previous] = row + 1
                spans[row, 0], spans[row, 1] = term, parts[n]
                done += 1
            spans[row, 2] = parts[n]


@compiled
def count_spans(
    a: int, starts: Integers, rows: Integers, spans: Integers, tally: Integers, found: Integers
) -> tuple[int, int]:
    """Fill `found` with pairs from term `a` on. Returns the next term, and how many pairs.

    A unit's spans rise by term, and a row of zeros follows them.
    """
    size, filled = len(starts) - 1, _NONE
    while a < size and filled + size <= found.shape[1]:
        for n in range(starts[a], starts[a + 1]):
            if n + _AHEAD < len(rows):
                for line in range(0, 96, 16):
                    _prefetch(spans, 3 * rows[n + _AHEAD] + line)
            row = np.uint64(rows[n])
            first, last = spans[row, 1], spans[row, 2]
            row += np.uint64(1)
            while spans[row, 0]:
                b = np.uint32(spans[row, 0])
                tally[b] += (first < spans[row, 2]) + ((spans[row, 1] < last) << _HALF)
                row += np.uint64(1)
        if starts[a] < starts[a + 1]:
            filled = _collect(a, size, tally, found, filled)
        a += 1
    return a, filled


@compiled
def count_windows(
    a: int,
    starts: Integers,
    places: Integers,
    sentences: Integers,
    text: Integers,
    reach: int,
    counted_in: Integers,
    tally: Integers,
    found: Integers,
) -> tuple[int, int]:
    """As `count_spans`, for the terms within `reach` of each place in a padded text.

    The padding and the terms that rank before A are tallied too: that is quicker than a test.
    """
    size, filled = len(starts) - 1, _NONE
    while a < size and filled + size <= found.shape[1]:
        opening = starts[a]  # A's first occurrence in the sentence, which no other term shares
        for n in range(starts[a], starts[a + 1]):
            if n + _AHEAD < len(places):
                _prefetch(text, places[n + _AHEAD] - reach)
                _prefetch(text, places[n + _AHEAD] + reach)
            if sentences[n] != sentences[opening]:
                opening = n
            place = places[n]
            for step in range(1, reach + 1):
                b = np.uint32(text[np.uint64(place + step)])
                tally[b] += counted_in[b, 0] != opening
                counted_in[b, 0] = opening
                b = np.uint32(text[np.uint64(place - step)])
                tally[b] += (counted_in[b, 1] != opening) << _HALF
                counted_in[b, 1] = opening
        if starts[a] < starts[a + 1]:
            filled = _collect(a, size, tally, found, filled)
        a += 1
    return a, filled


@compiled
def _collect(a: int, size: int, tally: Integers, found: Integers, filled: int) -> int:
    """Move the tallies of the terms after `a` to `found`."""
    for b in range(a + 1, size):
        both = tally[np.uint64(b)]
        if both:
            tally[np.uint64(b)] = 0
            at = np.uint64(filled)
            found[0, at], found[1, at] = a, b
            found[2, at], found[3, at] = both & (1 << _HALF) - 1, both >> _HALF
            filled += 1
    return filled

"""Names for the array types in use, and operations on ragged arrays."""

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.signedinteger]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]


def starts_of(lengths: Integers | list[int]) -> Integers:
    """Where each run begins, and where the last one ends.

    >>> starts_of([2, 0, 1]).tolist()
    [0, 2, 2, 3]
    """
    starts = np.zeros(len(lengths) + 1, np.int64)
    starts[1:] = lengths
    return np.cumsum(starts, out=starts)


def owners(starts: Integers) -> Integers:
    """The run that each element is in.

    >>> owners(np.array([0, 2, 2, 3])).tolist()
    [0, 0, 2]
    """
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def spans(firsts: Integers, sizes: Integers) -> Integers:
    """
    >>> spans(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    starts = starts_of(sizes)
    places = np.repeat(firsts - starts[:-1], sizes)
    places += np.arange(starts[-1])
    return places


def leftmost(starts: Integers, ends: Integers) -> Flags:
    """Of ranges in order of start, those that overlap none that is kept before them.

    >>> leftmost(np.array([0, 1, 2, 2]), np.array([2, 4, 3, 5])).tolist()
    [True, False, True, False]
    """
    kept, free_from = np.ones(len(starts), bool), 0
    overlapped = np.flatnonzero(starts[1:] < np.maximum.accumulate(ends)[:-1]) + 1
    for n in overlapped.tolist():
        if kept[n - 1]:
            free_from = ends[n - 1]
        kept[n] = starts[n] >= free_from
    return kept


def firsts_of(ordered: Integers | Hashes) -> Integers:
    """Where each run of equal values begins.

    >>> firsts_of(np.array([4, 4, 9])).tolist()
    [0, 2]
    """
    return np.flatnonzero(np.append(len(ordered) > 0, ordered[1:] != ordered[:-1]))


def distinct(values: Integers) -> Integers:
    """In order. For many values, this is ten times as fast as `np.unique`."""
    ordered = np.sort(values)
    return ordered[firsts_of(ordered)]


def find(ordered: Hashes, wanted: Hashes) -> Integers:
    """The first place of each wanted hash in an ordered array, or -1."""
    if not len(ordered):
        return np.full(len(wanted), -1)
    # Hashes are spread evenly, so their top bits nearly always say where to look.
    bits = min(len(ordered), len(wanted)).bit_length() + 3
    sizes = np.bincount((ordered >> 64 - bits).astype(np.intp), minlength=2**bits)
    buckets = (wanted >> 64 - bits).astype(np.intp)
    places = starts_of(sizes)[buckets]
    crowded = np.flatnonzero((sizes > 1)[buckets])
    places[crowded] = np.searchsorted(ordered, wanted[crowded])
    return np.where(ordered.take(places, mode="clip") == wanted, places, -1)


def hash_order(hashes: Hashes) -> Integers:
    """As a stable `np.argsort`, in half the time: top bits are sorted with each place below them.

    >>> hash_order(np.array([2**63 + 1, 2**63, 7], np.uint64)).tolist()
    [2, 1, 0]
    """
    bits = len(hashes).bit_length()
    marked = hashes >> bits << bits | np.arange(len(hashes), dtype=np.uint64)
    marked.sort()
    order: Integers = (marked & (2**bits - 1)).astype(np.intp)
    return order[np.argsort(hashes[order], kind="stable")]  # quick on what is all but in order


def totalled(keys: Hashes, counts: Integers) -> tuple[Hashes, Integers]:
    """The distinct keys in order, and the sum of each one's counts."""
    order = hash_order(keys)
    firsts = firsts_of(keys := keys[order])
    return keys[firsts], np.add.reduceat(counts[order], firsts)


class Tally:
    """Adds up counts by key, in memory that follows the number of distinct keys."""

    def __init__(self) -> None:
        self._parts = [(np.zeros(0, np.uint64), np.zeros(0, np.int64))]

    def add(self, keys: Hashes, counts: Integers) -> None:
        self._parts.append((keys, counts))
        if sum(len(keys) for keys, _ in self._parts) > 2 * len(self._parts[0][0]) + 2_000_000:
            self.totals()

    def totals(self) -> tuple[Hashes, Integers]:
        keys, counts = map(np.concatenate, zip(*self._parts, strict=True))
        self._parts.clear()
        self._parts.append(totalled(keys, counts))
        return self._parts[0]


def on_grid(vectors: Floats, steps: int) -> Floats:
    """Rounded to so many steps from 0 to 1, which must be a power of two up to 2,048.

    Products of vectors about as long as one are then exact, in whatever order BLAS adds them up.
    """
    rounded: Floats = (np.round(vectors * steps) / steps).astype(np.float32, copy=False)
    return rounded


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return scaled

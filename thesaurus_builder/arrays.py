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
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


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
    return np.repeat(firsts - starts[:-1], sizes) + np.arange(starts[-1])


def find(ordered: Hashes, wanted: Hashes) -> Integers:
    """The place of each wanted value in an ordered array, or -1."""
    if not len(ordered):
        return np.full(len(wanted), -1)
    places = np.minimum(np.searchsorted(ordered, wanted), len(ordered) - 1)
    return np.where(ordered[places] == wanted, places, -1)

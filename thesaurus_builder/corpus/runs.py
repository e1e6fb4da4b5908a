"""The runs between a text's spaces, found without making a string of every run."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from thesaurus_builder.arrays import Hashes, Integers, distinct, find, spans

_COMPARED = 16  # bytes
_MASKS = np.array([256**size - 1 for size in range(9)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_MOST_BITS = 20


def distinct_runs(text: str) -> tuple[list[str], Integers]:
    """The runs in order of first appearance, and the number of each run of the text.

    A long run, or one that shares its hash with another, may be listed more than once.

    >>> runs, numbers = distinct_runs("to be or not to be")
    >>> runs, numbers.tolist()
    (['to', 'be', 'or', 'not'], [0, 1, 2, 3, 0, 1])
    """
    data, eights, starts, sizes = _cut(text)
    places = np.arange(len(starts))
    head = eights[starts] & _MASKS.take(sizes, mode="clip")
    tail = eights[8:][starts] & _MASKS.take(sizes - 8, mode="clip")

    firsts = _first_alike((head * _MIXER ^ tail) * _MIXER)
    unlike = sizes > _COMPARED
    for part in head, tail, sizes:
        unlike |= part != part.take(firsts)
    firsts[unlike] = places[unlike]
    listed = np.flatnonzero(firsts == places)
    runs = data.take(spans(starts[listed], sizes[listed] + 1)).tobytes()
    numbers = np.empty_like(places)
    numbers[listed] = places[: len(listed)]
    return runs[:-1].decode(errors="surrogatepass").split(" "), numbers.take(firsts)


def runs_among(texts: Sequence[str], words: Collection[str]) -> Integers:
    """How many of the words each text has between spaces, going by their first eight bytes.

    >>> runs_among(["und so und so", "undo", "so"], {"und", "so"}).tolist()
    [2, 0, 1]
    """
    wanted = np.sort(_heads(" ".join(words)) * _MIXER)
    table = np.zeros(2**16, bool)
    table[wanted >> 48] = True
    hashes = _heads(" ".join(texts)) * _MIXER
    places = np.flatnonzero(table.take((hashes >> 48).view(np.int64)))
    numbers = find(wanted, hashes[places])
    ends = np.cumsum([text.count(" ") + 1 for text in texts])
    holders = ends.searchsorted(places[numbers >= 0], side="right")
    pairs = distinct(holders * len(wanted) + numbers[numbers >= 0])
    return np.bincount(pairs // len(wanted), minlength=len(texts))


def _heads(text: str) -> Hashes:
    _, eights, starts, sizes = _cut(text)
    heads: Hashes = eights[starts] & _MASKS.take(sizes, mode="clip")
    return heads


def _cut(text: str) -> tuple[NDArray[np.uint8], Hashes, Integers, Integers]:
    """Its bytes, the eight from each byte on, and the start and size of each run."""
    data = np.frombuffer(f"{text} ".encode(errors="surrogatepass") + bytes(_COMPARED), np.uint8)
    ends = np.flatnonzero(data == ord(" "))
    starts = np.append(0, ends[:-1] + 1)
    return data, np.ndarray((len(data) - 7,), "<u8", data, strides=(1,)), starts, ends - starts


def _first_alike(hashes: Hashes) -> Integers:
    """For each place, the first whose hash has the same highest bits."""
    bits = min(len(hashes).bit_length() + 4, _MOST_BITS)
    slots = (hashes >> (64 - bits)).astype(np.intp)
    table = np.full(2**bits, len(hashes), np.int32)
    np.minimum.at(table, slots, np.arange(len(hashes), dtype=np.int32))
    return table.take(slots).astype(np.intp)

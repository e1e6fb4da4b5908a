"""The distinct runs between a text's spaces, found without making a string of every run."""

import numpy as np

from thesaurus_builder.arrays import Hashes, Integers, spans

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
    data = np.frombuffer(f"{text} ".encode(errors="surrogatepass") + bytes(_COMPARED), np.uint8)
    ends = np.flatnonzero(data == ord(" "))
    starts = np.append(0, ends[:-1] + 1)
    sizes, places = ends - starts, np.arange(len(ends))
    eights = np.ndarray((len(data) - 7,), "<u8", data, strides=(1,))  # from each byte on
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


def _first_alike(hashes: Hashes) -> Integers:
    """For each place, the first whose hash has the same highest bits."""
    bits = min(len(hashes).bit_length() + 4, _MOST_BITS)
    slots = (hashes >> (64 - bits)).astype(np.intp)
    table = np.full(2**bits, len(hashes), np.int32)
    np.minimum.at(table, slots, np.arange(len(hashes), dtype=np.int32))
    return table.take(slots).astype(np.intp)

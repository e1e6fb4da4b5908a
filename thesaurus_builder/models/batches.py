"""Running the encoder's network on batches of texts: on every core, or ahead of need on one."""

import os
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats, Integers

_SIZE, _MOST_THREADS = 64, 8


class Batch(NamedTuple):
    texts: list[str]
    pieces: Integers
    """A row for each text."""


def in_batches(pieces: Mapping[str, Sequence[int]]) -> list[Batch]:
    """Equal lengths need no padding, so a vector does not depend on the rest of its batch."""
    batches = []
    for _, group in groupby(sorted(pieces, key=lambda t: len(pieces[t])), lambda t: len(pieces[t])):
        alike = list(group)
        for texts in (alike[n : n + _SIZE] for n in range(0, len(alike), _SIZE)):
            batches.append(Batch(texts, np.array([pieces[text] for text in texts], np.int64)))
    return batches


def run_batches(
    network: Callable[[Integers], Floats], batches: Sequence[Batch]
) -> Generator[Floats, None, None]:
    """The results in order. A thread for each batch waits less than threads that share one."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        yield from pool.map(network, [batch.pieces for batch in batches])
    finally:
        pool.shutdown(cancel_futures=True)


class Prefetcher:
    """One thread, which works on texts that will probably be wanted."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._rows: dict[str, tuple[Future[Floats], int]] = {}

    def submit(self, network: Callable[[Integers], Floats], batches: Iterable[Batch]) -> None:
        for texts, pieces in batches:
            future = self._thread.submit(network, pieces)
            self._rows |= {text: (future, row) for row, text in enumerate(texts)}

    def take(self, texts: Iterable[str]) -> dict[str, Floats]:
        """Those that it has begun. The others are called off, since all cores do them sooner."""
        rows = {text: self._rows.pop(text) for text in texts if text in self._rows}
        begun = {text: place for text, place in rows.items() if not place[0].cancel()}
        return {text: future.result()[row] for text, (future, row) in begun.items()}

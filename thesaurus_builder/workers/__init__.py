"""Doing the same work on many pieces of a corpus: here, in other processes, or on a cluster."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import CancelledError, Executor, Future, wait
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from thesaurus_builder.progress import SILENT, Progress

Piece = TypeVar("Piece")
Result = TypeVar("Result")

_FEWEST_SHARED = 3  # pieces; fewer are done before a process has started


class Workers:
    """Without an executor, the work is done in this process. The results are the same.

    `reachable` is asked while waiting, for an executor that can vanish and leave work pending.
    """

    def __init__(
        self,
        progress: Progress = SILENT,
        executor: Executor | None = None,
        count: int = 1,
        reachable: Callable[[], bool] = lambda: True,
    ) -> None:
        self.progress, self._executor, self._count = progress, executor, count
        self._reachable = reachable
        self._started = False

    def map(
        self,
        function: Callable[[Piece], Result],
        pieces: Iterable[Piece],
        step: str = "",
        total: int | None = None,
        meanwhile: Callable[[], None] | None = None,
    ) -> Iterator[Result]:
        """The results in order. Only a few pieces and results are in memory at once.

        Pieces that are too few to share go to workers that have started already, if there is
        something to do here `meanwhile`. Otherwise that is not called.
        """
        total = len(pieces) if isinstance(pieces, Sized) else total
        progress = self.progress if step else SILENT
        progress.step(step, 0, total)
        for done, result in enumerate(self._results(function, iter(pieces), meanwhile), 1):
            progress.step(step, done, total)
            yield result

    def _results(
        self,
        function: Callable[[Piece], Result],
        pieces: Iterator[Piece],
        meanwhile: Callable[[], None] | None,
    ) -> Iterator[Result]:
        first = deque(islice(pieces, _FEWEST_SHARED if self._executor else 0))
        few = len(first) < _FEWEST_SHARED
        pieces = chain((first.popleft() for _ in range(len(first))), pieces)
        if not self._executor or (few and not (meanwhile and self._started)):
            yield from map(function, pieces)
            return
        self._started = True
        pickled = pickle.dumps(function)
        waiting: deque[Future[Result]] = deque()
        for piece in pieces:
            waiting.append(self._executor.submit(_apply, pickled, piece))
            if len(waiting) > 2 * self._count:
                yield self._awaited(waiting.popleft())
        if few and meanwhile:
            meanwhile()
        while waiting:
            yield self._awaited(waiting.popleft())

    def _awaited(self, future: Future[Result]) -> Result:
        while not future.done():
            if not self._reachable():
                raise CancelledError
            wait([future], timeout=1)
        return future.result()


ALONE = Workers()


def _apply(pickled: bytes, piece: object) -> Any:
    return _unpickled(pickled)(piece)


@lru_cache(maxsize=1)
def _unpickled(function: bytes) -> Any:
    """A function may bring a whole vocabulary along, so a worker unpacks it once."""
    return pickle.loads(function)

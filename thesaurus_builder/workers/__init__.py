"""Doing the same work on many pieces of a corpus: here, in other processes, or on a cluster."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, Protocol, TypeVar, runtime_checkable

from thesaurus_builder.garbage_collection import release_free_memory
from thesaurus_builder.progress import SILENT, Progress

Piece = TypeVar("Piece")
Result = TypeVar("Result")

_FEWEST_SHARED = 3  # pieces; fewer are done before a process has started


@runtime_checkable
class _Pickled(Protocol):
    """Pieces that are kept as pickles, and can be sent as they are."""

    def pickles(self) -> Iterable[bytes]: ...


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

        `meanwhile` runs on a thread while the workers work, and ends before the last result. For
        its sake, pieces that are too few to share go to workers that have started already. Without
        any workers it is not called.
        """
        total = len(pieces) if isinstance(pieces, Sized) else total
        progress = self.progress if step else SILENT
        progress.step(step, 0, total)
        if isinstance(pieces, _Pickled):
            results = self._results(partial(_on_pickle, function), pieces.pickles(), meanwhile)
        else:
            results = self._results(function, pieces, meanwhile)
        for done, result in enumerate(results, 1):
            progress.step(step, done, total)
            yield result

    def start(self, warm_up: Callable[[], object]) -> None:
        """Ahead of work that is sure to be shared."""
        self._started = True
        self.warm_up(warm_up)

    def warm_up(self, function: Callable[[], object]) -> None:
        """Have any workers that have started load what they will need. Nothing waits for it."""
        if self._executor and self._started:
            for _ in range(self._count):
                self._executor.submit(function)

    def _results(
        self,
        function: Callable[[Piece], Result],
        pieces: Iterable[Piece],
        meanwhile: Callable[[], None] | None,
    ) -> Iterator[Result]:
        pieces = iter(pieces)
        first = deque(islice(pieces, _FEWEST_SHARED if self._executor else 0))
        few = len(first) < _FEWEST_SHARED
        pieces = chain((first.popleft() for _ in range(len(first))), pieces)
        if not self._executor or (few and not (meanwhile and self._started)):
            yield from map(function, pieces)
            return
        self._started = True
        pickled = pickle.dumps(function)
        submitted = (self._executor.submit(_apply, pickled, piece) for piece in pieces)
        waiting = deque(islice(submitted, 2 * self._count + 1))
        with ThreadPoolExecutor(1) as thread:  # this one has to keep the workers supplied
            aside = thread.submit(meanwhile or _nothing)
            while waiting:
                result = self._awaited(waiting.popleft())
                waiting.extend(islice(submitted, 1))
                if not waiting:
                    aside.result()
                    release_free_memory()
                yield result

    def _awaited(self, future: Future[Result]) -> Result:
        while not future.done():
            if not self._reachable():
                raise CancelledError
            wait([future], timeout=1)
        return future.result()


ALONE = Workers()


def _nothing() -> None:
    pass


def _on_pickle(function: Callable[[Any], Result], piece: bytes) -> Result:
    return function(pickle.loads(piece))


def _apply(pickled: bytes, piece: object) -> Any:
    return _unpickled(pickled)(piece)


@lru_cache(maxsize=1)
def _unpickled(function: bytes) -> Any:
    """A function may bring a whole vocabulary along, so a worker unpacks it once."""
    return pickle.loads(function)

"""A list that is kept on disk, so that memory need not hold a corpus."""

import pickle
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar

from thesaurus_builder.files import writing_to

V = TypeVar("V")

IN_MEMORY_BYTES = 48 * 1024**2


class Spool(Sequence[V]):
    """Its file has no name and goes when it does. Any thread may read it."""

    def __init__(self, values: Iterable[V] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        self._starts, self._lock = array("q", [0]), threading.Lock()
        weakref.finalize(self, _discard, self._file)
        for value in values:
            self.append(value)

    def append(self, value: V) -> int:
        """Returns its number."""
        return self.extend([value])[0]

    def extend(self, values: Sequence[V]) -> range:
        """Returns their numbers."""
        pickles = [pickle.dumps(value, pickle.HIGHEST_PROTOCOL) for value in values]
        with self._lock:
            try:
                self._file.seek(self._starts[-1])
                self._file.write(b"".join(pickles))
                self._file.flush()
            except OSError:
                with writing_to(Path(tempfile.gettempdir())):
                    raise
            for data in pickles:
                self._starts.append(self._starts[-1] + len(data))
            return range(len(self) - len(pickles), len(self))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[V]:
        return map(pickle.loads, self.pickles())

    def pickles(self) -> Iterator[bytes]:
        return map(self._pickle, range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return [self[number] for number in chosen]
        return pickle.loads(self._pickle(chosen))

    def _pickle(self, number: int) -> bytes:
        with self._lock:
            self._file.seek(self._starts[number])
            return self._file.read(self._starts[number + 1] - self._starts[number])


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # what a full disk did not take is not wanted now
        file.close()

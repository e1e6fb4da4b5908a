"""Worker processes on this machine.

The standard pool would import the caller's script again in each process, cannot stop work that has
begun, and outlives a parent that is killed. loky's can hang when a worker is killed, and outlives
its parent too: docs/reference/speed.md has the measurements. Here each worker has a pipe of its
own, so its death, or the parent's, is an end of file.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from thesaurus_builder import advice
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.garbage_collection import collect_seldom
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.workers import Workers

MOST_BY_DEFAULT = 8  # each holds the language's word lists, and more would wait for the parent


@contextmanager
def local_workers(count: int | None = None, progress: Progress = SILENT) -> Iterator[Workers]:
    """Processes start once there is enough work. By default there is one for each core."""
    if count is not None and count < 1:
        raise ThesaurusBuilderError("The number of workers must be 1 or more.")
    count = count or min(os.cpu_count() or 1, MOST_BY_DEFAULT)
    pool = _Pool(count)
    try:
        yield Workers(progress, pool if count > 1 else None, count)
    finally:
        pool.stop()


class _Pool(ThreadPoolExecutor):
    """Each thread hands its calls to a process of its own."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock, self._stopped = threading.Lock(), False

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        return super().submit(self._call, function, arguments)

    def _call(self, *call: object) -> Any:
        with self._lock:
            if self._stopped:
                return None
            if (thread := threading.get_ident()) not in self._processes:
                self._processes[thread] = _start()
        process = self._processes[thread]
        assert process.stdin and process.stdout
        try:
            pickle.dump(call, process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as broken:
            cause = "A worker process was stopped. Memory may have run out; "
            raise ThesaurusBuilderError(cause + advice.USE_LESS_MEMORY + ".") from broken
        if error:
            raise error
        return result

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        for process in self._processes.values():
            process.kill()
        self.shutdown(cancel_futures=True)
        for process in self._processes.values():
            with suppress(OSError), process:  # closes its pipes, and waits
                pass


def _start() -> subprocess.Popen[bytes]:
    environment = {
        "PYTHONPATH": os.pathsep.join(map(str, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",
        # So that glibc, where it is used, keeps one shard's memory for the next.
        "MALLOC_MMAP_THRESHOLD_": str(32 * 1024**2),
        "MALLOC_TRIM_THRESHOLD_": str(128 * 1024**2),
    }
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | environment,
        start_new_session=True,  # Ctrl-C is for the parent to handle
    )
    if sys.platform == "linux":
        import fcntl

        # While the main thread is busy, each pipeful waits its turn for the interpreter.
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1024**2)
    return process


def _serve() -> None:
    """Answer calls until the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints gets among them
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()
    os._exit(0)


def _answer(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Any]:
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error


if __name__ == "__main__":
    _serve()

"""A build in a process of its own, so that the page stays quick and can cancel it."""

import multiprocessing
import signal
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from thesaurus_builder.errors import OUT_OF_MEMORY, ThesaurusBuilderError
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.folders import revision_of

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_PATIENCE = 2  # seconds for which a cancelled build may go on to its next step
_INTERVAL = 0.1  # seconds between reports of one step
_DIED = "The build stopped unexpectedly, perhaps for lack of memory. The terminal may say more."


class Build:
    """It starts at once. One that has saved its draft is past cancelling.

    `on_end` is told whether it was done without having been cancelled.
    """

    def __init__(self, folder: Path, on_end: Callable[[bool], None]) -> None:
        self.state: Literal["running", "done", "failed", "cancelled"] = "running"
        self.step: tuple[str, int, int | None] = "Starting", 0, None
        self.notes: list[str] = []
        self.error = ""
        self._folder, self._revision = folder, revision_of(folder)
        self._cancelled, self._on_end = False, on_end
        context = multiprocessing.get_context("spawn")  # a fork would inherit our threads' locks
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(folder, self._revision, theirs))
        self._process.start()
        theirs.close()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def cancel(self) -> None:
        """Returns when the build has ended."""
        self._cancelled = True
        with suppress(OSError):
            self._pipe.send("cancel")
        self._listener.join(_PATIENCE)
        if self._listener.is_alive() and revision_of(self._folder) == self._revision:
            self._process.kill()
        self._listener.join()

    def _listen(self) -> None:
        done = False
        # Its workers may hold the pipe open after it has been killed.
        with suppress(EOFError, OSError):
            while self._process.is_alive() or self._pipe.poll():
                match self._pipe.recv() if self._pipe.poll(_INTERVAL) else None:
                    case "step", step:
                        self.step = step
                    case "note", note:
                        self.notes.append(note)
                    case "error", error:
                        self.error = error
                    case "done":
                        done = True
        self._process.join()
        self._on_end(done and not self._cancelled)
        if done or self._cancelled:
            self.state = "done" if done else "cancelled"
        else:
            self.error, self.state = self.error or _DIED, "failed"


class _CancelledError(Exception):
    pass


class _Reporter(Progress):
    def __init__(self, folder: Path, revision: int, pipe: "Connection") -> None:
        self._folder, self._revision, self._pipe = folder, revision, pipe
        self._name, self._time = "", 0.0

    def step(self, name: str, done: int = 0, total: int | None = None) -> None:
        if name != self._name or time.monotonic() - self._time > _INTERVAL:
            self._name, self._time = name, time.monotonic()
            if not self.send(("step", (name, done, total))) and (
                revision_of(self._folder) == self._revision
            ):
                raise _CancelledError

    def note(self, message: str) -> None:
        self.send(("note", message))

    def set_aside(self, title: str, entries: Sequence[tuple[str, str]]) -> None:
        """The page shows them all, from the project."""

    def send(self, message: object) -> bool:
        """Whether the server is still there, and still wants the build."""
        with suppress(OSError):
            self._pipe.send(message)
            return not self._pipe.poll()
        return False


def _work(folder: Path, revision: int, pipe: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the server cancels the build
    from thesaurus_builder.workflows.build import redraft

    reporter = _Reporter(folder, revision, pipe)
    try:
        with suppress(_CancelledError):
            redraft(folder, reporter)
            reporter.send("done")
    except (ThesaurusBuilderError, OSError) as error:
        reporter.send(("error", str(error)))
    except MemoryError:
        reporter.send(("error", OUT_OF_MEMORY))

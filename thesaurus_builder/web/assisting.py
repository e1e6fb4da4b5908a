"""The assistant at work in a thread of its own, so that the review can go on meanwhile."""

import threading
from collections.abc import Sized
from typing import Literal, Protocol

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.progress import Progress


class AssistantWork(Protocol):
    def __call__(self, *, progress: Progress) -> Sized: ...


class _CancelledError(Exception):
    pass


class AssistantRun(Progress):
    """It starts at once."""

    def __init__(self, work: AssistantWork) -> None:
        self.state: Literal["running", "done", "failed", "cancelled"] = "running"
        self.done, self.total, self.found = 0, 0, 0
        self.notes: list[str] = []
        self._cancelled = False
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        """Returns when what was suggested so far has been saved."""
        self._cancelled = True
        self._thread.join()

    def step(self, name: str, done: int = 0, total: int | None = None) -> None:
        self.done, self.total = done, total or 0
        if self._cancelled:
            raise _CancelledError

    def note(self, message: str) -> None:
        self.notes.append(message)

    def _run(self, work: AssistantWork) -> None:
        try:
            self.found = len(work(progress=self))
            self.state = "done"
        except _CancelledError:
            self.state = "cancelled"
        except (ThesaurusBuilderError, OSError) as error:
            self.notes.append(str(error))
        finally:
            if self.state == "running":
                self.state = "failed"

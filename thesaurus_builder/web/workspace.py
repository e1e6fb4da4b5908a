"""What the server keeps between requests. The project is opened on first use."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path

from thesaurus_builder.assistant.connection import read_connection
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.files import write_bytes
from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.garbage_collection import exempt_live_values
from thesaurus_builder.project.folders import has_draft, is_project, revision_of
from thesaurus_builder.review.queues import Queues
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.web.assisting import AssistantRun, AssistantWork
from thesaurus_builder.web.building import Build
from thesaurus_builder.web.indexing import Indexing
from thesaurus_builder.workflows.assistant import ask_assistant
from thesaurus_builder.workflows.evidence import CorpusEvidence
from thesaurus_builder.workflows.recorder import Recorder, default_reviewer
from thesaurus_builder.workflows.translations import Translations
from thesaurus_builder.workflows.tree_progress import TreeProgress

_OUTDATED = "cache/outdated"
"""Holds the number of the last build that lacks a change made on the page."""
_STARTED = "cache/started"
"""Holds the number of the last saved build, from when the page starts another until it ends."""


class ReviewContext:
    """One build of the project, with everything that is worked out from it."""

    def __init__(self, recorder: Recorder, reference: Path | None) -> None:
        self.recorder, self.project, self.state = recorder, recorder.project, recorder.state
        self.evidence = CorpusEvidence(self.project, self.state)
        self.indexing = Indexing(self.project)
        self.queues = Queues(self.state)
        self.ranker = recorder.ranker
        self._reference = reference or self.project.settings.reference
        self._progress: tuple[int, TreeProgress] | None = None

    @property
    def progress(self) -> TreeProgress:
        if self._progress is None or self._progress[0] != len(self.state.log):
            self._progress = len(self.state.log), TreeProgress(self.state)
        return self._progress[1]

    @cached_property
    def translations(self) -> Translations:
        return Translations(self.state, self.reference)

    @cached_property
    def reference(self) -> Reference | None:
        """A file that has gone is named on the screen where it can be replaced."""
        if self._reference is None or not self._reference.exists():
            return None
        language = self.state.names.language
        columns = self.project.settings.columns_for(self._reference)
        return Reference(
            read_thesaurus(self._reference, language=language, columns=columns), language
        )


class Workspace:
    """Without a `folder`, the page chooses or makes one in `home`, once."""

    def __init__(
        self,
        folder: Path | None,
        reviewer: str | None = None,
        reference: Path | None = None,
        home: Path | None = None,
    ) -> None:
        self.chosen, self.home = folder and folder.resolve(), (home or Path.cwd()).resolve()
        self.reviewer = reviewer or default_reviewer()
        self.reference = reference
        """One to use in place of the project's own."""
        self.changing = threading.RLock()
        """Held by whoever changes what a build reads, or starts one."""
        self.build: Build | None = None
        self.assistant: AssistantRun | None = None
        self._lock, self._starting_assistant = threading.Lock(), threading.Lock()
        self._context: ReviewContext | None = None
        self._exported = 0
        self._is_closing = False

    @property
    def has_project(self) -> bool:
        return self.chosen is not None and is_project(self.chosen)

    @property
    def folder(self) -> Path:
        if self.chosen is None or not self.has_project:
            raise ThesaurusBuilderError("There is no project yet. Load the page again to make one.")
        return self.chosen

    @property
    def has_draft(self) -> bool:
        return self._context is not None or (self.has_project and has_draft(self.folder))

    @contextmanager
    def context(self) -> Iterator[ReviewContext]:
        """Up to date with the store, and this thread's alone."""
        with self._lock:
            recorder = self._context.recorder if self._context else Recorder(self.folder)
            with recorder.current() as state:
                if self._context is None or self._context.state is not state:
                    if self._context is None:
                        self._exported = len(state.log)
                    self._context = ReviewContext(recorder, self.reference)
                    exempt_live_values()
                yield self._context

    @property
    def is_building(self) -> bool:
        return self.build is not None and self.build.state == "running"

    def start_build(self) -> None:
        with self.changing:
            if not self.is_building:
                if self.is_outdated(revision_of(self.folder)):
                    self.mark_outdated()  # no longer counting on a build that came to nothing
                marker = self.folder / _STARTED
                write_bytes(marker, str(revision_of(self.folder)).encode())
                self.build = Build(self.folder, partial(self._build_ended, marker))

    def _build_ended(self, marker: Path, is_done: bool) -> None:
        if not self._is_closing:
            with suppress(OSError):
                marker.unlink()
            with suppress(ThesaurusBuilderError):
                if is_done and read_connection(self.folder):
                    self.start_assistant(partial(ask_assistant, self.folder))

    def start_assistant(self, work: AssistantWork) -> None:
        with self._starting_assistant:
            if self.assistant and self.assistant.state == "running":
                raise ThesaurusBuilderError(
                    "The assistant is at work. Wait for it, or cancel that."
                )
            self.assistant = AssistantRun(work)

    @property
    def was_interrupted(self) -> bool:
        """Whether an earlier server stopped during a build, and none has been saved since."""
        with suppress(OSError, ValueError):
            return int((self.folder / _STARTED).read_bytes()) == revision_of(self.folder)
        return False

    def mark_outdated(self) -> None:
        """What a build reads has changed, too late for one that is under way."""
        revision = revision_of(self.folder) + self.is_building
        write_bytes(self.folder / _OUTDATED, str(revision).encode())

    def is_outdated(self, revision: int) -> bool:
        with suppress(OSError, ValueError):
            return revision <= int((self.folder / _OUTDATED).read_bytes())
        return False

    def close(self) -> None:
        """End any build, and bring `exports/` up to date with what was decided on the page."""
        self._is_closing = True
        if self.build:
            self.build.cancel()
        if self.assistant:
            self.assistant.cancel()
        if self._context and len(self._context.state.log) > self._exported:
            self._context.recorder.refresh_exports()

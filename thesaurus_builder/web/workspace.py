"""What the server keeps between requests. The project is opened on first use."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.project.evidence import CorpusEvidence
from thesaurus_builder.project.reviewing import Review, default_reviewer
from thesaurus_builder.review.queues import Queues
from thesaurus_builder.thesaurus.reference import Reference


class Desk:
    """One build of the project, with everything that is worked out from it."""

    def __init__(self, review: Review, reference: Path | None) -> None:
        self.review, self.project, self.state = review, review.project, review.state
        self.evidence = CorpusEvidence(self.project, self.state)
        self.queues = Queues(self.state)
        self._reference = reference or self.project.settings.reference

    @cached_property
    def reference(self) -> Reference | None:
        if self._reference is None:
            return None
        language = self.state.names.language
        return Reference(read_thesaurus(self._reference, language=language), language)


class Workspace:
    def __init__(
        self, folder: Path, reviewer: str | None = None, reference: Path | None = None
    ) -> None:
        self.folder, self.reviewer = folder, reviewer or default_reviewer()
        self._reference = reference
        self._lock = threading.Lock()
        self._desk: Desk | None = None
        self._exported = 0

    @contextmanager
    def desk(self) -> Iterator[Desk]:
        """Up to date with the store, and this thread's alone."""
        with self._lock:
            review = self._desk.review if self._desk else Review(self.folder)
            with review.current() as state:
                if self._desk is None or self._desk.state is not state:
                    if self._desk is None:
                        self._exported = len(state.log)
                    self._desk = Desk(review, self._reference)
                    # Or else the collector would now and then stall a decision, to scan the draft.
                    gc.unfreeze()
                    gc.collect()
                    gc.freeze()
                yield self._desk

    def close(self) -> None:
        """Bring `exports/` up to date with what was decided on the page."""
        if self._desk and len(self._desk.state.log) > self._exported:
            self._desk.review.refresh_exports()

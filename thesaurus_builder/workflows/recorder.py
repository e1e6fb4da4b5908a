"""Recording decisions in the store, in step with whoever else is writing to it."""

import getpass
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Concatenate, ParamSpec

from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.editions import apply_aliases, new_aliases
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.settings_file import SETTINGS_FILE
from thesaurus_builder.review.decisions import Decision, Edit, RefusedError, accepted_in
from thesaurus_builder.review.names import typed_text
from thesaurus_builder.review.state import Outcome, ReviewState
from thesaurus_builder.store.backups import back_up
from thesaurus_builder.store.transaction import Transaction
from thesaurus_builder.workflows.exports import write_exports
from thesaurus_builder.workflows.ranking import Ranker

P = ParamSpec("P")
_BACKUP_INTERVAL = 300  # seconds, while decisions keep coming


def default_reviewer() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return "reviewer"


class Recorder:
    """Any thread may decide. To use `project`, `state` and `ranker`, be inside `current()`."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        self._lock = threading.RLock()
        self._settings_time = self._settings_changed()
        self.project = Project(self.folder)
        self._ranker: Ranker | None = None

    @property
    def state(self) -> ReviewState:
        return self.project.state

    @property
    def ranker(self) -> Ranker:
        if self._ranker is None or self._ranker.state is not self.state:
            self._ranker = Ranker(self.project, self.state)
        return self._ranker

    def _catch_up(self, transaction: Transaction) -> None:
        changed = self._settings_changed()
        stored = transaction.revision(), transaction.assisted_revision()
        loaded = self.project.revision, self.project.snapshot.assisted_revision
        if stored != loaded or changed != self._settings_time:
            self.project = Project(self.folder, transaction.snapshot())
            self._settings_time = changed
        else:
            self.project.catch_up(transaction)

    def _settings_changed(self) -> int:
        with suppress(OSError):
            return (self.folder / SETTINGS_FILE).stat().st_mtime_ns
        return 0

    @contextmanager
    def current(self) -> Iterator[ReviewState]:
        """The state after the latest build and decisions, which no other thread will change."""
        with self._lock:
            with self.project.store.reading() as transaction:
                self._catch_up(transaction)
            yield self.state

    def decide(
        self,
        reviewer: str,
        edit: Callable[Concatenate[ReviewState, P], Edit],
        /,
        *arguments: P.args,
        **options: P.kwargs,
    ) -> Outcome:
        """Record what a function of `review.edits` or `review.judging` makes of the latest state.

        When this returns, the decision is on disk.
        """
        with self.deciding():
            change = edit(self.state, *arguments, **options)
            if not change.assessments:
                raise RefusedError("There is nothing to decide.")
            return self.state.record(self.entry(reviewer, change))

    def undo(self, reviewer: str, number: int | None = None) -> Outcome:
        """Undo one decision, by default the reviewer's latest, unless a later one needs it."""
        with self.deciding():
            state = self.state
            if number is None:
                if not (last := state.last_undoable(self.known_as(reviewer))):
                    raise RefusedError(f"{reviewer} has no decision to undo.")
                number = last.number
            summary = state.undoable(number).summary
            return state.record(self.entry(reviewer, Edit(f"Undid: {summary}", ()), number))

    def refresh_exports(self, progress: Progress = SILENT) -> None:
        """Also backs up the store, so that a backup has every decision that the exports have."""
        with self.current():
            if self.state.log:
                back_up(self.project.store.path)
            write_exports(self.project, progress)

    def known_as(self, reviewer: str) -> str:
        """A name as the log has it, so that its case does not make a second reviewer."""
        if not (name := typed_text(reviewer, 100)):
            raise RefusedError("Give the reviewer's name.")
        known = {decision.reviewer for decision in self.state.log}
        return next((other for other in known if other.casefold() == name.casefold()), name)

    def entry(
        self, reviewer: str, change: Edit, undoes: int | None = None, sheet: str = ""
    ) -> Decision:
        time = datetime.now(UTC).isoformat(timespec="seconds")
        number = len(self.state.log) + 1
        return Decision(number, time, self.known_as(reviewer), *change, undoes, sheet)

    @contextmanager
    def deciding(self) -> Iterator[Transaction]:
        """Whatever is recorded in the state meanwhile is saved, or else retracted, as a whole."""
        with self._lock:
            saved = None
            try:
                with self.project.store.writing(_BACKUP_INTERVAL) as transaction:
                    self._catch_up(transaction)
                    state, saved = self.state, len(self.state.log)
                    yield transaction
                    accepted = list(accepted_in(state.log[saved:]))
                    earlier = transaction.aliases()
                    aliases = new_aliases(earlier, state.derivation.base, accepted)
                    transaction.append_decisions(state.log[saved:])
                    transaction.register_accepted(accepted)
                    transaction.add_aliases(aliases)
                apply_aliases(aliases.names, state)
                self.project.aliases = aliases._replace(names={**earlier.names, **aliases.names})
            except BaseException:
                while saved is not None and len(self.state.log) > saved:
                    self.state.retract()
                raise

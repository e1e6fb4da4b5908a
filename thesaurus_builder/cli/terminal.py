"""Progress and questions on standard error, and tables on standard output."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from thesaurus_builder.progress import Progress

if TYPE_CHECKING:
    import rich.progress

    from thesaurus_builder.tables import Cell


class _Lines(Progress):
    """A line for each step, for a log or a pipe."""

    def __init__(self) -> None:
        self._current = ""

    def step(self, name: str, done: int = 0, total: int | None = None) -> None:
        if name != self._current:
            self._current = name
            self.note(f"{name}…")

    def note(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)


class _Bar(Progress):
    def __init__(self, bar: "rich.progress.Progress") -> None:
        self._bar, self._current = bar, ""
        self._task = bar.add_task("Starting", total=None)

    def step(self, name: str, done: int = 0, total: int | None = None) -> None:
        if name != self._current:  # a task cannot go back to having no total
            self._bar.remove_task(self._task)
            self._task, self._current = self._bar.add_task(name, total=total), name
        self._bar.update(self._task, completed=done)

    def note(self, message: str) -> None:
        self._bar.console.print(message, markup=False, highlight=False, emoji=False, soft_wrap=True)


def can_ask() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def ask_reviewer(file: Path) -> str:
    return str(typer.prompt(f"Who filled in {file.name}?", prompt_suffix=" ", err=True))


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    from rich import console, progress

    columns = progress.SpinnerColumn(), "{task.description}", progress.BarColumn()
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        yield _Bar(bar)


def print_csv(header: Sequence[str], rows: Iterable[Sequence["Cell"]]) -> None:
    """A new file gets the byte order mark that Excel needs; a pipe or a terminal gets none."""
    from thesaurus_builder.tables import write_csv

    with suppress(io.UnsupportedOperation):  # a caller's own stream is no file
        output = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(output.st_mode) and not output.st_size:
            sys.stdout.write("\ufeff")
    write_csv(sys.stdout, header, rows)

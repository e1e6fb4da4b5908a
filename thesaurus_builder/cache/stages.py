"""Skipping a stage of a build whose inputs are what they were last time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from thesaurus_builder.cache.entries import Cache
from thesaurus_builder.cache.fingerprints import fingerprint_of
from thesaurus_builder.progress import SILENT, Progress

Inputs = TypeVar("Inputs")
Result = TypeVar("Result")
Said = tuple[Any, ...]
"""The name of a method of `Progress`, and its arguments."""


class Transcript(Progress):
    """Passes everything on, and can keep what is said in order to say it again."""

    def __init__(self, progress: Progress) -> None:
        self._progress = self._listener = progress
        self._said: list[Said] = []

    def step(self, name: str, done: int = 0, total: int | None = None) -> None:
        self._progress.step(name, done, total)

    def note(self, message: str) -> None:
        self.repeat([("note", message)])

    def how_read(self, message: str) -> None:
        self.repeat([("how_read", message)])

    def set_aside(self, title: str, entries: Sequence[tuple[str, str]]) -> None:
        self.repeat([("set_aside", title, list(entries))])

    def repeat(self, said: Iterable[Said]) -> None:
        for method, *arguments in said:
            self._said.append((method, *arguments))
            getattr(self._listener, method)(*arguments)

    @contextmanager
    def recording(self, *, muted: bool = False) -> Iterator[list[Said]]:
        """What is said meanwhile goes into this list, and into no outer one."""
        outer = self._said, self._listener
        self._said, self._listener = [], SILENT if muted else self._listener
        try:
            yield self._said
        finally:
            self._said, self._listener = outer


class Stages:
    """Keeps the last result of each stage, with what it told the user."""

    def __init__(self, folder: Path, transcript: Transcript) -> None:
        self._folder, self._transcript = folder, transcript

    def run(
        self,
        name: str,
        work: Callable[[Inputs], Result],
        inputs: Inputs,
        *,
        worth_keeping: Callable[[Result], bool] = lambda _: True,
    ) -> Result:
        """The result of `work` must depend on nothing but its `inputs`."""
        cache, key = Cache(self._folder / name), fingerprint_of(inputs)
        if kept := cache.load(key):
            result: Result = kept[0]
            self._transcript.repeat(kept[1])
            return result
        with self._transcript.recording() as said:
            result = work(inputs)
        # The key again, since a file may have been changed while the work went on.
        if worth_keeping(result) and fingerprint_of(inputs) == key:
            cache.save(key, (result, said))
            cache.keep_only([key])
        return result

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """As `run`, for a function of a module, under its own name."""
        name = function.__name__.strip("_").replace("_", "-")
        return self.run(name, lambda given: function(*given), arguments)

    def silent(self) -> "Stages":
        """For work that tells the user nothing, and so may be run by any thread."""
        return Stages(self._folder, Transcript(SILENT))

    def forget(self, name: str) -> None:
        Cache(self._folder / name).keep_only([])

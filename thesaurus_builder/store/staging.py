"""Putting a project's output in place without losing a file that is someone's own work."""

import hashlib
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import PARTIAL, check_replaceable, partial_path, writing_to
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.store.file_names import copy_name

_LEDGER = ".written"
"""In the project's folder: a line with the checksum of each file that the project has written."""
_ABANDONED_SECONDS = 3600


@contextmanager
def staging(project: Path, destination: Path, progress: Progress = SILENT) -> Iterator[Path]:
    """An empty folder to write in. Its files move to `destination` once all of them are whole.

    A file in their way that this project did not write, or that has been changed since, is first
    renamed, as in `terms (your copy).csv`.
    """
    stage = partial_path(destination)
    try:
        with writing_to(destination):
            sweep(destination)
            stage.mkdir(parents=True)
        yield stage
        _publish(sorted(stage.iterdir()), destination, project / _LEDGER, progress)
    except FileError as error:
        if Path(error.path).parent != stage:
            raise
        raise FileError(destination / Path(error.path).name, error.problem, error.line) from error
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _publish(files: list[Path], destination: Path, ledger: Path, progress: Progress) -> None:
    ours: set[bytes] = set()
    checksums = set(map(_checksum, files))
    # Entered first, so that a kill cannot leave a file of ours looking like someone else's.
    with suppress(OSError), ledger.open("a+b") as entries:
        entries.seek(0)
        ours = set(entries.read().split())
        entries.write(b"".join(b"\n" + checksum for checksum in sorted(checksums - ours)))
    held = []  # Windows will not replace a file that is open
    for file in files:
        with writing_to(target := destination / file.name):
            check_replaceable(target)
            try:
                if target.exists() and _checksum(target) not in ours | checksums:
                    kept = target.rename(copy_name(target))
                    progress.note(f"{target} was not as this project wrote it; it is now {kept}.")
                file.replace(target)
            except PermissionError:
                held.append(target)
    if held:
        others = "".join(f" Nor could {path.name}." for path in held[1:])
        advice = "If it is open in another program, close it and try again; all else is saved."
        raise FileError(held[0], f"could not be replaced.{others} {advice}")


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16].encode()


def sweep(destination: Path) -> None:
    """Remove the stages of killed runs. A recent one may belong to a run that is still going."""
    for stage in destination.glob(f".*{PARTIAL}"):
        with suppress(OSError):
            if time.time() - stage.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(stage)

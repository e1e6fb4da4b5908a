"""One build at a time in a project."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from thesaurus_builder.errors import FileError


@contextmanager
def only_build(folder: Path) -> Iterator[None]:
    """Makes the folder, and removes it if nothing came of it. A killed build leaves no lock."""
    if folder.exists() and not folder.is_dir():
        raise FileError(folder, "is a file. A project needs a folder.")
    new, path = not folder.exists(), folder / ".build.lock"
    lock = FileLock(path, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise FileError(folder, "is being built already. Wait for that build to end.") from error
    except OSError as error:
        raise FileError(folder, f"cannot be written ({error.strerror}).") from error
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            if new and set(folder.iterdir()) <= {path, folder / "cache"}:
                shutil.rmtree(folder)

"""The files in the folders that a user names."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from thesaurus_builder.errors import FileError

MAX_DOCUMENT_BYTES = 512 * 1024**2

# Hidden files, Office's lock files, and what Windows and macOS leave in folders.
_CLUTTER = re.compile(r"(?i)\.[^.].*|~\$.*|~.*\.tmp|thumbs\.db|desktop\.ini|__macosx")
_PROJECT_FILES = {"project.sqlite", "thesaurus.toml"}


class CorpusFile(NamedTuple):
    """A file's content, and its name within the corpus."""

    name: str
    data: bytes


def extension(name: str) -> str:
    path = PurePosixPath(name.lower().removesuffix(".gz"))
    return ".mbox" if path.name == "mbox" else path.suffix  # as Apple Mail exports it


def find_files(paths: Sequence[Path], ignore: Collection[Path]) -> dict[Path, str]:
    """Each file once, with its name: its path from the folder that was named.

    A folder that cannot be listed is given too, with a final slash, to fail when it is read.
    """
    found: dict[Path, str] = {}
    seen = {path.resolve() for path in ignore} - {path.resolve() for path in paths}
    for root in sorted(paths):
        if not os.path.lexists(root):
            raise FileError(root, "there is no such file or folder.")
        waiting = [root]
        while waiting:
            path = waiting.pop()
            real = Path(os.path.realpath(path))
            if real in seen:
                continue
            seen.add(real)
            try:
                names = {entry.name for entry in path.iterdir()}
            except OSError:
                name = root.name if path == root else path.relative_to(root).as_posix()
                slash = "/" if os.path.isdir(path) else ""  # noqa: PTH112 (never raises)
                found[path] = portable_name(name) + slash
                continue
            if path == root or not names >= _PROJECT_FILES:
                wanted = (name for name in names if not is_clutter(name, names))
                waiting += (path / name for name in sorted(wanted, reverse=True))
    return found


def is_clutter(name: str, beside: Collection[str]) -> bool:
    # A browser saves a page's pictures and scripts in a folder named after it.
    page = re.fullmatch(r"(.*)(?:_files|_fichiers|-Dateien)", name)
    saved = page is not None and any(f"{page[1]}.{end}" in beside for end in ("html", "htm"))
    return saved or bool(_CLUTTER.fullmatch(name))


def portable_name(name: str) -> str:
    """The same on every system and under every locale."""
    text = name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return unicodedata.normalize("NFC", text)


@contextmanager
def reported_as(damage: FileError) -> Iterator[None]:
    """For a library that lets through whatever error the damage to a file causes."""
    try:
        yield
    except (FileError, MemoryError):
        raise
    except Exception as error:
        raise damage from error

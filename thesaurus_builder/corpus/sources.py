"""The files in the folders and archives that a user names."""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import read_stream, too_large

MAX_DOCUMENT_BYTES = 512 * 1024**2
MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_ARCHIVE_FILES = 500_000
MAX_ARCHIVE_DEPTH = 4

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
                found[path] = _as_text(name) + slash
                continue
            if path == root or not names >= _PROJECT_FILES:
                wanted = (name for name in names if not _is_clutter(name, names))
                waiting += (path / name for name in sorted(wanted, reverse=True))
    return found


def _is_clutter(name: str, beside: Collection[str]) -> bool:
    # A browser saves a page's pictures and scripts in a folder named after it.
    page = re.fullmatch(r"(.*)(?:_files|_fichiers|-Dateien)", name)
    saved = page is not None and any(f"{page[1]}.{end}" in beside for end in ("html", "htm"))
    return saved or bool(_CLUTTER.fullmatch(name))


def _as_text(name: str) -> str:
    """The same on every system and under every locale."""
    text = name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return unicodedata.normalize("NFC", text)


class ArchiveLimits:
    """What is left of the limits that an archive shares with the archives inside it."""

    def __init__(self) -> None:
        self._bytes, self._files = MAX_UNPACKED_BYTES, MAX_ARCHIVE_FILES

    def take(self, archive: zipfile.ZipFile, name: str, depth: int) -> None:
        self._bytes -= sum(member.file_size for member in archive.infolist())
        self._files -= len(archive.infolist())
        if depth > MAX_ARCHIVE_DEPTH:
            problem = f"makes more than {MAX_ARCHIVE_DEPTH} archives within one another"
        elif self._bytes < 0:
            problem = f"unpacks to more than {MAX_UNPACKED_BYTES // 1024**3} GB"
        elif self._files < 0:
            problem = f"holds more than {MAX_ARCHIVE_FILES:,} files"
        else:
            return
        raise FileError(name, f"{problem}. Unpack it yourself.")


def members(archive: zipfile.ZipFile) -> Iterator[tuple[zipfile.ZipInfo, str]]:
    """The files worth reading, each with its name. Nothing is ever unpacked to disk."""
    paths = [
        (one, PurePosixPath(_member_name(one).replace("\\", "/"))) for one in archive.infolist()
    ]
    names = {path.name for _, path in paths}
    projects = {path.parent for _, path in paths if path.name == "project.sqlite"}
    for member, path in paths:
        clutter = any(_is_clutter(part, names) for part in path.parts)
        if path.name and not member.is_dir() and not clutter and projects.isdisjoint(path.parents):
            yield member, _as_text(str(path))


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without setting the flag that says so."""
    if not member.flag_bits & 0x800:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def open_zip(source: CorpusFile) -> zipfile.ZipFile:
    with _unzipping(source.name):
        return zipfile.ZipFile(io.BytesIO(source.data))


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, limit: int) -> bytes:
    if member.flag_bits & 1:
        raise FileError(name, "is encrypted. Unpack it yourself, with its password.")
    if member.file_size > limit:
        raise too_large(name, limit)
    with _unzipping(name), archive.open(member) as file:
        return read_stream(file, name, limit)


def _unzipping(name: str) -> AbstractContextManager[None]:
    return blaming(FileError(name, "is damaged: it cannot be unpacked."))


@contextmanager
def blaming(damage: FileError) -> Iterator[None]:
    """For a library that lets through whatever error the damage to a file causes."""
    try:
        yield
    except (FileError, MemoryError):
        raise
    except Exception as error:
        raise damage from error

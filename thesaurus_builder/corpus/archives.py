"""The files in zip archives, within limits of size, number and depth."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import PurePosixPath

from thesaurus_builder.corpus.sources import CorpusFile, is_clutter, portable_name, reported_as
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import read_stream, too_large

MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_ARCHIVE_FILES = 500_000
MAX_ARCHIVE_DEPTH = 4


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
        clutter = any(is_clutter(part, names) for part in path.parts)
        if path.name and not member.is_dir() and not clutter and projects.isdisjoint(path.parents):
            yield member, portable_name(str(path))


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without setting the flag that says so."""
    if not member.flag_bits & 0x800:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def open_zip(source: CorpusFile) -> zipfile.ZipFile:
    with _unzipping(source.name):
        return zipfile.ZipFile(io.BytesIO(source.data))


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, limit: int) -> bytes:
    if member.flag_bits & 1:
        raise FileError(name, "is encrypted. Unpack it yourself, with its password.")
    if member.file_size > limit:
        raise too_large(name, limit)
    with _unzipping(name), archive.open(member) as file:
        return read_stream(file, name, limit)


def _unzipping(name: str) -> AbstractContextManager[None]:
    return reported_as(FileError(name, "is damaged: it cannot be unpacked."))

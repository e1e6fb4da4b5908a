"""Reading users' files and replacing our own."""

import gzip
import os
import unicodedata
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from thesaurus_builder.errors import FileError

MAX_FILE_BYTES = 1024**3


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's content, unpacked if its name ends in `.gz`."""
    too_large = FileError(path, f"holds more than {limit // 1024**2:,} MB. Split it up.")
    data = bytearray()
    try:
        if path.stat().st_size > limit:
            raise too_large
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            while block := file.read(1024**2):
                data += block
                if len(data) > limit:
                    raise too_large
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FileError(path, "is not a whole gzip file.") from error
    except OSError as error:
        raise FileError(path, f"cannot be read ({error.strerror}).") from error
    return bytes(data)


def decode(data: bytes, path: Path | str) -> str:
    """Text with composed accents and `\\n` line ends. `path` names the file in an error."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise FileError(path, "is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return unicodedata.normalize("NFC", str(match)).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be written ({error.strerror}).") from error


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)

"""Reading users' files and replacing our own."""

import math
import os
import re
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

from isal import igzip, igzip_lib

from thesaurus_builder.errors import FileError

MAX_FILE_BYTES = 1024**3
PARTIAL = ".thesaurus-partial"

_NOT_ASCII, _STRAY = re.compile(r"[^\x00-\x7f]"), re.compile(r"[\udc80-\udcff]")
_STRAY_AS_WINDOWS = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(128, 256)}


def too_large(path: Path | str, limit: int) -> FileError:
    return FileError(path, f"holds more than {limit // 1024**2:,} MB. Split it up.")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's content, unpacked if its name ends in `.gz`."""
    try:
        if path.stat().st_size > limit:
            raise too_large(path, limit)
        with path.open("rb") as file:
            return read_stream(file, path, limit)
    except OSError as error:
        raise FileError(path, f"cannot be read ({error.strerror}).") from error


def read_stream(file: IO[bytes], path: Path | str, limit: int) -> bytes:
    """As `read_bytes`, for an open file called `path`."""
    if str(path).lower().endswith(".gz"):
        file = igzip.open(file)  # type: ignore[no-untyped-call]
    blocks, size = [], 0
    try:
        while block := file.read(1024**2):
            blocks.append(block)
            if (size := size + len(block)) > limit:
                raise too_large(path, limit)
    except (igzip.BadGzipFile, EOFError, igzip_lib.IsalError) as error:  # type: ignore[misc]
        raise FileError(path, "is damaged: it cannot be unpacked.") from error
    return b"".join(blocks)


def decode(data: bytes, path: Path | str) -> str:
    """Text with composed accents and `\\n` line ends. `path` names the file in an error."""
    from charset_normalizer import from_bytes

    # The library's scores are not used: they take short lists and symbols for the wrong encoding.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    text = "" if match is None else str(match)
    if match is None or match.encoding == "cp1252":
        lenient = data.decode("utf-8-sig", "surrogateescape")
        stray = len(_STRAY.findall(lenient))
        if len(_NOT_ASCII.findall(lenient)) >= 2 * stray:  # UTF-8, with something pasted in
            text = lenient.translate(_STRAY_AS_WINDOWS)
    if (match is None and not text) or "\0" in text[:1000]:
        raise FileError(path, "is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    # By lines, since one combining accent sends all that it is given down a slow path.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join([unicodedata.normalize("NFC", line) for line in lines])


def unfenced(text: str) -> str:
    r"""Without the Markdown fence that a file copied from a chat or a wiki is wrapped in.

    Its lines are left blank, so that the others keep their numbers.

    >>> unfenced("```csv\nterm\ncash\n```\n")
    '\nterm\ncash\n'
    """
    opening = re.match(r"(\s*)```[\w-]* *(?=\n)", text)
    if opening and (rest := text[opening.end() :].rstrip()).endswith("\n```"):
        return opening[1] + rest.removesuffix("```")
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns the system's refusal into a message that names `path`."""
    try:
        yield
    except OSError as error:
        raise FileError(path, f"cannot be written ({error.strerror}).") from error


def partial_path(folder: Path) -> Path:
    return folder / f".{uuid.uuid4().hex}{PARTIAL}"


def check_replaceable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise FileError(path, "is a folder or a device. Name a file to write.")


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole.

    Unless it is `durable`, the disk is not waited for, so a power cut may leave it damaged.
    """
    partial = partial_path(path.parent)
    with writing_to(path):
        check_replaceable(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)

"""Names that Windows, macOS and Linux all take for a file or folder."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

_MAX_NAME_BYTES = 150
_MAX_DEPTH = 6
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)")
_EXTENSION = re.compile(r"(?i)(\.[a-z\d]{1,10})?(\.gz)?$")
_PLAIN_NAME = re.compile(r'(?!\.)[^\x00-\x1f<>:"/\\|?*#%]+(?<![. ])')


def is_portable(name: str) -> bool:
    """Whether every system allows a folder of this name.

    >>> [is_portable(name) for name in ("1.0", "console", "con.1", "COM¹", "a:b")]
    [True, True, False, False, False]
    """
    return bool(_PLAIN_NAME.fullmatch(name)) and not _DEVICE.match(name)


def safe_name(name: str) -> str:
    """A name that every system takes for one plain, visible file.

    >>> [safe_name(name) for name in ("..", "a/b: c?.txt", "NUL.txt", "café.pdf ")]
    ['unnamed', 'a_b_ c_.txt', '_NUL.txt', 'café.pdf']
    """
    name = _FORBIDDEN.sub("_", unicodedata.normalize("NFC", name)).strip(". ")
    stem, extension = _split(f"_{name}" if _DEVICE.match(name) else name)
    stem = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").rstrip(". ")
    return (stem or "unnamed") + extension


def safe_path(name: str) -> Path:
    """As `safe_name`, for a file in a folder. It is relative, and never leads upwards."""
    parts = [part for part in re.split(r"[/\\]", name) if part.strip(". ")] or [""]
    return Path(*map(safe_name, parts[-_MAX_DEPTH:]))


def numbered(path: Path) -> Iterator[Path]:
    """The path, and then the names for its copies: `report (2).pdf` and so on."""
    stem, extension = _split(path.name)
    yield path
    yield from (path.with_name(f"{stem} ({n}){extension}") for n in count(2))


def copy_name(path: Path) -> Path:
    """A free name under which to keep a file that is in the way: `terms (your copy).csv`."""
    stem, dot, extension = path.name.partition(".")
    marks = chain(["your copy"], (f"your copy {n}" for n in count(2)))
    names = (f"{stem} ({mark}){dot}{extension}" for mark in marks)
    return next(copy for copy in map(path.with_name, names) if not copy.exists())


def _split(name: str) -> tuple[str, str]:
    found = _EXTENSION.search(name)
    assert found
    return name[: found.start()], found[0]

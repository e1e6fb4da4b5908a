"""Keeping a file that was handed in inside the project's folder, whatever it is called."""

import filecmp
import re
import shutil
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import replacing, writing_to

INPUTS = "inputs"
_MAX_NAME_BYTES = 150
_MAX_DEPTH = 6
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)")
_EXTENSION = re.compile(r"(?i)(\.[a-z\d]{1,10})?(\.gz)?$")


def safe_name(name: str) -> str:
    """A name that every system takes for one plain, visible file.

    >>> [safe_name(name) for name in ("..", "a/b: c?.txt", "NUL.txt", "café.pdf ")]
    ['unnamed', 'a_b_ c_.txt', '_NUL.txt', 'café.pdf']
    """
    name = _FORBIDDEN.sub("_", unicodedata.normalize("NFC", name)).strip(". ")
    stem, extension = _split("_" * bool(_DEVICE.match(name)) + name)
    stem = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").rstrip(". ")
    return (stem or "unnamed") + extension


def safe_path(name: str) -> Path:
    """As `safe_name`, for a file in a folder. It is relative, and never leads upwards."""
    parts = [part for part in re.split(r"[/\\]", name) if part.strip(". ")] or [""]
    return Path(*map(safe_name, parts[-_MAX_DEPTH:]))


def keep(file: Path, wanted: Path, folder: Path) -> Path:
    """Copy `file` to `wanted` or, if another has that name, beside it. Gives where it now is."""
    with writing_to(wanted):
        check_inside(wanted.parent, folder)
        for path in _numbered(wanted):
            if not path.exists():
                with file.open("rb") as source, replacing(path) as target:
                    shutil.copyfileobj(source, target)
                break
            if path.is_file() and not path.is_symlink() and filecmp.cmp(file, path, shallow=False):
                break
    return path


def set_aside(path: Path, folder: Path) -> Path:
    """Move a file out of use. It may be someone's only copy, so it is not deleted."""
    check_inside(path.parent, folder)
    kept = keep(path, folder / INPUTS / "removed" / path.name, folder)
    with writing_to(path):
        path.unlink()
    return kept


def check_inside(path: Path, folder: Path) -> None:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise FileError(path, "is a link to a place outside the project, so it is left alone.")


def _split(name: str) -> tuple[str, str]:
    found = _EXTENSION.search(name)
    assert found
    return name[: found.start()], found[0]


def _numbered(path: Path) -> Iterator[Path]:
    stem, extension = _split(path.name)
    yield path
    yield from (path.with_name(f"{stem} ({n}){extension}") for n in count(2))

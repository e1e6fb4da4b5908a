"""The project's `lists/` folder: derived lists that become the user's own once edited."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from thesaurus_builder.corpus.cleaning import clean
from thesaurus_builder.files import decode, read_bytes, write_bytes
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.terms.lists import (
    LIST_NAMES,
    MAX_LIST_BYTES,
    STAMP,
    Lists,
    is_comment,
    list_lines,
)

_HOW_TO_USE = "# Change this list and later builds will follow it; delete it to have it derived."
_ADVICE = {
    "abbreviations": "Each is counted as its long form. No others are looked for.",
    "phrases": "These become the draft's only terms of several words.",
    "stop_words": "These are never terms. Nor are function words, which need no listing.",
    "terms": "These become the draft's only terms.",
    "inflections": "Each overrules the usual folding. To keep a form apart: goods = goods",
    "subjects": "Only these terms are clustered.",
}


def list_path(folder: Path, name: str) -> Path:
    return folder / "lists" / f"{name.replace('_', '-')}.txt"


def users_lists(folder: Path, settings: Settings) -> dict[str, Path]:
    """The files that the settings name, and those in `lists/` that are not as we wrote them."""
    found = {
        name: getattr(settings, name) or _if_edited(list_path(folder, name)) for name in LIST_NAMES
    }
    return {name: path for name, path in found.items() if path}


def is_drafted(path: Path) -> bool:
    """Whether a build wrote this list, though it may since have been edited."""
    return any(line.startswith(STAMP) for line in _lines(path))


def write_lists(folder: Path, derived: Lists) -> None:
    for name in LIST_NAMES:
        path = list_path(folder, name)
        if not _if_edited(path):
            lines = list_lines(getattr(derived, name))
            header = [f"{STAMP} ({_checksum(lines)}).", _HOW_TO_USE, f"# {_ADVICE[name]}"]
            header += (
                line
                for line in (_lines(path) if path.exists() else ())
                if is_comment(line) and line not in header and not line.startswith(STAMP)
            )  # the user's own comments
            write_bytes(path, "".join(f"{line}\n" for line in header + lines).encode())


def _if_edited(path: Path) -> Path | None:
    if not path.exists():
        return None
    lines = _lines(path)
    entries = (line for line in lines if line and not is_comment(line))
    return None if f"{STAMP} ({_checksum(entries)})." in lines else path


def _lines(path: Path) -> list[str]:
    return list(map(clean, decode(read_bytes(path, MAX_LIST_BYTES), path).split("\n")))


def _checksum(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(sorted(map(clean, lines))).encode()).hexdigest()[:12]

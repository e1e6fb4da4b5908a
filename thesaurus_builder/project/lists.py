"""The project's `lists/` folder: derived lists that become the user's own once edited."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from thesaurus_builder.files import read_text, write_bytes
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.terms.lists import LIST_NAMES, Lists, list_lines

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


def write_lists(folder: Path, derived: Lists) -> None:
    for name in LIST_NAMES:
        path = list_path(folder, name)
        if not _if_edited(path):
            lines = list_lines(getattr(derived, name))
            header = [
                f"# Written by the last build ({_checksum(lines)}).",
                "# Change this list and later builds will follow it; delete it to have it derived.",
                f"# {_ADVICE[name]}",
            ]
            write_bytes(path, "".join(f"{line}\n" for line in header + lines).encode())


def _if_edited(path: Path) -> Path | None:
    if not path.exists():
        return None
    text = read_text(path)
    lines = (line.strip() for line in text.split("\n"))
    entries = (line for line in lines if line and not line.startswith("# "))
    return None if _checksum(entries) in text else path


def _checksum(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()[:12]

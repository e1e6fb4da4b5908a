"""The six lists of the method, as plain files with one entry a line."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import read_text

MAX_TERMS = 200_000
MAX_TERM_LENGTH = 300


@dataclass(frozen=True)
class Lists:
    """None stands for a list that the user has not given, and that is to be derived."""

    abbreviations: Mapping[str, str] | None = None
    phrases: tuple[str, ...] | None = None
    stop_words: tuple[str, ...] | None = None
    terms: tuple[str, ...] | None = None
    inflections: Mapping[str, str] | None = None
    subjects: tuple[str, ...] | None = None


LIST_NAMES = tuple(field.name for field in fields(Lists))
_EXAMPLE_PAIRS = {"abbreviations": "VAT = value added tax", "inflections": "yields = yield"}


def read_lists(paths: Mapping[str, Path]) -> Lists:
    """Read the files given for some of `LIST_NAMES`."""
    pairs = {name: _pairs(path, name) for name, path in paths.items() if name in _EXAMPLE_PAIRS}
    plain = {name: _entries(path) for name, path in paths.items() if name not in _EXAMPLE_PAIRS}
    if plain.get("terms") == ():
        raise FileError(paths["terms"], "lists no terms. Put one term on each line.")
    return Lists(
        pairs.get("abbreviations"),
        plain.get("phrases"),
        plain.get("stop_words"),
        plain.get("terms"),
        pairs.get("inflections"),
        plain.get("subjects"),
    )


def list_lines(entries: Mapping[str, str] | tuple[str, ...]) -> list[str]:
    if isinstance(entries, Mapping):
        return [f"{form} = {target}" for form, target in entries.items()]
    return list(entries)


def _lines(path: Path) -> list[tuple[int, str]]:
    """Numbered lines, without comments, empty rows, or a spreadsheet's empty cells."""
    lines = [
        (number, stripped)
        for number, line in enumerate(read_text(path).split("\n"), 1)
        if (stripped := line.strip().strip(",;").strip()) and not re.match(r'"?#(\s|$)', stripped)
    ]
    if len(lines) > MAX_TERMS:
        raise FileError(path, f"has more than {MAX_TERMS:,} entries.")
    for number, line in lines:
        if len(line) > MAX_TERM_LENGTH:
            problem = f"is longer than {MAX_TERM_LENGTH} characters. Put one entry on each line."
            raise FileError(path, problem, number)
    return lines


def _entries(path: Path) -> tuple[str, ...]:
    """Entries that differ only in case are one; the first spelling stands."""
    entries: dict[str, str] = {}
    for _, line in _lines(path):
        quoted = re.fullmatch(r'"((?:[^"]|"")*)"', line)
        if entry := " ".join((quoted[1].replace('""', '"') if quoted else line).split()):
            entries.setdefault(entry.casefold(), entry)
    return tuple(entries.values())


def _pairs(path: Path, name: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for number, line in _lines(path):
        separator = next((mark for mark in "=\t;,:" if mark in line), "=")
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        form, target = cells[0].strip(), " ".join(f"{separator} ".join(cells[1:]).split())
        if not form or not target:
            raise FileError(path, f"needs two parts, as in “{_EXAMPLE_PAIRS[name]}”.", number)
        if pairs.setdefault(form, target).casefold() != target.casefold():
            raise FileError(path, f"“{form}” is already listed as “{pairs[form]}”.", number)
    return pairs

"""The six lists of the method, as plain files or spreadsheets with one entry a line."""

import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path

from thesaurus_builder.corpus.cleaning import clean
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode, read_bytes
from thesaurus_builder.tables import Table, column_name, find_table, is_workbook, read_grids

MAX_TERMS = 200_000
MAX_TERM_LENGTH = 300
MAX_LIST_BYTES = 64 * 1024**2

_COMMENT = re.compile(r"#(\s|$)|```")
_MARKER = re.compile(r"^(?:[-*•–]|\d+[.)]) ")
_HEADING = re.compile(
    r"(?:(?:preferred_)?(?:term|label)|preflabel|descriptor|phrase|(?:stop_?)?word|subject"
    r"|abbreviation|short_form|inflection|form)s?"
)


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


def _rows(path: Path, columns: int) -> list[tuple[int, list[str]]]:
    """Numbered rows of cells: those under a spreadsheet's header, or else each line as one cell."""
    data = read_bytes(path, MAX_LIST_BYTES)
    rows: Iterable[tuple[int, list[str]]]
    workbook = is_workbook(data)
    text = "" if workbook else decode(data, path)
    tabular = workbook or path.suffix.lower() in (".csv", ".tsv") or _has_columns(text)
    if tabular and (table := _headed_table(data, path)):
        first = next(n for n, cell in enumerate(table.header) if _is_header([cell]))
        if len(table.header) == 1:  # in a CSV file, commas are then part of the entry
            rows = (
                (number, cells[:1] if workbook else [", ".join(cells)])
                for number, cells in table.rows
            )
        else:
            other = first + 1 if first + 1 < len(table.header) else first - 1
            places = (first, other)[:columns]
            rows = (
                (n, [clean("".join(cells[at : at + 1])) for at in places])
                for n, cells in table.rows
            )
    elif workbook:
        rows = ((number, cells[:columns]) for number, cells in next(read_grids(data, path), ()))
    else:
        rows = ((n, [_unquoted(line)]) for n, line in enumerate(io.StringIO(text), 1))
    filled = (row for row in rows if any(row[1]) and not _COMMENT.match(row[1][0]))
    found = list(islice(filled, MAX_TERMS + 1))
    if len(found) > MAX_TERMS:
        raise FileError(path, f"has more than {MAX_TERMS:,} entries.")
    for number, cells in found:
        if sum(map(len, cells)) > MAX_TERM_LENGTH:
            problem = f"is longer than {MAX_TERM_LENGTH} characters. Put one entry on each line."
            raise FileError(path, problem, number)
    return found


def _has_columns(text: str) -> bool:
    """Excel's "Unicode Text" is a .txt with tabs."""
    return "\t" in text.strip().partition("\n")[0].strip()


def _headed_table(data: bytes, path: Path) -> Table | None:
    """In a single column, "label" or "subject" further down is more likely an entry."""
    table = find_table(read_grids(data, path), _is_header)
    return table if table and len(table.titles) <= (1 if len(table.header) == 1 else 10) else None


def _is_header(cells: list[str]) -> bool:
    return any(_HEADING.fullmatch(column_name(cell)) for cell in cells)


def _unquoted(line: str) -> str:
    """Without the empty cells and the quotation marks that a spreadsheet adds."""
    line = line.strip(",; \t\n\xa0")
    quoted = len(line) <= MAX_TERM_LENGTH and re.fullmatch(r'"((?:[^"]|"")*)"', line)
    return quoted[1].replace('""', '"').strip() if quoted else line


def _entries(path: Path) -> tuple[str, ...]:
    """Entries that differ only in case are one; the first spelling stands."""
    entries: dict[str, str] = {}
    for number, (cell,) in _rows(path, 1):
        if "\t" in cell:
            problem = "has several columns. Save it as .csv, with the heading “term” over the list."
            raise FileError(path, problem, number)
        if entry := clean(cell):
            entries.setdefault(entry.casefold(), entry)
    if all(map(_MARKER.match, entries)):
        return tuple(dict.fromkeys(_MARKER.sub("", entry) for entry in entries.values()))
    return tuple(entries.values())


def _pairs(path: Path, name: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for number, cells in _rows(path, 2):
        separator = next((mark for mark in "=\t;:," if mark in cells[0]), "=")
        parts = cells if len(cells) == 2 else cells[0].partition(separator)[::2]
        form, target = (clean(_unquoted(part)) for part in parts)
        if not form or not target:
            raise FileError(path, f"needs two parts, as in “{_EXAMPLE_PAIRS[name]}”.", number)
        if pairs.setdefault(form, target).casefold() != target.casefold():
            raise FileError(path, f"“{form}” is already listed as “{pairs[form]}”.", number)
    return pairs

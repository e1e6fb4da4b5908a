"""The six lists of the method, as plain files or spreadsheets with one entry a line."""

import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path

from thesaurus_builder.corpus.cleaning import clean
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode, read_bytes, unfenced
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.tables import StatedLayout, is_workbook
from thesaurus_builder.tables.markup import refuse_markup
from thesaurus_builder.terms.list_tables import check_list, described, find_list
from thesaurus_builder.wording import cut_short

MAX_TERMS = 200_000
MAX_TERM_LENGTH = 300
MAX_LIST_BYTES = 64 * 1024**2

STAMP = "# Written by the last build"
"""Begins the first of the `STAMP_LINES` comments that head a derived list."""
STAMP_LINES = 3

_COMMENT = re.compile(r"#(\s(?!of\b)|$)|```")  # "# of shares" is a term
_MARKER = re.compile(r"^(?:[-*•–]|\d+[.)]) ")
_ACRONYM = re.compile(r"[A-Z][A-Z\d&]{1,5}")
_MOST_NAMED = 200

_Row = tuple[int, list[str]]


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


def read_lists(
    paths: Mapping[str, Path], columns: Mapping[str, str] | None = None, progress: Progress = SILENT
) -> Lists:
    """Read the files given for some of `LIST_NAMES`.

    `columns` states how to read any that are tables. `progress` hears how, and what is left out.
    """
    pairs, plain = {}, {}
    for name, path in paths.items():
        reader = _ListReader(name, path, StatedLayout.parse((columns or {}).get(name)))
        if name in _EXAMPLE_PAIRS:
            pairs[name] = reader.pairs()
        else:
            plain[name] = reader.entries()
        reader.report(progress)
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
        return [f"{_quoted(form)} = {target}" for form, target in entries.items()]
    return list(map(_quoted, entries))


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def is_table(data: bytes, path: Path) -> bool:
    """Excel's "Unicode Text" is a .txt with tabs."""
    if is_workbook(data) or path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv")):
        return True
    lines = (line.strip() for line in decode(data, path)[:10_000].split("\n"))
    return "\t" in next((line for line in lines if line and not is_comment(line)), "")


def _quoted(entry: str) -> str:
    return '"' + entry.replace('"', '""') + '"' if is_comment(entry) else entry


def _unquoted(line: str) -> str:
    """Without the empty cells and the quotation marks that a spreadsheet adds."""
    line = line.strip(",; \t\n\xa0")
    quoted = len(line) <= MAX_TERM_LENGTH and re.fullmatch(r'"((?:[^"]|"")*)"', line)
    return quoted[1].replace('""', '"').strip() if quoted else line


class _ListReader:
    def __init__(self, name: str, path: Path, stated: StatedLayout) -> None:
        self._name, self._path = name, path
        self._how = ""
        self._left_out: list[str] = []
        data = read_bytes(path, MAX_LIST_BYTES)
        rows = self._cells(data, stated) if stated or is_table(data, path) else self._lines(data)
        self._rows = list(islice(rows, MAX_TERMS + 1))
        if len(self._rows) > MAX_TERMS:
            raise FileError(path, f"has more than {MAX_TERMS:,} entries.")
        for number, cells in self._rows:
            if sum(map(len, cells)) > MAX_TERM_LENGTH:
                problem = (
                    f"is longer than {MAX_TERM_LENGTH} characters. Put one entry on each line."
                )
                raise FileError(path, problem, number)

    def _lines(self, data: bytes) -> Iterable[_Row]:
        text = unfenced(decode(data, self._path))
        refuse_markup(text, self._path)
        for number, line in enumerate(io.StringIO(text), 1):
            if not is_comment(line.strip()):
                if entry := _unquoted(line):
                    yield number, [entry]
            elif number > STAMP_LINES or not text.startswith(STAMP):
                self._leave_out(number, line, "a comment")

    def _cells(self, data: bytes, stated: StatedLayout) -> Iterable[_Row]:
        sheets, found = find_list(self._name, data, self._path, stated)
        check_list(found, self._path)
        self._how = described(self._name, sheets, found)
        for each in found:
            table = each.table
            for at, (number, row) in enumerate(table.rows):
                cells = [clean(column.values[at]) for column in each.columns]
                # Under a header, only a sentence is a comment: "# shares" is an entry.
                is_entry = (table.header_row or table.sheet.title) and row[0].count(" ") < 4
                if is_comment(row[0]) and len(row) == 1 and not is_entry:
                    self._leave_out(number, row[0], "a comment")
                elif any(cells):
                    yield number, cells
                else:
                    self._leave_out(number, ", ".join(filter(None, row)), "with no entry")

    def _leave_out(self, number: int, text: str, reason: str) -> None:
        self._left_out.append(f"line {number} (“{clean(text)[:60]}”, {reason})")

    def report(self, progress: Progress) -> None:
        if self._how:
            progress.how_read(f"{self._path}: read as a table: {self._how}.")
        if self._left_out:
            progress.note(f"{self._path}: left out {cut_short(self._left_out, _MOST_NAMED)}.")

    def entries(self) -> tuple[str, ...]:
        """Entries that differ only in case are one, unless one is an acronym. The first stands."""
        texts = [(number, clean(cell)) for number, (cell,) in self._rows]
        is_marked = all(_MARKER.match(text) for _, text in texts)
        entries: dict[str, str] = {}
        for (number, text), (_, (cell,)) in zip(texts, self._rows, strict=True):
            if "\t" in cell:
                problem = (
                    "has several columns. Save it as .csv, with the heading “term” over the list."
                )
                raise FileError(self._path, problem, number)
            entry = _MARKER.sub("", text) if is_marked else text
            key = entry if _ACRONYM.fullmatch(entry) else entry.casefold()
            if key in entries:
                self._leave_out(number, entry, f"as “{entries[key]}” is listed")
            elif entry:
                entries[key] = entry
        return tuple(entries.values())

    def pairs(self) -> dict[str, str]:
        found = []
        for number, cells in self._rows:
            separator = next((mark for mark in "=\t;:," if mark in cells[0]), "=")
            parts = cells if len(cells) == 2 else cells[0].partition(separator)[::2]
            form, target = (clean(_unquoted(part)) for part in parts)
            if len(cells) == 2 and not form:  # as in a glossary, where only some terms have one
                self._leave_out(number, target, "with no other form")
            elif form and target:
                found.append((number, form, target))
            else:
                problem = f"needs two parts, as in “{_EXAMPLE_PAIRS[self._name]}”."
                raise FileError(self._path, problem, number)
        is_backwards = all(len(form) > 2 * len(target) for _, form, target in found)
        if found and is_backwards and self._name == "abbreviations" and len(self._rows[0][1]) == 1:
            found = [(number, target, form) for number, form, target in found]
            self._how = "the long form, then the short form"
        pairs: dict[str, str] = {}
        for number, form, target in found:
            if form in pairs and pairs[form].casefold() == target.casefold():
                self._leave_out(number, form, "listed before")
            elif pairs.setdefault(form, target) != target:
                raise FileError(
                    self._path, f"“{form}” is already listed as “{pairs[form]}”.", number
                )
        return pairs

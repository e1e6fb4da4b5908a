"""The user's outline: top concepts one a line, with lower levels indented or in further columns."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.corpus.cleaning import clean
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode, read_bytes, unfenced
from thesaurus_builder.formats.titles import Title, TopLine, find_title
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.tables import CELL_ERRORS, column_name, is_workbook, read_sheets

MAX_HEADINGS, MAX_HEADING_LENGTH, MAX_LEVELS = 1_000, 200, 10
_MAX_BYTES = 4 * 1024**2
_MARKER = re.compile(r"(?P<dots>(?:\.\s+)+)|(?:[-*+•–◦▪·]|(?P<number>\d\d?(?:\.\d\d?)*)[.)]?)\s+")
_MARKDOWN_HEADING = re.compile(r"(#+)\s+")
_COLUMN = re.compile(
    r"(?:top_?(?:concept|term)|(?:sub_?)?(?:concept|heading|subject|topic)|(?:preferred_)?term"
    r"|label|(?:sub_?)?categor(?:y|ie)|narrower(?:_term|_concept)?)s?|level_?\d\d?(?:_term)?"
)


class ListedHeading(NamedTuple):
    label: str
    broader: str | None


class _Line(NamedTuple):
    number: int
    indent: tuple[int, ...]
    """Only its order among the other lines' matters."""
    label: str
    is_item: bool = False
    """It has a bullet, a number or the like."""


class _Lines(NamedTuple):
    lines: list[_Line]
    is_headed: bool
    """A header, or a title that is marked as one, shows where they begin."""


def read_top_concepts(path: Path, progress: Progress = SILENT) -> list[ListedHeading]:
    """Each heading once, and after its broader one."""
    data = read_bytes(path, _MAX_BYTES)
    tabular = is_workbook(data) or path.suffix.lower() in (".csv", ".tsv")
    lines, is_headed = (
        _table_lines(data, path) if tabular else _text_lines(unfenced(decode(data, path)), path)
    )
    title = Title() if is_headed or not lines else _title(lines)
    if title.note:
        progress.note(f"{path}: {title.note}")
    found: dict[str, ListedHeading] = {}
    above: list[_Line] = []
    for line in lines[title.length :]:
        if line.label in CELL_ERRORS:
            raise FileError(path, f"shows {line.label}. Correct it, or empty it.", line.number)
        if len(line.label) > MAX_HEADING_LENGTH or not re.search(r"\w", line.label):
            problem = f"is no heading: give one of up to {MAX_HEADING_LENGTH} characters a line."
            raise FileError(path, problem, line.number)
        while above and above[-1].indent >= line.indent:
            above.pop()
        broader = found[above[-1].label.casefold()].label if above else None
        if (
            found.setdefault(line.label.casefold(), ListedHeading(line.label, broader)).broader
            != broader
        ):
            problem = f"has “{line.label}” in a second place. Keep one, or word them differently."
            raise FileError(path, problem, line.number)
        above.append(line)
        if len(found) > MAX_HEADINGS or len(above) > MAX_LEVELS:
            problem = f"has more than {MAX_HEADINGS:,} headings or {MAX_LEVELS} levels."
            raise FileError(path, problem, line.number)
    if not found:
        raise FileError(path, "lists no top concepts. Put one on each line.")
    return list(found.values())


def _title(lines: Sequence[_Line]) -> Title:
    margin, tops = lines[0].indent, []
    for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if line.indent <= margin:
            follows_gap = before is not None and line.number > before.number + 1
            is_bare = not line.is_item and not (after and after.indent > line.indent)
            tops.append(TopLine(line.label, follows_gap, is_bare))
    return find_title(tops, (line.label for line in lines if line.indent > margin))


def _text_lines(text: str, path: Path) -> _Lines:
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if clean(line)]
    first = lines[0][0] if lines else 0
    # One "#" line, or several together, is a title or a comment; more of them are headings.
    marked = [n for n, (_, line) in enumerate(lines) if _MARKDOWN_HEADING.match(line.lstrip())]
    markdown = path.suffix.lower() == ".md" or any(lines[n][1].startswith("##") for n in marked)
    tops = [n for n in marked if lines[n][1].startswith("# ")]
    skipped = set(marked if not markdown else tops if tops == [0] else ())
    skipped |= {
        m
        for n, (_, line) in enumerate(lines)
        if re.fullmatch(r"[=-]{3,}", line.strip())
        for m in (n - 1, n)
    }
    lines = [line for n, line in enumerate(lines) if n not in skipped]
    if lines and all(map(_is_column_name, lines[0][1].strip().rstrip(":").split("\t"))):
        lines = lines[1:]
    is_headed = not lines or lines[0][0] > first
    return _Lines(list(_levels(lines, markdown=markdown)), is_headed)


def _levels(lines: Sequence[tuple[int, str]], *, markdown: bool) -> Iterator[_Line]:
    """They are shown by indentation, numbers such as 1.2, dots, or Markdown's headings."""
    if any("\t" in line.strip() and not _MARKER.match(line.strip()) for _, line in lines):
        yield from _cells(((number, line.split("\t")) for number, line in lines), {})
        return
    tabbed = any(line.startswith("\t") for _, line in lines)
    numbered = all(re.match(r"\s*\d", line) for _, line in lines)
    for number, line in lines:
        label = line.lstrip()
        if markdown and (heading := _MARKDOWN_HEADING.match(label)):
            yield _Line(number, (0, len(heading[1])), _label(label[heading.end() :]), True)
            continue
        # A stray space is not a level, nor among tabs are two or three.
        indent = len(line[: -len(label)].expandtabs(4)) // (4 if tabbed else 2)
        depth, is_item = 0, False
        marker = _MARKER.match(label)
        # "3 body problem" has no number of its own, unless all lines have one.
        if marker and (numbered or not marker[0].strip().isdigit()):
            depth = (marker["dots"] or marker["number"] or "").count(".")
            label, is_item = label[marker.end() :], True
        yield _Line(number, (1, indent, depth), _label(label), is_item)


def _table_lines(data: bytes, path: Path) -> _Lines:
    if not (sheets := read_sheets(data, path, _is_column_name)):
        return _Lines([], is_headed=False)
    sheet = next((one for one in sheets if not one.is_aside), sheets[0])
    sheet.check_formulas(path)
    rows = sheet.rows
    headers = (n for n, (_, cells) in enumerate(rows[:10]) if any(map(_is_column_name, cells)))
    at = next(headers, None)
    # In a single column, "Subjects" further down is more likely an entry.
    if at is None or (len(rows[at][1]) == 1 and at > 1):
        return _Lines(list(_cells(rows, sheet.indents)), is_headed=False)
    columns = [n for n, cell in enumerate(rows[at][1]) if _is_column_name(cell)]
    columns.sort(key=lambda column: _level_of(rows[at][1][column]))
    rows, indents = rows[at + 1 :], {}
    if len(columns) == 1:
        indents = {(row, 0): width for (row, n), width in sheet.indents.items() if n == columns[0]}
    rows = [(number, [cells[n] for n in columns if n < len(cells)]) for number, cells in rows]
    return _Lines(list(_cells(rows, indents)), is_headed=True)


def _cells(
    rows: Iterable[tuple[int, list[str]]], indents: Mapping[tuple[int, int], int]
) -> Iterator[_Line]:
    """A column is a level, whether or not the cells to its left repeat the broader headings."""
    for number, cells in rows:
        for column, cell in enumerate(cells):
            if label := _label(cell):
                # A stray space is not a level, nor is one that follows a separator.
                indent = 0 if any(cells[:column]) else indents.get((number, column), 0) // 2
                yield _Line(number, (column, indent), label)


def _is_column_name(cell: str) -> bool:
    return bool(_COLUMN.fullmatch(column_name(cell)))


def _level_of(header: str) -> int:
    """Only its order among the other headers' matters."""
    name = column_name(header)
    if number := re.search(r"\d+", name):
        return int(number[0])
    if re.match(r"top(?!ic)", name):
        return -1
    return MAX_LEVELS if re.match(r"sub(?!ject)|narrower", name) else 0


def _label(text: str) -> str:
    """Without the separators and quotation marks that lists and spreadsheets add."""
    label = clean(text).strip(",;: ")
    quoted = re.fullmatch(r'"(.*)"|\*\*(.*)\*\*', label)
    return (quoted[1] or quoted[2] or "").replace('""', '"').strip() if quoted else label

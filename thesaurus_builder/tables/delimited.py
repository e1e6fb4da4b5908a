"""CSV and its kin: the records, and which separator a file has."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode, unfenced

SEPARATORS = "\t;|,"
"""The least likely to be part of a term comes first."""
NO_SEPARATOR = "\x1f"
# A spreadsheet runs a CSV cell that begins like a formula, unless an apostrophe comes first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")

_SAMPLED_ROWS = 200
_RULE = re.compile(r"^ *\|?( *:?-{3,}:? *\|)+( *:?-{3,}:?)? *\n", re.MULTILINE)


def delimited_text(data: bytes, path: Path) -> str:
    text = unfenced(decode(data, path)).replace("_x000D_\n", "\n")  # left by exports of workbooks
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # A cell can be a document.
    if re.match(r'\s*"[^"\n]*,""', text):  # NASA wraps each row in one quoted cell.
        rows = list(records(text, ",", path))
        if not any(any(row[1:]) for row in rows):
            unwrapped = (next(csv.reader(["".join(row).replace("\n", " ")]), []) for row in rows)
            csv.writer(plain := io.StringIO(), lineterminator="\n").writerows(unwrapped)
            return plain.getvalue()
    return _RULE.sub("\n", text, count=1) if "--|" in text or "-- |" in text else text


def records(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    """A quotation mark that opens a cell, but is not closed at the end of one, is text."""
    lines, at, ended = io.StringIO(text).readlines(), 0, False
    mark = re.escape(separator)
    spaced = re.search(rf'(?m)(?:^|{mark}) +"', text) is not None
    padding = re.compile(rf'(?m)(?<=")[ \xa0{"" if separator == chr(9) else chr(9)}]+(?={mark}|$)')

    def unread() -> Iterator[str]:
        nonlocal at, ended
        while at < len(lines):
            at += 1
            yield lines[at - 1]
        ended = True

    def reader(source: Iterator[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(source, delimiter=separator, skipinitialspace=spaced, strict=strict)

    rows = reader(unread(), strict=True)
    while at < len(lines):
        start = at
        try:
            row = next(rows)
        except csv.Error:
            if ended and separator != "\t":  # Many programs quote nothing between tabs.
                problem = "has a quotation mark that is never closed."
                raise FileError(path, problem, start + 1) from None
            try:
                at = start
                row = next(reader((padding.sub("", line) for line in unread()), strict=True))
            except csv.Error:
                at, ended = start + 1, False
                row = _with_stray_quote(lines[start].rstrip("\n"), mark)
            rows = reader(unread(), strict=True)
        yield [c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in row]


def _with_stray_quote(line: str, mark: str) -> list[str]:
    r"""
    >>> _with_stray_quote('"a, b","Smart" phones,c', ",")
    ['a, b', '"Smart" phones', 'c']
    """
    cells = re.finditer(rf'(?:"((?:[^"]|"")*+)" *|([^{mark}]*))(?:{mark}|$)', line)
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells if cell[0]]


def likeliest_separator(text: str, path: Path, is_heading: Callable[[str], bool]) -> str:
    """The one that gives a header with most known headings, or else the most even rows."""
    sample = text[: 1024**2]
    first_line = sample.lstrip().partition("\n")[0].strip()
    ranks = {}
    for separator in filter(sample.__contains__, SEPARATORS):
        rows: list[list[str]] = []
        with suppress(FileError):  # Quotes can look unclosed under the wrong separator.
            rows.extend(islice(filter(any, records(sample, separator, path)), _SAMPLED_ROWS))
        split = [row for row in rows if len(row) > 1]
        if not split:
            continue
        known = max(sum(is_heading(cell.strip()) for cell in row if cell) for row in split[:50])
        # In "Tea, green" the comma is punctuation.
        punctuation = separator in ",;" and all(
            cell[:1] == " " or (before[-1:].isdigit() and cell[:1].isdigit())
            for row in split
            for before, cell in pairwise(row)
        )
        lone_heading = separator not in first_line and is_heading(first_line)
        least = 0.2 if separator == "\t" else 0.6
        is_common = len(split) >= least * len(rows) or (len(rows[0]) > 1 and known > 0)
        indents = any(not row[0] for row in split)  # no term begins with a separator
        if known > 1 or indents or (is_common and not lone_heading and (known or not punctuation)):
            even = Counter(map(len, split)).most_common(1)[0][1]
            ranks[separator] = (known, separator == "\t", even)
    return max(ranks, key=ranks.__getitem__, default=NO_SEPARATOR)

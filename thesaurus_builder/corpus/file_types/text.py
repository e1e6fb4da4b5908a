"""Paragraphs from plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from thesaurus_builder.corpus.cleaning import finished
from thesaurus_builder.corpus.documents import Paragraph
from thesaurus_builder.corpus.file_types.lines import (
    LineJoiner,
    is_closed,
    running_heads_and_feet,
    starts_item,
)

_WRAPPING_WIDTHS = range(30, 161)
_NUMBERED_START = re.compile(r"(?:.{0,200}+\n){0,8}?(?:\s*+[0-9]{1,5}\b[ \t\n].{0,200}+){4}")
_LINE_NUMBER = re.compile(r"(?m)^[ \t]*+([0-9]{1,5})(?:[ \t]++|$)")
_RULE = re.compile(r"[-=_*~]{3,}")


class _Line(NamedTuple):
    text: str
    indent: int
    after_blank: bool
    page: int


def text_paragraphs(text: str, language: str) -> tuple[Paragraph, ...]:
    """Whether the text has a paragraph on each line or is wrapped, with blank lines or without."""
    if not text.isascii() and ("ﬁ " in text or "ﬂ " in text):  # taken from a PDF
        text = LineJoiner(text, language).without_ligature_spaces(text)
    lines = list(_lines(_without_line_numbers(text)))
    breaks = _paragraph_starts(lines)
    if len(breaks) == len(lines):
        return finished(Paragraph(line.text, page=line.page) for line in lines)
    joiner = LineJoiner(text, language)
    return finished(
        Paragraph(joiner.join([line.text for line in lines[start:end]]), page=lines[start].page)
        for start, end in pairwise([*breaks, len(lines)])
    )


def _without_line_numbers(text: str) -> str:
    """As a transcript or a bill has them: on nearly every line, each one more than the last."""
    if not _NUMBERED_START.match(text):
        return text
    numbers = list(map(int, _LINE_NUMBER.findall(text)))
    in_step = sum(b == a + 1 for a, b in pairwise(numbers))
    if in_step < 0.7 * sum(map(bool, text.split("\n"))):
        return text
    return _LINE_NUMBER.sub("", text)


def _lines(text: str) -> Iterator[_Line]:
    """Form feeds, as in text taken from a PDF, divide pages."""
    pages = [page.splitlines() for page in text.split("\f")]
    paged, previous = len(pages) > 1, ""
    if paged:
        filled = [[n for n, line in enumerate(page) if line.strip()] for page in pages]
        texts = [[page[n].strip() for n in ns] for page, ns in zip(pages, filled, strict=True)]
        for page, numbers, dropped in zip(
            pages, filled, running_heads_and_feet(texts), strict=True
        ):
            for n in dropped:
                page[numbers[n]] = ""
    for number, page in enumerate(pages, 1):
        blank, first = False, True
        for raw in page:
            line = raw.strip()
            if not line or (line[0] in "-=_*~" and _RULE.fullmatch(line)):
                blank = True
                continue
            if first:
                blank = is_closed(previous) or not line[0].islower()
            indent = 4 if raw[0] == "\t" else raw.index(line[0])
            yield _Line(line, indent, blank, number if paged else 0)
            blank, first, previous = False, False, line


def _paragraph_starts(lines: Sequence[_Line]) -> list[int]:
    pairs = [(a, b) for a, b in pairwise(lines) if not b.after_blank]
    if not pairs:
        return list(range(len(lines)))
    lengths = sorted(a.indent + len(a.text) for a, _ in pairs)
    width = lengths[len(lengths) * 19 // 20]
    longest = max(len(line.text) for line in lines)
    cut_short = sum(len(a.text) > 0.7 * width and not is_closed(a.text) for a, _ in pairs)
    wrapped = width in _WRAPPING_WIDTHS and cut_short >= len(pairs) / 3
    spaced = len(pairs) < 0.95 * (len(lines) - 1)  # blank lines are what divides paragraphs

    def starts(a: _Line, b: _Line) -> bool:
        closed, lower = is_closed(a.text), b.text[0].islower()
        if b.after_blank or starts_item(a.text, b.text):
            return True
        if a.text[-1] == "-" and a.text[-2:-1].isalpha():
            return False
        if not wrapped:
            if longest < _WRAPPING_WIDTHS.stop:
                return not spaced and (closed or not lower)
            return closed or not lower or len(a.text) < 60
        room = width - a.indent - len(a.text) - len(b.text.split(maxsplit=1)[0])
        if room > 0.4 * width:
            return closed or not lower
        return closed and not spaced and (room > 0 or b.indent > a.indent + 1)

    return [0, *(n for n, (a, b) in enumerate(pairwise(lines), 1) if starts(a, b))]

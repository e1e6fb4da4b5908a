"""Paragraphs from the lines of printed pages, whether a PDF gave them or OCR did."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from thesaurus_builder.corpus.cleaning import finished
from thesaurus_builder.corpus.documents import Paragraph
from thesaurus_builder.corpus.file_types.lines import (
    LineJoiner,
    is_closed,
    running_heads_and_feet,
    starts_item,
)
from thesaurus_builder.corpus.file_types.printed import Line

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){6}\s*\w{1,5}$")
_STAMP = re.compile(
    r"(?:This content d|D)ownloaded (?:from|by|on) .*(?:\d{4}|\w\.\w)"
    r"|Authorized licensed use limited|All use subject to http"
    r"|Electronic copy available at|arXiv:\d{4}\.\d+v\d+ +\["
)
_TALLEST_CELL = 4.5  # lines; a greater leap upwards is to the next column


def printed_paragraphs(pages: Sequence[Sequence[Line]], language: str) -> tuple[Paragraph, ...]:
    lines = [cell for line in _without_margins(pages) for cell in line.by_cell()]
    if not lines:
        return ()
    joiner = LineJoiner("\n".join(line.text for line in lines), language)
    return finished(_paragraphs(lines, joiner))


def _without_margins(pages: Sequence[Sequence[Line]]) -> Iterator[Line]:
    pages = _without_stamps(pages)
    downwards = [sorted(page, key=lambda line: -line.baseline) for page in pages]
    found = running_heads_and_feet([[line.text for line in page] for page in downwards])
    running = {page[n] for page, numbers in zip(downwards, found, strict=True) for n in numbers}
    for page in pages:
        for line in page:
            if line not in running and not _CONTENTS_ENTRY.search(line.text[-40:]):
                yield line


def _without_stamps(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """A stamp or a watermark is in the same place on most pages, among lines that are not."""

    def mark(line: Line) -> tuple[str, int, int]:
        return line.text, round(line.left), round(line.baseline)

    counts = Counter(one for page in pages for one in set(map(mark, page)))
    least = max(2, 0.6 * len(pages))
    result = []
    for page in pages:
        rest = [line for line in page if counts[mark(line)] < least]
        kept = rest if len(rest) > len(page) / 2 else page
        result.append([line for line in kept if not _STAMP.match(line.text)])
    return result


def _paragraphs(lines: Sequence[Line], joiner: LineJoiner) -> Iterator[Paragraph]:
    styles: Counter[tuple[float, bool]] = Counter()
    for line in lines:
        styles[round(line.size, 1), line.bold] += len(line.text)
    (size, bold), _ = styles.most_common(1)[0]
    for start, end in pairwise([*_paragraph_starts(lines), len(lines)]):
        own = lines[start:end]
        stands_out = all(line.size > 1.1 * size or line.bold > bold for line in own)
        heading = stands_out and len(own) <= 3
        text = joiner.without_ligature_spaces(joiner.join([line.text for line in own]))
        yield Paragraph(text, heading, own[0].page)


def _paragraph_starts(lines: Sequence[Line]) -> Iterator[int]:
    drops = [
        (a.baseline - b.baseline) / b.size
        for a, b in pairwise(lines)
        if a.page == b.page and a.baseline > b.baseline and b.text[0].islower()
    ]
    leading = max(median(drops or [1.2]), 1)
    yield 0
    for n, (a, b) in enumerate(pairwise(lines), 1):
        closed, lower = is_closed(a.text), b.text[0].islower()
        below = a.page == b.page and a.baseline > b.baseline
        # The lines around it show how wide its column is.
        column = [c for c in lines[max(n - 8, 0) : n + 8] if c.left < a.right and c.right > a.left]
        edge = max([a.right, *(c.right for c in column)])
        next_word = (b.right - b.left) * (len(b.text.split()[0]) + 1) / len(b.text)
        room = edge - a.right - next_word
        after = lines[n + 1] if n + 1 < len(lines) else b
        margins = [a.left] if below else []
        if after.baseline < b.baseline:
            margins.append(after.left)
        indented = any(0.8 * b.size < b.left - margin < 5 * b.size for margin in margins)
        if (
            starts_item(a.text, b.text)
            or _in_another_cell(a, b, leading)
            or (below and (a.baseline - b.baseline) / min(a.size, b.size) > 1.2 * leading)
            or (not lower and (abs(a.size - b.size) > 0.1 * b.size or a.bold > b.bold))
            or (closed and (room > a.size or b.bold > a.bold or (b.page > a.page and not lower)))
            or (indented and not lower and (closed or room > a.size))
            or (not lower and room > 0.35 * (edge - a.left))
        ):
            yield n


def _in_another_cell(a: Line, b: Line, leading: float) -> bool:
    """Whether `b` is beside `a` in a row of a table, or begins the next row."""
    rise = (b.baseline - a.baseline) / (b.size * leading)
    if a.page != b.page:
        return False
    if b.left > a.right:
        return -_TALLEST_CELL < rise < _TALLEST_CELL
    return b.right < a.left - a.size and rise < 0

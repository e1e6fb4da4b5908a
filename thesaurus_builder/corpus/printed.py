"""A printed page's lines, without their numbers and divided into the cells of any table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_MARKER = re.compile(r"\W|[\d.]+|\(?\w{1,4}[.)]|\[\w+\]|o")
_NEAR_ROWS = 8  # lines


class Span(NamedTuple):
    """A word or a cell."""

    text: str
    left: float
    right: float


class Line(NamedTuple):
    """Measures are in points, rightwards and upwards as the text is read."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    cells: tuple[Span, ...] = ()

    def by_cell(self) -> list["Line"]:
        return [self._replace(cells=(), **cell._asdict()) for cell in self.cells] or [self]


class Words(NamedTuple):
    """A line as it is found."""

    words: list[Span]
    baseline: float
    size: float
    bold: bool = False


def page_lines(found: Sequence[Words], page: int) -> list[Line]:
    found = [line for line in found if line.words]
    for side in (0, -1):
        found = _without_line_numbers(found, side)
    lines = []
    for line, starts in zip(found, _cell_starts(found), strict=True):
        ends = pairwise([0, *starts, len(line.words)]) if starts else ()
        cells = tuple(_joined(line.words[start:end]) for start, end in ends)
        text, left, right = _joined(line.words)
        lines.append(Line(text, page, left, right, line.baseline, line.size, line.bold, cells))
    return lines


def _joined(words: Sequence[Span]) -> Span:
    return Span(" ".join([word.text for word in words]), words[0].left, words[-1].right)


def _without_line_numbers(lines: Sequence[Words], side: int) -> list[Words]:
    """Numbers that rise in even steps down one `side` (0 or -1) of the text, and outside it."""
    numbered = {
        n for n, line in enumerate(lines) if re.fullmatch(r"[0-9]{1,5}", line.words[side].text)
    }
    if len(numbered) < 3:
        return list(lines)
    rest = [line.words[:-1] if side else line.words[1:] for line in lines]
    texts = [rest[n] if n in numbered else line.words for n, line in enumerate(lines)]
    edges = sorted(-words[-1].right if side else words[0].left for words in texts if words)
    edge = edges[len(edges) // 10] if edges else float("inf")  # a running head may stand out
    ends = {n: lines[n].words[side] for n in numbered}
    outside = [n for n, word in ends.items() if (-word.left if side else word.right) < edge]
    outside.sort(key=lambda n: -lines[n].baseline)
    steps = Counter(int(ends[b].text) - int(ends[a].text) for a, b in pairwise(outside))
    if max(steps[1], steps[2], steps[5], steps[10]) < max(2, 0.6 * steps.total()):
        return list(lines)
    dropped = set(outside)
    kept = (line._replace(words=rest[n]) if n in dropped else line for n, line in enumerate(lines))
    return [line for line in kept if line.words]


def _cell_starts(lines: Sequence[Words]) -> Iterator[list[int]]:
    """For each line, the words that begin a new cell.

    Justifying widens all of a line's spaces alike. Between cells a space is far wider than the
    line's others, or ends where a wide one ends in other rows.
    """
    gaps = [[(b.left - a.right) / one.size for a, b in pairwise(one.words)] for one in lines]
    usual = min(median([gap for own in gaps for gap in own] or [0]), 0.6)
    least = max(0.4, 1.5 * usual)
    wide = [_wide_gaps(line, own, least) for line, own in zip(lines, gaps, strict=True)]
    for number, (line, own) in enumerate(zip(lines, gaps, strict=True)):
        starts = []
        rows = (
            [
                n
                for n in range(
                    max(number - _NEAR_ROWS, 0), min(number + _NEAR_ROWS + 1, len(lines))
                )
                if n != number
            ]
            if wide[number]
            else []
        )
        narrow = sorted(own)[len(own) // 4] if wide[number] else 0
        others = [(lines[n].words[w].left, gap) for n in rows for w, gap in wide[n].items()]
        for word, gap in wide[number].items():
            aligned = [
                other for left, other in others[:500] if abs(left - line.words[word].left) < 0.15
            ]
            if (
                gap > 2.5
                or gap > max(0.9, 2.5 * narrow)
                or len(aligned) >= 2
                or (aligned and max(gap, *aligned) > 1.5)
            ):
                starts.append(word)
        yield starts


def _wide_gaps(line: Words, gaps: Sequence[float], least: float) -> dict[int, float]:
    """By the word that follows. The gap after a bullet or a paragraph's number is none."""
    justified = len(gaps) >= 3 and max(gaps) < min(min(gaps) + 0.15, 2.5)
    if justified or max(gaps, default=0) <= least:
        return {}
    first = 2 if _MARKER.fullmatch(line.words[0].text) else 1
    return {word: gap for word, gap in enumerate(gaps, 1) if gap > least and word >= first}

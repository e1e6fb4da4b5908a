"""A printed page's lines, without their numbers and divided into the cells of any table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_MARKER = re.compile(r"\W|[\d.]+|\(?\w{1,4}[.)]|\[\w+\]|o")
_NEAR_ROWS = 8  # lines
_EVEN = 0.15  # of the size of the type, as all gaps are measured
_MOST_COMPARED = 500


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
    full = [len(own) >= 3 and max(own) < min(min(own) + _EVEN, 1) for own in gaps]

    def near(number: int) -> list[int]:
        rows = range(max(number - _NEAR_ROWS, 0), min(number + _NEAR_ROWS + 1, len(lines)))
        return [n for n in rows if n != number]

    wide = [_wide_gaps(line, own, least) for line, own in zip(lines, gaps, strict=True)]
    for number, (line, own) in enumerate(zip(lines, gaps, strict=True)):
        if wide[number] and max(own) < min(own) + 2 * _EVEN:
            edges = [lines[n].words[-1].right for n in near(number) if full[n]]
            flush = sum(abs(edge - line.words[-1].right) < 0.12 * line.size for edge in edges)
            if flush >= max(2, len(edges) / 4):
                wide[number] = {}  # a few words, stretched to the margin of the prose around them
    for number, (line, own) in enumerate(zip(lines, gaps, strict=True)):
        if not wide[number]:
            yield []
            continue
        others = [(lines[n].words[w].left, gap) for n in near(number) for w, gap in wide[n].items()]
        clear = min(max(0.9, 2.5 * sorted(own)[len(own) // 4]), 2.5)
        yield [
            word
            for word, gap in wide[number].items()
            if gap > clear or _is_aligned(line.words[word].left, gap, others[:_MOST_COMPARED])
        ]


def _is_aligned(left: float, gap: float, others: Sequence[tuple[float, float]]) -> bool:
    """Two narrow gaps may end at the same place by chance."""
    aligned = [other for end, other in others if abs(end - left) < 0.15]
    return len(aligned) >= 2 or (bool(aligned) and max(gap, *aligned) > 1.5)


def _wide_gaps(line: Words, gaps: Sequence[float], least: float) -> dict[int, float]:
    """By the word that follows. The gap after a bullet or a paragraph's number is none."""
    justified = len(gaps) >= 3 and max(gaps) < min(min(gaps) + _EVEN, 2.5)
    if justified or max(gaps, default=0) <= least:
        return {}
    first = 2 if _MARKER.fullmatch(line.words[0].text) else 1
    return {word: gap for word, gap in enumerate(gaps, 1) if gap > least and word >= first}

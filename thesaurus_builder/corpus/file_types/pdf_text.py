"""A PDF page's words and lines, from its characters and where they are printed."""

import cmath
import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from thesaurus_builder.corpus.file_types.printed import Line, Span, Words, page_lines
from thesaurus_builder.corpus.omissions import raised, without_marks

# PDFium writes a hyphen that ends a line as \x02, with no line end after it.
_LINE = re.compile(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?\x02?")
_WORD = re.compile(r"\S+")
_MAY_HOLD_MARK = re.compile(r"[\d*†‡]")
_ACCENTS = dict(
    zip(
        "´`ˋ¨ˆ^˜~¸˚ˇ˘˙˝¯˛",
        "\u0301\u0300\u0300\u0308\u0302\u0302\u0303\u0303\u0327\u030a\u030c\u0306\u0307\u030b\u0304\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_LONGEST_STAMP = 3  # lines


class _Style(NamedTuple):
    baseline: float
    size: float
    bold: bool
    direction: int | None


def read_page(page: Any, number: int) -> list[Line]:
    """Text in each direction is read upright. A line or two across the rest is a stamp."""
    shown = page.get_rotation() // 90
    with closing(page.get_textpage()) as text:
        characters = _Characters(text.raw, shown)
        directions = characters.directions()
        found = {shown: list(characters.lines())} if shown in directions or not directions else {}
    for direction in directions:
        if direction != shown:
            page.set_rotation(90 * direction)  # PDFium orders words as the page is turned
            with closing(page.get_textpage()) as text:
                lines = list(_Characters(text.raw, direction).lines())
            if len(lines) > _LONGEST_STAMP or direction == directions[0]:
                found[direction] = lines
    return [line for lines in found.values() for line in page_lines(lines, number)]


class _Characters:
    """Measures are as if the page were turned clockwise by `turns` right angles."""

    def __init__(self, page: object, turns: int) -> None:
        self._page, self._turns, self._turn = page, turns, (1, -1j, -1, 1j)[turns]
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font = ctypes.create_string_buffer(128)
        count = pdfium.FPDFText_CountChars(page)
        codes = (pdfium.FPDFText_GetUnicode(page, n) for n in range(count))
        self._text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
        self._letters = list(self._text)

    def directions(self) -> list[int]:
        """Those that text runs in, commonest first."""
        printed = [word.start() for word in _WORD.finditer(self._text)]
        counts = Counter(self._direction(n) for n in printed[:: 1 + len(printed) // 100])
        return [direction for direction, _ in counts.most_common() if direction is not None]

    def lines(self) -> Iterator[Words]:
        self._compose_accents()
        for start, end, style in self._joined_lines():
            yield Words(self._words(start, end, style), *style[:3])

    def _joined_lines(self) -> list[tuple[int, int, _Style]]:
        """PDFium may end a line before and after a superscript."""
        lines: list[tuple[int, int, _Style]] = []
        for found in _LINE.finditer(self._text):
            start, end = found.span()
            style = self._line_style(start, end)
            if style.direction != self._turns:
                continue
            if lines and start - lines[-1][1] <= 4:
                first, last, before = lines[-1]
                size = max(style.size, before.size)
                gap = self._extent(start)[0] - self._extent(last - 1)[1]
                if abs(style.baseline - before.baseline) < 0.6 * size and -0.5 * size < gap < size:
                    lines[-1] = first, end, before if last - first >= end - start else style
                    continue
            lines.append((start, end, style))
        return lines

    def _line_style(self, start: int, end: int) -> _Style:
        """From several characters, so that a drop capital or a footnote mark does not set it."""
        middle = next(n for n in range((start + end - 1) // 2, end) if not self._text[n].isspace())
        samples = list(map(self._style, (start, middle, end - 1)))
        if len({round(sample.size) for sample in samples}) > 1:
            spread = range(start, end, (end - start) // 12 + 1)
            samples += (self._style(n) for n in spread if not self._text[n].isspace())
        baselines, sizes, bold, _ = zip(*samples, strict=True)
        return _Style(median(baselines), median(sizes), all(bold), self._direction(middle))

    def _words(self, start: int, end: int, style: _Style) -> list[Span]:
        words: list[Span] = []
        for found in _WORD.finditer(self._text, start, end):
            first, last = found.start(), found.end() - 1
            left, _, first_height = self._extent(first)
            _, right, height = self._extent(last)
            if last > first and not self._text[last].isalnum():
                height = self._extent(last - 1)[2]
            letters = self._letters[first : last + 1]
            if min(height, first_height) < 0.9 * style.size or _MAY_HOLD_MARK.search(found[0]):
                letters = [self._marked(n, style) for n in range(first, last + 1)]
            text = "".join(letters)
            # PDFium itself puts in a space or a line end where it sees the least step aside.
            if (
                words
                and -0.7 * style.size < left - words[-1].right < 0.06 * style.size
                and (self._text[first - 1] == "\n" or not self._letters[first - 1])
            ):
                before = words.pop()
                text, left = before.text + text, before.left
            words.append(Span(text, left, right))
        spelled = (
            word if word.text.isascii() and word.text.isprintable() else _spelled(word)
            for word in words
        )
        return [word for word in spelled if word.text]

    def _marked(self, n: int, line: _Style) -> str:
        pdfium.FPDFText_GetCharOrigin(self._page, n, self._x, self._y)
        baseline = (complex(self._x.value, self._y.value) * self._turn).imag
        if baseline > line.baseline + 0.15 * line.size and self._style(n).size < 0.92 * line.size:
            return raised(self._letters[n])
        return self._letters[n]

    def _compose_accents(self) -> None:
        """TeX draws an accent as a character of its own, over or under the letter."""
        for accent in _ACCENT.finditer(self._text):
            n = accent.start()
            left, right, _ = self._extent(n)
            for other in (n + 1, n - 1, n + 2, n - 2, n + 3, n - 3):
                if not 0 <= other < len(self._text) or not self._text[other].isalpha():
                    continue
                start, end, _ = self._extent(other)
                if start < (left + right) / 2 < end and self._text[other] not in _ACCENTS:
                    letter = self._letters[other].replace("ı", "i") + _ACCENTS[accent[0]]
                    self._letters[n], self._letters[other] = (
                        "",
                        unicodedata.normalize("NFC", letter),
                    )
                    for near in range(
                        max(min(n, other) - 1, 0), min(max(n, other) + 2, len(self._text))
                    ):
                        if self._text[near] == " ":
                            self._letters[near] = ""  # it stays only if the words stand apart
                    break

    def _extent(self, n: int) -> tuple[float, float, float]:
        """Its left, its right and its height."""
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, n, box)
        if not self._turns:
            return box.left, box.right, box.top - box.bottom
        a, b = complex(box.left, box.bottom) * self._turn, complex(box.right, box.top) * self._turn
        return min(a.real, b.real), max(a.real, b.real), abs(a.imag - b.imag)

    def _style(self, n: int) -> _Style:
        page, matrix = self._page, self._matrix
        pdfium.FPDFText_GetCharOrigin(page, n, self._x, self._y)
        pdfium.FPDFText_GetMatrix(page, n, matrix)
        pdfium.FPDFText_GetFontInfo(page, n, self._font, len(self._font), None)
        size = abs(pdfium.FPDFText_GetFontSize(page, n) * complex(matrix.c, matrix.d))
        baseline = (complex(self._x.value, self._y.value) * self._turn).imag
        return _Style(baseline, max(size, 1), b"bold" in self._font.value.lower(), None)

    def _direction(self, n: int) -> int | None:
        """In right angles, anticlockwise. None for a slant, as a watermark has."""
        pdfium.FPDFText_GetMatrix(self._page, n, self._matrix)
        along = complex(self._matrix.a, self._matrix.b) * pdfium.FPDFText_GetFontSize(self._page, n)
        turns = cmath.phase(along) / (math.pi / 2)
        return round(turns) % 4 if abs(math.remainder(turns, 1)) < 0.15 else None


def _spelled(word: Span) -> Span:
    text = word.text.replace("\x02", "-").encode("utf-16", "surrogatepass")
    return word._replace(text=without_marks(text.decode("utf-16", "ignore")).strip())

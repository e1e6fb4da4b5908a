"""Paragraphs from a PDF, which holds only characters and where they are printed."""

import ctypes
import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from thesaurus_builder.corpus.cleaning import clean, finished
from thesaurus_builder.corpus.documents import Document, Paragraph, SetAside
from thesaurus_builder.corpus.lines import (
    LineJoiner,
    is_closed,
    running_heads_and_feet,
    starts_item,
)
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError

MAX_PAGES = 50_000

_ONE_THREAD = threading.Lock()  # PDFium is not thread-safe
# PDFium writes a hyphen that ends a line as \x02, with no line end after it.
_LINE = re.compile(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?\x02?")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){6}\s*\w{1,5}$")


class _Line(NamedTuple):
    """Measures are in points, from the page's bottom left corner."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


def read_pdf(source: CorpusFile, language: str) -> Iterator[Document | SetAside]:
    with _ONE_THREAD:
        pages, pictures = _pages(source)
    lines = _without_running_lines(pages)
    text = "\n".join(line.text for line in lines)
    if pictures and len(text) < 20 * len(pictures):
        raise FileError(source.name, "is a scan: it has pictures but no text. Run OCR on it first.")
    if len(clean(text).replace("\ufffd", "")) < 0.7 * len(text):
        raise FileError(source.name, "has fonts that do not say which letters they show. Run OCR.")
    if lines:
        yield Document(source.name, finished(_paragraphs(lines, LineJoiner(text, language))))
    if pictures:
        listed = ", ".join(map(str, pictures[:10]))
        if len(pictures) > 10:
            listed += "…"
        yield SetAside(f"{source.name}, p. {listed}", "has pictures but no text.")


def _pages(source: CorpusFile) -> tuple[list[list[_Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that have only pictures."""
    pages, pictures = [], []
    try:
        with closing(pypdfium2.PdfDocument(source.data)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise FileError(source.name, f"has more than {MAX_PAGES:,} pages. Split it up.")
            for number in range(1, len(pdf) + 1):
                with closing(pdf[number - 1]) as page, closing(page.get_textpage()) as text:
                    pages.append(list(_lines(text.raw, number)))
                    if not pages[-1] and any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])):
                        pictures.append(number)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            problem = "is encrypted. Save a copy without the password."
        else:
            problem = "is damaged, or is not a PDF."
        raise FileError(source.name, problem) from error
    return pages, pictures


def _lines(page: object, number: int) -> Iterator[_Line]:
    codes = (pdfium.FPDFText_GetUnicode(page, n) for n in range(pdfium.FPDFText_CountChars(page)))
    text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
    for line in _LINE.finditer(text):
        first, last = line.start(), line.end() - 1
        # Three samples, so that a drop capital or a footnote mark does not set the line's style.
        middle = next(n for n in range((first + last) // 2, last + 1) if not text[n].isspace())
        printed = [_character(page, n) for n in (first, middle, last)]
        lefts, rights, baselines, sizes, bold = zip(*printed, strict=True)
        spelled = line[0].replace("\x02", "-").encode("utf-16", "surrogatepass")
        place = lefts[0], rights[2], median(baselines), median(sizes)
        yield _Line(spelled.decode("utf-16", "ignore"), number, *place, all(bold))


def _character(page: object, n: int) -> tuple[float, float, float, float, bool]:
    box, matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    font = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetLooseCharBox(page, n, box)
    pdfium.FPDFText_GetCharOrigin(page, n, x, y)
    pdfium.FPDFText_GetMatrix(page, n, matrix)
    pdfium.FPDFText_GetFontInfo(page, n, font, len(font), None)
    size = abs(pdfium.FPDFText_GetFontSize(page, n) * complex(matrix.c, matrix.d))
    return box.left, box.right, y.value, max(size, 1), b"bold" in font.value.lower()


def _without_running_lines(pages: Sequence[Sequence[_Line]]) -> list[_Line]:
    downwards = [sorted(page, key=lambda line: -line.baseline) for page in pages]
    found = running_heads_and_feet([[line.text for line in page] for page in downwards])
    running = {page[n] for page, numbers in zip(downwards, found, strict=True) for n in numbers}
    return [
        line
        for page in pages
        for line in page
        if line not in running and not _CONTENTS_ENTRY.search(line.text[-40:])
    ]


def _paragraphs(lines: Sequence[_Line], joiner: LineJoiner) -> Iterator[Paragraph]:
    styles: Counter[tuple[float, bool]] = Counter()
    for line in lines:
        styles[round(line.size, 1), line.bold] += len(line.text)
    (size, bold), _ = styles.most_common(1)[0]
    for start, end in pairwise([*_paragraph_starts(lines), len(lines)]):
        own = lines[start:end]
        stands_out = all(line.size > 1.1 * size or line.bold > bold for line in own)
        heading = stands_out and len(own) <= 3
        yield Paragraph(joiner.join([line.text for line in own]), heading, own[0].page)


def _paragraph_starts(lines: Sequence[_Line]) -> Iterator[int]:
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
            or (below and (a.baseline - b.baseline) / min(a.size, b.size) > 1.2 * leading)
            or (not lower and (abs(a.size - b.size) > 0.1 * b.size or a.bold > b.bold))
            or (closed and (room > a.size or b.bold > a.bold or (b.page > a.page and not lower)))
            or (indented and not lower and (closed or room > a.size))
            or (not lower and room > 0.35 * (edge - a.left))
        ):
            yield n

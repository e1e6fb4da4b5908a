"""A PDF's pages: their text where they have it, and else their pictures, for OCR."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL.Image import Image

from thesaurus_builder.corpus.cleaning import clean
from thesaurus_builder.corpus.file_types.ocr import MAX_PAGES, MOST_PIXELS
from thesaurus_builder.corpus.file_types.pdf_text import read_page
from thesaurus_builder.corpus.file_types.printed import Line
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError

_ONE_THREAD = threading.Lock()  # PDFium is not thread-safe
_LONGEST_STAMP = 200  # characters
_DOTS_PER_POINT = 300 / 72


def pdf_pages(source: CorpusFile) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that need OCR."""
    pages, scanned = [], []
    with _ONE_THREAD, _opened(source) as pdf:
        if len(pdf) > MAX_PAGES:
            raise FileError(source.name, f"has more than {MAX_PAGES:,} pages. Split it up.")
        for number in range(1, len(pdf) + 1):
            with closing(pdf[number - 1]) as page:
                lines = read_page(page, number)
                text = "".join(line.text for line in lines)
                # Some fonts do not say which letters they show.
                legible = len(clean(text).replace("\ufffd", "")) >= 0.7 * len(text)
                pages.append(lines if legible else [])
                if not legible or (len(text) < _LONGEST_STAMP and _is_picture(page, bool(text))):
                    scanned.append(number)
    return pages, scanned


def _is_picture(page: Any, has_text: bool) -> bool:
    """A scan may have a stamp or a page number as text; and letters may be drawn as shapes."""
    pictures = list(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    if not has_text:
        return bool(pictures) or any(
            islice(page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]), 200, None)
        )
    width, height = page.get_size()
    boxes = (picture.get_bounds() for picture in pictures)
    return any(
        (right - left) * (top - bottom) > 0.8 * width * height for left, bottom, right, top in boxes
    )


def pdf_pictures(source: CorpusFile, numbers: Sequence[int]) -> Iterator[Image]:
    with _ONE_THREAD, _opened(source) as pdf:
        for number in numbers:
            with closing(pdf[number - 1]) as page:
                width, height = page.get_size()
                scale = min(_DOTS_PER_POINT, (MOST_PIXELS / max(width * height, 1)) ** 0.5)
                with closing(page.render(scale, grayscale=True)) as bitmap:
                    picture = bitmap.to_pil().copy()
            _ONE_THREAD.release()  # for as long as the picture is being read
            try:
                yield picture
            finally:
                _ONE_THREAD.acquire()


@contextmanager
def _opened(source: CorpusFile) -> Iterator[Any]:
    try:
        with closing(pypdfium2.PdfDocument(source.data)) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            problem = "is encrypted. Save a copy without the password."
        else:
            problem = "is damaged, or is not a PDF."
        raise FileError(source.name, problem) from error

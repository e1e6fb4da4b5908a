"""Scanned pages in picture files: TIFF, PNG and JPEG."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PIL import Image, ImageOps

from thesaurus_builder.corpus.file_types.ocr import MAX_PAGES, MOST_PIXELS
from thesaurus_builder.corpus.sources import CorpusFile, reported_as
from thesaurus_builder.errors import FileError

MAX_PIXELS = 150_000_000
_SHORTEST_SIDE = 600  # pixels along a page


def count_pages(source: CorpusFile) -> int:
    """Logos and photographs are refused: OCR would take long, and find only noise."""
    with _opened(source) as picture:
        count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
        if count > MAX_PAGES:
            raise FileError(source.name, f"has more than {MAX_PAGES:,} pages. Split it up.")
        if count == 1 and not _looks_like_a_page(picture):
            raise FileError(source.name, "is a picture, not a page of text.")
        return count


def _looks_like_a_page(picture: Image.Image) -> bool:
    """Most of a page is paper: light, and of nearly one shade."""
    if max(picture.size) < _SHORTEST_SIDE:
        return False
    picture.draft("L", (300, 300))
    _load(picture)
    shades = _grey(picture).resize((200, 200), Image.Resampling.NEAREST).histogram()
    return max(sum(shades[start : start + 64]) for start in range(128, 193, 8)) > 0.6 * sum(shades)


def page_pictures(source: CorpusFile, numbers: Sequence[int]) -> Iterator[Image.Image]:
    with _opened(source) as picture:
        for number in numbers:
            picture.seek(number - 1)
            _load(picture)
            page = _grey(ImageOps.exif_transpose(picture) or picture)
            across, down = picture.info.get("dpi", (1, 1))
            stretch = min(max(float(across) / float(down), 1), 4) if across and down else 1  # a fax
            scale = min(1, (MOST_PIXELS / (page.width * page.height * stretch)) ** 0.5)
            yield page.resize(
                (round(page.width * scale) or 1, round(page.height * stretch * scale) or 1)
            )


def _load(picture: Image.Image) -> None:
    with warnings.catch_warnings(action="ignore"):  # Pillow warns below our own limit of size.
        picture.load()


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        return picture.convert("I").point(lambda value: value * (1 / 256)).convert("L")
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
    return picture.convert("L")


@contextmanager
def _opened(source: CorpusFile) -> Iterator[Image.Image]:
    large = FileError(source.name, f"has more than {MAX_PIXELS // 10**6} million pixels.")
    with reported_as(FileError(source.name, "is damaged, or is not a picture.")):
        try:
            with warnings.catch_warnings(action="ignore"):  # of size, and of damaged tags
                picture = Image.open(io.BytesIO(source.data), formats=("TIFF", "PNG", "JPEG"))
        except Image.DecompressionBombError as error:
            raise large from error
        if picture.width * picture.height > MAX_PIXELS:
            raise large
        with picture:
            yield picture

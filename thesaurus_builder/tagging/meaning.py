"""Vectors of concepts and of documents, within what the encoder can do in reasonable time."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from thesaurus_builder.arrays import Floats, Integers, unit
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.errors import FileError
from thesaurus_builder.models.encoder import Encoder

_EXCERPT = 300  # characters, of which the encoder reads nearly all
_WORDS_PER_EXCERPT = 800
_MOST_EXCERPTS = 8
_REMEMBERED = 20_000
_ROWS_AT_ONCE = 4096


class TextVectors:
    """Labels go to the encoder's cache on disk. Words of the documents never do."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._excerpts: dict[str, Floats] = {}

    def of_labels(self, labels: Sequence[str]) -> Floats:
        with suppress(FileError):  # a cache that cannot be written
            return self._encoder.vectors(labels)
        return self._encoder.vectors(labels, keep=False)

    def of_documents(self, excerpts: Sequence[Sequence[str]]) -> Floats:
        """The mean of each one's excerpts, in which the opening weighs as much as the rest."""
        if len(self._excerpts) > _REMEMBERED:
            self._excerpts.clear()
        new = sorted({text for texts in excerpts for text in texts} - self._excerpts.keys())
        self._excerpts.update(zip(new, self._encoder.passage_vectors(new), strict=True))
        means = []
        for texts in excerpts:
            opening, *rest = (self._excerpts[text] for text in texts)
            means.append(opening + np.mean(rest, axis=0) if rest else opening)
        return unit(np.array(means, np.float32))


def excerpts_of(document: Document, words: int, most: int) -> list[str]:
    """Its opening and, if it is long, passages from all through it."""
    texts = [paragraph.text for paragraph in document.paragraphs]
    opening = " ".join(text[:_EXCERPT] for text in texts[:_EXCERPT])[:_EXCERPT]
    prose = [text for text in texts[1:] if len(text) > _EXCERPT / 2]
    more = min(words // _WORDS_PER_EXCERPT, most - 1, _MOST_EXCERPTS - 1, len(prose))
    return [opening, *(prose[len(prose) * n // (more + 1)][:_EXCERPT] for n in range(more))]


def row_products(left: Floats, lefts: Integers, right: Floats, rights: Integers) -> Floats:
    """`left[lefts[n]] @ right[rights[n]]` for each n, in little memory."""
    products = np.zeros(len(lefts), np.float32)
    for start in range(0, len(lefts), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        products[rows] = np.einsum("ij,ij->i", left[lefts[rows]], right[rights[rows]])
    return products

"""Where the documents use a phrase that no build has counted."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from thesaurus_builder.arrays import Integers, starts_of
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.language.folding import Folding

_ENDING = 3  # letters that inflection may change or add
_MOST_TRIED = 5_000


class PhraseSearch:
    """It holds the whole text. A phrase is found in any case and number, as a term would be."""

    def __init__(self, documents: Sequence[Document], folding: Folding) -> None:
        self._folding = folding
        texts = [one.text.lower() for document in documents for one in document.paragraphs]
        self._text, self._starts = "\0".join(texts), starts_of([len(text) + 1 for text in texts])

    def paragraphs(self, phrase: str, limit: int) -> Integers:
        """Those of its first occurrences, numbered through the corpus."""
        starts = [start for start, _ in islice(self._spans(phrase, self._text), limit)]
        return np.unique(self._starts.searchsorted(starts, side="right") - 1)

    def has(self, phrase: str) -> bool:
        """Whether the text has it in this very form, but for its case."""
        lower = phrase.lower()
        return any(self._text[start:end] == lower for start, end in self._spans(lower, self._text))

    def spans(self, phrase: str, text: str) -> list[tuple[int, int]]:
        """Where it starts and ends in this text."""
        lower = "".join(letter.lower()[0] for letter in text)  # "İ" would become two
        return list(self._spans(phrase, lower))

    def _spans(self, phrase: str, text: str) -> Iterator[tuple[int, int]]:
        words = re.findall(r"[^\s\-‐‑–]+", phrase.lower())
        if not words:
            return
        stems = (word[: max(_ENDING, len(word) - _ENDING)] for word in words)
        pattern = r"[^\w\0]{1,3}".join(re.escape(stem) + r"\w*" for stem in stems)
        wanted = self._key(" ".join(words))
        # A pattern that opens with plain letters is searched for many times faster.
        for found in islice(re.finditer(pattern, text), _MOST_TRIED):
            start = found.start()
            if not text[start - 1 : start].isalnum() and self._key(found[0]) == wanted:
                yield found.span()

    def _key(self, text: str) -> tuple[str, ...]:
        return self._folding.key(" ".join(re.findall(r"\w+", text)))

"""Runs of whole documents as arrays of word numbers. Counts over shards add up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from thesaurus_builder.arrays import Flags, Integers, owners, spans, starts_of
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.sentences import WORD, split_sentences
from thesaurus_builder.progress import SILENT, Progress

SHARD_CHARACTERS = 4_000_000
BOUNDARY = "\n"
_BATCH = 500  # sentences


@dataclass(frozen=True)
class Shard:
    """`words` index `spellings`. Word 0, the boundary, comes before and after every sentence.

    Each array of starts has one more entry than it has units, and counts in the next smaller
    unit: sentences in words, paragraphs in sentences, documents in paragraphs.
    """

    spellings: list[str]
    words: Integers
    sentence_starts: Integers
    paragraph_starts: Integers
    document_starts: Integers
    headings: Flags

    def sentences(self, places: Integers) -> Integers:
        """The sentence that each of these words is in."""
        return owners(self.sentence_starts)[places - 1]

    def spelled(self, start: int, end: int) -> list[str]:
        return [self.spellings[word] for word in self.words[start:end].tolist()]


def make_shards(
    documents: Sequence[Document], language: str, progress: Progress = SILENT
) -> Iterator[Shard]:
    sizes = (sum(len(paragraph.text) for paragraph in one.paragraphs) for one in documents)
    for numbers in shard_ranges(sizes):
        progress.step("Splitting sentences", numbers.start, len(documents))
        yield make_shard(list(documents[numbers.start : numbers.stop]), language)


def shard_ranges(sizes: Iterable[int]) -> Iterator[range]:
    """The documents of each shard, given the number of characters in each document."""
    start = end = total = 0
    for end, size in enumerate(sizes, 1):
        if (total := total + size) >= SHARD_CHARACTERS:
            yield range(start, end)
            start, total = end, 0
    if start < end:
        yield range(start, end)


def make_shard(documents: Sequence[Document], language: str) -> Shard:
    paragraphs = [paragraph for document in documents for paragraph in document.paragraphs]
    sentences = [split_sentences(paragraph.text, language) for paragraph in paragraphs]
    spellings, words = _number_words([one for paragraph in sentences for one in paragraph])
    return Shard(
        spellings=spellings,
        words=words,
        sentence_starts=np.flatnonzero(words == 0) + 1,
        paragraph_starts=starts_of(list(map(len, sentences))),
        document_starts=starts_of([len(document.paragraphs) for document in documents]),
        headings=np.array([paragraph.heading for paragraph in paragraphs], dtype=bool),
    )


def _number_words(sentences: Sequence[str]) -> tuple[list[str], Integers]:
    """No word spans a space, so each distinct run between spaces is searched for words once."""
    runs = defaultdict[str, int](count().__next__)
    numbered = [np.array([runs[BOUNDARY]], np.int32)]
    for start in range(0, len(sentences), _BATCH):
        text = f" {BOUNDARY} ".join([*sentences[start : start + _BATCH], ""])[:-1]
        numbered.append(np.fromiter(map(runs.__getitem__, text.split(" ")), np.int32))

    spellings = defaultdict[str, int](count().__next__)
    found = WORD.findall(f" {BOUNDARY} ".join(["", *list(runs)[1:], ""]))
    words = np.fromiter(map(spellings.__getitem__, found), np.int32)
    # Run 0 is the first boundary itself; each other run's words lie between two boundaries.
    boundaries = np.flatnonzero(words == 0).astype(np.int32)
    firsts, sizes = np.r_[0, boundaries[:-1] + 1], np.r_[1, np.diff(boundaries) - 1]
    return list(spellings), np.concatenate([words[spans(firsts[n], sizes[n])] for n in numbered])

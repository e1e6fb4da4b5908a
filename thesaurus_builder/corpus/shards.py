"""Runs of whole documents as arrays of word numbers. Counts over shards add up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from thesaurus_builder.arrays import Flags, Integers, starts_of
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.sentences import WORD, split_sentences
from thesaurus_builder.progress import SILENT, Progress

SHARD_CHARACTERS = 4_000_000
BOUNDARY = "\n"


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

    def spelled(self, start: int, end: int) -> list[str]:
        return [self.spellings[word] for word in self.words[start:end].tolist()]


def make_shards(
    documents: Sequence[Document], language: str, progress: Progress = SILENT
) -> Iterator[Shard]:
    start = size = 0
    for end, document in enumerate(documents, 1):
        size += sum(len(paragraph.text) for paragraph in document.paragraphs)
        if size >= SHARD_CHARACTERS or end == len(documents):
            progress.step("Splitting sentences", start, len(documents))
            yield make_shard(documents[start:end], language)
            start, size = end, 0


def make_shard(documents: Sequence[Document], language: str) -> Shard:
    paragraphs = [paragraph for document in documents for paragraph in document.paragraphs]
    sentences = [split_sentences(paragraph.text, language) for paragraph in paragraphs]
    text = BOUNDARY.join(["", *map(BOUNDARY.join, sentences), ""])
    numbers = defaultdict[str, int](count().__next__)
    words = np.fromiter(map(numbers.__getitem__, WORD.findall(text)), np.int32)
    return Shard(
        spellings=list(numbers),
        words=words,
        sentence_starts=np.flatnonzero(words == 0) + 1,
        paragraph_starts=starts_of(list(map(len, sentences))),
        document_starts=starts_of([len(document.paragraphs) for document in documents]),
        headings=np.array([paragraph.heading for paragraph in paragraphs], dtype=bool),
    )

"""Runs of whole documents as arrays of word numbers. Counts over shards add up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from thesaurus_builder.arrays import Flags, Integers, owners, spans, starts_of
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.runs import distinct_runs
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
    spellings = defaultdict[str, int](count().__next__)
    numbered = [np.array([spellings[BOUNDARY]], np.int32)]
    text, start = f" {BOUNDARY} ".join([*sentences, ""]), 0
    while start < len(text):  # in batches, since one document may be vast
        end = text.find(" ", min(start + 2 * SHARD_CHARACTERS, len(text) - 1))
        runs, numbers = distinct_runs(text[start:end])
        found = [(run,) if run.isalnum() else WORD.findall(run) for run in runs]
        words = np.fromiter(map(spellings.__getitem__, chain.from_iterable(found)), np.int32)
        sizes = np.fromiter(map(len, found), np.intp)
        numbered.append(words.take(spans(starts_of(sizes).take(numbers), sizes.take(numbers))))
        start = end + 1
    return list(spellings), np.concatenate(numbered)

"""Runs of whole documents as arrays of word numbers. Counts over shards add up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from thesaurus_builder.arrays import Flags, Integers, owners, spans, starts_of
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.runs import distinct_runs
from thesaurus_builder.corpus.sentences import WORD, split_sentences
from thesaurus_builder.progress import SILENT, Progress

SHARD_CHARACTERS = 4_000_000
BOUNDARY = "\n"
PER_SPELLING = {"per": "spelling"}
"""Marks a field that a kind of shard adds. Any other has an entry per word."""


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
    word_offsets: Integers
    """Where each word begins in its sentence, in characters."""
    sentence_offsets: Integers
    """Where each sentence begins in its paragraph, in characters."""
    sentence_lengths: Integers

    def sentences(self, places: Integers) -> Integers:
        """The sentence that each of these words is in."""
        return owners(self.sentence_starts)[places - 1]

    def spelled(self, start: int, end: int) -> list[str]:
        return [self.spellings[word] for word in self.words[start:end].tolist()]

    def is_among(self, *spellings: str) -> Flags:
        """For each spelling. For a few, this is far quicker than `by_spelling`."""
        flags = np.zeros(len(self.spellings), bool)
        flags[[self.spellings.index(one) for one in spellings if one in self.spellings]] = True
        return flags

    def by_spelling(self, function: Callable[[str], Any], kind: DTypeLike = bool) -> NDArray[Any]:
        """What the function gives for each word. It is called once for each spelling."""
        return np.fromiter(map(function, self.spellings), kind).take(self.words)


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
        total += size
        if total >= SHARD_CHARACTERS:
            yield range(start, end)
            start, total = end, 0
    if start < end:
        yield range(start, end)


def make_shard(documents: Sequence[Document], language: str) -> Shard:
    paragraphs = [paragraph for document in documents for paragraph in document.paragraphs]
    split = [split_sentences(paragraph.text, language) for paragraph in paragraphs]
    sentences = list(chain.from_iterable(split))
    spellings, words, positions = _number_words(sentences)
    sentence_starts = np.flatnonzero(words == 0) + 1
    openings = positions[sentence_starts[:-1] - 1] + len(f"{BOUNDARY} ")
    positions[1:] -= np.repeat(openings, np.diff(sentence_starts))
    positions[0] = 0
    offsets = map(_offsets, (paragraph.text for paragraph in paragraphs), split)
    return Shard(
        spellings=spellings,
        words=words,
        sentence_starts=sentence_starts,
        paragraph_starts=starts_of(list(map(len, split))),
        document_starts=starts_of([len(document.paragraphs) for document in documents]),
        headings=np.array([paragraph.heading for paragraph in paragraphs], dtype=bool),
        word_offsets=positions.astype(np.int16),  # a sentence has at most 10,000 characters
        sentence_offsets=np.fromiter(chain.from_iterable(offsets), np.int32),
        sentence_lengths=_lengths(sentences).astype(np.int16),
    )


def _offsets(paragraph: str, sentences: Iterable[str]) -> Iterator[int]:
    """Where each sentence begins. A space divides them, unless a vast word has been cut."""
    start = 0
    for sentence in sentences:
        yield start
        start += len(sentence)
        start += paragraph[start : start + 1] == " "


def _number_words(sentences: Sequence[str]) -> tuple[list[str], Integers, Integers]:
    """The spellings, the words, and where each word begins in the sentences as joined here.

    No word spans a space, so each distinct run between spaces is searched for words once.
    """
    spellings = defaultdict[str, int](count().__next__)
    numbered, positions = [], []
    text, start = f"{BOUNDARY} " + f" {BOUNDARY} ".join([*sentences, ""]), 0
    while start < len(text):  # in batches, since one document may be vast
        end = text.find(" ", min(start + 2 * SHARD_CHARACTERS, len(text) - 1))
        runs, numbers = distinct_runs(text[start:end])
        found = WORD.findall(" ".join(runs))
        words = np.fromiter(map(spellings.__getitem__, found), np.int32)
        # Counted without the spaces, the words follow each other with nothing between them.
        word_starts, run_starts = (starts_of(_lengths(parts)) for parts in (found, runs))
        firsts = word_starts.searchsorted(run_starts)
        in_run = word_starts[:-1] - run_starts[owners(firsts)]
        sizes, widths = np.diff(firsts).take(numbers), (np.diff(run_starts) + 1).take(numbers)
        chosen = spans(firsts.take(numbers), sizes)
        openings = (start + starts_of(widths)[:-1]).astype(np.int32)
        numbered.append(words.take(chosen))
        positions.append(np.repeat(openings, sizes) + in_run.astype(np.int32).take(chosen))
        start = end + 1
    return list(spellings), np.concatenate(numbered), np.concatenate(positions)


def _lengths(texts: Sequence[str]) -> Integers:
    return np.fromiter(map(len, texts), np.int32, len(texts))

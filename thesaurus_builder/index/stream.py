"""The stream of terms: what is left of a corpus once all other words are dropped."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Integers, distinct, owners, starts_of
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.index.matching import Matcher
from thesaurus_builder.index.vocabulary import Vocabulary
from thesaurus_builder.workers import ALONE, Workers

PART_OCCURRENCES = 4_000_000
_SORTED_AT_ONCE = 100_000  # occurrences, which fit in the processor's cache


class TermIndex(NamedTuple):
    """Each term's occurrences in turn, from `starts[term]` on, up to the last term that occurs."""

    starts: Integers
    places: Integers
    sentences: Integers

    def of(self, term: int) -> slice:
        return slice(*self.starts.take([term, term + 1], mode="clip"))


@dataclass(frozen=True)
class TermStream:
    """The first six arrays have an entry per occurrence; the last four are as in a shard.

    It says itself which characters it means, so it holds whatever code reads it later.
    """

    terms: Integers
    sentences: Integers
    starts: Integers
    """The occurrence's first word, counted within its sentence."""
    ends: Integers
    start_offsets: Integers
    """The occurrence's first character, counted within its sentence."""
    end_offsets: Integers
    sentence_offsets: Integers
    sentence_lengths: Integers
    paragraph_starts: Integers
    document_starts: Integers

    @cached_property
    def paragraphs(self) -> Integers:
        return owners(self.paragraph_starts)[self.sentences]

    @cached_property
    def documents(self) -> Integers:
        return owners(self.document_starts)[self.paragraphs]

    @cached_property
    def by_term(self) -> TermIndex:
        from scipy.sparse import csr_array  # slow to load

        # With a row for each occurrence, to take it by columns is to sort by counting.
        rows = np.arange(len(self.terms) + 1, dtype=np.int32)
        shape = len(self.terms), self.terms.max(initial=0) + 1
        columns = csr_array((self.sentences, self.terms, rows), shape).tocsc()
        return TermIndex(columns.indptr.astype(np.int64), columns.indices, columns.data)

    def parts(self, occurrences: int) -> Iterator["TermStream"]:
        """Runs of whole documents with about that many occurrences, each a stream of its own."""
        sentences = self.paragraph_starts[self.document_starts].astype(self.sentences.dtype)
        places = np.searchsorted(self.sentences, sentences)
        cuts = np.searchsorted(places, np.arange(0, len(self.terms), occurrences)).tolist()
        for first, end in pairwise(sorted({0, *cuts, len(places) - 1})):
            own, paragraphs = slice(*places[[first, end]]), self.document_starts[first : end + 1]
            own_sentences = slice(*sentences[[first, end]])
            yield TermStream(
                self.terms[own],
                self.sentences[own] - sentences[first],
                self.starts[own],
                self.ends[own],
                self.start_offsets[own],
                self.end_offsets[own],
                self.sentence_offsets[own_sentences],
                self.sentence_lengths[own_sentences],
                self.paragraph_starts[paragraphs[0] : paragraphs[-1] + 1] - sentences[first],
                paragraphs - paragraphs[0],
            )


def term_stream(
    shards: Iterable[Shard], vocabulary: Vocabulary, workers: Workers = ALONE
) -> TermStream:
    parts = list(workers.map(partial(_stream, Matcher(vocabulary)), shards, "Counting terms"))
    sentences_before = 0
    for part in parts:
        part["sentences"] += sentences_before
        sentences_before += int(part["paragraph_sizes"].sum())
    # A column at a time, so that the stream is never in memory twice.
    columns = {name: np.concatenate([part.pop(name) for part in parts]) for name in list(parts[0])}
    columns["paragraph_starts"] = starts_of(columns.pop("paragraph_sizes"))
    columns["document_starts"] = starts_of(columns.pop("document_sizes"))
    return TermStream(**columns)


def _stream(matcher: Matcher, shard: Shard) -> dict[str, Integers]:
    terms, starts, ends = matcher.match(shard)
    sentences = shard.sentences(starts)
    openings = shard.sentence_starts[sentences]
    last_lengths = np.fromiter(map(len, shard.spellings), np.int16)[shard.words[ends - 1]]
    return {
        "terms": terms,
        "sentences": sentences,
        "starts": (starts - openings).astype(np.int16),  # a sentence has at most 10,000 characters
        "ends": (ends - openings).astype(np.int16),
        "start_offsets": shard.word_offsets[starts],
        "end_offsets": shard.word_offsets[ends - 1] + last_lengths,
        "sentence_offsets": shard.sentence_offsets,
        "sentence_lengths": shard.sentence_lengths,
        "paragraph_sizes": np.diff(shard.paragraph_starts),
        "document_sizes": np.diff(shard.document_starts),
    }


def ranked(
    vocabulary: Vocabulary, stream: TermStream, subjects: Collection[str] | None = None
) -> tuple[Vocabulary, TermStream]:
    """Both renumbered: subjects first, each by falling occurrences, then documents, then label."""
    size = len(vocabulary.terms)
    frequencies, documents = np.zeros((2, size), np.int64)
    for part in stream.parts(_SORTED_AT_ONCE):
        owner = owners(part.paragraph_starts[part.document_starts])[part.sentences]
        frequencies += np.bincount(part.terms, minlength=size)
        pairs = distinct(owner.astype(np.int64) << 32 | part.terms)
        documents += np.bincount(pairs.astype(np.int32), minlength=size)
    terms = [
        replace(term, frequency=int(frequencies[n]), documents=int(documents[n]))
        for n, term in enumerate(vocabulary.terms)
    ]
    others = [subjects is not None and term.label not in subjects for term in terms]
    order = sorted(
        range(size),
        key=lambda n: (
            others[n],
            -terms[n].frequency,
            -terms[n].documents,
            terms[n].label.casefold(),
            terms[n].label,
        ),
    )
    return (
        replace(vocabulary, terms=tuple(terms[n] for n in order), subjects=size - sum(others)),
        replace(stream, terms=np.argsort(order).astype(np.int32)[stream.terms]),
    )

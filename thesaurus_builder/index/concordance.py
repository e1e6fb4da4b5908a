"""From a term's occurrences back to the sentences and documents that hold them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Integers, firsts_of
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.index.stream import TermStream
from thesaurus_builder.index.vocabulary import Vocabulary


class Sentence(NamedTuple):
    text: str
    source: str
    heading: bool


class Mention(NamedTuple):
    """A term, by rank, and the characters of the sentence that spell it."""

    term: int
    start: int
    end: int


class Concordance:
    """Sentences are numbered through the corpus, and cut out at the stream's offsets."""

    def __init__(
        self, vocabulary: Vocabulary, stream: TermStream, documents: Sequence[Document]
    ) -> None:
        self.vocabulary, self.stream, self.documents = vocabulary, stream, documents
        self._index = stream.by_term
        self._paragraph = lru_cache(maxsize=20_000)(self._find_paragraph)

    def sentences_with(self, *terms: int) -> Integers:
        """The numbers of the sentences that hold all of these terms."""
        rarest, *others = sorted(map(self.occurrences, terms), key=len)
        found = rarest[firsts_of(rarest)]
        for sentences in others:
            found = found[sentences.take(sentences.searchsorted(found), mode="clip") == found]
        return found

    def occurrences(self, term: int) -> Integers:
        """The sentence of each of a term's occurrences, in order."""
        return self._index.sentences[self._index.of(term)]

    def sentence(self, number: int) -> Sentence:
        stream = self.stream
        place = int(stream.paragraph_starts.searchsorted(number, side="right")) - 1
        paragraph, source = self._paragraph(place)
        start = int(stream.sentence_offsets[number])
        end = start + int(stream.sentence_lengths[number])
        return Sentence(paragraph.text[start:end], source, paragraph.heading)

    def mentions(self, number: int) -> list[Mention]:
        stream = self.stream
        own = slice(*stream.sentences.searchsorted(np.array([number, number + 1], np.int32)))
        columns = stream.terms, stream.start_offsets, stream.end_offsets
        return list(map(Mention, *(column[own].tolist() for column in columns)))

    def _find_paragraph(self, number: int) -> tuple[Paragraph, str]:
        place = int(self.stream.document_starts.searchsorted(number, side="right")) - 1
        document = self.documents[place]
        paragraph = document.paragraphs[number - int(self.stream.document_starts[place])]
        return paragraph, document.source(paragraph)

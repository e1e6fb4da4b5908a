"""From a term's occurrences back to the sentences and documents that hold them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Integers, firsts_of
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.sentences import WORD, split_sentences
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
    """Sentences are numbered through the corpus, and split again from a document when asked for."""

    def __init__(
        self, vocabulary: Vocabulary, stream: TermStream, documents: Sequence[Document]
    ) -> None:
        self.vocabulary, self.stream, self._documents = vocabulary, stream, documents
        self._index = stream.by_term
        self._sentences_of = lru_cache(maxsize=20_000)(self._split)

    def sentences_with(self, *terms: int) -> Integers:
        """The numbers of the sentences that hold all of these terms."""
        rarest, *others = sorted(map(self.occurrences, terms), key=len)
        found = rarest[firsts_of(rarest)]
        for sentences in others:
            found = found[sentences.take(sentences.searchsorted(found), mode="clip") == found]
        return found

    def occurrences(self, term: int) -> Integers:
        """The sentence of each of a term's occurrences, in order."""
        start, end = self._index.starts.take([term, term + 1], mode="clip")
        return self._index.sentences[start:end]

    def sentence(self, number: int) -> Sentence:
        paragraph = int(self.stream.paragraph_starts.searchsorted(number, side="right")) - 1
        texts, source, heading = self._sentences_of(paragraph)
        return Sentence(texts[number - self.stream.paragraph_starts[paragraph]], source, heading)

    def mentions(self, number: int) -> list[Mention]:
        stream = self.stream
        first, last = stream.sentences.searchsorted(np.array([number, number + 1], np.int32))
        words = [word.span() for word in WORD.finditer(self.sentence(number).text)]
        return [
            Mention(int(stream.terms[n]), words[stream.starts[n]][0], words[stream.ends[n] - 1][1])
            for n in range(first, last)
        ]

    def _split(self, number: int) -> tuple[list[str], str, bool]:
        place = int(self.stream.document_starts.searchsorted(number, side="right")) - 1
        document = self._documents[place]
        paragraph = document.paragraphs[number - int(self.stream.document_starts[place])]
        texts = split_sentences(paragraph.text, self.vocabulary.language)
        return texts, document.source(paragraph), paragraph.heading

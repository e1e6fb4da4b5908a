"""Which passages each term occurs in, or any other phrase. A passage is about one subject."""

import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np
from scipy.sparse import csr_array, vstack

from thesaurus_builder.arrays import Flags, Floats, Integers, owners
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.index.matching import Matcher
from thesaurus_builder.index.stream import PART_OCCURRENCES, TermStream
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.matrices import Matrix, tally

_SENTENCES = 25  # in a passage, unless the corpus would then have too few or too many
_FEWEST, _MOST = 150, 20_000
_MOST_DOCUMENTS, _MOST_TITLES, _TITLE_WORDS = 5_000, 300, 8


class Passages:
    """Runs of paragraphs within one document. Rows of counts are by term rank, then by phrase."""

    def __init__(self, corpus: CorpusIndex) -> None:
        self._corpus, stream = corpus, corpus.concordance.stream
        self._of_paragraph = _passage_numbers(stream)
        self._size = int(self._of_paragraph.max(initial=0)) + 1
        self._is_heading: Flags = np.concatenate([shard.headings for shard in corpus.shards])
        self._rows = dict(corpus.ranks)
        own = self._tally(np.zeros(0, int), np.zeros(0, int), corpus.size)
        paragraphs = owners(stream.paragraph_starts)
        for start in range(0, len(stream.terms), PART_OCCURRENCES):
            part = slice(start, start + PART_OCCURRENCES)
            where = paragraphs[stream.sentences[part]]
            own = own + self._tally(stream.terms[part], where, corpus.size)
        self._counts = csr_array(corpus.within.T @ own)  # "cost" also occurs in "fixed cost"

    def rows(self, phrases: Sequence[str]) -> Integers:
        """The row of each phrase. The text is searched once for all that are new."""
        keys = list(map(self._corpus.folding.key, phrases))
        new = {k: phrase for k, phrase in zip(keys, phrases, strict=True) if k not in self._rows}
        if new:
            self._rows |= {key: row for row, key in enumerate(new, self._counts.shape[0])}
            self._counts = csr_array(vstack([self._counts, self._searched(new.values())]))
        return np.array([self._rows[key] for key in keys], int)

    def counts(self, rows: Integers) -> Matrix:
        """A column for each passage."""
        return self._counts[rows][:, : self._size]

    def in_headings(self, rows: Integers) -> Floats:
        """How often each is in one of the documents' own headings."""
        counts: Floats = self._counts[rows][:, self._size :].sum(axis=1)
        return counts

    def titles(self) -> tuple[list[str], Matrix]:
        """The distinct `document_titles`, and 1 where a passage is under one."""
        concordance = self._corpus.concordance
        joined = document_titles(concordance.documents)
        if not (found := sorted(set(joined) - {""})):
            return [], tally(np.zeros(0, int), np.zeros(0, int), (self._size, 1))
        numbers = {text: number for number, text in enumerate(found)}
        columns = np.array([numbers.get(text, -1) for text in joined])
        columns = columns[owners(concordance.stream.document_starts)]
        cells = self._of_paragraph[columns >= 0], columns[columns >= 0]
        return found, tally(*cells, (self._size, len(found))).sign()

    def _searched(self, phrases: Iterable[str]) -> Matrix:
        terms = tuple(map(Term, phrases))
        vocabulary = self._corpus.concordance.vocabulary
        matcher = Matcher(replace(vocabulary, terms=terms, unwanted_phrases=()))
        shards = self._corpus.shards

        def matches_in(number: int) -> tuple[Integers, Integers, int]:
            shard = shards[number]
            found, starts, _ = matcher.match(shard)
            paragraphs = owners(shard.paragraph_starts)[shard.sentences(starts)]
            return found, paragraphs, len(shard.headings)

        total, before = self._tally(np.zeros(0, int), np.zeros(0, int), len(terms)), 0
        with ThreadPoolExecutor(2) as threads:  # more would wait for the interpreter
            for found, paragraphs, size in threads.map(matches_in, range(len(shards))):
                total = total + self._tally(found, before + paragraphs, len(terms))
                before += size
        return total

    def _tally(self, rows: Integers, paragraphs: Integers, size: int) -> Matrix:
        """With a last column for the occurrences in headings."""
        headed = rows[self._is_heading[paragraphs]]
        columns = np.append(self._of_paragraph[paragraphs], np.full(len(headed), self._size))
        return tally(np.append(rows, headed), columns, (size, self._size + 1))


def document_titles(documents: Sequence[Document]) -> list[str]:
    """Each one's folder and title in words. Where those are too many, its folder, or else none."""
    if len(documents) > _MOST_DOCUMENTS:
        return []
    texts = [(_folder(one), _title(one)) for one in documents]
    if len(set(texts)) > _MOST_TITLES:
        texts = [(folder, "") for folder, _ in texts]
    joined = [": ".join(filter(None, parts)) for parts in texts]
    return joined if len(set(joined) - {""}) <= _MOST_TITLES else []


def _folder(document: Document) -> str:
    return document.category or re.sub(r"[-_]", " ", PurePosixPath(document.id).parent.name)


def _title(document: Document) -> str:
    opening = [one.text for one in document.paragraphs[:1] if one.heading]
    return " ".join((document.title or "".join(opening)).split()[:_TITLE_WORDS])


def _passage_numbers(stream: TermStream) -> Integers:
    """The passage that each paragraph is in."""
    firsts, sentences = stream.paragraph_starts[:-1], int(stream.paragraph_starts[-1])
    length = max(min(_SENTENCES, sentences // _FEWEST), sentences // _MOST, 1)
    documents = owners(stream.document_starts)
    within = (firsts - firsts[stream.document_starts[documents]]) // length
    return np.cumsum(np.append(False, (np.diff(documents) != 0) | (np.diff(within) != 0)))

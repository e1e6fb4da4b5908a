"""Tagging in two passes: workers find the mentions, and then each batch is scored in turn."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.packing import Documents, Packed, unpack
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.tagging.candidates import (
    LEAST_COSINE,
    CollectionStatistics,
    TagCandidates,
    Texts,
    find_candidates,
    title_features,
)
from thesaurus_builder.tagging.labels import ConceptTable
from thesaurus_builder.tagging.meaning import TextVectors, excerpts_of
from thesaurus_builder.tagging.mentions import MentionBatch, find_mentions, titled
from thesaurus_builder.tagging.precedents import Precedents
from thesaurus_builder.tagging.scoring import (
    shipped_model,
    text_log_odds,
    title_log_odds,
)
from thesaurus_builder.workers import ALONE, Workers

TITLE_WORDS = 35
"""A text up to this long is scored as a title."""
TOP = 5
LEAST_SCORE = 0.01

_BATCH_BYTES, _BATCH_DOCUMENTS = 1_000_000, 2000  # packed
_EXCERPTS = 3000  # of the documents that are no titles, all together: a minute of one core
_FEW_CONCEPTS, _FEW_DOCUMENTS = 3000, 10
_LONGEST_PASSAGE = 500
_WHOLE = 2**31 - 1


class TagScores(NamedTuple):
    """Every concept that a document mentions or is near to, by document and then best first."""

    documents: Integers
    concepts: Integers
    scores: Floats
    counts: Floats
    passages: Integers
    """Rows as in `MentionBatch.sentences`; for a concept that is not mentioned, the opening."""

    def only(self, rows: Any) -> "TagScores":
        return TagScores(*(column[rows] for column in self))

    def best(self, top: int) -> "TagScores":
        """The tags: up to so many for each document."""
        return self.only((self.ranks < top) & (self.scores >= LEAST_SCORE))

    @property
    def ranks(self) -> Integers:
        return np.arange(len(self.documents)) - np.searchsorted(self.documents, self.documents)


def passage_of(document: Document, place: Sequence[int]) -> tuple[str, int]:
    """The text of a row of `TagScores.passages`, and its page or 0."""
    number, start, end = place
    paragraph = titled(document).paragraphs[number]
    text = paragraph.text[start:end]
    if len(text) > _LONGEST_PASSAGE and end == _WHOLE:
        text = text[:_LONGEST_PASSAGE].rpartition(" ")[0] + " …"
    return text, paragraph.page


class Tagger:
    """Making one is the first pass. Its results wait on disk, so memory need not hold them."""

    def __init__(
        self,
        table: ConceptTable,
        documents: Documents,
        vectors: TextVectors | None,
        workers: Workers = ALONE,
    ) -> None:
        self._table, self._documents, self._vectors = table, documents, vectors
        self._progress, self._batches = workers.progress, Spool[MentionBatch]()
        (counts, spread), words, titles = np.zeros((2, len(table.ids))), 0, 0
        ranges = list(_ranges(documents))
        pieces = (list(map(documents.packed, numbers)) for numbers in ranges)
        search = partial(find_mentions, table.keys)
        for batch in workers.map(search, pieces, "Finding concepts", len(ranges)):
            self._batches.append(batch)
            counts += np.bincount(batch.mentions.concepts, batch.mentions.counts, len(counts))
            spread += np.bincount(batch.mentions.concepts, batch.mentions.fit, len(counts))
            words += int(batch.words.sum())
            titles += int((batch.words <= TITLE_WORDS).sum())
        self._ranges, self._titles = ranges, titles
        self._excerpts = _EXCERPTS // max(len(documents) - titles, 1)
        # A title seldom names its subjects. Longer texts do, somewhere in the collection.
        everything = 10 * titles >= len(documents) or len(counts) <= _FEW_CONCEPTS
        encoded = np.flatnonzero((counts > 0) | everything)
        shares = spread / (len(documents) + _FEW_DOCUMENTS)
        self.collection = CollectionStatistics(
            counts, shares, words, *self._concept_vectors(encoded)
        )

    def _concept_vectors(self, wanted: Integers) -> tuple[Floats, Integers]:
        if not self._vectors:
            return np.zeros((len(self._table.ids), 1), np.float32), wanted[:0]
        found = self._vectors.of_labels(list(map(self._table.described, wanted.tolist())))
        vectors = np.zeros((len(self._table.ids), found.shape[1]), np.float32)
        vectors[wanted] = found
        return vectors, wanted

    def batches(self) -> Iterator[tuple[range, MentionBatch, Texts]]:
        for numbers, batch in zip(self._ranges, self._batches, strict=True):
            self._progress.step("Tagging documents", numbers.start, len(self._documents))
            yield numbers, batch, self._texts(numbers, batch)

    def _texts(self, numbers: range, batch: MentionBatch) -> Texts:
        vectors = np.zeros((len(numbers), self.collection.vectors.shape[1]), np.float32)
        openings = [""] * len(numbers)
        wanted = (batch.words > 0) & ((batch.words <= TITLE_WORDS) | (self._excerpts > 0))
        if self._vectors and (read := np.flatnonzero(wanted).tolist()):
            documents = (titled(unpack(self._documents.packed(numbers[n]))) for n in read)
            excerpts = [
                excerpts_of(document, words, self._excerpts)
                for document, words in zip(documents, batch.words[read].tolist(), strict=True)
            ]
            vectors[read] = self._vectors.of_documents(excerpts)
            for number, (opening, *_) in zip(read, excerpts, strict=True):
                openings[number] = opening
        return Texts(vectors, openings)

    def scores(self) -> Iterator[tuple[range, TagScores]]:
        """For each run of documents. The fitted weights are for the English encoder alone."""
        model = shipped_model() if self._vectors and self._table.language == "en" else None
        weights = model.vectors if model else None
        precedents = (
            Precedents(model.examples, self.collection.vectors) if model and self._titles else None
        )
        for numbers, batch, texts in self.batches():
            candidates = find_candidates(
                self._table, self.collection, batch, texts, weights, precedents
            )
            log_odds = text_log_odds(candidates.features)
            in_titles = batch.words[candidates.mentions.documents] <= TITLE_WORDS
            if model and precedents and in_titles.any():
                features = title_features(self._table, candidates, texts, in_titles, precedents)
                log_odds[in_titles] = title_log_odds(features, model.titles)
            yield numbers, _ranked(candidates, log_odds, batch, numbers.start)


def _ranked(
    candidates: TagCandidates, log_odds: Floats, batch: MentionBatch, first: int
) -> TagScores:
    mentions, mentioned = candidates.mentions, candidates.mentions.counts > 0
    passages = np.tile(np.array([0, 0, _WHOLE], np.int32), (len(mentioned), 1))
    passages[mentioned] = batch.sentences[mentions.sentences[mentioned]]
    scores = TagScores(
        mentions.documents + first, mentions.concepts, expit(log_odds), mentions.counts, passages
    )
    order = np.lexsort((-log_odds.round(3), mentions.documents))
    plausible = mentioned | (candidates.features["cosine"] >= LEAST_COSINE)
    return scores.only(order[plausible[order]])


def _ranges(documents: Documents) -> Iterator[range]:
    start = size = 0
    for end in range(1, len(documents) + 1):
        packed: Packed = documents.packed(end - 1)
        size += len(packed.paragraphs)
        if size >= _BATCH_BYTES or end - start == _BATCH_DOCUMENTS or end == len(documents):
            yield range(start, end)
            start, size = end, 0

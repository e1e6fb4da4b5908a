"""The concepts that may be a document's subjects, each with its features."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Flags, Floats, Integers, firsts_of, unit
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.tagging.labels import ConceptTable
from thesaurus_builder.tagging.meaning import row_products
from thesaurus_builder.tagging.mentions import PARTS, UNAMBIGUOUS, MentionBatch, Mentions, cells
from thesaurus_builder.tagging.precedents import Precedents
from thesaurus_builder.tagging.scoring import VectorWeights

LEAST_COSINE = 0.15
"""For a tag that the text does not mention."""
_NEAREST = 40
_DOCUMENTS_AT_ONCE = 256
_WORD = re.compile(r"\w{3,}")


class CollectionStatistics(NamedTuple):
    """What is known of all the documents together."""

    counts: Floats
    """Each concept's mentions."""
    shares: Floats
    """The share of the documents that mention it; less in a collection too small to tell."""
    words: int
    vectors: Floats
    """A row for each concept; zero for one that is not `encoded`."""
    encoded: Integers


class Texts(NamedTuple):
    """Of a batch's documents. One that was not encoded has a zero vector and no opening."""

    vectors: Floats
    openings: Sequence[str]


class TagCandidates(NamedTuple):
    """A concept that is only near in meaning has a count of 0."""

    mentions: Mentions
    features: Features


def find_candidates(
    table: ConceptTable,
    collection: CollectionStatistics,
    batch: MentionBatch,
    texts: Texts,
    weights: VectorWeights | None,
    precedents: Precedents | None,
) -> TagCandidates:
    context = _Context(table, collection, batch)
    mentions, rejected = _disambiguated(batch, context, texts)
    has_vector = np.asarray(texts.vectors.any(axis=1))
    projected = unit(texts.vectors @ weights.projection) if weights else texts.vectors
    near = _nearest(collection, unit(texts.vectors + projected), texts.vectors, precedents)
    near = near.only(~np.isin(_pairs(near), rejected))
    mentions = Mentions._make(map(np.concatenate, zip(mentions, near, strict=True))).merged()

    documents, concepts, counts = mentions.documents, mentions.concepts, mentions.counts
    words = np.maximum(batch.words, 1)[documents]
    # A short collection says little of what is usual, so it is made up with text that lacks it.
    elsewhere = np.maximum(collection.counts[concepts] - counts, 0) + 1
    lift = (counts / words) / (elsewhere / (collection.words - words + 2000))
    cosine = row_products(texts.vectors, documents, collection.vectors, concepts)
    features: Features = {
        "frequency": np.log(counts + 0.2),
        "size": np.log(np.maximum(words, 30) / 300),
        "particularity": np.log(np.clip(lift, 0.5, 20)),
        "ubiquity": collection.shares[concepts],
        "rarity": np.where(counts > 0, mentions.rarity, 0.7),
        "fit": mentions.fit,
        "in_title": mentions.in_title,
        "in_headings": np.log1p(mentions.in_headings),
        "first": np.where(counts > 0, mentions.firsts, 100.0),
        "earliness": np.exp(-mentions.firsts / (30 + 0.03 * words)),
        "spread": np.bitwise_count(mentions.parts) / PARTS,
        "is_phrase": (mentions.lengths > 1).astype(np.float32),
        "links": context.links(mentions),
        "outdone": _outdone(table, mentions, len(batch.words)),
        "cosine": cosine,
        "coherence": context.coherence(mentions),
        "has_vector": has_vector[documents].astype(np.float32),
        "has_context": context.is_known(mentions).astype(np.float32),
        "keyness": np.zeros(len(counts), np.float32),
        "words": words.astype(np.float32),
    }
    if weights:
        features["keyness"] = (collection.vectors @ weights.keyness)[concepts] * (counts > 0)
        features["popularity"] = (collection.vectors @ weights.popularity)[concepts]
        features["projected"] = row_products(projected, documents, collection.vectors, concepts)
    return TagCandidates(mentions, features)


def _outdone(table: ConceptTable, mentions: Mentions, size: int) -> Floats:
    """From 0 to 1, as its narrower concepts are mentioned more: indexers are specific."""
    places = mentions.documents, mentions.concepts
    counts = csr_array((mentions.counts**2, places), shape=(size, len(table.ids)))
    below = cells(counts @ table.broader, *places)
    return below / (below + mentions.counts**2 + 4)


def title_features(
    table: ConceptTable,
    candidates: TagCandidates,
    texts: Texts,
    rows: Flags,
    precedents: Precedents,
) -> Features:
    """Of these rows, with those that only the trees for titles use."""
    features = {name: values[rows] for name, values in candidates.features.items()}
    documents, concepts = candidates.mentions.documents[rows], candidates.mentions.concepts[rows]
    titles, places = np.unique(documents, return_inverse=True)
    features |= precedents.features(texts.vectors[titles], places, concepts)
    stems = cache(_stems)
    shares = np.zeros((3, len(documents)), np.float32)
    for row, (document, concept) in enumerate(
        zip(documents.tolist(), concepts.tolist(), strict=True)
    ):
        label = stems(table.names[concept])
        shared = len(label & stems(texts.openings[document]))
        shares[:, row] = len(label), shared / max(len(label), 1), len(label) - shared
    features |= dict(zip(("label_words", "shared_stems", "missing_stems"), shares, strict=True))
    for name in ("cosine", "projected", "votes"):
        order = np.lexsort((-features["cosine"], -features[name], documents))
        best = np.searchsorted(documents[order], documents)
        features[f"{name}_gap"] = features[name][order][best] - features[name]
        features[f"{name}_rank"] = (np.argsort(order) - best).astype(np.float32)
    return features


def _stems(text: str) -> frozenset[str]:
    """Crude, but they join "archaeological" to "archaeology"."""
    return frozenset(word.removesuffix("s")[:5] for word in _WORD.findall(text.lower()))


class _Context:
    """What the unambiguous mentions in each document say of any concept."""

    def __init__(
        self, table: ConceptTable, collection: CollectionStatistics, batch: MentionBatch
    ) -> None:
        sure = batch.mentions.only(batch.mentions.homographs == UNAMBIGUOUS)
        weights = (np.log1p(sure.counts) + sure.in_title) * (0.05 + sure.rarity**2)
        shape = len(batch.words), len(table.ids)
        self.weights = csr_array((weights, (sure.documents, sure.concepts)), shape=shape)
        self._linked = self.weights @ table.links
        self._degrees = np.diff(table.links.indptr)
        self._vectors = collection.vectors
        self._sums = self.weights @ collection.vectors

    def links(self, mentions: Mentions) -> Floats:
        """A heading with hundreds of narrower concepts is linked to something in any text."""
        linked = cells(self._linked, mentions.documents, mentions.concepts)
        return np.log1p(linked / np.maximum(self._degrees[mentions.concepts] / 8, 1) ** 0.5)

    def coherence(self, mentions: Mentions) -> Floats:
        """The cosine with the sum of the other concepts' vectors."""
        documents, concepts = mentions.documents, mentions.concepts
        own = cells(self.weights, documents, concepts)
        product = row_products(self._sums, documents, self._vectors, concepts)
        squared = np.square(self._sums).sum(axis=1)[documents] - 2 * own * product + own**2
        cosines: Floats = (product - own) / np.sqrt(np.maximum(squared, 1e-4))
        return cosines * self.is_known(mentions)

    def is_known(self, mentions: Mentions) -> Flags:
        own = cells(self.weights, mentions.documents, mentions.concepts) > 0
        others = np.diff(self.weights.indptr)[mentions.documents] - own
        known: Flags = (others > 0) & self._sums.any(axis=1)[mentions.documents]
        return known

    def cosines(self, texts: Texts, mentions: Mentions) -> Floats:
        return row_products(texts.vectors, mentions.documents, self._vectors, mentions.concepts)


def _disambiguated(
    batch: MentionBatch, context: _Context, texts: Texts
) -> tuple[Mentions, Integers]:
    """A homograph has one sense in a document. Also gives the `_pairs` of the other senses."""
    rows = np.flatnonzero(batch.mentions.homographs != UNAMBIGUOUS)
    senses = batch.mentions.only(rows)
    support = (
        np.log(senses.fit)
        + np.log1p(batch.clues[rows])
        + context.links(senses)
        + np.log1p(2 * cells(context.weights, senses.documents, senses.concepts))
        + 4 * (context.coherence(senses) + context.cosines(texts, senses))
    )
    labels = senses.documents.astype(np.int64) << 32 | senses.homographs
    order = np.lexsort((-support.round(4), labels))
    kept = batch.mentions.homographs == UNAMBIGUOUS
    kept[rows[order[firsts_of(labels[order])]]] = True
    chosen = batch.mentions.only(kept)
    chosen = chosen._replace(homographs=np.full_like(chosen.homographs, UNAMBIGUOUS))
    return chosen, _pairs(batch.mentions.only(~kept))


def _pairs(mentions: Mentions) -> Integers:
    return mentions.documents.astype(np.int64) << 32 | mentions.concepts


def _nearest(
    collection: CollectionStatistics, queries: Floats, texts: Floats, precedents: Precedents | None
) -> Mentions:
    """Rows with no mention, for the concepts nearest to each document that has a vector."""
    documents, concepts = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    asked = np.flatnonzero(queries.any(axis=1)) if len(collection.encoded) else documents[0]
    most = min(_NEAREST, len(collection.encoded))
    vectors = collection.vectors[collection.encoded if len(asked) else slice(0)]
    for start in range(0, len(asked), _DOCUMENTS_AT_ONCE):
        some = asked[start : start + _DOCUMENTS_AT_ONCE]
        cosines = queries[some] @ vectors.T
        merits = (
            cosines + precedents.bonuses(texts[some])[:, collection.encoded]
            if precedents
            else cosines
        )
        best = np.argpartition(merits, -most, axis=1)[:, -most:]
        rows, places = np.nonzero(np.take_along_axis(cosines, best, axis=1) >= LEAST_COSINE)
        documents.append(some[rows].astype(np.int32))
        concepts.append(collection.encoded[best[rows, places]].astype(np.int32))
    size = sum(map(len, documents))
    none, nothing = np.zeros(size, np.int8), np.zeros(size, np.float32)
    return Mentions(
        np.concatenate(documents),
        np.concatenate(concepts),
        np.full(size, UNAMBIGUOUS, np.int32),
        counts=nothing,
        in_headings=nothing,
        in_title=nothing,
        fit=nothing,
        rarity=nothing,
        lengths=none,
        firsts=np.full(size, 2**30, np.int32),
        parts=none,
        passages=none,
    )

"""How often two terms share a sentence or paragraph, and whether they keep the same company."""

from collections.abc import Iterator, Mapping

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.relations.features.base import CorpusIndex, PairFeatures, both_ways, of_each
from thesaurus_builder.relations.matrices import tally
from thesaurus_builder.relations.occurrences import Occurrences
from thesaurus_builder.relations.pairs import Ends, Pairs
from thesaurus_builder.relations.search import strongest_cells


class Proximity:
    def __init__(self, corpus: CorpusIndex) -> None:
        self._corpus = corpus
        stream, within = corpus.concordance.stream, corpus.within
        self._sentences = Occurrences(stream, within, "sentences")
        self._documents = Occurrences(stream, within, "documents").counts

    def candidates(self) -> Iterator[Ends]:
        spread = np.sqrt(self._sentences.counts + 1)

        def closeness(shared: Floats, others: Integers) -> Floats:
            return (shared - 1) / spread[others]

        yield strongest_cells(self._sentences.all_shared(), self._corpus.size, 8, closeness)

    def features(self, pairs: Pairs) -> PairFeatures:
        features: PairFeatures = {}
        for name, units in ("sentence", self._sentences), ("paragraph", self._corpus.paragraphs):
            counts, shared = units.counts + 1, units.shared(pairs)
            cosine = shared / np.sqrt(counts[pairs.a] * counts[pairs.b])
            directed = {name: shared / counts[pairs.a], f"{name}_rank": pairs.rank(cosine)}
            features |= both_ways(pairs, **directed) | {
                f"{name}s": shared,
                f"{name}_cosine": cosine,
            }
        frequency = np.log1p(self._sentences.counts)
        spread = np.log1p(self._documents)
        topics = pairs.dot(self._corpus.topics, self._corpus.topics)
        return (
            features
            | of_each(pairs, frequency=frequency, burst=frequency - spread)
            | both_ways(pairs, topics_rank=pairs.rank(topics))
            | {"topics": topics}
            | self._document_features(pairs)
        )

    def _document_features(self, pairs: Pairs) -> PairFeatures:
        """Only a term's own occurrences count: "manager" is not used in "password manager"."""
        stream, within = self._corpus.concordance.stream, self._corpus.within
        shape = pairs.size, len(stream.document_starts)
        uses = tally(stream.terms, stream.documents, shape)
        totals: Floats = uses.sum(axis=1) + 1
        opening = stream.paragraphs == stream.document_starts[stream.documents]
        titled = csr_array(tally(stream.documents[opening], stream.terms[opening], shape[::-1]))
        roots = uses.sqrt()
        overlap = pairs.sparse_dot(roots, roots)
        titled_with = csr_array((titled @ within).T).sign()
        under_title = pairs.sparse_dot(uses, titled_with) / totals[pairs.a]
        return (
            both_ways(pairs, under_title=under_title)
            | of_each(
                pairs,
                alone=np.minimum(totals / (self._sentences.counts + 1), 1),
                titles=titled.sum(axis=0) / totals,
            )
            | {"same_documents": overlap / np.sqrt(totals[pairs.a] * totals[pairs.b])}
        )

    def reasons(self, a: int, b: int, features: Mapping[str, float]) -> Iterator[str]:
        if features["sentences"] > 1 and not (
            features.get("within") or features.get("within_back")
        ):
            yield f"They occur together in {features['sentences']:.0f} sentences."
        elif features["topics"] > 0.5 and not features["sentences"]:
            yield "They occur in the same kind of paragraph."

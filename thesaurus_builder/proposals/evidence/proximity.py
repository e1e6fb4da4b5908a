"""How often two terms share a sentence or paragraph, and whether they keep the same company."""

from collections.abc import Iterator, Mapping

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.proposals.evidence.base import Material, both_ways, of_each
from thesaurus_builder.proposals.occurrences import Occurrences
from thesaurus_builder.proposals.pairs import Ends, Pairs, strongest
from thesaurus_builder.terms.fitted import Signs


class Proximity:
    def __init__(self, material: Material) -> None:
        self._material = material
        stream, within = material.concordance.stream, material.within
        self._sentences = Occurrences(stream, within, "sentences")
        self._documents = Occurrences(stream, within, "documents").counts

    def candidates(self) -> Iterator[Ends]:
        spread = np.sqrt(self._sentences.counts + 1)

        def closeness(rows: slice) -> Floats:
            shared: Floats = (self._sentences.shared(rows) - 1) / spread
            return shared

        yield strongest(closeness, self._material.size, 5)

    def signs(self, pairs: Pairs) -> Signs:
        signs: Signs = {}
        for name, units in ("sentence", self._sentences), ("paragraph", self._material.paragraphs):
            counts, shared = units.counts + 1, pairs.cells(units.shared)
            units.forget()
            cosine = shared / np.sqrt(counts[pairs.a] * counts[pairs.b])
            directed = {name: shared / counts[pairs.a], f"{name}_rank": pairs.rank(cosine)}
            signs |= both_ways(pairs, **directed) | {f"{name}s": shared, f"{name}_cosine": cosine}
        frequency = np.log1p(self._sentences.counts)
        spread = np.log1p(self._documents)
        topics = pairs.dot(self._material.topics, self._material.topics)
        return (
            signs
            | of_each(pairs, frequency=frequency, burst=frequency - spread)
            | {"topics": topics, "topics_rank": pairs.rank(topics)}
        )

    def reasons(self, a: int, b: int, signs: Mapping[str, float]) -> Iterator[str]:
        if signs["sentences"] > 1 and not (signs.get("within") or signs.get("within_back")):
            yield f"They occur together in {signs['sentences']:.0f} sentences."
        elif signs["topics"] > 0.5 and not signs["sentences"]:
            yield "They occur in the same kind of paragraph."

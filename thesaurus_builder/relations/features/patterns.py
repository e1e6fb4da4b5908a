"""What sentences say outright: "a bond is a liability", "assets such as cash and inventory"."""

from collections.abc import Iterator, Mapping

import numpy as np

from thesaurus_builder.models.fitted import Features
from thesaurus_builder.relations.features.base import CorpusIndex, PairFeatures, both_ways, of_each
from thesaurus_builder.relations.matrices import tally
from thesaurus_builder.relations.pairs import Ends, Pairs


class Patterns:
    def __init__(self, corpus: CorpusIndex) -> None:
        self._corpus, self._found = corpus, corpus.statements

    def sentences(self) -> dict[tuple[int, int], int]:
        """For each pair of terms that a pattern joins, the first sentence of the plainest one."""
        stream = self._corpus.concordance.stream
        found: dict[tuple[int, int], int] = {}
        for name in ("of_the", "listed_with", "in_definition", "called", "such_as", "is_a"):
            a, b = (places[::-1] for places in self._found[name])
            ends = zip(stream.terms[a].tolist(), stream.terms[b].tolist(), strict=True)
            found |= zip(ends, stream.sentences[a].tolist(), strict=True)
        return found

    def candidates(self) -> Iterator[Ends]:
        terms = self._corpus.concordance.stream.terms
        for name in ("is_a", "such_as", "called"):
            a, b = self._found[name]
            yield terms[a], terms[b]

    def features(self, pairs: Pairs) -> PairFeatures:
        terms, shape = self._corpus.concordance.stream.terms, (pairs.size, pairs.size)
        counts: Features = {}
        for name in self._found:
            a, b = self._found[name]
            counts[name] = pairs.look_up(tally(terms[a], terms[b], shape))
        listed = counts.pop("listed_with")
        said, totals = self._corpus.wordings, np.bincount(terms, minlength=pairs.size) + 2
        habits = {
            f"often_{name}": np.bincount(terms, getattr(said, name), pairs.size) / totals
            for name in ("opens", "closes", "defined", "exemplified", "listed", "possessing")
        }
        return (
            both_ways(pairs, **counts)
            | of_each(pairs, **habits)
            | {"listed_with": listed + listed[pairs.back]}
        )

    def reasons(self, a: int, b: int, features: Mapping[str, float]) -> Iterator[str]:
        one, other = self._corpus.labels[a], self._corpus.labels[b]
        if features["is_a"] or features["called"]:
            yield f"A sentence explains “{one}” as “{other}”."
        elif features["such_as"]:
            yield f"A sentence gives “{one}” as an example of “{other}”."
        elif features["in_definition"] or features["in_definition_back"]:
            yield "One is used in defining the other."
        elif features["listed_with"]:
            yield "They are listed side by side."

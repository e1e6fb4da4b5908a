"""What WordNet says an English noun is a kind or a part of."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, reduce
from operator import add

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language import wordnet
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.relations.features.base import CorpusIndex, both_ways, of_each
from thesaurus_builder.relations.pairs import Ends, Matrix, Pairs, from_cells, incidence, strongest

Senses = dict[int, float]
"""Senses, each with a weight of at most 1."""
_MOST_SENSES = 5
_PER_STEP = 0.75


class Dictionary:
    def __init__(self, corpus: CorpusIndex) -> None:
        self._corpus = corpus
        language = corpus.language

        def senses(key: tuple[str, ...]) -> Senses:
            found = wordnet.senses(key, language.code)[:_MOST_SENSES]
            return {sense: 1 / (1 + 0.5 * place) for place, sense in enumerate(found)}

        self._own = list(map(senses, corpus.keys))
        heads = (map(senses, language.heads(key)) for key in corpus.keys)
        by_head = [next(filter(None, some), {}) for some in heads]
        self._any = [own or head for own, head in zip(self._own, by_head, strict=True)]
        self._meant_by = defaultdict(list)
        for term, own in enumerate(self._own):
            for sense, weight in own.items():
                self._meant_by[sense].append((term, weight))
        self._matrices = {
            "kind": self._reached(self._own, _kinds),
            "part": self._reached(self._own, _wholes),
            "synonym": self._reached(self._own, lambda sense: {sense: 1.0}),
            "head_kind": self._reached(by_head, lambda s: {s: 1.0} | _kinds(s)),
            "adjective": from_cells(self._adjectives(), corpus.size),
            "opposite": from_cells(self._opposites(), corpus.size),
        }

    def _reached(self, sources: list[Senses], step: Callable[[int], Senses]) -> Matrix:
        best: dict[tuple[int, int], float] = defaultdict(float)
        for term, senses in enumerate(sources):
            for sense, weight in senses.items():
                for reached, nearness in step(sense).items():
                    for other, likely in self._meant_by.get(reached, ()):
                        best[term, other] = max(best[term, other], weight * nearness * likely)
        return from_cells(((a, b, value) for (a, b), value in best.items() if a != b), len(sources))

    def _adjectives(self) -> Iterator[tuple[int, int, float]]:
        """From "renal artery" to "kidney"."""
        nouns = wordnet.links().nouns_of_adjectives
        for term, key in enumerate(self._corpus.keys):
            for noun in (noun for word in key for noun in nouns.get(word, ())):
                if (other := self._corpus.ranks.get(tuple(noun.split()))) is not None:
                    yield term, other, 1.0

    def _opposites(self) -> Iterator[tuple[int, int, float]]:
        """From "direct cost" to "indirect cost"."""
        for term, key in enumerate(self._corpus.keys):
            for place, word in enumerate(key):
                for contrary in wordnet.links().opposites.get(word, ()):
                    other = self._corpus.ranks.get((*key[:place], contrary, *key[place + 1 :]))
                    if other is not None:
                        yield term, other, 1.0

    def candidates(self) -> Iterator[Ends]:
        every = reduce(add, self._matrices.values())
        yield strongest(lambda rows: every[rows].toarray(), self._corpus.size, 6)

    def features(self, pairs: Pairs) -> Features:
        found = {name: pairs.look_up(matrix) for name, matrix in self._matrices.items()}
        usual = [next(iter(senses), None) for senses in self._any]
        above = incidence([] if s is None else [s, *_kinds(s)] for s in usual)
        depths: Floats = above.sum(axis=1)
        shared = pairs.product(above, csr_array(above.T))
        kinds = np.array([-1 if s is None else wordnet.links().kinds[s] for s in usual])
        known = (kinds[pairs.a] >= 0) & (kinds[pairs.b] >= 0)
        parents = incidence(
            [above for sense in list(senses)[:2] for above in wordnet.links().broader[sense]]
            for senses in self._own
        )
        return (
            both_ways(pairs, **found, shared_path=shared / np.maximum(depths[pairs.b], 1))
            | of_each(
                pairs,
                senses=np.array(list(map(len, self._own)), np.float32),
                depth=depths,
                kinds_below=np.log1p(self._matrices["kind"].sum(axis=0)),
            )
            | {
                "kind_rank": pairs.rank(found["kind"]) + 9 * (found["kind"] == 0),
                "same_field": np.where(known, kinds[pairs.a] == kinds[pairs.b], 0.5),
                "sisters": pairs.product(parents, csr_array(parents.T)),
                "place_a": kinds[pairs.a] == wordnet.LOCATION,
                "person_a": kinds[pairs.a] == wordnet.PERSON,
            }
        )

    def reasons(self, a: int, b: int, features: Mapping[str, float]) -> Iterator[str]:
        one, other = self._corpus.labels[a], self._corpus.labels[b]
        if features["opposite"]:
            yield "In WordNet their words are opposites."
        elif features["kind"]:
            yield f"In WordNet, “{one}” is a kind of “{other}”."
        elif features["part"]:
            yield f"In WordNet, “{one}” is part of “{other}”."
        elif features["synonym"]:
            yield "In WordNet they share a meaning."
        elif features["sisters"]:
            yield "In WordNet they are kinds of the same thing."
        elif features["head_kind"] and not features.get("head"):
            yield f"In WordNet, the head of “{one}” is a kind of “{other}”."
        elif features["adjective"]:
            yield f"A word of “{one}” is the adjective of “{other}”."


@cache
def _kinds(sense: int) -> Senses:
    """All that a sense is a kind of; the further up, the less weight."""
    found: Senses = {}
    for parent in wordnet.links().broader[sense]:
        for above, weight in {**_kinds(parent), parent: 1 / _PER_STEP}.items():
            found[above] = max(found.get(above, 0), weight * _PER_STEP)
    return found


@cache
def _wholes(sense: int) -> Senses:
    wholes = wordnet.links().wholes
    inherited = {w: 0.5 * weight for above, weight in _kinds(sense).items() for w in wholes[above]}
    further = {far: _PER_STEP for near in wholes[sense] for far in wholes[near]}
    return inherited | further | dict.fromkeys(wholes[sense], 1.0)

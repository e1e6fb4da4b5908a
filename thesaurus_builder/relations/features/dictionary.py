"""What WordNet says an English noun is a kind or a part of."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, reduce
from math import log1p
from operator import add

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language import wordnet
from thesaurus_builder.relations.features.base import Columns, CorpusIndex, both_ways, of_each
from thesaurus_builder.relations.matrices import Matrix, from_cells, incidence, rare_and_unit, tally
from thesaurus_builder.relations.pairs import Ends, Pairs
from thesaurus_builder.relations.search import strongest_cells, strongest_products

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
        self._in_domain = in_domain = _by_domain(self._any)
        own_in_domain = [new if own else {} for own, new in zip(self._own, in_domain, strict=True)]
        self._matrices = {
            "kind": _reached(self._own, _kinds, self._own),
            "part": _reached(self._own, _wholes, self._own),
            "synonym": _reached(self._own, lambda sense: {sense: 1.0}, self._own),
            "head_kind": _reached(by_head, lambda s: {s: 1.0} | _kinds(s), self._own),
            "domain_kind": _reached(own_in_domain, _kinds, own_in_domain),
            "domain_part": _reached(own_in_domain, _wholes, own_in_domain),
            "adjective": from_cells(self._adjectives(), corpus.size),
            "opposite": from_cells(self._opposites(), corpus.size),
        }

    @cached_property
    def _implied_words(self) -> tuple[Matrix, Matrix]:
        """Terms by words: those that a term implies, and each term's own, as shares of it.

        "renal artery" implies both words of "organ vessel", by kidney and by artery.
        """
        language, keys = self._corpus.language, self._corpus.keys
        content = [[w for w in key if w not in language.function_words] or key for key in keys]
        words = {word: n for n, word in enumerate(sorted({w for key in content for w in key}))}
        nouns = wordnet.links().nouns_of_adjectives

        def senses(word: str) -> Senses:
            found: Senses = {}
            for noun in (word, *nouns.get(word, ())):
                found |= dict.fromkeys(wordnet.senses((noun,), language.code)[:3], 1.0)
            return found

        meanings = list(map(senses, words))
        sources = [*meanings, *self._own]
        reached = _reached(sources, _implied, meanings, diagonal=True)
        rows = np.repeat(np.arange(len(keys)), list(map(len, content)))
        columns = np.array([words[word] for key in content for word in key])
        own = tally(rows, columns, (len(keys), len(words)))
        implied = own + own @ reached[: len(words)] + reached[len(words) :]
        shares = (own / own.sum(axis=1)[:, None]).astype(np.float32).tocsr()
        return csr_array(implied.minimum(1)), shares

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
        yield strongest_cells([reduce(add, self._matrices.values())], self._corpus.size, 8)
        implied, words = self._implied_words
        phrases = csr_array(words * (words.count_nonzero(axis=1) > 1)[:, None])
        yield strongest_products(implied, phrases, 4, least=0.5)

    def features(self, pairs: Pairs) -> Columns:
        found = {name: pairs.look_up(matrix) for name, matrix in self._matrices.items()}
        usual = [next(iter(senses), None) for senses in self._any]
        above = incidence([] if s is None else [s, *_kinds(s)] for s in usual)
        depths: Floats = above.sum(axis=1)
        shared = pairs.sparse_dot(above, above)
        kinds = np.array([-1 if s is None else wordnet.links().kinds[s] for s in usual])
        known = (kinds[pairs.a] >= 0) & (kinds[pairs.b] >= 0)
        parents = incidence(
            [above for sense in list(senses)[:2] for above in wordnet.links().broader[sense]]
            for senses in self._own
        )
        implied, words = self._implied_words
        likeliest = [sorted(senses, key=senses.__getitem__)[-1:] for senses in self._in_domain]
        lineage = rare_and_unit(
            incidence([a for s in one for a in _implied(s)] for one in likeliest)
        )
        return (
            both_ways(
                pairs,
                **found,
                shared_path=shared / np.maximum(depths[pairs.b], 1),
                implied=pairs.sparse_dot(implied, words),
            )
            | of_each(
                pairs,
                senses=np.array(list(map(len, self._own)), np.float32),
                depth=depths,
                kinds_below=np.log1p(self._matrices["kind"].sum(axis=0)),
            )
            | {
                "kind_rank": pairs.rank(found["kind"]) + 9 * (found["kind"] == 0),
                "same_field": np.where(known, kinds[pairs.a] == kinds[pairs.b], 0.5),
                "lineage": pairs.sparse_dot(lineage, lineage),
                "sisters": pairs.sparse_dot(parents, parents),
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


def _reached(
    sources: list[Senses],
    step: Callable[[int], Senses],
    targets: list[Senses],
    *,
    diagonal: bool = False,
) -> Matrix:
    """For each source and target, the weight of the best step from a sense of one to the other."""
    meant_by = defaultdict(list)
    for target, senses in enumerate(targets):
        for sense, weight in senses.items():
            meant_by[sense].append((target, weight))
    best: dict[tuple[int, int], float] = defaultdict(float)
    for source, senses in enumerate(sources):
        for sense, weight in senses.items():
            for reached, nearness in step(sense).items():
                for target, likely in meant_by.get(reached, ()):
                    best[source, target] = max(best[source, target], weight * nearness * likely)
    cells = ((a, b, value) for (a, b), value in best.items() if diagonal or a != b)
    return csr_array(from_cells(cells, len(sources))[:, : len(targets)])


def _by_domain(terms: list[Senses]) -> list[Senses]:
    """Each term's senses, weighted also by how near the other terms' senses are.

    Among "star" and "planet", "Mercury" is no metal.
    """
    near = [[{s: 1.0} | _kinds(s) | _wholes(s) for s in senses] for senses in terms]
    own: list[Senses] = []
    totals: Senses = defaultdict(float)
    for senses, around in zip(terms, near, strict=True):
        shares: Senses = defaultdict(float)
        own.append(shares)
        for weight, reached in zip(senses.values(), around, strict=True):
            for sense, nearness in reached.items():
                shares[sense] += nearness * weight / sum(senses.values())
        for sense, share in shares.items():
            totals[sense] += share
    found = []
    for senses, around, shares in zip(terms, near, own, strict=True):
        support = [
            weight
            * (0.1 + sum(n**3 * log1p(max(totals[s] - shares[s], 0)) for s, n in one.items())) ** 2
            for weight, one in zip(senses.values(), around, strict=True)
        ]
        found.append({s: value / max(support) for s, value in zip(senses, support, strict=True)})
    return found


@cache
def _implied(sense: int) -> Senses:
    """The sense itself, its wholes, and all that they are kinds of."""
    found: Senses = {}
    for start, weight in ({sense: 1.0} | _wholes(sense)).items():
        for above, nearness in ({start: 1.0} | _kinds(start)).items():
            found[above] = max(found.get(above, 0), weight * nearness**0.5)
    return found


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

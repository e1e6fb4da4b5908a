"""What WordNet says an English noun is a kind or a part of."""

from collections.abc import Iterator, Mapping
from functools import cached_property, reduce
from operator import add

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language import wordnet
from thesaurus_builder.relations.features.base import CorpusIndex, PairFeatures, both_ways, of_each
from thesaurus_builder.relations.features.senses import (
    Senses,
    best_steps,
    by_domain,
    classes_of,
    implied_by,
    wholes_of,
)
from thesaurus_builder.relations.matrices import Matrix, from_cells, incidence, rare_and_unit, tally
from thesaurus_builder.relations.pairs import Ends, Pairs
from thesaurus_builder.relations.search import strongest_cells, strongest_products

_MOST_SENSES = 5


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
        self._in_domain = in_domain = by_domain(self._any)
        own_in_domain = [new if own else {} for own, new in zip(self._own, in_domain, strict=True)]
        self._matrices = {
            "kind": best_steps(self._own, classes_of, self._own),
            "part": best_steps(self._own, wholes_of, self._own),
            "synonym": best_steps(self._own, lambda sense: {sense: 1.0}, self._own),
            "head_kind": best_steps(by_head, lambda s: {s: 1.0} | classes_of(s), self._own),
            "domain_kind": best_steps(own_in_domain, classes_of, own_in_domain),
            "domain_part": best_steps(own_in_domain, wholes_of, own_in_domain),
            "adjective": from_cells(self._adjectives(), corpus.size),
            "opposite": from_cells(self._opposites(), corpus.size),
        }

    @cached_property
    def _implied_words(self) -> tuple[Matrix, Matrix]:
        """Terms by words: those that a term implies, and each term's own, as shares of it.

        "renal artery" implies both words of "organ vessel", by kidney and by artery.
        """
        language, content = self._corpus.language, self._corpus.content_words
        words = {word: n for n, word in enumerate(sorted({w for key in content for w in key}))}
        nouns = wordnet.links().nouns_of_adjectives

        def senses(word: str) -> Senses:
            found: Senses = {}
            for noun in (word, *nouns.get(word, ())):
                found |= dict.fromkeys(wordnet.senses((noun,), language.code)[:3], 1.0)
            return found

        meanings = list(map(senses, words))
        sources = [*meanings, *self._own]
        reached = best_steps(sources, implied_by, meanings, diagonal=True)
        rows = np.repeat(np.arange(len(content)), list(map(len, content)))
        columns = np.array([words[word] for key in content for word in key])
        own = tally(rows, columns, (len(content), len(words)))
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

    def features(self, pairs: Pairs) -> PairFeatures:
        found = {name: pairs.look_up(matrix) for name, matrix in self._matrices.items()}
        usual = [next(iter(senses), None) for senses in self._any]
        above = incidence([] if s is None else [s, *classes_of(s)] for s in usual)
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
            incidence([a for s in one for a in implied_by(s)] for one in likeliest)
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

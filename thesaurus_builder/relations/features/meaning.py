"""Term vectors: which terms mean something alike, and which sounds like the broader of two."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from thesaurus_builder.arrays import Floats, Integers, unit
from thesaurus_builder.models.neighbours import highest_products, nearest
from thesaurus_builder.relations.features.base import PairFeatures, both_ways, of_each
from thesaurus_builder.relations.features.breadth import SHARPNESS, BreadthNetwork
from thesaurus_builder.relations.matrices import tally
from thesaurus_builder.relations.pairs import Ends, Pairs
from thesaurus_builder.relations.search import blocks, compares_all, strongest

_BROADER, _ALIKE = 22, 16  # pairs that are put forward for each term
_CONTEXT = 0.2  # beside the label
_SAMPLE = 2_000  # terms, which stand for all in a total


def in_context(vectors: Floats, topics: Floats) -> Floats:
    """Each drawn towards those of the terms that it is used with, as the model may not know it."""
    centred = vectors - vectors.mean(axis=0)
    others = topics @ (topics.T @ centred) - np.square(topics).sum(axis=1)[:, None] * centred
    return unit(vectors + _CONTEXT * unit(others))


class Meaning:
    def __init__(self, vectors: Floats, network: BreadthNetwork, labels: list[str]) -> None:
        self._below, self._above, self._aptness = network.roles(vectors)
        self._classes = unit(network.class_shares(vectors))
        self._vectors, self._labels = vectors, labels

    def candidates(self) -> Iterator[Ends]:
        vectors, size = self._vectors, len(self._vectors)
        if compares_all(size):
            yield self._broader_of_all[0]
            yield strongest((vectors[rows] @ vectors.T for rows in blocks(size, size)), _ALIKE)
        else:
            alike = nearest(vectors, _ALIKE + 1)
            # One more dimension adds the aptness to each product.
            below = np.column_stack([self._below / SHARPNESS, np.ones_like(self._aptness)])
            above = np.column_stack([self._above, self._aptness / SHARPNESS])
            yield _others(highest_products(below, above, alike, _BROADER + 1))
            yield _others(alike)

    @cached_property
    def _broader_of_all(self) -> tuple[Ends, Floats]:
        """Each term's likeliest broader terms, and the total of its odds, from one pass."""
        totals = np.ones(size := len(self._labels), np.float32)

        def odds(rows: slice) -> Floats:
            block: Floats = np.exp(self._below[rows] @ self._above.T + self._aptness)
            np.fill_diagonal(block[:, rows], 0)
            totals[rows] += block.sum(axis=1)
            return block

        return strongest(map(odds, blocks(size, size)), _BROADER), totals

    def _totals(self, pairs: Pairs, log_odds: Floats) -> Floats:
        """Of each term's odds. Among very many terms, a sample stands for those in no pair."""
        if compares_all(pairs.size):
            return self._broader_of_all[1]
        totals = 1 + np.bincount(pairs.a, np.exp(log_odds), pairs.size).astype(np.float32)
        sample = slice(None, None, 1 + pairs.size // _SAMPLE)
        above, aptness = self._above[sample], self._aptness[sample]
        a, b = (np.append(ends, np.arange(pairs.size)) for ends in (pairs.a, pairs.b))
        counted = tally(a, b, (pairs.size, pairs.size))[:, sample]
        for rows in blocks(pairs.size, len(above)):
            odds = np.exp(self._below[rows] @ above.T + aptness)
            odds[counted[rows].nonzero()] = 0
            totals[rows] += pairs.size / len(above) * odds.sum(axis=1)
        return totals

    def features(self, pairs: Pairs) -> PairFeatures:
        fit = pairs.dot(self._below, self._above)
        odds = fit + self._aptness[pairs.b]
        share = odds - np.log(self._totals(pairs, odds))[pairs.a]
        cosine = pairs.dot(self._vectors, self._vectors)
        centre = self._vectors.mean(axis=0)
        return (
            both_ways(
                pairs,
                breadth=odds,
                breadth_share=share,
                breadth_rank=pairs.rank(odds),
                breadth_gap=pairs.best(odds) - odds,
                cosine_rank=pairs.rank(cosine),
                cosine_gap=pairs.best(cosine) - cosine,
            )
            | of_each(
                pairs,
                aptness=self._aptness,
                typical=self._vectors @ unit(centre[None])[0],
                chosen=np.log1p(np.bincount(pairs.b, np.exp(share), pairs.size)),
            )
            | {
                "breadth_fit": fit,
                "breadth_lead": odds - odds[pairs.back],
                "cosine": cosine,
                "same_class": pairs.dot(self._classes, self._classes),
                "same_place": pairs.dot(self._below, self._below) / SHARPNESS**2,
            }
        )

    def reasons(self, a: int, b: int, features: Mapping[str, float]) -> Iterator[str]:
        if features["breadth_rank"] < 3 and features["breadth_lead"] > 1:
            broader = self._labels[b]
            yield f"The model of word meanings finds them close, and “{broader}” the broader."
        elif min(features["breadth_rank"], features["breadth_rank_back"]) < 10:
            yield "The model of word meanings finds them close."


def _others(best: Integers) -> Ends:
    """Each term with its row, less the term itself or else the last."""
    kept = best != np.arange(len(best))[:, None]
    kept[:, -1] &= ~kept.all(axis=1)
    return kept.nonzero()[0], best[kept]

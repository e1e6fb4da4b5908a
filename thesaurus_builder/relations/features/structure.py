"""Word structure: "fixed cost" is a kind of "cost", and akin to "variable cost"."""

from collections.abc import Iterator, Mapping

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex, PairFeatures, both_ways, of_each
from thesaurus_builder.relations.matrices import from_cells, incidence, rare_and_unit
from thesaurus_builder.relations.pairs import Ends, Pairs
from thesaurus_builder.relations.search import strongest_products

_STEM = 5  # letters


class Structure:
    def __init__(self, corpus: CorpusIndex) -> None:
        self._corpus = corpus
        language, keys, size = corpus.language, corpus.keys, corpus.size
        heads = [list(language.heads(key)) for key in keys]
        self._bare = [some[-1] if some else key for some, key in zip(heads, keys, strict=True)]
        if language.compounds:  # whose last heads are mere endings
            self._bare = [key[-1:] for key in keys]
        self._heads = from_cells(
            (
                (n, head, 1 / place)
                for n, some in enumerate(heads)
                for place, head in enumerate(self._known(n, some), 1)
            ),
            size,
        )
        self._endings = from_cells(
            (
                (n, head, 1.0)
                for n, key in enumerate(keys)
                for head in self._known(n, [(key[-1][cut:],) for cut in range(2, len(key[-1]) - 3)])
            ),
            size,
        )
        content = corpus.content_words
        self._stems = incidence([word[:_STEM] for word in key] for key in content)
        self._words = rare_and_unit(self._stems)
        spelled = (f" {' '.join(key)} " for key in content)
        self._letters = rare_and_unit(
            incidence([text[n : n + 4] for n in range(len(text) - 3)] for text in spelled)
        )

    def _known(self, term: int, keys: list[Key]) -> list[int]:
        ranks = dict.fromkeys(self._corpus.ranks.get(key, term) for key in keys)
        return [rank for rank in ranks if rank != term]

    def candidates(self) -> Iterator[Ends]:
        for matrix in (self._heads, self._endings, self._corpus.within):
            yield matrix.nonzero()
        yield strongest_products(self._letters, self._letters, 5)

    def features(self, pairs: Pairs) -> PairFeatures:
        corpus, keys = self._corpus, self._corpus.keys
        shared = pairs.sparse_dot(self._stems, self._stems)
        lengths: Floats = self._stems.sum(axis=1)
        heads, firsts = incidence([head] for head in self._bare), incidence(k[:1] for k in keys)
        same_head = heads.indices[pairs.a] == heads.indices[pairs.b]
        suffixes = incidence([head[-1][-3:]] for head in self._bare)
        letters = pairs.sparse_dot(self._letters, self._letters)
        commonness = [min(map(corpus.language.commonness, key)) for key in keys]
        names = [any(map(str.isdigit, label)) or label.isupper() for label in corpus.labels]
        return (
            both_ways(
                pairs,
                head=pairs.look_up(self._heads),
                ending=pairs.look_up(self._endings),
                within=pairs.look_up(corpus.within),
                covered=shared / lengths[pairs.b],
                letters_rank=pairs.rank(letters),
            )
            | of_each(
                pairs,
                words=lengths,
                length=np.array([len(" ".join(key)) for key in keys], np.float32),
                commonness=np.array(commonness, np.float32),
                heads_terms=np.log1p(self._heads.count_nonzero(axis=0)),
                within_terms=np.log(corpus.within.sum(axis=0)),
            )
            | {
                "has_head": (self._heads.count_nonzero(axis=1) > 0)[pairs.a],
                "same_head": same_head / heads.sum(axis=0)[heads.indices[pairs.a]],
                "same_first": firsts.indices[pairs.a] == firsts.indices[pairs.b],
                "same_words": pairs.sparse_dot(self._words, self._words),
                "letters": letters,
                "same_suffix": suffixes.indices[pairs.a] == suffixes.indices[pairs.b],
                "code": np.array(names)[pairs.b],
            }
        )

    def reasons(self, a: int, b: int, features: Mapping[str, float]) -> Iterator[str]:
        one, other = self._corpus.labels[a], self._corpus.labels[b]
        if features["head"] or features["ending"]:
            yield f"“{other}” is the head of “{one}”."
        elif features["within"]:
            yield f"“{one}” contains “{other}”."
        elif features["within_back"]:
            yield f"“{other}” contains “{one}”."

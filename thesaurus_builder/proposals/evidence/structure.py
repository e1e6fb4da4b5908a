"""Word structure: "fixed cost" is a kind of "cost", and akin to "variable cost"."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats
from thesaurus_builder.proposals.evidence.base import Material, both_ways, of_each
from thesaurus_builder.proposals.pairs import (
    Ends,
    Pairs,
    from_cells,
    incidence,
    product_rows,
    rare_and_unit,
    strongest,
)
from thesaurus_builder.terms.fitted import Signs
from thesaurus_builder.terms.languages.base import Key

_STEM = 5  # letters


class Structure:
    def __init__(self, material: Material) -> None:
        self._material = material
        language, keys, size = material.language, material.keys, material.size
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
        content = [[w for w in key if w not in language.function_words] or key for key in keys]
        self._stems = incidence([word[:_STEM] for word in key] for key in content)
        self._words = rare_and_unit(self._stems)
        spelled = (f" {' '.join(key)} " for key in content)
        self._letters = rare_and_unit(
            incidence([text[n : n + 4] for n in range(len(text) - 3)] for text in spelled)
        )

    def _known(self, term: int, keys: list[Key]) -> list[int]:
        ranks = dict.fromkeys(self._material.ranks.get(key, term) for key in keys)
        return [rank for rank in ranks if rank != term]

    def candidates(self) -> Iterator[Ends]:
        for matrix in (self._heads, self._endings, self._material.within):
            yield matrix.nonzero()
        columns = csr_array(self._letters.T)
        yield strongest(partial(product_rows, self._letters, columns), self._material.size, 5)

    def signs(self, pairs: Pairs) -> Signs:
        material, keys = self._material, self._material.keys
        shared = pairs.product(self._stems, csr_array(self._stems.T))
        lengths: Floats = self._stems.sum(axis=1)
        heads, firsts = incidence([head] for head in self._bare), incidence(k[:1] for k in keys)
        same_head = heads.indices[pairs.a] == heads.indices[pairs.b]
        letters = pairs.product(self._letters, csr_array(self._letters.T))
        commonness = [min(map(material.language.commonness, key)) for key in keys]
        names = [any(map(str.isdigit, label)) or label.isupper() for label in material.labels]
        return (
            both_ways(
                pairs,
                head=pairs.look_up(self._heads),
                ending=pairs.look_up(self._endings),
                within=pairs.look_up(material.within),
                covered=shared / lengths[pairs.b],
                letters_rank=pairs.rank(letters),
            )
            | of_each(
                pairs,
                words=lengths,
                length=np.array([len(" ".join(key)) for key in keys], np.float32),
                commonness=np.array(commonness, np.float32),
                heads_terms=np.log1p(self._heads.count_nonzero(axis=0)),
                within_terms=np.log(material.within.sum(axis=0)),
            )
            | {
                "has_head": (self._heads.count_nonzero(axis=1) > 0)[pairs.a],
                "same_head": same_head / heads.sum(axis=0)[heads.indices[pairs.a]],
                "same_first": firsts.indices[pairs.a] == firsts.indices[pairs.b],
                "same_words": pairs.product(self._words, csr_array(self._words.T)),
                "letters": letters,
                "code": np.array(names)[pairs.b],
            }
        )

    def reasons(self, a: int, b: int, signs: Mapping[str, float]) -> Iterator[str]:
        one, other = self._material.labels[a], self._material.labels[b]
        if signs["head"] or signs["ending"]:
            yield f"“{other}” is the head of “{one}”."
        elif signs["within"]:
            yield f"“{one}” contains “{other}”."
        elif signs["within_back"]:
            yield f"“{other}” contains “{one}”."
        elif signs["same_head"]:
            yield "They have the same head word."
        elif signs["same_words"]:
            yield "They share a word, or the start of one."

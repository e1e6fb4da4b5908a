"""Every kind of tree from every root."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.cohesion.names import KINDS, TREES
from thesaurus_builder.cohesion.trees import Cohesion, build_tree, cohesion

_TIE = 1e-9


class TreeScore(NamedTuple):
    """One measure of one model and kind of tree, over all roots."""

    model: str
    tree: str
    measure: str
    mean: float
    deviation: float
    wins: int
    """Roots at which it beats each of MST, ST and CT other than itself. A tie is no win."""


def score_trees(
    model: str, similarities: Floats, categories: Integers, seed: int = 0
) -> list[TreeScore]:
    """Takes time in the cube of the number of texts."""

    def from_root(root: int) -> list[Cohesion]:
        shapes = (build_tree(kind, similarities, root, seed) for kind in KINDS)
        return [cohesion(shape, similarities, categories) for shape in shapes]

    with ThreadPoolExecutor() as pool:
        by_root = np.array(list(pool.map(from_root, range(len(categories)))))
    scores = []
    for place, kind in enumerate(KINDS):
        rivals = [n for n, other in enumerate(TREES) if other != kind]
        own = by_root[:, place]
        wins = (own > by_root[:, rivals].max(axis=1) + _TIE).sum(axis=0)
        columns = own.mean(axis=0).tolist(), own.std(axis=0).tolist(), wins.tolist()
        scores += [
            TreeScore(model, kind, *row) for row in zip(Cohesion._fields, *columns, strict=True)
        ]
    return scores

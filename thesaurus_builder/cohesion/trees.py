"""Ordering texts, or terms, as a tree seen from one of them; and how cohesive that tree is."""

from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.cohesion.kernels import attach_by_path, path_totals, spanning_tree

PATH_DECAY = 0.5


class Shape(NamedTuple):
    """`order` has every node after its parent. The root comes first, and its parent is -1."""

    order: Integers
    parents: Integers


class Cohesion(NamedTuple):
    """Each is a mean over a tree's paths from root to leaf."""

    category_cohesion: float
    """The number of a path's links whose two texts share a category."""
    category_share: float
    """The same as a share of its links, so that a path cannot gain by its length."""
    path_cohesion: float
    """The mean similarity of all pairs on a path."""


def build_tree(kind: str, similarities: Floats, root: int, seed: int = 0) -> Shape:
    """A tree of one of `names.KINDS`, in time that follows the size of the matrix."""
    to_root = similarities[root].copy()
    to_root[root] = np.inf
    order = np.argsort(-to_root, kind="stable")
    parents = np.full(len(order), -1)
    if kind == "MST":
        spanning_tree(similarities, order, parents)
    elif kind in ("ST", "CT"):
        attach_by_path(similarities, order, PATH_DECAY if kind == "CT" else 0.0, parents)
    elif kind == "RST":
        earlier = np.random.default_rng([seed, root]).integers(np.arange(1, len(order)))
        parents[order[1:]] = order[earlier]
    else:
        parents[order[1:]] = root if kind == "MDT" else order[:-1]
    return Shape(order, parents)


def cohesion(shape: Shape, similarities: Floats, categories: Integers) -> Cohesion:
    """Of a tree with two nodes or more."""
    totals = np.zeros((3, len(categories)))
    path_totals(similarities, categories, *shape, totals)
    leaves = np.bincount(shape.parents + 1, minlength=len(categories) + 1)[1:] == 0
    links, shared, similarity = totals[:, leaves]
    pairs = links * (links + 1) / 2
    return Cohesion(*(float(x.mean()) for x in (shared, shared / links, similarity / pairs)))

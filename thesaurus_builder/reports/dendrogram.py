"""Where the terms and brackets of a dendrogram go."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from thesaurus_builder.affinity.clusters import Cluster

LEAVES = 12


class Point(NamedTuple):
    """`distance` is None at a term."""

    row: float
    distance: float | None = None


class Bracket(NamedTuple):
    cluster: Cluster
    first: Point
    second: Point


class Dendrogram(NamedTuple):
    terms: list[str]
    brackets: list[Bracket]


def dendrogram(clusters: Iterable[Cluster]) -> Dendrogram:
    """Of a scheme's first merges: a row for each term, in an order in which no lines cross."""
    clusters = list(clusters)
    trees: dict[str, list[str]] = {}  # by each group's first term
    for _, first, second, *_ in clusters:
        trees.setdefault(first[0], [first[0]]).extend(trees.pop(second[0], second))
    terms = [term for tree in trees.values() for term in tree]
    points = {term: Point(row) for row, term in enumerate(terms)}
    brackets = []
    for cluster in clusters:
        one, other = points[cluster.first_group[0]], points[cluster.second_group[0]]
        brackets.append(Bracket(cluster, one, other))
        points[cluster.first_group[0]] = Point((one.row + other.row) / 2, cluster.distance)
    return Dendrogram(terms, brackets)


def merges_under(cluster: Cluster, earlier: list[Cluster]) -> dict[str, Any]:
    """As nested nodes. The latest merges are opened, and what does not fit is left as a leaf."""
    root: dict[str, Any] = {"terms": cluster.first_group + cluster.second_group}
    leaves = {frozenset(root["terms"]): root}
    for merge in reversed([*earlier, cluster]):
        halves = merge.first_group, merge.second_group
        if len(leaves) < LEAVES and (node := leaves.pop(frozenset(halves[0] + halves[1]), None)):
            children = [{"terms": half} for half in halves]
            node.update(terms=(), distance=merge.distance, children=children)
            leaves.update(zip(map(frozenset, halves), children, strict=True))
    return root

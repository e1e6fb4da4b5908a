"""Which clusters are worth an expert's time: those likeliest to be a real relation."""

import numpy as np

from thesaurus_builder.affinity.merge_tree import MergeTree
from thesaurus_builder.arrays import Floats
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.scoring import Probabilities


def relatedness(pairs: Pairs, probabilities: Probabilities) -> Floats:
    """For each pair, that a thesaurus has one above the other, or has them as RT or siblings."""
    _, above, related, siblings = probabilities
    back = pairs.back
    neither = (1 - (related + related[back]) / 2) * (1 - (siblings + siblings[back]) / 2)
    chances: Floats = 1 - (1 - above) * (1 - above[back]) * neither
    return chances


def cluster_chances(tree: MergeTree, pairs: Pairs, chances: Floats, subjects: int) -> Floats:
    """For each merge, the mean chance of the pairs with a term in each of its groups.

    So a long chain does not come first by its size. Only the first `subjects` terms are clustered.
    """
    kept = (pairs.a < pairs.b) & (pairs.b < subjects)
    totals = np.bincount(tree.joining(pairs.a[kept], pairs.b[kept]), chances[kept], len(tree) + 1)
    means: Floats = totals[:-1] / tree.pair_counts()
    return means


def likeliest_first(
    tree: MergeTree, pairs: Pairs, probabilities: Probabilities, subjects: int
) -> list[int]:
    """The merges. Of those that are equally likely, the closer comes first."""
    chances = cluster_chances(tree, pairs, relatedness(pairs, probabilities), subjects)
    order: list[int] = np.argsort(-chances, kind="stable").tolist()
    return order

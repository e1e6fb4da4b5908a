"""What the first probabilities of all other pairs say of a pair: its place in one hierarchy."""

import numpy as np
from scipy.special import logit

from thesaurus_builder.arrays import Floats
from thesaurus_builder.relations.features.base import PairFeatures, both_ways, of_each
from thesaurus_builder.relations.matrices import Matrix
from thesaurus_builder.relations.pairs import Pairs

_FAINT = 0.02  # leaving out what is less keeps the products sparse


def context_features(
    pairs: Pairs, broader: Floats, above: Floats, related: Floats, siblings: Floats
) -> PairFeatures:
    def sparse(values: Floats) -> Matrix:
        return pairs.matrix(np.where(values > _FAINT, values, 0))

    def total(values: Floats) -> Floats:
        return np.bincount(pairs.a, values, pairs.size).astype(np.float64, copy=False)

    def scaled(values: Floats) -> Floats:
        """Linear near 0 and logarithmic above, like the odds."""
        result: Floats = np.log1p(values / _FAINT)
        return result

    parent = broader / np.maximum(total(broader), 1)[pairs.a]
    up, down = sparse(parent), sparse(parent[pairs.back])
    ancestors, descendants = sparse(above), sparse(above[pairs.back])
    beside, associated = (sparse((one + one[pairs.back]) / 2) for one in (siblings, related))
    beside_total = beside.sum(axis=1)[pairs.a] + 0.2
    first = {"broader": broader, "above": above, "related": related, "siblings": siblings}
    meeting = pairs.sparse_dot  # of the first steps from `a` with the second steps from `b`
    paths = {
        "through_another": meeting(ancestors, descendants),
        "grandparent": meeting(up, down),
        "parent_of_siblings": meeting(beside, down) / beside_total,
        "parent_of_related": meeting(associated, down),
        "under_an_ancestor": meeting(ancestors, up),
        "related_to_parent": meeting(up, associated),
        "sibling_of_parent": meeting(up, beside),
    }
    mutual = {
        "same_parent": meeting(up, up),
        "same_children": meeting(down, down),
        "same_ancestors": meeting(ancestors, ancestors),
        "same_related": meeting(associated, associated),
    }
    directed = {
        **{f"first_{name}": logit(np.clip(one, 1e-4, 0.99)) for name, one in first.items()},
        **{name: scaled(values) for name, values in paths.items()},
        "broader_share": scaled(broader / (total(broader)[pairs.a] + _FAINT)),
        "broader_rank": pairs.rank(broader),
        "related_rank": pairs.rank(related),
        "best_broader": scaled(pairs.best(broader)),
        "other_children": scaled(np.maximum(total(parent[pairs.back])[pairs.b] - parent, 0)),
    }
    return (
        both_ways(pairs, **directed)
        | {name: scaled(values) for name, values in mutual.items()}
        | of_each(pairs, ancestors=scaled(total(above)), associates=scaled(total(related)))
    )

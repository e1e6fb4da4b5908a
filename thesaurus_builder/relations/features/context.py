"""What the first probabilities of all other pairs say of a pair: its place in one hierarchy."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import logit

from thesaurus_builder.arrays import Floats
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.relations.features.base import both_ways, of_each
from thesaurus_builder.relations.pairs import Matrix, Pairs

_FAINT = 0.02  # leaving out what is less keeps the products sparse


def context_features(
    pairs: Pairs, broader: Floats, above: Floats, related: Floats, siblings: Floats
) -> Features:
    def sparse(values: Floats) -> Matrix:
        return pairs.matrix(np.where(values > _FAINT, values, 0))

    def total(values: Floats) -> Floats:
        return np.bincount(pairs.a, values, pairs.size).astype(np.float64, copy=False)

    def scaled(values: Floats) -> Floats:
        """Linear near 0 and logarithmic above, like the odds."""
        result: Floats = np.log1p(values / _FAINT)
        return result

    parent = broader / np.maximum(total(broader), 1)[pairs.a]
    up, down, ancestors = sparse(parent), sparse(parent[pairs.back]), sparse(above)
    beside, associated = (sparse((one + one[pairs.back]) / 2) for one in (siblings, related))
    beside_total = beside.sum(axis=1)[pairs.a] + 0.2
    first = {"broader": broader, "above": above, "related": related, "siblings": siblings}
    paths = {
        "through_another": pairs.product(ancestors, ancestors),
        "grandparent": pairs.product(up, up),
        "parent_of_siblings": pairs.product(beside, up) / beside_total,
        "parent_of_related": pairs.product(associated, up),
        "under_an_ancestor": pairs.product(ancestors, down),
        "related_to_parent": pairs.product(up, associated),
        "sibling_of_parent": pairs.product(up, beside),
    }
    mutual = {
        "same_parent": pairs.product(up, down),
        "same_children": pairs.product(down, up),
        "same_ancestors": pairs.product(ancestors, csr_array(ancestors.T)),
        "same_related": pairs.product(associated, associated),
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

"""A second look at each pair, in the light of the broader terms first found for all the others."""

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats
from thesaurus_builder.proposals.evidence.base import both_ways, of_each
from thesaurus_builder.proposals.pairs import Pairs
from thesaurus_builder.terms.fitted import Signs

_WORTH_FOLLOWING = 0.02


def agreement_signs(pairs: Pairs, chances: Floats, kinship: Floats) -> Signs:
    """`chances` are that `b` is broader than `a`; `kinship` is how alike the two are."""
    up = pairs.matrix(chances * (chances > _WORTH_FOLLOWING))
    down = csr_array(up.T)
    akin = pairs.matrix(kinship**2 * (pairs.rank(kinship) < 8))
    kin_total = akin.sum(axis=1)[pairs.a] + 1e-6
    return (
        both_ways(
            pairs,
            first=chances,
            by_way_of_another=pairs.product(up, up),
            kin_agree=pairs.product(akin, up) / kin_total,
        )
        | of_each(pairs, placed=up.sum(axis=1), narrower_terms=up.sum(axis=0))
        | {
            "first_rank": pairs.rank(chances),
            "first_share": chances / pairs.best(chances),
            "same_broader": pairs.product(up, down),
            "same_narrower": pairs.product(down, up),
            "like_its_narrower": pairs.product(akin, up) / (up.sum(axis=0)[pairs.b] + 0.5),
        }
    )


def chances_of(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-log_odds))
    return chances

"""What makes a term suit an index, beyond being a term of its field.

The forests learn from glossaries and thesauri, which list a rare term as readily as a common one,
and have few names. So these weights are not fitted, but set by hand.
"""

import numpy as np

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.models.fitted import Features

_SALIENCE, _NAME, _FIXED_PHRASE = 0.3, 0.3, 2.0
_DESCRIPTION = 2.5
_UNREMARKABLE, _ENOUGH_KEYNESS = 2.5, 0.8
_CLOSENESS = 5.7
_TYPICAL = 300  # the best candidates, which stand for the domain


def suitability(features: Features) -> Floats:
    """What to add to the log-odds of each candidate."""
    # How much commoner it is here than in general use, in Zipf units.
    keyness = features["most_keyness"] + features["share_of_rarest"]
    salience = np.log1p(np.exp(features["frequency"]) * np.maximum(keyness, 0) ** 2 / 50)
    specific = 1 - _english(features, "least_vague")
    fixed_phrase = _english(features, "compound") * (1 - features["name"])
    named = features["name"] * (1 - features["person"])
    weight = specific * (_SALIENCE + _FIXED_PHRASE * fixed_phrase) + _NAME * named

    explained = features["named"] + features["abbreviated"] > 0
    established = explained | (features["name"] + _english(features, "senses") > 0)
    description = _is_worded_as_description(features) & ~established
    plain_word = (features["words"] == 1) & ~explained
    unremarkable = plain_word * np.maximum(_ENOUGH_KEYNESS - features["most_keyness"], 0)
    total: Floats = weight * salience - _DESCRIPTION * description - _UNREMARKABLE * unremarkable
    return total


def _is_worded_as_description(features: Features) -> Flags:
    """A thesaurus term is a noun phrase that stands for one concept, in any sentence."""
    qualified = _english(features, "passing") > 0.7  # "higher price"
    owned = (features["possessive"] > 0) & (features["capitalised_share"] < 0.5)  # "firm's price"
    several = features["conjoined"] + features["dashed"] > 0  # "revenue and expenses"
    acting = (features["ing_first"] > 0) & (features["after_determiner_share"] < 0.03)
    stating = (_english(features, "head_as_verb") > 0.6) & (features["plural_share"] > 0.7)
    worded: Flags = qualified | owned | several | acting | stating | (features["with_article"] > 0)
    return worded & (features["defined_first"] < np.log(2.5))


def _english(features: Features, name: str) -> Floats:
    return features.get(f"english_{name}", np.zeros_like(features["words"]))


def domain_closeness(vectors: Floats) -> Floats:
    """What to add for resembling the best candidates, which come first.

    It spreads with the square root of the resemblances' own spread, and so counts for less where
    the documents are about many things.
    """
    typical = vectors[: min(_TYPICAL, 1 + len(vectors) // 8)]
    closeness = vectors @ (typical.mean(axis=0) - vectors.mean(axis=0))
    bonus: Floats = _CLOSENESS * (closeness - closeness.mean()) / np.sqrt(closeness.std() + 1e-9)
    return bonus

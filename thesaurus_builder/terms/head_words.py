"""Everyday words that a domain is built on, such as "bone" and "heart" in anatomy."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language.base import Key
from thesaurus_builder.terms.termhood import Candidate

_FEWEST_TERMS, _FEWEST_USES_ALONE = 4, 20


def promote_head_words(candidates: Sequence[Candidate], scores: Floats, size: int) -> Floats:
    """The scores, best first, with such words raised to be among the first `size`.

    They look too common to be terms, but without them the terms that contain them have no place.
    """
    phrases = (one.key for one in candidates[:size] if len(one.key) > 1)
    held = Counter[Key]((word,) for key in phrases for word in set(key))
    founding = [
        held[one.key] >= _FEWEST_TERMS
        and one.pattern in ("N", "L")
        and one.counts["whole"] >= max(_FEWEST_USES_ALONE, one.counts["frequency"] / 5)
        for one in candidates
    ]
    return np.where(founding, np.maximum(scores, scores[: round(0.7 * size) + 1].min()), scores)

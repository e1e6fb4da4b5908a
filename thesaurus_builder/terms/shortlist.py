"""Which of all the noun phrases are worth a closer look."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from thesaurus_builder.arrays import Hashes, Integers, Tally, totalled
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.cues import Cue
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.terms.noun_phrases import noun_phrases
from thesaurus_builder.workers import Workers


def shortlist(shards: Sequence[Shard], folding: Folding, size: int, workers: Workers) -> Hashes:
    """The ordered hashes of the `size` phrases that most often stand alone or get defined."""
    tally = Tally()
    for weighed in workers.map(partial(_weighed, folding), shards, "Finding terms"):
        tally.add(*weighed)
    hashes, weights = tally.totals()
    repeated = np.flatnonzero(weights > 25)
    return np.sort(hashes[repeated[np.argsort(-weights[repeated], kind="stable")[:size]]])


def _weighed(folding: Folding, shard: Shard) -> tuple[Hashes, Integers]:
    """Standing alone once, with no preposition inside, weighs 50."""
    phrases = noun_phrases(shard, folding)
    whole, named = phrases.opens & phrases.closes, phrases.after(Cue.NAMING) & phrases.closes
    weights = (3 + 7 * whole + 20 * named) * (3 + 2 * phrases.without("KPTCD"))
    counted = ~phrases.adjectives | phrases.as_noun
    return totalled(phrases.hashes[counted], weights[counted])

"""The candidates that a cue joins in the text, as in "petty cash, also called cash float"."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from thesaurus_builder.arrays import Hashes, Integers, find
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.cues import Cue
from thesaurus_builder.language.folding import Folding, hashes_of
from thesaurus_builder.terms.candidates import Candidate
from thesaurus_builder.terms.noun_phrases import noun_phrases
from thesaurus_builder.workers import Workers

Pair = tuple[int, int]
"""By their numbers, the lower first."""


def cued_pairs(
    candidates: Sequence[Candidate], shards: Sequence[Shard], folding: Folding, workers: Workers
) -> dict[Cue, set[Pair]]:
    """The pairs of whole noun phrases that each kind of wording comes between."""
    hashes = hashes_of(candidate.key for candidate in candidates)
    order = np.argsort(hashes)
    search = partial(_pairs_in, hashes[order], order, folding)
    cued: dict[Cue, set[Pair]] = defaultdict(set)
    for found in workers.map(search, shards, "Looking for synonyms"):
        for cue, pairs in found.items():
            cued[cue].update(zip(*pairs.tolist(), strict=True))
    return cued


def _pairs_in(
    hashes: Hashes, numbers: Integers, folding: Folding, shard: Shard
) -> dict[Cue, Integers]:
    phrases = noun_phrases(shard, folding)
    places = find(hashes, phrases.hashes)
    plain = (places >= 0) & phrases.without("C")
    # Longer phrases come later, so the longest at each place is the one that stays.
    ending, starting, length = np.full((3, len(shard.words) + 1), -1, np.int32)
    opens, closes = np.flatnonzero(plain & phrases.opens), np.flatnonzero(plain & phrases.closes)
    ending[phrases.ends[opens]] = numbers[places[opens]]
    starting[phrases.starts[closes]] = numbers[places[closes]]
    length[phrases.starts[closes]] = (phrases.ends - phrases.starts)[closes]
    closing = shard.is_among(",", ")", "—")
    cued = {}
    for cue in (Cue.ALSO, Cue.ASIDE, Cue.OR, Cue.AND):
        starts, ends = phrases.shard.cues.spans(cue)
        pairs = np.sort([ending[starts], starting[ends]], axis=0)
        kept = (pairs[0] >= 0) & (pairs[0] < pairs[1])
        if cue is Cue.ASIDE:
            kept &= closing[shard.words[ends + length[ends]]]
        cued[cue] = pairs[:, kept]
    return cued

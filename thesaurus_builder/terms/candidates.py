"""Noun phrases that could be terms."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from thesaurus_builder.arrays import Flags, Hashes, Integers, Tally, totalled
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.cues import Cue
from thesaurus_builder.language.folding import Folding, SpellingHashes
from thesaurus_builder.language.tagging import LONGEST_PHRASE, TaggedShard, spelling_hashes, tagged
from thesaurus_builder.language.word_classes import among
from thesaurus_builder.workers import Workers


@dataclass(frozen=True)
class Candidate:
    label: str
    key: Key
    pattern: str
    """Its usual word classes, as letters."""
    counts: dict[str, float]
    """Its uses of each kind; see `usage.py`."""
    spellings: Counter[str]
    abbreviated: bool
    nested: float = 0
    """The uses of the commonest candidate that contains it."""


@dataclass(frozen=True)
class NounPhrases:
    """Every noun phrase in a shard, those inside longer ones too, by its key's hash."""

    shard: TaggedShard
    keys: SpellingHashes
    starts: Integers
    ends: Integers
    hashes: Hashes

    @cached_property
    def opens(self) -> Flags:
        """No modifier comes before it."""
        return ~among(self.shard.classes[self.starts - 1], "AJNSE")

    @cached_property
    def closes(self) -> Flags:
        return ~among(self.shard.classes[self.ends], "NLJ")

    @cached_property
    def adjectives(self) -> Flags:
        """It is one adjective."""
        single: Flags = self.ends - self.starts == 1
        return single & among(self.shard.classes[self.starts], "A")

    @cached_property
    def as_noun(self) -> Flags:
        """It stands by itself where only a noun can: after a preposition, or as the subject."""
        before, after = self.shard.classes[self.starts - 1], self.shard.classes[self.ends]
        comma = self.shard.is_among(",")
        ended: Flags = among(after, "ZBMVW") & ~comma[self.shard.words[self.ends]]
        return (among(before, "KPT") & ended) | (among(before, "Z") & among(after, "B"))

    def after(self, cue: Cue) -> Flags:
        """Whether each phrase, or its determiner, comes right after this cue."""
        cued = self.shard.cues.following(cue)
        determined = cued[self.starts - 1] & among(self.shard.classes[self.starts - 1], "D")
        return cued[self.starts] | determined

    def before(self, cue: Cue) -> Flags:
        return self.shard.cues.starting(cue, self.ends)

    def without(self, names: str) -> Flags:
        """Whether each phrase has no word of these classes after its first."""
        count = np.cumsum(among(self.shard.classes, names), dtype=np.int32)
        free: Flags = count[self.ends - 1] == count[self.starts]
        return free

    def only(self, kept: Flags) -> "NounPhrases":
        places = np.flatnonzero(kept)
        columns = self.starts[places], self.ends[places], self.hashes[places]
        return NounPhrases(self.shard, self.keys, *columns)


def parts_of(key: Key) -> set[Key]:
    """
    >>> sorted(parts_of(("net", "cash", "flow")))
    [('cash',), ('cash', 'flow'), ('flow',), ('net',), ('net', 'cash')]
    """
    ends = range(len(key) + 1)
    return {key[start:end] for end in ends for start in range(end)} - {key}


def noun_phrases(shard: Shard, folding: Folding) -> NounPhrases:
    """The shorter ones come first."""
    shard = tagged(shard, folding.language)
    hashes = spelling_hashes(shard, folding)
    starts = np.flatnonzero(shard.phrase_lengths != 0)
    lengths, phrases = shard.phrase_lengths[starts], np.zeros(len(starts), np.uint64)
    found = []
    for n in range(LONGEST_PHRASE):
        phrases = hashes.extend(phrases, shard.words[starts + n])
        ending, going_on = np.flatnonzero(lengths & 1 != 0), np.flatnonzero(lengths > 1)
        found.append((starts[ending], starts[ending] + n + 1, phrases[ending]))
        starts, lengths, phrases = starts[going_on], lengths[going_on] >> 1, phrases[going_on]
    return NounPhrases(shard, hashes, *map(np.concatenate, zip(*found, strict=True)))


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

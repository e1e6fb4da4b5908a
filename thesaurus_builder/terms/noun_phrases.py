"""A shard's noun phrases, and what stands around each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thesaurus_builder.arrays import Flags, Hashes, Integers
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.cues import Cue
from thesaurus_builder.language.folding import Folding, SpellingHashes
from thesaurus_builder.language.tagging import LONGEST_PHRASE, TaggedShard, spelling_hashes, tagged
from thesaurus_builder.language.word_classes import MODIFIERS, NOUNS, among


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
        return ~among(self.shard.classes[self.starts - 1], MODIFIERS)

    @cached_property
    def closes(self) -> Flags:
        return ~among(self.shard.classes[self.ends], NOUNS)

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

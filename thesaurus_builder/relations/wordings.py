"""The wording around each occurrence of a term: "is called", "such as", "and"."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers, owners
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.index.stream import TermStream
from thesaurus_builder.language.base import Language
from thesaurus_builder.language.cues import Cue
from thesaurus_builder.language.tagging import TaggedShard, tagged
from thesaurus_builder.language.word_classes import MODIFIERS, NOUNS, among


class Wordings(NamedTuple):
    """Each but the last two has an entry per occurrence in the stream."""

    opens: Flags
    """No modifier comes before the term."""
    closes: Flags
    """No noun comes after it."""
    subject: Flags
    """The whole term opens its sentence."""
    defined: Flags
    """It is followed by "is a" or the like."""
    declared: Flags
    """It is followed by wording that can only be a definition: "is defined as"."""
    named: Flags
    """It follows "called" or the like."""
    concluded: Flags
    """It ends a sentence that is there to name it: "… is called a lien"."""
    exemplified: Flags
    """It is followed by "such as" or the like."""
    listed: Flags
    """It follows a comma, "and" or "or"."""
    possessing: Flags
    """It follows "of"."""
    ease: Floats
    """For each sentence, how well it reads as a quotation; at most 1."""
    standalone: Flags
    """For each sentence: it states something in general, and does not lean on another."""


def find_wordings(shards: Iterable[Shard], stream: TermStream, language: Language) -> Wordings:
    found = defaultdict(list)
    first = 0
    for shard in (tagged(shard, language) for shard in shards):
        last = first + len(shard.sentence_starts) - 1
        part = slice(*stream.sentences.searchsorted(np.array([first, last], np.int32)))
        sentences = stream.sentences[part] - first
        offsets = shard.sentence_starts[sentences]
        starts, ends = offsets + stream.starts[part], offsets + stream.ends[part]
        cues, classes = shard.cues, shard.classes
        opens, closes = ~among(classes[starts - 1], MODIFIERS), ~among(classes[ends], NOUNS)
        determined = among(classes[starts - 1], "D")
        before = starts - 1 - determined
        comma = shard.is_among(",")[shard.words[before]]
        heading = shard.headings[owners(shard.paragraph_starts)[sentences]]
        for name, flags in {
            "opens": opens,
            "closes": closes,
            "subject": (before < offsets) & closes & ~heading,
            "defined": opens & cues.starting(Cue.DEFINING, ends),
            "declared": (before < offsets) & cues.starting(Cue.DECLARING, ends),
            "named": closes & cues.following(Cue.CALLED, starts),
            "concluded": opens & _after_is_called(shard)[starts] & among(classes[ends], "Z"),
            "exemplified": cues.starting(Cue.EXEMPLIFYING, ends),
            "listed": comma | among(classes[before], "C"),
            "possessing": among(classes[before], "K"),
            "ease": _ease(shard, classes),
            "standalone": _per_sentence(shard, cues.starting(Cue.POINTING)) == 0,
        }.items():
            found[name].append(flags)
        first = last
    return Wordings(**{name: np.concatenate(parts) for name, parts in found.items()})


def _after_is_called(shard: TaggedShard) -> Flags:
    """Or after ", a process called". Any other "called" names a thing in passing."""
    starts, ends = shard.cues.spans(Cue.CALLED)
    verbs = starts - 1 - among(shard.classes[starts - 1], "RF")
    flags = np.zeros(len(shard.words), bool)
    apposed = among(shard.classes[starts - 2], "D") & among(shard.classes[starts - 3], "Z")
    apposed &= shard.words[starts - 3] != 0  # and not at the sentence's start
    flags[ends[among(shard.classes[verbs], "B") | apposed]] = True
    return flags


def _ease(shard: Shard, classes: Integers) -> Floats:
    """A whole sentence of middling length with no figures in it is best."""
    lengths = np.diff(shard.sentence_starts)
    stops = shard.is_among(".").take(shard.words)
    heading = shard.headings[owners(shard.paragraph_starts)]
    unfinished = heading | (_per_sentence(shard, stops) == 0)
    off_length = np.maximum(12 - lengths, 0) / 6 + np.maximum(lengths - 32, 0) / 50
    ease: Floats = 1 - off_length - 0.3 * _per_sentence(shard, among(classes, "Q")) - unfinished
    return ease


def _per_sentence(shard: Shard, flags: Flags) -> Integers:
    return np.bincount(shard.sentences(np.flatnonzero(flags)), None, len(shard.sentence_starts) - 1)

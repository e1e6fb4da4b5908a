"""What is known of a shard whatever the vocabulary: word classes, noun phrases, cues and keys."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from thesaurus_builder.arrays import Hashes, Integers
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.shards import PER_SPELLING, Shard, make_shard
from thesaurus_builder.language import language_for
from thesaurus_builder.language.addresses import outside_prose
from thesaurus_builder.language.base import Language
from thesaurus_builder.language.cues import Bits, Cues, find_cues
from thesaurus_builder.language.folding import Folding, SpellingHashes
from thesaurus_builder.language.word_classes import LETTERS, among

LONGEST_PHRASE = 6
_LONGEST_WORD = 60
_NEVER_FITS, _MAY_YET_FIT, _FITS = range(3)


@dataclass(frozen=True)
class TaggedShard(Shard):
    """The first four arrays have an entry per word, which depends on its sentence alone."""

    classes: Integers
    phrase_lengths: Integers
    """Bit n is set if a noun phrase of n + 1 words starts here."""
    cue_starts: Bits
    cue_ends: Bits
    key_hashes: Hashes = field(metadata=PER_SPELLING)
    """Of each spelling, as the language folds it when there are no lists."""
    key_lengths: Integers = field(metadata=PER_SPELLING)

    @property
    def cues(self) -> Cues:
        return Cues(self.cue_starts, self.cue_ends)


def load_language(language: str) -> None:
    """Its dictionary is otherwise loaded at the first word that needs it."""
    language_for(language).fold("terms")


def make_tagged_shard(documents: Sequence[Document], language: str) -> TaggedShard:
    return tagged(make_shard(documents, language), language_for(language))


def tagged(shard: Shard, language: Language) -> TaggedShard:
    """The shard itself, if it is tagged already."""
    if isinstance(shard, TaggedShard):
        return shard
    classes, cues = language.tag(shard), find_cues(shard, language)
    hashes = _plain_folding(language).hashes(shard.spellings)
    return TaggedShard(
        **vars(shard),
        classes=classes,
        phrase_lengths=_phrase_lengths(shard, classes, language.phrase_pattern),
        cue_starts=cues.starts,
        cue_ends=cues.ends,
        key_hashes=hashes.values,
        key_lengths=hashes.lengths,
    )


_plain_folding = cache(Folding)


def spelling_hashes(shard: Shard, folding: Folding) -> SpellingHashes:
    if not isinstance(shard, TaggedShard):
        return folding.hashes(shard.spellings)
    return folding.rehashed(shard.spellings, SpellingHashes(shard.key_hashes, shard.key_lengths))


def _phrase_lengths(shard: Shard, classes: Integers, pattern: re.Pattern[str] | None) -> Integers:
    lengths = np.zeros(len(classes), np.int8)
    if not pattern:
        return lengths
    usable = shard.by_spelling(_is_usable)
    usable &= ~among(classes, "ZBMWFV") & ~outside_prose(shard)
    starts = np.flatnonzero(usable & ~among(classes, "DKPTCX"))
    # Each distinct run of classes is numbered, and spelled out once.
    runs, numbers = [""], np.zeros(len(starts), np.int64)
    for n in range(LONGEST_PHRASE):
        last = starts + n
        codes = numbers * len(LETTERS) + classes[last]
        seen = np.bincount(codes) > 0
        pairs = (divmod(code, len(LETTERS)) for code in np.flatnonzero(seen).tolist())
        runs, numbers = [runs[run] + LETTERS[new] for run, new in pairs], (seen.cumsum() - 1)[codes]
        verdicts = np.fromiter(map(_verdicts(pattern), runs), np.int8)[numbers]
        fits = verdicts == _FITS
        # An adjective ends a phrase only where it is not before a noun. A lone one always counts,
        # since the documents may use it as a noun elsewhere.
        modifiers = "AJXQ" if n else "JXQ"
        fits &= ~(among(classes[last], modifiers) & among(classes[last + 1], "NLJAGEQ"))
        lengths[starts[fits]] |= 1 << n
        going_on = usable[last + 1] & (verdicts != _NEVER_FITS)
        starts, numbers = starts[going_on], numbers[going_on]
    return lengths


@cache
def _verdicts(pattern: re.Pattern[str]) -> Callable[[str], int]:
    """On a run of word classes."""
    import regex  # `re` has no partial matches

    begins = regex.compile(pattern.pattern).fullmatch

    @cache
    def verdict(run: str) -> int:
        if pattern.fullmatch(run):
            return _FITS
        return _MAY_YET_FIT if begins(run, partial=True) else _NEVER_FITS

    return verdict


def _is_usable(spelling: str) -> bool:
    """Numbers and symbols are in no term, but the D of "vitamin D" is."""
    has_letter = spelling.isalpha() or ("_" not in spelling and any(map(str.isalpha, spelling)))
    return has_letter and len(spelling) <= _LONGEST_WORD

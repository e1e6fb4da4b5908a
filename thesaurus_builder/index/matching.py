"""Finding a vocabulary's terms in a shard: from the left, longest match first."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Hashes, Integers, find, leftmost, spans
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.index.vocabulary import Vocabulary, in_running_text
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import SpellingHashes, hashes_of, words_of
from thesaurus_builder.language.tagging import spelling_hashes

_UNWANTED = -1


class Matches(NamedTuple):
    """Terms by their number in the vocabulary, and the words that each takes up."""

    terms: Integers
    starts: Integers
    ends: Integers


def phrases_in(
    words: Integers, spellings: SpellingHashes, keys: Hashes, prefixes: Hashes
) -> Iterator[tuple[Integers, Integers, int]]:
    """For each length from 2 on, the runs of words that have a key: which key, and their starts.

    `keys` and `prefixes`, those of all the keys, are in order.
    """
    starts = np.flatnonzero((find(prefixes, spellings.values) >= 0).take(words))
    phrases, length = spellings.values[words[starts]], 1
    while len(starts):  # no prefix holds the boundary word, so this stays within a sentence
        phrases = spellings.extend(phrases, words[starts + length])
        length += 1
        found = find(keys, phrases)
        yield found[found >= 0], starts[found >= 0], length
        going_on = find(prefixes, phrases) >= 0
        starts, phrases = starts[going_on], phrases[going_on]


class Matcher:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._folding = vocabulary.folding()
        numbered = list(enumerate(vocabulary.terms))
        claims: dict[Key, list[tuple[str, int]]] = {}
        # A spelling from an earlier tier keeps its key against all later ones.
        for tier in (
            [(term.label, number) for number, term in numbered],
            [(variant.label, number) for number, term in numbered for variant in term.variants],
            [(in_running_text(term.label), number) for number, term in numbered],
            [(phrase, _UNWANTED) for phrase in vocabulary.unwanted_phrases],
        ):
            tier_claims = defaultdict(list)
            for spelling, number in sorted(tier):
                if key := self._folding.key(spelling):
                    tier_claims[key].append((spelling, number))
            claims = tier_claims | claims
        for key, claim in list(claims.items()):
            for abbreviated in self._folding.abbreviated(key):
                claims.setdefault(abbreviated, claim)
        hashes = hashes_of(claims)
        order = np.argsort(hashes)
        listed = list(claims.values())
        self._hashes = hashes[order]
        self._claims = [listed[place] for place in order]
        self._terms = np.array([claim[0][1] for claim in self._claims], np.int32)
        self._contested = np.array(list(map(self._is_contested, self._claims)), bool)
        self._prefixes = np.unique(hashes_of(key[:n] for key in claims for n in range(1, len(key))))

    def _is_contested(self, claim: list[tuple[str, int]]) -> bool:
        return len({number for _, number in claim}) > 1 or self._needs_capitals(claim[0][0])

    def _needs_capitals(self, spelling: str) -> bool:
        """The term "IT" is not the pronoun."""
        return spelling.isupper() and spelling.lower() in self._folding.language.function_words

    def match(self, shard: Shard) -> Matches:
        words, hashes = shard.words, spelling_hashes(shard, self._folding)
        found = find(self._hashes, hashes.values).astype(np.int32).take(words)
        lengths = np.ones(len(words), np.int32)
        for keys, starts, length in phrases_in(words, hashes, self._hashes, self._prefixes):
            found[starts], lengths[starts] = keys, length

        starts = np.flatnonzero(lengths > 1)
        starts = starts[leftmost(starts, starts + lengths[starts])]
        found[spans(starts + 1, lengths[starts] - 1)] = -1

        starts = np.flatnonzero(found >= 0)
        claims, ends = found[starts], starts + lengths[starts]
        terms = self._terms[claims]
        for n in np.flatnonzero(self._contested[claims]):
            terms[n] = self._closest(shard.spelled(starts[n], ends[n]), self._claims[claims[n]])
        wanted = terms != _UNWANTED
        return Matches(terms[wanted], starts[wanted], ends[wanted])

    def _closest(self, words: list[str], claim: list[tuple[str, int]]) -> int:
        """Exact spelling matches first, so that "securities" is not counted as "security"."""
        text = " ".join(words)
        if len(claim) == 1:
            return claim[0][1] if text.isupper() else _UNWANTED

        def difference(spelling: str) -> tuple[bool, bool, int]:
            spelled = " ".join(words_of(spelling))
            return spelled != text, spelled.lower() != text.lower(), len(spelled)

        return min(claim, key=lambda entry: difference(entry[0]))[1]

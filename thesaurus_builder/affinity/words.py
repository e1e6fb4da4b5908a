"""A corpus as a stream of single words, and the phrases that really stand in it."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Integers, starts_of
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.corpus.spellings import spelling_counts
from thesaurus_builder.index.stream import ranked, term_stream
from thesaurus_builder.index.vocabulary import Term, Vocabulary
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import words_of
from thesaurus_builder.language.tagging import LONGEST_PHRASE
from thesaurus_builder.language.word_classes import WordClass
from thesaurus_builder.terms.labels import Spelling, best_label, joined

_SMALL_WORDS = {"of", "to", "in", "and", "for", "or", "an", "not"}
_NEARLY_ALWAYS = 0.8
_SAMPLE = 200  # occurrences read for a phrase's spelling and word classes


class Attested(NamedTuple):
    label: str
    frequency: int


class WordStream:
    """Plurals are folded, and of the function words only the small ones inside phrases stay.

    `within` keeps to the words of those phrases.
    """

    def __init__(
        self,
        shards: Sequence[Shard],
        like: Vocabulary,
        stop_words: Collection[str] = (),
        within: Collection[str] | None = None,
    ) -> None:
        plain = Vocabulary(like.language, (), 0, inflections=like.inflections)
        self.folding = plain.folding()
        self._language = self.folding.language
        words = tuple(map(Term, self._wanted(shards, stop_words, within)))
        vocabulary = Vocabulary(like.language, words, len(words), inflections=like.inflections)
        self.vocabulary, self.stream = ranked(vocabulary, term_stream(shards, vocabulary))

        stream, offsets = self.stream, starts_of([len(shard.words) for shard in shards])
        openings = np.concatenate(
            [shard.sentence_starts[:-1] + n for shard, n in zip(shards, offsets, strict=False)]
        )
        self._starts = openings[stream.sentences] + stream.starts
        self._ends = openings[stream.sentences] + stream.ends
        self._spellings = np.concatenate([np.array(s.spellings, object)[s.words] for s in shards])
        self._classes = np.concatenate([self._language.tag(shard) for shard in shards])
        self._headings = np.concatenate([shard.headings for shard in shards])[stream.paragraphs]
        # The words on either side in the text, or -1 where something else comes between.
        touching = self._ends[:-1] == self._starts[1:]
        self._next = np.append(np.where(touching, stream.terms[1:], -1), -1)
        self._previous = np.append(-1, np.where(touching, stream.terms[:-1], -1))

    def _wanted(
        self, shards: Sequence[Shard], stop_words: Collection[str], within: Collection[str] | None
    ) -> list[str]:
        """The commonest spelling of each word."""
        counts = spelling_counts(shards)
        key, stopped = self.folding.word_key, set(map(self.folding.key, stop_words))
        allowed = {key(word) for phrase in within or () for word in words_of(phrase)}
        found: dict[Key, str] = {}
        for spelling in sorted(counts, key=lambda spelling: (-counts[spelling], spelling)):
            wanted = self._is_kept(spelling) and (within is None or key(spelling) in allowed)
            if wanted and key(spelling) not in stopped:
                found.setdefault(key(spelling), spelling)
        return list(found.values())

    def _is_kept(self, spelling: str) -> bool:
        word, word_class = spelling.lower().replace("’", "'"), self._language.word_class(spelling)
        if word not in self._language.function_words:
            return word_class not in (WordClass.Z, WordClass.Q)
        if self._language.code == "en":
            return word in _SMALL_WORDS
        return word_class in (WordClass.K, WordClass.C)

    def attested(self, words: Sequence[int], least: int) -> Attested | None:
        """The noun phrase that these words are, or nearly always are in, if it is that common."""
        if len(words) > LONGEST_PHRASE:
            return None
        places = self._occurrences(words)
        if len(places) < least:
            return None
        extents = [(places, len(words))]
        while extents[-1][1] < LONGEST_PHRASE:
            longer = self._extended(*extents[-1], least)
            if not longer:
                break
            extents.append(longer)
        for places, length in reversed(extents):
            sample = places[:: 1 + len(places) // _SAMPLE]
            spans = list(map(slice, self._starts[sample], self._ends[sample + length - 1]))
            if 2 * sum(map(self._is_noun_phrase, spans)) > len(spans):
                telling = (self.stream.starts[sample] > 0) & ~self._headings[sample]
                texts = (joined(self._spellings[span]) for span in spans)
                spellings = Counter(map(Spelling, texts, telling.tolist(), [True] * len(spans)))
                return Attested(best_label(spellings, self._language), len(places))
        return None

    def _occurrences(self, words: Sequence[int]) -> Integers:
        rarest = max(words)
        places = self.stream.by_term.places[self.stream.by_term.of(rarest)]
        for word in reversed(words[: words.index(rarest)]):
            places = places[self._previous[places] == word] - 1
        for step, word in enumerate(words[1:]):
            places = places[self._next[places + step] == word]
        return places

    def _extended(self, places: Integers, length: int, least: int) -> tuple[Integers, int] | None:
        for beside, shift in (self._next[places + length - 1], 0), (self._previous[places], -1):
            words, counts = np.unique(beside, return_counts=True)
            word = words[counts.argmax()]
            if word >= 0 and counts.max() >= max(least, _NEARLY_ALWAYS * len(places)):
                return places[beside == word] + shift, length + 1
        return None

    def _is_noun_phrase(self, span: slice) -> bool:
        pattern = self._language.phrase_pattern
        letters = "".join(WordClass(number).name for number in self._classes[span].tolist())
        return pattern is None or bool(pattern.fullmatch(letters))

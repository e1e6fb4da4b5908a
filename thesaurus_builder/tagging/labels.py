"""A thesaurus as the tagger needs it: numbered concepts, their labels by key, and their links."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Flags, Floats, Hashes, Integers, find, starts_of
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import Folding, hashes_of
from thesaurus_builder.terms.word_weights import word_weights
from thesaurus_builder.thesaurus.matching import terms_of
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.values import ConceptId

_QUALIFIER = re.compile(r"\s+\(([^()]*)\)")
_LETTERS = re.compile(r"\w+")
_EVERYDAY = 5.2  # Zipf frequency of words too common to be a clue
_MOST_CLUES = 60
_MOST_HOMOGRAPHS = 20


class _RespellingFolding(Folding):
    """Indexers take "labour" and "labor" for one word."""

    def _fold(self, part: str) -> Key:
        return tuple(map(self.language.respelled, super()._fold(part)))


@cache
def label_folding(language: str) -> Folding:
    return _RespellingFolding(language_for(language))


def ending(spelling: str) -> int:
    """A number for the last word as it is written, which tells "security" from "securities"."""
    return zlib.crc32(spelling.rpartition(" ")[2].lower().encode(errors="replace"))


class _Sense(NamedTuple):
    concept: int
    preferred: bool
    qualified: bool
    needs_capitals: bool
    is_name: bool
    ending: int
    rarity: float


@dataclass(frozen=True)
class LabelKeys:
    """What a worker needs to find labels. Key n has the senses from `starts[n]` to the next.

    A key with no sense is a clue: a word that tells homographs apart.
    """

    language: str
    hashes: Hashes
    prefixes: Hashes
    starts: Integers
    clues: csr_array
    """Keys by concepts."""
    concepts: Integers
    preferred: Flags
    qualified: Flags
    needs_capitals: Flags
    is_name: Flags
    endings: Integers
    rarity: Floats


class ConceptTable:
    """The concepts in use that have a label in the language, numbered in order of id."""

    def __init__(self, thesaurus: Thesaurus, language: str) -> None:
        self.thesaurus, self.language = thesaurus, primary_language(language)
        labelled = (
            (key, list(terms_of(concept, self.language)))
            for key, concept in sorted(thesaurus.concepts.items())
            if not concept.deprecated
        )
        self._labels = {key: labels for key, labels in labelled if labels}
        self.ids: list[ConceptId] = list(self._labels)
        self.numbers = {key: number for number, key in enumerate(self.ids)}
        self.names = [" ".join(labels[0][0].split()) for labels in self._labels.values()]
        self._folding = label_folding(self.language)
        senses = self._senses()
        self._homographs = {
            sense.concept
            for shared in senses.values()
            if len({sense.concept for sense in shared}) > 1
            for sense in shared
        }
        self.keys = self._keys(senses)

    def _senses(self) -> dict[Key, list[_Sense]]:
        rules = self._folding.language
        # Capitals say nothing where they are the house style, or the language's.
        half = len(self.names) / 2
        all_capitals = sum(name.isupper() for name in self.names) > half
        capitalised = rules.capitalises_nouns or sum(n[0].isupper() for n in self.names) > half
        senses = defaultdict(list)
        for number, labels in enumerate(self._labels.values()):
            for label, preferred in labels:
                plain = _QUALIFIER.sub("", label) if "(" in label else label
                for spelling in {plain, in_running_text(label)} if ", " in plain else (plain,):
                    if not any(map(str.isalpha, spelling)) or len(spelling) < 2:
                        continue
                    key = self._folding.key(spelling)
                    is_function_word = spelling.lower() in rules.function_words
                    is_acronym = not all_capitals and _is_acronym(spelling)
                    is_name = not capitalised and spelling[0].isupper()
                    flags = preferred, plain != label, is_function_word or is_acronym, is_name
                    rarity = 1.0 if is_acronym else self.rarity(key)
                    senses[key].append(_Sense(number, *flags, ending(spelling), rarity))
        return senses

    def rarity(self, key: Key) -> float:
        """From 0 for a word such as "time" to 1 for a phrase or a technical word."""
        if len(key) != 1:
            return 1.0
        rarity = min(max((5.8 - self._folding.language.commonness(key[0])) / 2.3, 0.0), 1.0)
        weights = word_weights(self.language).get(key[0])
        return 0.9 * rarity * (1 - 0.8 * weights.vague / 100 if weights else 1)

    def _keys(self, senses: dict[Key, list[_Sense]]) -> LabelKeys:
        clues = [(word, n) for n in sorted(self._homographs) for word in self._clues(n)]
        keys = list(dict.fromkeys([*senses, *(word for word, _ in clues)]))
        hashes = hashes_of(keys)
        keys = [keys[n] for n in np.argsort(hashes).tolist()]
        places = {key: place for place, key in enumerate(keys)}
        listed = [senses.get(key, [])[:_MOST_HOMOGRAPHS] for key in keys]
        columns = np.array([sense for shared in listed for sense in shared], float).reshape(-1, 7).T
        preferred, qualified, needs_capitals, is_name = columns[1:5] > 0
        return LabelKeys(
            self.language,
            np.sort(hashes),
            np.unique(hashes_of({key[:n] for key in senses for n in range(1, len(key))})),
            starts_of(list(map(len, listed))),
            _matrix(((places[word], n) for word, n in clues), len(keys), len(self.ids)),
            columns[0].astype(np.int32),
            preferred,
            qualified,
            needs_capitals,
            is_name,
            columns[5].astype(np.int64),
            columns[6].astype(np.float32),
        )

    def _clues(self, number: int) -> list[Key]:
        """The telling words of its qualifier, its neighbours' names and its notes."""
        key, rules = self.ids[number], self._folding.language
        notes = (note.text for note in self.thesaurus.concepts[key].notes)
        texts = [*_QUALIFIER.findall(self.names[number]), *self._neighbour_names(key), *notes]
        words = (
            self._folding.word_key(word)
            for word in _LETTERS.findall(" ".join(texts))
            if len(word) > 2 and rules.commonness(word) < _EVERYDAY
        )
        own = {(part,) for part in self._folding.key(in_running_text(self.names[number]))}
        return [word for word in dict.fromkeys(words) if word not in own][:_MOST_CLUES]

    def _neighbour_names(self, key: ConceptId) -> Iterator[str]:
        for others in self.thesaurus.neighbours(key).values():
            yield from (
                self.names[self.numbers[one]] for one in sorted(others) if one in self.numbers
            )

    def has_labels(self, phrases: Iterable[str]) -> Flags:
        """Whether each is a label, in any inflection."""
        places = find(self.keys.hashes, hashes_of(map(self._folding.key, phrases)))
        known: Flags = np.append(np.diff(self.keys.starts), 0)[places] > 0
        return known

    def described(self, number: int) -> str:
        """The text to encode: its name, and for a bare homograph a neighbour as its qualifier."""
        name = self.names[number]
        if number in self._homographs and "(" not in name:
            neighbour = next(self._neighbour_names(self.ids[number]), "")
            return f"{name} ({neighbour})" if neighbour else name
        return name

    @cached_property
    def broader(self) -> csr_array:
        """Concepts by concepts: 1 where the second is a BT of the first."""
        return self._linked(self.thesaurus.broader)

    @cached_property
    def links(self) -> csr_array:
        """The same for a BT, NT or RT."""
        return csr_array(self.broader + self.broader.T + self._linked(self.thesaurus.related))

    def _linked(self, others: Callable[[ConceptId], Iterable[ConceptId]]) -> csr_array:
        pairs = (
            (number, self.numbers[other])
            for key, number in self.numbers.items()
            for other in others(key)
            if other in self.numbers and other != key
        )
        return _matrix(pairs, len(self.ids), len(self.ids))


def _is_acronym(spelling: str) -> bool:
    return len(spelling) <= 8 and " " not in spelling and spelling.removesuffix("s").isupper()


def _matrix(pairs: Iterable[tuple[int, int]], height: int, width: int) -> csr_array:
    rows, columns = np.array(sorted(set(pairs)), np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(height, width))

"""The rules for a language of which we know only that it separates words."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Literal, get_args

import numpy as np

from thesaurus_builder.arrays import Integers
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.corpus.word_frequencies import zipf
from thesaurus_builder.language.word_classes import WordClass

Key = tuple[str, ...]
"""A term's folded words: what all its spellings and inflections share."""
NameKind = Literal["organisation", "law", "place", "product", "person", "other"]
_CODE_NAME = re.compile(r"[0-9]{1,3}[A-Z]{1,3}|[A-Z]-?[0-9]{1,3}")  # 3M, 5G, B12, W-2


def by_name_kind(**listed: str) -> dict[NameKind, frozenset[str]]:
    return {kind: frozenset(listed[kind].split()) for kind in get_args(NameKind) if kind in listed}


class Language:
    function_words: ClassVar[Mapping[str, WordClass]] = {}
    generic_words: ClassVar[frozenset[str]] = frozenset()
    """Nouns of discourse, which name no concept in any domain."""
    phrase_pattern: ClassVar[re.Pattern[str] | None] = None
    """The word classes of a noun phrase. Without it, terms cannot be found, only given."""
    capitalises_nouns: ClassVar[bool] = False
    compounds: ClassVar[bool] = False
    """It joins nouns into one word."""
    designators: ClassVar[Mapping[NameKind, frozenset[str]]] = {}
    """Head words that say what a name is the name of: "Act", "Agency"."""
    name_cues: ClassVar[Mapping[NameKind, frozenset[str]]] = {}
    """Words that come before a name of each kind."""

    # Regular expressions for wording; `(?!)` matches nothing.
    naming: ClassVar[str] = "(?!)"
    """Comes before a term that the sentence defines."""
    defining: ClassVar[str] = "(?!)"
    """Comes between a term and its definition."""
    declaring: ClassVar[str] = "(?!)"
    """The same, but is never anything else."""
    pointing: ClassVar[str] = "(?!)"
    """Points at something outside the sentence: a figure, an example, the sentence before."""
    appraising: ClassVar[str] = "(?!)"
    """Looks like `defining`, but gives an opinion: "is a great"."""
    renaming: ClassVar[str] = "(?!)"
    """Comes between two names for one thing."""
    exemplifying: ClassVar[str] = "(?!)"
    """Comes between a class and its members."""
    articles: ClassVar[str] = "(?!)"
    definite_articles: ClassVar[frozenset[str]] = frozenset()
    indefinite_articles: ClassVar[frozenset[str]] = frozenset()
    conjunction: ClassVar[str] = "&"
    """Joins two subjects in one heading."""
    both: ClassVar[str] = "(?!)"
    either: ClassVar[str] = "(?!)"
    opposite_prefixes: ClassVar[tuple[str, ...]] = ()

    def __init__(self, code: str) -> None:
        self.code = code

    def fold(self, word: str) -> str:
        """The singular of a lower-case noun; any other word unchanged."""
        return word

    def is_irregular(self, word: str) -> bool:
        """Whether it is a plural that would be filed away from its singular."""
        return False

    def is_word(self, word: str) -> bool:
        """Whether it is an ordinary word, and no name or acronym, as far as we can tell."""
        return True

    def is_variable(self, word: str) -> bool:
        """Whether it is formed like no word of the language, as "qref" or "NHV1" in a formula."""
        return False

    def agrees(self, word: str) -> bool:
        """Whether it is an adjective in the form that a noun has given it."""
        return False

    def respelled(self, word: str) -> str:
        """What a word has in common with its other accepted spellings."""
        return word

    def citation_forms(self, labels: list[str], spellings: Iterable[str]) -> list[str]:
        """The labels as a dictionary would give them, going by all the phrases of the corpus."""
        return labels

    def parted(self, key: Key, terms: Container[Key]) -> Key:
        """With a compound parted where its head is one of these terms."""
        return key

    def plural(self, label: str, *, countable: bool = False) -> str:
        return label

    def word_class(self, spelling: str) -> WordClass:
        word = spelling.lower().replace("’", "'")
        if word in self.function_words:
            return self.function_words[word]
        if len(word) > 1 and word.isalpha():
            return self.content_class(spelling)
        if not word[0].isalnum():
            return WordClass.Q if word in "$€£%" else WordClass.Z
        if _CODE_NAME.fullmatch(spelling):
            return WordClass.N
        if (word[0].isdigit() and "-" not in word) or sum(map(str.isalpha, word)) < 2:
            return WordClass.Q
        return self.content_class(spelling)

    def content_class(self, spelling: str) -> WordClass:
        return WordClass.N

    def tag(self, shard: Shard) -> Integers:
        """The class of every word in a shard."""
        return shard.by_spelling(self.word_class, np.int8)

    def heads(self, key: Key) -> Iterator[Key]:
        """What a term is a kind of, going by its words alone; nearest first."""
        return iter(())

    def last_before_function_word(self, words: Sequence[str]) -> int:
        """The place of "cost" in "average cost of capital", or else of the last word."""
        later = (n for n, word in enumerate(words) if n and word in self.function_words)
        return next(later, len(words)) - 1

    def head_word(self, label: str) -> str:
        """As the label spells it: "Office" in "Federal Office of Statistics"."""
        words = label.split()
        linking = (WordClass.K, WordClass.P, WordClass.T)
        classes = [self.function_words.get(word) for word in words]
        end = next((n for n in range(1, len(words)) if classes[n] in linking), len(words))
        return words[end - 1]

    def renames(self, gap: str) -> bool:
        """Whether the text between two terms says that they are names for one thing."""
        article, _, rest = gap.strip(' ,(—“”"').rpartition(" ")[::-1]
        cue = rest if self.function_words.get(article) == WordClass.D else f"{rest} {article}"
        return bool(re.fullmatch(self.renaming, cue.strip()))

    def links_nouns(self, gap: str) -> bool:
        return self.function_words.get(gap.strip()) == WordClass.K

    def commonness(self, word: str) -> float:
        """Its Zipf frequency in general use."""
        return zipf(word, self.code)

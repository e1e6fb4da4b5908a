"""The classes of words, as far as finding noun phrases needs them."""

from enum import IntEnum

import numpy as np

from thesaurus_builder.arrays import Flags, Integers


class WordClass(IntEnum):
    """Each has a one-letter name, for use in `Language.phrase_pattern`."""

    Z = 0  # punctuation, or the edge of a sentence
    N = 1  # noun
    L = 2  # plural noun
    S = 3  # possessive
    A = 4  # adjective
    J = 5  # adjective that can stand as a noun
    G = 6  # -ing form; in French, an adjective before its noun
    E = 7  # participle before its noun
    X = 8  # participle after a noun or auxiliary
    V = 9  # verb
    R = 10  # adverb
    D = 11  # determiner
    K = 12  # preposition that links the nouns of a phrase: of
    P = 13  # other preposition
    T = 14  # to
    C = 15  # and, or
    B = 16  # form of be or have
    M = 17  # modal or subject pronoun: a verb follows
    W = 18  # relative pronoun
    F = 19  # other function word
    Q = 20  # number or symbol


LETTERS = "".join(member.name for member in WordClass)
MODIFIERS, NOUNS = "AJNSE", "NLJ"
"""A phrase is part of a longer one if it comes after one of the first, or before one of these."""


def among(classes: Integers, names: str) -> Flags:
    """Whether each class is one of those with these letters."""
    wanted = np.int32(sum(1 << LETTERS.index(letter) for letter in set(names)))
    return (np.left_shift(1, classes, dtype=np.int32) & wanted).astype(bool)


def by_word_class(**listed: str) -> dict[str, WordClass]:
    return {word: WordClass[name] for name, words in listed.items() for word in words.split()}

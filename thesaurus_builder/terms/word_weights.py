"""Fitted weights of everyday English words, which tell "access" from "privacy"."""

import json
from functools import cache
from typing import NamedTuple

from thesaurus_builder.files import read_bytes
from thesaurus_builder.models.fitted import SHIPPED

WORD_WEIGHTS = SHIPPED / "words.json.gz"


class WordWeights(NamedTuple):
    """Each is in hundredths. A word that is not listed is too rare to be general."""

    evenness: int = 0
    """How evenly it is spread over books on unrelated subjects."""
    usual_rate: int = 0
    """The logarithm of its uses per million words in the median book."""
    vague: int = 0
    """The chance that by itself it names no subject: "nature", "aspect"."""
    passing: int = 0
    """The chance that before a noun it only describes: "higher", "existing"."""


@cache
def word_weights(language: str) -> dict[str, WordWeights]:
    if language != "en":
        return {}
    table = json.loads(read_bytes(WORD_WEIGHTS))
    return {word: WordWeights(*weights) for word, weights in table.items()}

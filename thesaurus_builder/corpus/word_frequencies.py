"""How common each word is in general text, by wordfreq."""

import math
from collections.abc import Mapping
from functools import cache


def zipf(word: str, language: str) -> float:
    """7 for "the", 3 for a word that comes once in a million, 0 for an unknown one."""
    return 9 + math.log10(word_frequencies(language).get(word.casefold(), 1e-9))


@cache
def word_frequencies(code: str) -> Mapping[str, float]:
    """Each word's share of general text in a language; empty if there are no figures for it."""
    from wordfreq import available_languages, get_frequency_dict

    return get_frequency_dict(code) if code in available_languages() else {}

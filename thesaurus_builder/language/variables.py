"""Telling a formula's variables, such as "qresref" and "NHV1", from words in no dictionary."""

import re

from thesaurus_builder.corpus.word_frequencies import zipf

_LONGEST_VARIABLE = 5  # of those that can be pronounced, such as "pref"
# A letter and its subscript often begin with two consonants that no word begins with.
_ODD_OPENING = re.compile(
    r"(?![bcdfgkptv][lr]|[cgkprstw]h|s[cklmnptw]|sq|p[fnst]|[cgkm]n|[tz][sw])[b-df-hj-np-tv-xz]{2}"
)


def is_wordlike(word: str, code: str) -> bool:
    """
    >>> [is_wordlike(word, "fr") for word in ("asynchrone", "EDF", "qresref", "NHV1", "Pmeca")]
    [True, True, False, False, False]
    """
    if len(word) < 3:
        return word.isalpha() or word.isdigit()
    # Any few letters are some abbreviation, so a short word must be commoner.
    if zipf(word.lower(), code) >= (2.5 if len(word) > 4 else 3):
        return True
    is_plain = len(word) > _LONGEST_VARIABLE and word.isalpha() and word[1:].islower()
    return is_plain and not _ODD_OPENING.match(word.lower())

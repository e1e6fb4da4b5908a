"""Words that are in a text but not in its prose: web and mail addresses, paths, tags and code."""

import numpy as np

from thesaurus_builder.arrays import Flags, Integers, spans
from thesaurus_builder.corpus.shards import BOUNDARY, Shard

_SUFFIXES = frozenset(
    """com org net gov edu mil io eu uk html htm php pdf doc docx xls xlsx csv txt md json xml yml
    yaml js py png jpg gif svg""".split()
)

# The kinds of word that matter here. Any other is 0.
_BOUNDARY, _DOT, _SLASH, _AT, _HASH, _OPENING, _CLOSING, _SUFFIX, _DOTTED = range(1, 10)
_MARKS = dict.fromkeys(_SUFFIXES, _SUFFIX) | {
    BOUNDARY: _BOUNDARY,
    ".": _DOT,
    "/": _SLASH,
    "\\": _SLASH,
    "@": _AT,
    "#": _HASH,
    "{": _OPENING,
    "}": _CLOSING,
}


def outside_prose(shard: Shard) -> Flags:
    """A flag for each word. Spaces are lost by now, so an address is known by its punctuation.

    >>> from thesaurus_builder.corpus.documents import Document, Paragraph
    >>> from thesaurus_builder.corpus.shards import make_shard
    >>> text = "Ask #help-desk or desk@example.org about HIV/AIDS {% page leave %} at a/b/c today"
    >>> shard = make_shard([Document("", (Paragraph(text),))], "en")
    >>> [shard.spellings[word] for word in shard.words[~outside_prose(shard)][1:-1]]
    ['Ask', 'or', 'about', 'HIV', '/', 'AIDS', 'at', 'today']
    """
    marks = shard.by_spelling(_mark, np.int8)
    outside = np.zeros(len(marks), bool)

    def places(*wanted: int) -> Integers:
        return np.flatnonzero(np.logical_or.reduce([marks == one for one in wanted]))

    # A boundary is first and last, so every other word has a neighbour on both sides.
    tags, ats = places(_HASH, _AT), places(_AT)
    outside[tags] = outside[tags + 1] = True
    outside[ats[marks[ats + 1] == _DOTTED] - 1] = True
    outside[_addresses(marks, places(_DOT, _SLASH, _AT))] = True
    outside[_braced(marks, places(_OPENING, _CLOSING, _BOUNDARY))] = True
    outside[shard.sentence_starts - 1] = False
    return outside


def _mark(spelling: str) -> int:
    return _MARKS.get(spelling) or (_DOTTED if "." in spelling[1:-1] else 0)


def _addresses(marks: Integers, joiners: Integers) -> Integers:
    """Words that such marks hold together, if they have a suffix or more than one slash."""
    parted = (np.diff(joiners, prepend=-3) > 2) | (marks[joiners - 1] == _BOUNDARY)
    firsts = np.flatnonzero(parted)
    suffixes = (marks[joiners] == _DOT) & (marks[joiners + 1] == _SUFFIX)
    slashes = np.add.reduceat(marks[joiners] == _SLASH, firsts, dtype=np.int32)
    is_address = np.logical_or.reduceat(suffixes, firsts) | (slashes > 1)
    starts, ends = joiners[firsts] - 1, np.maximum.reduceat(joiners, firsts) + 2
    return spans(starts[is_address], (ends - starts)[is_address])


def _braced(marks: Integers, delimiters: Integers) -> Integers:
    """From each opening brace to the closing one, or else to the end of the sentence."""
    opening = np.flatnonzero(marks[delimiters] == _OPENING)
    inside = spans(delimiters[opening], delimiters[opening + 1] - delimiters[opening])
    return np.append(inside, delimiters[marks[delimiters] == _CLOSING])

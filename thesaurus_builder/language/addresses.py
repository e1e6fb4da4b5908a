"""Words that are in a text but not in its prose: web and mail addresses, paths, tags and code."""

import numpy as np

from thesaurus_builder.arrays import Flags
from thesaurus_builder.corpus.shards import BOUNDARY, Shard

_SUFFIXES = frozenset(
    """com org net gov edu mil io eu uk html htm php pdf doc docx xls xlsx csv txt md json xml yml
    yaml js py png jpg gif svg""".split()
)


def outside_prose(shard: Shard) -> Flags:
    """A flag for each word. Spaces are lost by now, so an address is known by its punctuation.

    >>> from thesaurus_builder.corpus.documents import Document, Paragraph
    >>> from thesaurus_builder.corpus.shards import make_shard
    >>> text = "Ask #help-desk or desk@example.org about HIV/AIDS {% page leave %} at a/b/c today"
    >>> shard = make_shard([Document("", (Paragraph(text),))], "en")
    >>> [shard.spellings[word] for word in shard.words[~outside_prose(shard)][1:-1]]
    ['Ask', 'or', 'about', 'HIV', '/', 'AIDS', 'at', 'today']
    """

    def spelled(*spellings: str) -> Flags:
        wanted = frozenset(spellings)
        return np.array([spelling in wanted for spelling in shard.spellings])[shard.words]

    boundary, tag = spelled(BOUNDARY), spelled("#", "@")
    joiner = spelled(".", "/", "\\", "@")
    # A run is a stretch of words that are held together by such marks.
    runs = np.cumsum(~(joiner | np.roll(joiner, 1)) | boundary | np.roll(boundary, 1))
    suffixed = spelled(*_SUFFIXES) & np.roll(spelled("."), 1)
    slashes = np.bincount(runs, spelled("/", "\\"))
    address = (np.bincount(runs, suffixed) > 0) | (slashes > 1)
    dotted = np.array(["." in spelling[1:-1] for spelling in shard.spellings])[shard.words]
    mailbox = np.roll(spelled("@"), -1) & np.roll(dotted, -2)
    braced = _between(spelled("{"), spelled("}"), boundary)
    outside: Flags = (address[runs] | tag | np.roll(tag, 1) | mailbox | braced) & ~boundary
    return outside


def _between(opening: Flags, closing: Flags, boundary: Flags) -> Flags:
    """From each opening mark to the closing one, or else to the end of the sentence."""
    marks = np.flatnonzero(opening | closing | boundary)
    inside = np.zeros(len(opening), bool)
    inside[marks[0] :] = np.repeat(opening[marks], np.diff(marks, append=len(opening)))
    return inside | closing

"""Paragraphs to sentences, and sentences to words."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase

from thesaurus_builder.corpus.omissions import OMISSION

MAX_SENTENCE_CHARACTERS = 10_000

# A dot after one of these never ends a sentence.
_ALWAYS_CONTINUES = frozenset(
    """e.g i.e cf vs viz approx mr mrs ms dr prof mme mlle
    z.b bzw ggf vgl gem sog inkl zzgl evtl d.h p.ex""".split()
)
# A dot after one of these does not end it if a number follows.
_BEFORE_NUMBER = frozenset(
    """no nos nr fig figs eq eqs ref refs vol p pp ch chap sec sect art para tab ca c abs abb kap s
    rn jan feb mar apr jun jul aug sep sept oct nov dec""".split()
)
# These may also end a sentence, so the next word decides.
_SOMETIMES_CONTINUES = frozenset("etc inc ltd co corp st jr sr al usw ff bgbl abl buchst".split())
_OPENERS = frozenset(
    """A After An As At But Each For He However If In It Its Many Most On She Some Such That The
    Their There These They This Those Thus To We What When While You Das Dem Den Der Die Dies Ein
    Eine Er Es Für Im Ist Sie Wird Ce Cette Dans Elle Il La Le Les Un Une""".split()
)
# No abbreviation ends in these two letters, and most sentences do.
_PLAIN_ENDINGS = frozenset(map("".join, product(ascii_lowercase, repeat=2))) - {
    word[-2:] for word in _ALWAYS_CONTINUES | _BEFORE_NUMBER | _SOMETIMES_CONTINUES
}
_RARER_STOPS = "!?…।؟。"
_AFTER_STOP = r"""["'”’»)\]]{0,4} (?=(\S{1,24}))"""
# One character is searched for many times faster than any of several.
_FULL_STOP = re.compile(rf"\.{_AFTER_STOP}")
_ANY_STOP = re.compile(rf"[.{_RARER_STOPS}]{_AFTER_STOP}")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]")

# `\w` leaves out combining marks, which are part of a word in many scripts.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1B00)) if unicodedata.category(c)[0] == "M")
_LETTERS = rf"[\w{_MARKS}]+"
WORD = re.compile(
    rf"[A-Za-z]++(?=[ ,;:)]|\. |$)"  # most words, which the rest would find more slowly
    rf"|(?:[^\W\d_]\.){{2,}}"  # U.S.
    rf"|(?:\w[\w-]{{0,40}}+\.){{1,4}}(?:gov|com|org|net|edu|mil|io)\b"  # a site's name
    rf"|(?:[cdjlmnstCDJLMNST]|[qQ]u)['’](?!s\b)(?=\w| |$)"  # French elision
    rf"|{_LETTERS}(?:(?:[-‐‑–'’&]|(?<=\d)[.,](?=\d)){_LETTERS})*(?:(?<=s)['’])?"
    rf"|[^ ]"
)
"""A word keeps its hyphens and its possessive ending; each punctuation mark is a word too."""


def split_sentences(paragraph: str, language: str) -> list[str]:
    """
    >>> split_sentences("See No. 5, e.g. clause 1.4. It applies.", "en")
    ['See No. 5, e.g. clause 1.4.', 'It applies.']
    """
    sentences, start = [], 0
    stops = _ANY_STOP if any(map(paragraph.__contains__, _RARER_STOPS)) else _FULL_STOP
    for stop in stops.finditer(paragraph):
        dot, end = stop.span()
        if paragraph[dot - 2 : dot] in _PLAIN_ENDINGS or _ends_sentence(paragraph, stop, language):
            sentences.append(paragraph[start : end - 1])
            start = end
    sentences.append(paragraph[start:])
    if len(paragraph) > MAX_SENTENCE_CHARACTERS:
        return [piece for sentence in sentences for piece in _pieces(sentence)]
    return sentences


def _pieces(sentence: str) -> Iterator[str]:
    """Text with no full stop is cut at spaces, since the work on a sentence grows as its square."""
    start = 0
    while len(sentence) - start > MAX_SENTENCE_CHARACTERS:
        limit = start + MAX_SENTENCE_CHARACTERS
        space = sentence.rfind(" ", start + 1, limit + 1)
        yield sentence[start : space if space > 0 else limit]
        start = space + 1 if space > 0 else limit
    yield sentence[start:]


def _ends_sentence(paragraph: str, stop: re.Match[str], language: str) -> bool:
    dot = stop.start()
    if paragraph[dot] != ".":
        return not paragraph.startswith(OMISSION, dot - 1)
    before = paragraph[max(0, dot - 24) : dot].rpartition(" ")[2].lstrip("([“\"'‘")
    word, after = before.lower(), stop[1]
    if word in _ALWAYS_CONTINUES or (word in _BEFORE_NUMBER and after[0].isdigit()):
        return False
    german = language.startswith("de")
    if (
        word in _SOMETIMES_CONTINUES
        or (len(word) == 1 and word.isalpha() and (german or before.isupper()))
        or (german and len(word) <= 2 and word.isdigit())  # an ordinal: "31. Dezember"
        or ("." in word and _INITIALS.fullmatch(word))
    ):
        return after.rstrip(",") in _OPENERS
    return True

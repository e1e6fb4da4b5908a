"""Making any source's characters into the one-line text of a paragraph."""

import re
import unicodedata
from collections.abc import Iterable

from thesaurus_builder.corpus.documents import Paragraph
from thesaurus_builder.corpus.omissions import prose
from thesaurus_builder.corpus.references import LONGEST_ADDRESS, is_address, without_references

SOFT_HYPHEN = "\xad"
_LONGEST_HEADING = 120
_FOLDED = {c: unicodedata.normalize("NFKC", c) for c in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"} | {"‐": "-", "‑": "-"}
# Controls, soft hyphens, marks of no width, halves of surrogate pairs and private symbols.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060"
    r"\ud800-\uf8ff\ufeff\ufffc\ufffe\uffff]+"
)
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
BULLET = re.compile(r"[•◦▪▫■□●○‣⁃·➢►✓\uf0a7\uf0b7]\s*|[-*–+]\s+")


def clean(text: str) -> str:
    """
    >>> clean(" Net\\u00a0 proﬁt\\n mar\\u00adgin ")
    'Net profit margin'
    """
    if not text.isprintable() or "  " in text:
        text = _ODD_SPACE.sub(" ", _INVISIBLE.sub(_visible, text))
    if not text.isascii():
        for character in filter(text.__contains__, _FOLDED):
            text = text.replace(character, _FOLDED[character])
        text = unicodedata.normalize("NFC", text)
    return text.strip()


def _visible(found: re.Match[str]) -> str:
    """Text that is declared as ISO-8859-1 means Windows-1252 by its controls, as browsers know."""
    controls = bytes(ord(one) for one in found[0] if "\x80" <= one <= "\x9f")
    return controls.decode("cp1252", "ignore")


def finished(paragraphs: Iterable[Paragraph]) -> tuple[Paragraph, ...]:
    """Cleaned, without empty ones, bullets and what is not prose.

    If the source marks no heading, a short paragraph with no closing punctuation is one.
    """
    given = list(paragraphs)
    guess = not any(paragraph.heading for paragraph in given)
    result = []
    for raw, heading, page in given:
        text = clean(raw)
        bullet = BULLET.match(text)
        if bullet:
            text = text[bullet.end() :]
        text = prose(text)
        if text and not (len(text) <= LONGEST_ADDRESS and is_address(text)):
            short = guess and not bullet and len(text) <= _LONGEST_HEADING and text[-1].isalnum()
            result.append(Paragraph(text, heading or short, page))
    return tuple(without_references(result))

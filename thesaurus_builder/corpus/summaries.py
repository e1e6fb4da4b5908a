"""The little that memory holds of each document: enough to order, compare and shard them."""

import hashlib
import struct
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from thesaurus_builder.cache.fingerprints import fingerprint
from thesaurus_builder.corpus.detection import ForeignText
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.packing import Packed, pack

PASSAGE = struct.Struct("<QQ")
_LOWER_CASE = bytes(range(256)).lower()


class Summary(NamedTuple):
    id: str
    title: str
    category: str
    characters: int
    fingerprint: str
    """Of its paragraphs, exactly."""
    content: str = ""
    """The same for a copy in another format. This and the next two serve only to find repeats."""
    margins: Sequence[int] = ()
    """The hashes of paragraphs that might be a running head or foot."""
    paragraphs: bytes = b""
    """A `PASSAGE` for each."""
    foreign: ForeignText | None = None
    keywords: Sequence[str] = ()
    quoted: int | None = None

    def passages(self) -> Iterator[tuple[int, int]]:
        """Each paragraph's hash and length."""
        return PASSAGE.iter_unpack(self.paragraphs)


def summarised(document: Document, *, for_repeats: bool) -> tuple[Summary, Packed]:
    packed, exact = pack(document)
    texts = [paragraph.text for paragraph in document.paragraphs]
    summary = Summary(document.id, document.title, document.category, sum(map(len, texts)), exact)
    if document.keywords or document.quoted is not None:
        keywords = texts[len(texts) - document.keywords :]
        summary = summary._replace(keywords=keywords, quoted=document.quoted)
    if not for_repeats:
        return summary, packed
    letters = list(map(_letters, texts))
    content = fingerprint(b"".join(letters))
    for number in range(len(texts) - document.keywords, len(texts)):
        letters[number] += content.encode()  # each author chose it anew, so it is no repeat
    hashes = [int.from_bytes(hashlib.sha256(one).digest()[:8]) for one in letters]
    # A document of one page does not itself show that its first line is a running head.
    ends = ((hashes[n], document.paragraphs[n]) for n in (0, -1))
    margins = tuple(text for text, paragraph in ends if paragraph.page and not paragraph.heading)
    paragraphs = b"".join(map(PASSAGE.pack, hashes, map(len, texts)))
    return summary._replace(content=content, margins=margins, paragraphs=paragraphs), packed


def _letters(text: str) -> bytes:
    """Formats differ in where they put spaces and hyphens."""
    return text.encode().translate(_LOWER_CASE, b" -")


def shortened(
    summary: Summary, document: Document, dropped: Collection[int], *, for_repeats: bool
) -> tuple[Summary, Packed] | None:
    """Without the paragraphs that have these numbers; None if no other is left."""
    numbers = [n for n in range(len(document.paragraphs)) if n not in dropped]
    if not numbers:
        return None
    first_keyword = len(document.paragraphs) - len(summary.keywords)
    paragraphs = tuple(document.paragraphs[n] for n in numbers)
    keywords = sum(n >= first_keyword for n in numbers)
    rest = replace(document, paragraphs=paragraphs, keywords=keywords)
    return summarised(rest, for_repeats=for_repeats)

"""The little that memory holds of each document: enough to order, compare and shard them."""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from thesaurus_builder.corpus.cache import fingerprint
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.packing import Packed, pack

PASSAGE = struct.Struct("<QQ")


class Summary(NamedTuple):
    id: str
    characters: int
    fingerprint: str
    """Of its paragraphs, exactly."""
    content: str = ""
    """The same for a copy in another format. This and the rest serve only to find repeats."""
    margins: Sequence[int] = ()
    """The hashes of paragraphs that might be a running head or foot."""
    paragraphs: bytes = b""
    """A `PASSAGE` for each."""

    def passages(self) -> Iterator[tuple[int, int]]:
        """Each paragraph's hash and length."""
        return PASSAGE.iter_unpack(self.paragraphs)


def summarised(document: Document, *, for_repeats: bool) -> tuple[Summary, Packed]:
    packed, texts = pack(document), [paragraph.text for paragraph in document.paragraphs]
    summary = Summary(document.id, sum(map(len, texts)), fingerprint(packed.paragraphs))
    if not for_repeats:
        return summary, packed
    # Formats differ in where they put spaces and hyphens.
    content = fingerprint("".join(texts).encode().lower().translate(None, b" -"))
    # A document of one page does not itself show that its first line is a running head.
    ends = document.paragraphs[0], document.paragraphs[-1]
    margins = tuple(text_hash(p.text) for p in ends if p.page and not p.heading)
    paragraphs = b"".join(PASSAGE.pack(text_hash(text), len(text)) for text in texts)
    return Summary(*summary[:3], content, margins, paragraphs), packed


def text_hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])

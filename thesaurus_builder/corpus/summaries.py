"""The little that memory holds of each document: enough to order, compare and shard them."""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from thesaurus_builder.corpus.cache import fingerprint
from thesaurus_builder.corpus.detection import ForeignText
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.packing import Packed, pack

PASSAGE = struct.Struct("<QQ")


class Summary(NamedTuple):
    id: str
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

    def passages(self) -> Iterator[tuple[int, int]]:
        """Each paragraph's hash and length."""
        return PASSAGE.iter_unpack(self.paragraphs)


def summarised(document: Document, *, for_repeats: bool) -> tuple[Summary, Packed]:
    packed, texts = pack(document), [paragraph.text for paragraph in document.paragraphs]
    summary = Summary(document.id, sum(map(len, texts)), fingerprint(packed.paragraphs))
    if not for_repeats:
        return summary, packed
    letters = list(map(_letters, texts))
    hashes = [int.from_bytes(hashlib.sha256(one).digest()[:8]) for one in letters]
    # A document of one page does not itself show that its first line is a running head.
    ends = ((hashes[n], document.paragraphs[n]) for n in (0, -1))
    margins = tuple(text for text, paragraph in ends if paragraph.page and not paragraph.heading)
    paragraphs = b"".join(map(PASSAGE.pack, hashes, map(len, texts)))
    return Summary(*summary[:3], fingerprint(b"".join(letters)), margins, paragraphs), packed


def _letters(text: str) -> bytes:
    """Formats differ in where they put spaces and hyphens."""
    return text.encode().lower().translate(None, b" -")

"""Documents packed small, and a corpus of them that is unpacked only as it is read."""

import json
import threading
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from isal import isal_zlib

from thesaurus_builder.cache.fingerprints import fingerprint
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.spool import Spool

_KEPT_BYTES = 48 * 1024**2  # packed; about three times that in memory


class Packed(NamedTuple):
    """A row of the store's documents, so this layout is part of the store's version."""

    id: str
    title: str
    category: str
    paragraphs: bytes


def pack(document: Document) -> tuple[Packed, str]:
    """With the fingerprint of its paragraphs, whose compressed bytes may vary by machine."""
    paragraphs = json.dumps(document.paragraphs).encode()
    compressed = isal_zlib.compress(paragraphs, 2)  # zlib's format, in a third of zlib's time
    packed = Packed(document.id, document.title, document.category, compressed)
    return packed, fingerprint(paragraphs)


def unpack(packed: Packed) -> Document:
    rows = json.loads(isal_zlib.decompress(packed.paragraphs).decode())
    paragraphs = tuple(map(Paragraph._make, rows))
    return Document(packed.id, paragraphs, packed.title, packed.category)


class Documents(Sequence[Document]):
    """Those at `places` in a spool, or all. Documents looked up by number stay at hand."""

    def __init__(self, spool: Spool[Packed], places: Sequence[int] | None = None) -> None:
        self._spool = spool
        self._places = range(len(spool)) if places is None else places
        self._kept: dict[int, Document] = {}
        self._kept_bytes, self._lock = 0, threading.Lock()

    def packed(self, number: int) -> Packed:
        packed: Packed = self._spool[self._places[number]]
        return packed

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Document]:
        return (unpack(self.packed(number)) for number in range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Documents(self._spool, self._places[index])
        with self._lock:
            if index not in self._kept:
                if self._kept_bytes > _KEPT_BYTES:
                    self._kept, self._kept_bytes = {}, 0
                packed = self.packed(index)
                self._kept[index] = unpack(packed)
                self._kept_bytes += len(packed.paragraphs)
            return self._kept[index]

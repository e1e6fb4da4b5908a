"""What each file holds: read by a worker, or recalled from the last build."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from thesaurus_builder.corpus.cache import Arrays, Cache, as_array, fingerprint, from_array
from thesaurus_builder.corpus.detection import ForeignText, foreign_text
from thesaurus_builder.corpus.documents import Document, SetAside
from thesaurus_builder.corpus.packing import Packed
from thesaurus_builder.corpus.readers import READERS
from thesaurus_builder.corpus.sources import CorpusFile, extension
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import Summary, summarised
from thesaurus_builder.errors import FileError
from thesaurus_builder.workers import Workers

BATCH_BYTES = 1024**2
WORTH_KEEPING = 8 * 1024  # bytes; a smaller file is read as fast as it is recalled


class _Found(NamedTuple):
    documents: list[tuple[Summary, Packed]]
    parts: list[SetAside]


class Contents:
    """Summaries are by their document's place in the spool, and the rest by its file's number."""

    def __init__(self, language: str, for_repeats: bool, cache: Cache) -> None:
        self.spool = Spool[Packed]()
        self.summaries: dict[int, Summary] = {}
        self.skipped: dict[int, SetAside] = {}
        self.parts: dict[int, list[SetAside]] = {}
        self._language, self._for_repeats, self._cache = language, for_repeats, cache
        self._keys: dict[int, str] = {}

    def read(self, sources: Iterable[CorpusFile | FileError], workers: Workers) -> None:
        read = partial(_read_batch, self._language, self._for_repeats)
        for batch in workers.map(read, self._unknown(sources)):
            for number, found in batch.items():
                if number in self._keys and isinstance(found, _Found):
                    self._cache.save(self._keys[number], _as_arrays(found))
                self._add(number, found)
        self._cache.keep_only(self._keys.values())

    def _unknown(
        self, sources: Iterable[CorpusFile | FileError]
    ) -> Iterator[dict[int, CorpusFile]]:
        """Batches of the files that need reading. The others are added on the way."""
        batch: dict[int, CorpusFile] = {}
        size = 0
        for number, source in enumerate(sources):
            if isinstance(source, FileError):
                self._add(number, source)
            elif recalled := self._recall(number, source):
                self._add(number, recalled)
            else:
                batch[number] = source
                size += len(source.data)
                if size >= BATCH_BYTES:
                    yield batch
                    batch, size = {}, 0
        if batch:
            yield batch

    def _recall(self, number: int, source: CorpusFile) -> _Found | None:
        if len(source.data) < WORTH_KEEPING:
            return None
        reading = ascii((source.name, self._language, self._for_repeats))
        self._keys[number] = fingerprint(reading.encode(), source.data)
        arrays = self._cache.load(self._keys[number])
        return _from_arrays(arrays) if arrays else None

    def _add(self, number: int, found: _Found | FileError) -> None:
        if isinstance(found, FileError):
            line = f", line {found.line}" if found.line else ""
            self.skipped[number] = SetAside(f"{found.path}{line}", found.problem)
            return
        self.summaries |= {self.spool.append(packed): one for one, packed in found.documents}
        if found.parts:
            self.parts[number] = found.parts


def _read_batch(
    language: str, for_repeats: bool, batch: dict[int, CorpusFile]
) -> dict[int, _Found | FileError]:
    return {number: _read(source, language, for_repeats) for number, source in batch.items()}


def _read(source: CorpusFile, language: str, for_repeats: bool) -> _Found | FileError:
    found = _Found([], [])
    try:
        for one in READERS[extension(source.name)](source, language):
            if not isinstance(one, Document):
                found.parts.append(one)
            elif one.paragraphs:
                summary, packed = summarised(one, for_repeats=for_repeats)
                foreign = foreign_text([paragraph.text for paragraph in one.paragraphs], language)
                found.documents.append((summary._replace(foreign=foreign), packed))
    except FileError as error:
        return FileError(source.name, error.problem, error.line)
    return found if found.documents else FileError(source.name, "is empty: it has no text.")


def _as_arrays(found: _Found) -> Arrays:
    listed = [
        (
            summary[:-2],
            summary.paragraphs.hex(),
            summary.foreign,
            packed[:-1],
            len(packed.paragraphs),
        )
        for summary, packed in found.documents
    ]
    texts = b"".join(packed.paragraphs for _, packed in found.documents)
    return {"listed": as_array([listed, found.parts]), "texts": np.frombuffer(texts, np.uint8)}


def _from_arrays(arrays: Arrays) -> _Found:
    listed, parts = from_array(arrays["listed"])
    texts, end, documents = arrays["texts"].tobytes(), 0, []
    for fields, passages, foreign, described, size in listed:
        start, end = end, end + size
        packed = Packed._make([*described, texts[start:end]])
        rest = bytes.fromhex(passages), ForeignText._make(foreign) if foreign else None
        documents.append((Summary._make([*fields, *rest]), packed))
    return _Found(documents, list(map(SetAside._make, parts)))

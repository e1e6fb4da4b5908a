"""What each file holds: read by a worker, or recalled from the last build."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.cache.entries import Cache
from thesaurus_builder.cache.fingerprints import fingerprint
from thesaurus_builder.corpus.archives import MAX_ARCHIVE_DEPTH, ArchiveLimits
from thesaurus_builder.corpus.detection import foreign_texts
from thesaurus_builder.corpus.documents import Document, SetAside
from thesaurus_builder.corpus.file_types.catalogue import (
    READERS,
    ReadingOptions,
    is_supported,
    readable_files,
)
from thesaurus_builder.corpus.file_types.libreoffice import find_libreoffice
from thesaurus_builder.corpus.file_types.ocr import Recogniser, Scan
from thesaurus_builder.corpus.packing import Packed
from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES, CorpusFile, extension
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import Summary, summarised
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import read_stream
from thesaurus_builder.workers import Workers

BATCH_BYTES = 1024**2
_DETECTED_AT_ONCE = 200  # documents
WORTH_KEEPING = 8 * 1024  # bytes; a smaller file is read as fast as it is recalled
NO_TEXT = ("has no text.", "is empty.")
"""How the reason ends for skipping a file that is sound, but empty."""


class _Found(NamedTuple):
    summaries: list[Summary]
    documents: list[Packed]
    parts: list[SetAside]


class _Waiting(NamedTuple):
    """A file that is read again once its scanned pages have been."""

    source: CorpusFile
    scans: list[Scan]


class Contents:
    """Summaries are by their document's place in the spool, and the rest by its file's number."""

    def __init__(self, options: ReadingOptions, for_repeats: bool, cache: Path | None) -> None:
        self.spool = Spool[Packed]()
        self.summaries: dict[int, Summary] = {}
        self.skipped: dict[int, SetAside] = {}
        self.parts: dict[int, list[SetAside]] = {}
        self.is_repeatable = True
        """Not if a file failed or needed OCR, which may go otherwise next time."""
        self._options, self._for_repeats = options, for_repeats
        # A mail's attachment may have been skipped for lack of LibreOffice.
        self._cache = Cache(cache, options, for_repeats, bool(find_libreoffice()))
        scans = Cache(cache / "scans" if cache else None, options.language, lasting=True)
        self._recogniser = Recogniser(options.language, scans)
        self._keys: dict[int, str] = {}

    def read(self, sources: Iterable[CorpusFile | FileError], workers: Workers) -> None:
        read = partial(_read_batch, self._options, self._for_repeats)
        waiting = Spool[tuple[int, _Waiting]]()
        for batch in workers.map(read, self._unknown(sources)):
            for number, found in batch.items():
                if isinstance(found, _Waiting):
                    waiting.append((number, found))
                    self.is_repeatable = False
                    continue
                if number in self._keys and isinstance(found, _Found):
                    self._cache.save(self._keys[number], found)
                self._add(number, found)
        self._cache.keep_only(self._keys.values())
        self._recogniser.read(lambda: (scan for _, one in waiting for scan in one.scans), workers)
        for number, (source, scans) in waiting:
            workers.progress.step("Reading scanned pages")
            pages = {
                k: page for scan in scans for k, page in self._recogniser.results(scan).items()
            }
            found = _read(source, self._options._replace(recognised=pages), self._for_repeats)
            assert not isinstance(found, _Waiting)
            self._add(number, found)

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
        self._keys[number] = fingerprint(ascii(source.name).encode(), source.data)
        found: _Found | None = self._cache.load(self._keys[number])
        return found

    def _add(self, number: int, found: _Found | FileError) -> None:
        if isinstance(found, FileError):
            line = f", line {found.line}" if found.line else ""
            self.skipped[number] = SetAside(f"{found.path}{line}", found.problem)
            is_settled = found.problem.endswith(NO_TEXT) or not is_supported(str(found.path))
            self.is_repeatable &= is_settled
            return
        self.summaries.update(zip(self.spool.extend(found.documents), found.summaries, strict=True))
        if found.parts:
            self.parts[number] = found.parts


def load_readers() -> None:
    """A worker that is sent this has to import them."""


def _read_batch(
    options: ReadingOptions, for_repeats: bool, batch: dict[int, CorpusFile]
) -> dict[int, _Found | _Waiting | FileError]:
    return {number: _read(source, options, for_repeats) for number, source in batch.items()}


def _read(
    source: CorpusFile, options: ReadingOptions, for_repeats: bool
) -> _Found | _Waiting | FileError:
    found, scans, texts = _Found([], [], []), [], []
    try:
        for one in _everything_in(source, options, ArchiveLimits()):
            if isinstance(one, Scan):
                scans.append(one)
            elif isinstance(one, SetAside):
                found.parts.append(one)
            elif one.paragraphs:
                summary, packed = summarised(one, for_repeats=for_repeats)
                found.summaries.append(summary)
                texts.append([paragraph.text for paragraph in one.paragraphs])
                found.documents.append(packed)
    except FileError as error:
        return FileError(source.name, error.problem, error.line)
    if scans:
        return _Waiting(source, scans)
    for first in range(0, len(texts), _DETECTED_AT_ONCE):
        together = foreign_texts(texts[first : first + _DETECTED_AT_ONCE], options.language)
        for number, foreign in enumerate(together, first):
            if foreign:
                found.summaries[number] = found.summaries[number]._replace(foreign=foreign)
    if found.documents:
        return found
    unread = [part for part in found.parts if "/" in part.what.removeprefix(source.name)]
    return FileError(*unread[0]) if unread else FileError(source.name, "is empty: it has no text.")


def _everything_in(
    source: CorpusFile, options: ReadingOptions, limits: ArchiveLimits, depth: int = 1
) -> Iterator[Document | SetAside | Scan]:
    """An attachment that cannot be read is set aside, and the rest of its message is kept."""
    for one in READERS[extension(source.name)](source, options):
        if not isinstance(one, CorpusFile):
            yield one
        elif depth > MAX_ARCHIVE_DEPTH:
            yield SetAside(one.name, f"is attached more than {MAX_ARCHIVE_DEPTH} messages deep.")
        else:
            load = partial(read_stream, io.BytesIO(one.data), one.name, MAX_DOCUMENT_BYTES)
            for inner in readable_files(one.name, load, limits, depth):
                if isinstance(inner, FileError):
                    yield SetAside(str(inner.path), inner.problem)
                    continue
                try:
                    yield from list(_everything_in(inner, options, limits, depth + 1))
                except FileError as error:
                    yield SetAside(inner.name, error.problem)

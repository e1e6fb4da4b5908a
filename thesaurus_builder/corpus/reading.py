"""From the paths that a user names to a corpus."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.corpus import sources
from thesaurus_builder.corpus.documents import Document, SetAside
from thesaurus_builder.corpus.readers import READERS
from thesaurus_builder.corpus.repeats import without_repeats
from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES, Allowance, Source
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import read_bytes
from thesaurus_builder.progress import SILENT, Progress

_KINDS = "text, Markdown, PDF, docx, HTML, XML, JSON Lines, CSV, xlsx and zip"
_SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), "docx"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "xlsx"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub", ".mht", ".mhtml"), "PDF"),
    ".json": "JSON Lines (.jsonl)",
}
_MOST_LISTED = 25


class Reading(NamedTuple):
    documents: list[Document]
    set_aside: list[SetAside]


def read_corpus(
    paths: Sequence[Path],
    language: str = "en",
    *,
    ignore: Collection[Path] = (),
    strict: bool = False,
    deduplicate: bool = False,
    progress: Progress = SILENT,
) -> Reading:
    """The documents in these files and folders, in order of id, leaving out `ignore`.

    A file that cannot be read is set aside whole, unless `strict` makes that an error.
    """
    files = sources.find_files(paths, ignore)
    documents: list[Document] = []
    skipped: list[SetAside] = []
    parts: list[SetAside] = []
    for done, (path, name) in enumerate(files.items()):
        progress.step("Reading documents", done, len(files))
        for found in _read(name, partial(_load, path), language, Allowance()):
            progress.step("Reading documents", done, len(files))
            if isinstance(found, FileError):
                line = f", line {found.line}" if found.line else ""
                skipped.append(SetAside(f"{found.path}{line}", found.problem))
            elif isinstance(found, SetAside):
                parts.append(found)
            else:
                documents.append(found)
    if strict and skipped:
        advice = "With --no-strict, such files are skipped."
        raise ThesaurusBuilderError(f"These cannot be read:{_listed(skipped)}\n{advice}")
    if not documents:
        causes = _listed(skipped) or f" These kinds of file can be read: {_KINDS}."
        raise ThesaurusBuilderError(f"There is no text in {', '.join(map(str, paths))}.{causes}")
    documents = _with_unique_ids(documents)
    documents, repeats = without_repeats(documents) if deduplicate else (documents, [])
    if skipped or parts:
        progress.note(f"Skipped:{_listed(skipped + parts)}")
    if repeats:
        progress.note(f"Set aside as repeats (--no-deduplicate keeps them):{_listed(repeats)}")
    return Reading(documents, skipped + parts + repeats)


def _load(path: Path) -> bytes:
    if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110 (never raises)
        raise FileError(path, "is a pipe or a device, not a file.")
    return read_bytes(path, MAX_DOCUMENT_BYTES)


def _read(
    name: str, load: Callable[[], bytes], language: str, allowance: Allowance, depth: int = 1
) -> Iterator[Document | SetAside | FileError]:
    extension = sources.extension(name)
    try:
        if extension != ".zip" and extension not in READERS and not name.endswith("/"):
            advice = f" Save it as {_SAVE_AS[extension]}." if extension in _SAVE_AS else ""
            raise FileError(name, f"is of an unsupported kind.{advice}")
        if not (source := Source(name, load())).data:
            raise FileError(name, "is empty.")
        if extension == ".zip":
            allowance.take(archive := sources.open_zip(source), name, depth)
            if not (members := list(sources.members(archive))):
                raise FileError(name, "is empty.")
            for member, inner in members:
                whole = f"{name}/{inner}"
                unpack = partial(sources.unpack, archive, member, whole, MAX_DOCUMENT_BYTES)
                yield from _read(whole, unpack, language, allowance, depth + 1)
            return
        found = list(READERS[extension](source, language))
        if not any(isinstance(one, Document) and one.paragraphs for one in found):
            raise FileError(name, "is empty: it has no text.")
        yield from found
    except FileError as error:
        yield FileError(name, error.problem, error.line)


def _listed(entries: Sequence[SetAside]) -> str:
    lines = [f"{what}: {reason}" for what, reason in entries[:_MOST_LISTED]]
    if len(entries) > _MOST_LISTED:
        lines.append(f"and {len(entries) - _MOST_LISTED:,} more")
    return "".join(f"\n  {line}" for line in lines)


def _with_unique_ids(documents: list[Document]) -> list[Document]:
    def order(document: Document) -> tuple[object, ...]:
        padded = re.sub(r"\d+", lambda number: number[0].zfill(12), document.id)
        return padded, document.id, document.paragraphs, document.title, document.category

    taken = {document.id for document in documents}
    copies: Counter[str] = Counter()
    unique = []
    for document in sorted(documents, key=order):
        name = document.id
        copies[name] += 1
        if copies[name] > 1:
            while (numbered := f"{name} ({copies[name]})") in taken:
                copies[name] += 1
            document = replace(document, id=numbered)
        unique.append(document)
    return unique

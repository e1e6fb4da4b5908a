"""From the paths that a user names to a corpus."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.corpus.documents import Document, SetAside
from thesaurus_builder.corpus.text import markdown_paragraphs, text_paragraphs
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import read_text
from thesaurus_builder.progress import SILENT, Progress


class Reading(NamedTuple):
    documents: list[Document]
    set_aside: list[SetAside]


def _read_plain(path: Path, name: str) -> Iterator[Document]:
    yield Document(name, text_paragraphs(read_text(path)))


def _read_markdown(path: Path, name: str) -> Iterator[Document]:
    yield Document(name, markdown_paragraphs(read_text(path)))


def _read_json_lines(path: Path, name: str) -> Iterator[Document]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise FileError(path, "is not valid JSON.", number) from error
        if not isinstance(record, dict) or not isinstance(record.get("text"), str):
            raise FileError(path, 'needs an object with a "text" string.', number)
        identifier, title, category = (
            str(record.get(field) or "") for field in ("id", "title", "category")
        )
        paragraphs = text_paragraphs(unicodedata.normalize("NFC", record["text"]))
        yield Document(identifier or f"{name}:{number}", paragraphs, title, category)


READERS: dict[str, Callable[[Path, str], Iterator[Document]]] = {
    ".txt": _read_plain,
    ".md": _read_markdown,
    ".markdown": _read_markdown,
    ".jsonl": _read_json_lines,
}


def read_corpus(
    paths: Sequence[Path],
    *,
    ignore: Path | None = None,
    strict: bool = False,
    deduplicate: bool = False,
    progress: Progress = SILENT,
) -> Reading:
    """The documents in these files and folders, sorted by id. The folder `ignore` is left out."""
    files = dict(found for path in paths for found in _files(path, ignore))
    documents: list[Document] = []
    set_aside = []
    for done, (path, name) in enumerate(files.items()):
        progress.step("Reading documents", done, len(files))
        if reader := READERS.get(Path(path.name.lower().removesuffix(".gz")).suffix):
            documents += (document for document in reader(path, name) if document.paragraphs)
        else:
            set_aside.append(SetAside(name, "not a kind of file that can be read"))
    if not documents:
        raise ThesaurusBuilderError(
            f"There is no text in {', '.join(map(str, paths))}. "
            f"These files can be read: {', '.join(READERS)}."
        )
    return Reading(_with_unique_ids(documents), set_aside)


def _files(path: Path, ignore: Path | None) -> Iterator[tuple[Path, str]]:
    if not path.exists():
        raise FileError(path, "there is no such file or folder.")
    if not path.is_dir():
        yield path, path.name
        return
    for file in sorted(path.rglob("*")):
        if file.is_file() and not (ignore and file.resolve().is_relative_to(ignore.resolve())):
            yield file, file.relative_to(path).as_posix()


def _with_unique_ids(documents: list[Document]) -> list[Document]:
    seen: Counter[str] = Counter()
    unique = []
    for document in sorted(documents, key=lambda document: (document.id, document.paragraphs)):
        seen[document.id] += 1
        copy = seen[document.id]
        unique.append(replace(document, id=f"{document.id} ({copy})") if copy > 1 else document)
    return unique

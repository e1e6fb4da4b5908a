"""From the paths that a user names to a corpus."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, filterfalse, groupby
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.corpus import sources
from thesaurus_builder.corpus.cache import Cache
from thesaurus_builder.corpus.contents import Contents
from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.corpus.packing import Documents, Packed, unpack
from thesaurus_builder.corpus.readers import READERS
from thesaurus_builder.corpus.repeats import without_repeats
from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES, Allowance, CorpusFile
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import Summary
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import read_bytes
from thesaurus_builder.progress import Progress
from thesaurus_builder.workers import ALONE, Workers

_KINDS = "text, Markdown, PDF, docx, HTML, XML, JSON Lines, CSV, xlsx and zip"
_SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), "docx"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "xlsx"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub", ".mht", ".mhtml"), "PDF"),
    ".json": "JSON Lines (.jsonl)",
}
_MOST_LISTED = 25


class Reading(NamedTuple):
    documents: Documents
    set_aside: list[SetAside]
    summaries: list[Summary]


def read_corpus(
    paths: Sequence[Path],
    language: str = "en",
    *,
    ignore: Collection[Path] = (),
    strict: bool = False,
    deduplicate: bool = False,
    cache: Path | None = None,
    workers: Workers = ALONE,
) -> Reading:
    """The documents in these files and folders, in order of id, leaving out `ignore`.

    A file that cannot be read is set aside whole, unless `strict` makes that an error.
    """
    progress, contents = workers.progress, Contents(language, deduplicate, Cache(cache))
    contents.read(_all_sources(sources.find_files(paths, ignore), progress), workers)
    skipped = [entry for _, entry in sorted(contents.skipped.items())]
    parts = [entry for _, entries in sorted(contents.parts.items()) for entry in entries]
    if strict and skipped:
        advice = "With --no-strict, such files are skipped."
        raise ThesaurusBuilderError(f"These cannot be read:{_listed(skipped)}\n{advice}")
    if not contents.summaries:
        causes = _listed(skipped) or f" These kinds of file can be read: {_KINDS}."
        raise ThesaurusBuilderError(f"There is no text in {', '.join(map(str, paths))}.{causes}")
    kept = _with_unique_ids(contents.summaries, spool := contents.spool)
    kept, repeats = without_repeats(kept, spool) if deduplicate else (kept, [])
    if skipped or parts:
        progress.note(f"Skipped:{_listed(skipped + parts)}")
    if repeats:
        progress.note(f"Set aside as repeats (--no-deduplicate keeps them):{_listed(repeats)}")
    return Reading(Documents(spool, list(kept)), skipped + parts + repeats, list(kept.values()))


def _all_sources(files: Mapping[Path, str], progress: Progress) -> Iterator[CorpusFile | FileError]:
    for done, (path, name) in enumerate(files.items()):
        for source in _sources(name, partial(_load, path), Allowance()):
            progress.step("Reading documents", done, len(files))
            yield source


def _load(path: Path) -> bytes:
    if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110 (never raises)
        raise FileError(path, "is a pipe or a device, not a file.")
    return read_bytes(path, MAX_DOCUMENT_BYTES)


def _sources(
    name: str, load: Callable[[], bytes], allowance: Allowance, depth: int = 1
) -> Iterator[CorpusFile | FileError]:
    """A file, or the files in an archive."""
    extension = sources.extension(name)
    try:
        if extension != ".zip" and extension not in READERS and not name.endswith("/"):
            advice = f" Save it as {_SAVE_AS[extension]}." if extension in _SAVE_AS else ""
            raise FileError(name, f"is of an unsupported kind.{advice}")
        if not (source := CorpusFile(name, load())).data:
            raise FileError(name, "is empty.")
        if extension == ".zip":
            allowance.take(archive := sources.open_zip(source), name, depth)
            if not (members := list(sources.members(archive))):
                raise FileError(name, "is empty.")
            for member, inner in members:
                whole = f"{name}/{inner}"
                inside = partial(sources.unpack, archive, member, whole, MAX_DOCUMENT_BYTES)
                yield from _sources(whole, inside, allowance, depth + 1)
        else:
            yield source
    except FileError as error:
        yield FileError(name, error.problem, error.line)


def _listed(entries: Sequence[SetAside]) -> str:
    lines = [f"{what}: {reason}" for what, reason in entries[:_MOST_LISTED]]
    if len(entries) > _MOST_LISTED:
        lines.append(f"and {len(entries) - _MOST_LISTED:,} more")
    return "".join(f"\n  {line}" for line in lines)


def _with_unique_ids(summaries: Mapping[int, Summary], spool: Spool[Packed]) -> dict[int, Summary]:
    """In order of id, and by place in the spool."""

    def by_id(place: int) -> tuple[str, str]:
        name = summaries[place].id
        return re.sub(r"\d+", lambda number: number[0].zfill(12), name), name

    def by_content(place: int) -> tuple[object, ...]:
        document = unpack(spool[place])
        return document.paragraphs, document.title, document.category

    taken = {summary.id for summary in summaries.values()}
    unique = {}
    for name, group in groupby(sorted(summaries, key=by_id), lambda place: summaries[place].id):
        places = list(group)
        first, *others = sorted(places, key=by_content) if len(places) > 1 else places
        unique[first] = summaries[first]
        numbered = (f"{name} ({copy})" for copy in count(2))
        for place, free in zip(others, filterfalse(taken.__contains__, numbered), strict=False):
            unique[spool.append(spool[place]._replace(id=free))] = summaries[place]._replace(
                id=free
            )
    return unique

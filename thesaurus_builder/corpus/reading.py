"""From the paths that a user names to a corpus."""

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, filterfalse, groupby
from pathlib import Path
from typing import Literal, NamedTuple

from thesaurus_builder import advice
from thesaurus_builder.corpus.archives import ArchiveLimits
from thesaurus_builder.corpus.contents import NO_TEXT, Contents
from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.corpus.file_types.catalogue import ReadingOptions, readable_files
from thesaurus_builder.corpus.found_files import FoundFiles
from thesaurus_builder.corpus.mixed_languages import share_of
from thesaurus_builder.corpus.other_languages import (
    prose_warning,
    without_other_languages,
    wrong_language,
)
from thesaurus_builder.corpus.packing import Documents, Packed, unpack
from thesaurus_builder.corpus.quotations import without_quotations
from thesaurus_builder.corpus.repeats import without_repeats
from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES, CorpusFile
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import Summary
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import read_bytes
from thesaurus_builder.progress import Progress
from thesaurus_builder.tables import StatedLayout
from thesaurus_builder.workers import ALONE, Workers

_NUMBER = re.compile(r"(\d+)")
_KINDS = (
    "text, Markdown, PDF, scans, Word, PowerPoint, OpenDocument, RTF, EPUB, HTML, XML, mail, "
    "bibliographic exports, JSON Lines, tables and zip"
)


class NoTextError(ThesaurusBuilderError):
    """There are documents, and nothing is wrong with them but that they are empty."""


class Reading(NamedTuple):
    documents: Documents
    set_aside: list[SetAside]
    summaries: list[Summary]
    is_repeatable: bool
    """Whether the same files are sure to give the same again."""


def read_corpus(
    paths: Sequence[Path] | FoundFiles,
    language: str = "en",
    *,
    ignore: Collection[Path] = (),
    strict: bool = False,
    deduplicate: bool = False,
    if_wrong_language: Literal["stop", "warn"] | None = None,
    languages: Sequence[str] = (),
    layout: StatedLayout | None = None,
    cache: Path | None = None,
    workers: Workers = ALONE,
) -> Reading:
    """The documents in these files and folders, in order of id, leaving out `ignore`.

    A file that cannot be read is set aside whole, unless `strict` makes that an error. With
    `if_wrong_language`, text in other languages is set aside too, unless it is most of the corpus.
    `layout` is what the user has stated of any tables. Of a corpus in several `languages`, only
    this one's share is read, which may be empty. What is skipped is told with the first of them.
    """
    options = ReadingOptions(language, layout or StatedLayout())
    progress, contents = workers.progress, Contents(options, deduplicate, cache)
    files = paths if isinstance(paths, FoundFiles) else FoundFiles(paths, ignore)
    contents.read(_all_sources(files.names, progress), workers)
    skipped = [entry for _, entry in sorted(contents.skipped.items())]
    parts = [entry for _, entries in sorted(contents.parts.items()) for entry in entries]
    if strict and skipped:
        problem = f"These cannot be read:{_listed(skipped)}\n"
        raise ThesaurusBuilderError(problem + advice.SKIP_UNREADABLE)
    if not contents.summaries:
        causes = _listed(skipped) or f" These kinds of file can be read: {_KINDS}."
        empty = skipped and all(why.endswith(NO_TEXT) for _, why in skipped)
        error = NoTextError if empty else ThesaurusBuilderError
        raise error(f"There is no text in {', '.join(map(str, files.paths))}.{causes}")
    spool, skipped = contents.spool, skipped + parts
    kept = _with_unique_ids(contents.summaries, spool)
    if len(languages) > 1:
        kept = share_of(kept, spool, language, languages, for_repeats=deduplicate)
        skipped = skipped if language == languages[0] else []
    kept, emptied = without_quotations(kept, spool, language, for_repeats=deduplicate)
    skipped += emptied
    if if_wrong_language and kept:
        problem = "" if len(languages) > 1 else wrong_language(kept, spool, language)
        if not problem:
            kept, foreign = without_other_languages(kept, spool, for_repeats=deduplicate)
            skipped += foreign
            problem = prose_warning(list(kept), spool, language)
        elif if_wrong_language == "stop":
            raise ThesaurusBuilderError(problem)
        if problem:
            progress.note(problem)
    kept, repeats = without_repeats(kept, spool) if deduplicate else (kept, [])
    if skipped:
        progress.set_aside("Skipped", skipped)
    if repeats:
        progress.set_aside("Set aside as repeats (" + advice.KEEP_REPEATS + ")", repeats)
    documents = Documents(spool, list(kept))
    return Reading(documents, skipped + repeats, list(kept.values()), contents.is_repeatable)


def _all_sources(files: Mapping[Path, str], progress: Progress) -> Iterator[CorpusFile | FileError]:
    for done, (path, name) in enumerate(files.items()):
        for source in readable_files(name, partial(_load, path), ArchiveLimits()):
            progress.step("Reading documents", done, len(files))
            yield source


def _load(path: Path) -> bytes:
    if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110 (never raises)
        raise FileError(path, "is a pipe or a device, not a file.")
    return read_bytes(path, MAX_DOCUMENT_BYTES)


def _listed(entries: Sequence[SetAside]) -> str:
    return "".join(f"\n  {what}: {reason}" for what, reason in entries)


def _with_unique_ids(summaries: Mapping[int, Summary], spool: Spool[Packed]) -> dict[int, Summary]:
    """In order of id, and by place in the spool."""

    def by_id(place: int) -> tuple[str, str]:
        name = summaries[place].id
        parts = _NUMBER.split(name)
        parts[1::2] = [number.zfill(12) for number in parts[1::2]]
        return "".join(parts), name

    def by_content(place: int) -> tuple[object, ...]:
        document = unpack(spool[place])
        return document.paragraphs, document.title, document.category

    taken = {summary.id for summary in summaries.values()}
    unique = {}
    for name, group in groupby(sorted(summaries, key=by_id), lambda place: summaries[place].id):
        places = list(group)
        if len(places) == 1:
            unique[places[0]] = summaries[places[0]]
            continue
        first, *others = sorted(places, key=by_content)
        unique[first] = summaries[first]
        numbered = (f"{name} ({copy})" for copy in count(2))
        for place, free in zip(others, filterfalse(taken.__contains__, numbered), strict=False):
            renamed = spool.append(spool[place]._replace(id=free))
            unique[renamed] = summaries[place]._replace(id=free)
    return unique

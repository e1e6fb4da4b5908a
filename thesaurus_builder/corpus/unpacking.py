"""The files that can be read in a file or an archive, and why the others cannot."""

from collections.abc import Callable, Iterator
from functools import partial

from thesaurus_builder.corpus import sources
from thesaurus_builder.corpus.readers import READERS
from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES, ArchiveLimits, CorpusFile
from thesaurus_builder.errors import FileError

_SAVE_AS = {
    ".pages": "docx",
    ".key": "pptx",
    ".numbers": "xlsx",
    ".msg": "eml",
    ".pst": "mbox",
}


def is_supported(name: str) -> bool:
    """A folder's name, which ends in a slash, is given only if the folder cannot be listed."""
    return sources.extension(name) in (*READERS, ".zip") or name.endswith("/")


def unpacked(
    name: str, load: Callable[[], bytes], limits: ArchiveLimits, depth: int = 1
) -> Iterator[CorpusFile | FileError]:
    """A file, or the files in an archive."""
    extension = sources.extension(name)
    try:
        if not is_supported(name):
            remedy = f" Save it as {_SAVE_AS[extension]}." if extension in _SAVE_AS else ""
            raise FileError(name, f"is of an unsupported kind.{remedy}")
        source = CorpusFile(name, load())
        if not source.data:
            raise FileError(name, "is empty.")
        if extension == ".zip":
            archive = sources.open_zip(source)
            limits.take(archive, name, depth)
            members = list(sources.members(archive))
            if not members:
                raise FileError(name, "is empty.")
            for member, inner in members:
                whole = f"{name}/{inner}"
                inside = partial(sources.unpack, archive, member, whole, MAX_DOCUMENT_BYTES)
                yield from unpacked(whole, inside, limits, depth + 1)
        else:
            yield source
    except FileError as error:
        yield FileError(name, error.problem, error.line)

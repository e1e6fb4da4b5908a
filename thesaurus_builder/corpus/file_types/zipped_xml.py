"""Office files and e-books, which are zip archives of XML parts."""

import posixpath
from urllib.parse import unquote

from thesaurus_builder.corpus.archives import ArchiveLimits, open_zip, read_member
from thesaurus_builder.corpus.file_types.markup import MAX_MARKUP_BYTES, Element, parse_xml
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError
from thesaurus_builder.tables.workbooks import COMPOUND_FILE

ENCRYPTED = "is encrypted. Save a copy without the password."


class ZippedXml:
    """`kind` completes "is not …". All the parts that are read share one limit of size."""

    def __init__(self, source: CorpusFile, kind: str) -> None:
        self.name, self._kind, self._left = source.name, kind, 2 * MAX_MARKUP_BYTES
        if source.data.startswith(COMPOUND_FILE):
            raise FileError(source.name, ENCRYPTED)
        self._archive = open_zip(source)
        ArchiveLimits().take(self._archive, source.name, 1)
        self._members = {one.filename.lower(): one for one in self._archive.infolist()}

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._members

    def paths(self) -> list[str]:
        return list(self._members)

    def damaged(self) -> FileError:
        return FileError(self.name, f"is damaged, or is not {self._kind}.")

    def read(self, path: str) -> bytes:
        if path not in self:
            raise self.damaged()
        data = read_member(self._archive, self._members[path.lower()], self.name, MAX_MARKUP_BYTES)
        self._left -= len(data)
        if self._left < 0:
            problem = f"holds more than {2 * MAX_MARKUP_BYTES // 1024**2} MB of text. Split it up."
            raise FileError(self.name, problem)
        return data

    def xml(self, path: str) -> Element:
        return parse_xml(self.read(path), self.name)


def resolved(base: str, reference: str) -> str:
    """The path of the part that the part at `base` refers to."""
    path = posixpath.join("/", posixpath.dirname(base), unquote(reference.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")

"""The files of a corpus, before any is read."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from thesaurus_builder.cache.fingerprints import fingerprint_of, of_file
from thesaurus_builder.corpus.file_types.catalogue import is_supported
from thesaurus_builder.corpus.file_types.libreoffice import find_libreoffice
from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES, find_files


class FoundFiles:
    """Those in these files and folders, leaving out `ignore`."""

    def __init__(self, paths: Sequence[Path], ignore: Collection[Path] = ()) -> None:
        self.paths, self.names = paths, find_files(paths, ignore)

    def exceed(self, size: int) -> bool:
        """Whether they have more bytes together. Those that cannot be read are reported later."""
        with suppress(OSError):
            return any(total > size for total in accumulate(p.stat().st_size for p in self.names))
        return False

    @property
    def fingerprint(self) -> str:
        """Of their names and bytes at this moment, and of whether old Office files can be read."""
        files = [
            (name, of_file(path, MAX_DOCUMENT_BYTES) if is_supported(name) else "")
            for path, name in self.names.items()
        ]
        return fingerprint_of(files, bool(find_libreoffice()))

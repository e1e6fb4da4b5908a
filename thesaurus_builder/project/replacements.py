"""Documents outside the project that a file added on the page has replaced.

They are the user's, so they stay where they are, and builds pass over them.
"""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES
from thesaurus_builder.files import read_bytes, read_text, write_bytes
from thesaurus_builder.project.uploads import INPUTS

DOCUMENTS = "documents"
_RECORD = Path(INPUTS, "replaced.txt")
"""A line for each: its checksum, a space, and the name in `documents/` of its replacement."""


def record_replacement(folder: Path, corpus: Sequence[Path], name: str) -> bool:
    """Let the project's document with this name replace one elsewhere, if there is one."""
    namesakes = list(_namesakes(folder, corpus, name))
    if len(namesakes) != 1:  # of several, it is not known which is meant
        return False
    checksum, lines = _checksum(namesakes[0]), _lines(folder)
    if checksum == _checksum(folder / DOCUMENTS / name) or f"{checksum} {name}" in lines:
        return False
    write_bytes(folder / _RECORD, "\n".join([*lines, f"{checksum} {name}", ""]).encode())
    return True


def replaced_documents(folder: Path, corpus: Sequence[Path]) -> list[Path]:
    """One is read again once it has changed, or its replacement has been removed."""
    if (folder / DOCUMENTS).resolve() not in corpus:
        return []
    return [
        path
        for checksum, _, name in (line.partition(" ") for line in _lines(folder))
        if (folder / DOCUMENTS / name).is_file()
        for path in _namesakes(folder, corpus, name)
        if _checksum(path) == checksum
    ]


def _namesakes(folder: Path, corpus: Sequence[Path], name: str) -> Iterator[Path]:
    """The page puts a folder's own name before those of its files, and `build` does not."""
    own = (folder / DOCUMENTS / name).resolve()
    for root in corpus:
        path = root.parent / name if Path(name).parts[0] == root.name else root / name
        if path.is_file() and path.resolve() != own:
            yield path


def _lines(folder: Path) -> list[str]:
    return read_text(folder / _RECORD).splitlines() if (folder / _RECORD).exists() else []


def _checksum(path: Path) -> str:
    return hashlib.sha256(read_bytes(path, MAX_DOCUMENT_BYTES)).hexdigest()

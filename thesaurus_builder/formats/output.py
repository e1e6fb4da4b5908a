"""Saving a writer's result."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from thesaurus_builder.files import write_bytes


def save(path: Path, data: bytes) -> None:
    """Packed if the name ends in `.gz`, with no clock time inside."""
    write_bytes(path, gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data)


def save_lines(path: Path, lines: Iterable[str]) -> None:
    save(path, "".join(f"{line}\n" for line in lines).encode())

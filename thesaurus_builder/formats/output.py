"""Saving a writer's result."""

import gzip
from collections.abc import Iterable, Sequence
from pathlib import Path

from thesaurus_builder.files import write_bytes
from thesaurus_builder.tables import Cell, table_bytes


def extension(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def save(path: Path, data: bytes) -> None:
    """Packed if the name ends in `.gz`, with no clock time inside."""
    write_bytes(path, gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data)


def save_lines(path: Path, lines: Iterable[str]) -> None:
    save(path, "".join(f"{line}\n" for line in lines).encode())


def save_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    save(path, table_bytes(extension(path), header, rows))

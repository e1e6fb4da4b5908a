"""The stream of terms in `cache/`. Whatever is missing or damaged there is made again."""

from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import numpy as np

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import replacing
from thesaurus_builder.index.stream import TermStream

_ARRAYS = [field.name for field in fields(TermStream)]


def load_stream(folder: Path, build: str) -> TermStream | None:
    with (
        suppress(Exception),  # whatever the damage causes
        np.load(folder / "cache" / "stream.npz") as stored,
    ):
        if stored["build"] == build:
            return TermStream(*(stored[name] for name in _ARRAYS))
    return None


def save_stream(folder: Path, build: str, stream: TermStream) -> None:
    # A project on a read-only disk can still be read.
    with suppress(FileError), replacing(folder / "cache" / "stream.npz") as file:
        np.savez(file, build=build, **{name: getattr(stream, name) for name in _ARRAYS})

"""A build's arrays in `cache/`. Whatever is missing or damaged there is made again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import replacing
from thesaurus_builder.index.stream import TermStream

TERM_SCORES = "term-scores"
_STREAM = [field.name for field in fields(TermStream)]


def load_arrays(folder: Path, name: str, build: str) -> dict[str, Any]:
    """Empty unless they are whole and of this build."""
    with (
        suppress(Exception),  # whatever the damage causes
        np.load(folder / "cache" / f"{name}.npz") as stored,
    ):
        if stored["build"] == build:
            return {key: stored[key] for key in stored if key != "build"}
    return {}


def save_arrays(folder: Path, name: str, build: str, arrays: Mapping[str, Any]) -> None:
    # A project on a read-only disk can still be read.
    with suppress(FileError), replacing(folder / "cache" / f"{name}.npz", durable=False) as file:
        np.savez(file, build=build, **arrays)


def discard_arrays(folder: Path, name: str) -> None:
    with suppress(OSError):
        (folder / "cache" / f"{name}.npz").unlink()


def load_stream(folder: Path, build: str) -> TermStream | None:
    arrays = load_arrays(folder, "stream", build)
    return TermStream(**arrays) if list(arrays) == _STREAM else None


def save_stream(folder: Path, build: str, stream: TermStream) -> None:
    save_arrays(folder, "stream", build, {name: getattr(stream, name) for name in _STREAM})

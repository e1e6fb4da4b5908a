"""Hashes that change whenever a value, a file or the program does."""

import hashlib
import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus_builder.cache.encoding import encoded

_PACKAGE = Path(__file__).parent.parent


def fingerprint(*parts: bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(b"%d:" % len(part))
        digest.update(part)
    return digest.hexdigest()[:32]


def fingerprint_of(*values: object) -> str:
    """Of every field, however deep, and of what each path holds.

    Any other object must have a `fingerprint` of its own, so that nothing is left out unnoticed.
    """
    return fingerprint(json.dumps(encoded(values, _of_whole)).encode())


def _of_whole(value: Any) -> object:
    if isinstance(value, bytes):
        return fingerprint(value)
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, fingerprint(value.tobytes())
    if hasattr(value, "indptr"):  # a sparse matrix; to name its type would load scipy
        return value.format, fingerprint_of(value.shape, value.indptr, value.indices, value.data)
    if isinstance(value, Path):
        files = [value]
        with suppress(OSError):
            files = sorted(value.iterdir())
        return [(str(file), of_file(file)) for file in files]
    return value.fingerprint


def of_file(path: Path, limit: int = sys.maxsize) -> str:
    """By its bytes, since its size and time can stay the same. Past the limit, by its size."""
    try:
        size = path.stat().st_size
        if size > limit or not path.is_file():
            return f"not read: {size if path.is_file() else path.is_dir()}"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        return f"error {error.errno}"


@cache
def code_version() -> str:
    """Of all our code and data, wherever it is moved and whatever line ends it has."""
    contents = []
    for folder, folders, names in os.walk(_PACKAGE):
        folders[:] = (name for name in folders if name != "__pycache__")
        for path in (Path(folder, name) for name in names if not name.startswith(".")):
            if path.name != "__pycache__":
                data = path.read_bytes()
                is_packed = path.suffix in (".gz", ".npz")
                contents.append(data if is_packed else data.replace(b"\r", b""))
    return fingerprint(*sorted(contents))


def installation() -> str:
    """Of our code, of Python, and of the versions of the libraries that we might use."""
    return fingerprint_of(code_version(), sys.version, _libraries())


@cache
def _libraries() -> list[str]:
    """These folders' names have the versions; `importlib.metadata` would take ten times as long."""
    return sorted({found.name for entry in sys.path for found in Path(entry).glob("*.dist-info")})

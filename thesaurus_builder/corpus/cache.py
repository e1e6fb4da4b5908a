"""Work on documents that the next build can reuse. What is missing or damaged is done again."""

import hashlib
import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

Arrays = Mapping[str, Any]
_PACKAGE = Path(__file__).parent.parent


class Cache:
    """Arrays by key, a file for each. They are never pickles, since projects get passed around.

    Nothing is found that was kept by other code, or under another `variety`. What is
    `lasting` does not depend on our code, and outlives it.
    """

    def __init__(self, folder: Path | None = None, *variety: object, lasting: bool = False) -> None:
        self._folder = folder
        code = "" if lasting else code_version()
        self._prefix = fingerprint(code.encode(), repr(variety).encode())[:8] + "-"

    def keys(self) -> list[str]:
        files = self._folder.glob(f"{self._prefix}*.npz") if self._folder else ()
        return sorted(file.stem.removeprefix(self._prefix) for file in files)

    def load(self, key: str, only: Collection[str] = ()) -> Arrays | None:
        if self._folder:
            path = self._folder / f"{self._prefix}{key}.npz"
            # Zip's checksums reveal damage, which may cause any error.
            with suppress(Exception), path.open("rb") as file, np.load(file) as stored:
                return {name: stored[name] for name in only or stored["names"].tolist()}
        return None

    def save(self, key: str, arrays: Arrays) -> bool:
        if self._folder:
            with suppress(OSError):  # on a full disk, the build may yet succeed without it
                self._folder.mkdir(parents=True, exist_ok=True)
                np.savez(self._folder / f"{self._prefix}{key}.npz", names=list(arrays), **arrays)
                return True
        return False

    def keep_only(self, keys: Collection[str]) -> None:
        wanted = {f"{self._prefix}{key}.npz" for key in keys}
        for file in self._folder.glob(f"{'[0-9a-f]' * 8}-*.npz") if self._folder else ():
            if file.name not in wanted:
                with suppress(OSError):
                    file.unlink()


def fingerprint(*parts: bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(b"%d:" % len(part))
        digest.update(part)
    return digest.hexdigest()[:32]


@cache
def code_version() -> str:
    """A hash of all our code, wherever it is moved and whatever line ends it has."""
    files = _PACKAGE.rglob("*.py")
    return fingerprint(*sorted(file.read_bytes().replace(b"\r", b"") for file in files))


def as_array(value: object) -> Any:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def from_array(array: Any) -> Any:
    return json.loads(array.tobytes())

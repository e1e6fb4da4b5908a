"""A folder of values by key."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus_builder.cache.encoding import from_arrays, to_arrays
from thesaurus_builder.cache.fingerprints import fingerprint_of, installation


class Cache:
    """A file for each key. Without a folder, nothing is kept.

    Nothing is found that was kept by another installation, or under another `variety`. What is
    `lasting` does not depend on our code, and outlives it.
    """

    def __init__(self, folder: Path | None = None, *variety: object, lasting: bool = False) -> None:
        self._folder = folder
        code = installation() if folder and not lasting else ""
        self._prefix = fingerprint_of(code, variety)[:8] + "-"

    def keys(self) -> list[str]:
        files = self._folder.glob(f"{self._prefix}*.npz") if self._folder else ()
        return sorted(file.stem.removeprefix(self._prefix) for file in files)

    def load(self, key: str) -> Any:
        """None unless it is there and whole."""
        if self._folder:
            path = self._folder / f"{self._prefix}{key}.npz"
            # Zip's checksums reveal damage, which may cause any error.
            with suppress(Exception), path.open("rb") as file, np.load(file) as stored:
                return from_arrays(stored)
        return None

    def save(self, key: str, value: object) -> bool:
        if self._folder:
            with suppress(OSError):  # on a full disk, the build may yet succeed without it
                self._folder.mkdir(parents=True, exist_ok=True)
                np.savez(self._folder / f"{self._prefix}{key}.npz", **to_arrays(value))
                return True
        return False

    def keep_only(self, keys: Collection[str]) -> None:
        wanted = {f"{self._prefix}{key}.npz" for key in keys}
        for file in self._folder.glob(f"{'[0-9a-f]' * 8}-*.npz") if self._folder else ():
            if file.name not in wanted:
                with suppress(OSError):
                    file.unlink()

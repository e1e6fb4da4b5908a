"""The last few copies of a store, in the project's `backups/`."""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from thesaurus_builder.files import PARTIAL, partial_path

BACKUPS = "backups"
KEPT = 5


def backups_in(project: Path) -> list[Path]:
    """Oldest first."""
    return sorted((project / BACKUPS).glob("project-????-??-??-??????.sqlite"))


def back_up(store: Path, unless_newer_than: float = 0) -> None:
    """Nothing is copied if the last copy is up to date, or was made in the last so many seconds."""
    folder = store.parent / BACKUPS
    partial = partial_path(folder)
    try:
        earlier = backups_in(store.parent)
        made = earlier[-1].stat().st_mtime if earlier else 0
        if made > store.stat().st_mtime or 0 <= time.time() - made < unless_newer_than:
            return
        folder.mkdir(exist_ok=True)
        partial.touch()
        shutil.copymode(store, partial)
        with closing(sqlite3.connect(store)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
        new = folder / time.strftime("project-%Y-%m-%d-%H%M%S.sqlite", time.gmtime())
        partial.replace(new)
        outdated = [path for path in earlier if path != new][: 1 - KEPT]
        for path in [*outdated, *folder.glob(f".*{PARTIAL}")]:
            path.unlink()
    except (OSError, sqlite3.Error):  # what was asked for is saved; the next change tries again
        with suppress(OSError):
            partial.unlink()

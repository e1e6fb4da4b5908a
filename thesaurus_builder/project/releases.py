"""The releases that a project has made, as its store remembers them."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.project.settings import SETTINGS_FILE, Settings
from thesaurus_builder.store.database import Store
from thesaurus_builder.store.packing import pack, unpack
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import PLACEHOLDER_BASE_IRI


class Release(NamedTuple):
    """`concepts` counts those in use, and `changes` the rows of its list of changes."""

    version: str
    date: str
    folder: Path
    concepts: int
    changes: int


def release_folder(project: Path, version: str) -> Path:
    return project / "releases" / version


def list_releases(project: Path | str) -> list[Release]:
    """Oldest first, whether or not their folders are still there."""
    store = Store(folder := Path(project))
    if not store.path.exists():
        return []
    with store.reading() as database:
        rows = database.execute(
            "SELECT version, date, concepts, changes FROM releases ORDER BY number"
        )
        return [Release(v, date, release_folder(folder, v), *counts) for v, date, *counts in rows]


def last_released(database: sqlite3.Connection) -> Thesaurus | None:
    row = database.execute("SELECT thesaurus FROM releases ORDER BY number DESC").fetchone()
    return unpack(row[0]) if row else None


def released_base_iri(database: sqlite3.Connection) -> str | None:
    row = database.execute("SELECT base_iri FROM releases").fetchone()
    return row[0] if row else None


def record_release(
    database: sqlite3.Connection, number: int, release: Release, thesaurus: Thesaurus
) -> None:
    """`number` counts from 1; it is taken if another release has been made meanwhile."""
    if database.execute("SELECT 1 FROM releases WHERE number = ?", (number,)).fetchone():
        raise ThesaurusBuilderError("Another release was made meanwhile. Try again.")
    version, date, _, concepts, changes = release
    database.execute(
        "INSERT INTO releases VALUES (?, ?, ?, ?, ?, ?, ?)",
        (number, version, date, concepts, changes, thesaurus.metadata.base_iri, pack(thesaurus)),
    )


def check_base_iri(project: Path | str, settings: Settings) -> None:
    """Refuse settings that would give released concepts other IRIs."""
    store = Store(Path(project))
    if store.path.exists():
        with store.reading() as database:
            released = released_base_iri(database)
        if released and settings.base_iri not in (released, PLACEHOLDER_BASE_IRI):
            raise ThesaurusBuilderError(
                f"The base IRI cannot become {settings.base_iri}: other systems rely on the IRIs "
                f"that have been released. Keep base_iri in {SETTINGS_FILE} as {released}"
            )

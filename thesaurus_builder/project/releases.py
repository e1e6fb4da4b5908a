"""The releases that a project has made: their records, and their folders."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder import advice
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.files import writing_to
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.store.database import Store
from thesaurus_builder.store.snapshot import StoredRelease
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
    with Store(folder := Path(project)).reading() as transaction:
        stored = transaction.releases()
    finish_release(folder, stored)
    return releases_of(folder, stored)


def releases_of(project: Path, stored: Sequence[StoredRelease]) -> list[Release]:
    return [
        Release(version, date, release_folder(project, version), concepts, changes)
        for version, date, concepts, changes, _ in stored
    ]


def save_release(
    project: Path, earlier: int, made: Release, thesaurus: Thesaurus, stage: Path
) -> None:
    """Record the release that follows so many `earlier` ones, and move its files from `stage`.

    The folder gets its name only once the store has the record, or its IRIs could vanish later.
    """
    record = StoredRelease(
        made.version, made.date, made.concepts, made.changes, thesaurus.metadata.base_iri
    )
    waiting = _waiting_folder(made.folder)
    try:
        with Store(project).writing() as transaction:
            if len(transaction.releases()) != earlier:
                raise ThesaurusBuilderError("Another release was made meanwhile. Try again.")
            transaction.add_release(record, thesaurus)
            shutil.rmtree(waiting, ignore_errors=True)  # left by a run that was killed unrecorded
            stage.rename(waiting)
    except Exception:
        if not stage.exists():
            shutil.rmtree(waiting, ignore_errors=True)
        raise
    with writing_to(made.folder), suppress(FileNotFoundError):  # another process was quicker
        waiting.rename(made.folder)


def finish_release(project: Path, stored: Sequence[StoredRelease]) -> bool:
    """Name the last release's folder, if its run was killed just before that; say if it was."""
    if not stored:
        return False
    folder = release_folder(project, stored[-1].version)
    try:
        _waiting_folder(folder).rename(folder)
    except OSError:
        return False
    return True


def _waiting_folder(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.ready")


def check_base_iri(settings: Settings, releases: Sequence[StoredRelease]) -> None:
    """Refuse settings that would give released concepts other IRIs."""
    if releases and settings.base_iri not in (releases[0].base_iri, PLACEHOLDER_BASE_IRI):
        raise ThesaurusBuilderError(
            f"The base IRI cannot become {settings.base_iri}: other systems rely on the IRIs "
            "that have been released. " + advice.keep_base_iri(releases[0].base_iri)
        )

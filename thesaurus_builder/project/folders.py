"""Finding and naming projects' folders, and what can be told of one without opening it."""

from os.path import exists
from pathlib import Path

from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.project.settings_file import SETTINGS_FILE
from thesaurus_builder.store.database import STORE_FILE, Store
from thesaurus_builder.store.file_names import safe_name


def is_project(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (SETTINGS_FILE, STORE_FILE))


def projects_in(home: Path) -> dict[str, Path]:
    folders = sorted(home.glob("*/"))
    return {folder.name: folder for folder in folders if exists(folder / SETTINGS_FILE)}  # noqa: PTH110 (never raises)


def new_folder(home: Path, title: str) -> Path:
    """Where a project with this title would go. Nothing is made yet."""
    if not title.strip():
        raise ThesaurusBuilderError("Give the thesaurus a title.")
    folder = home / safe_name("-".join(title.lower().split()))
    if folder.exists():
        advice = "Open it, or give" if is_project(folder) else "Give"
        raise FileError(folder, f"exists already. {advice} another title.")
    return folder


def revision_of(folder: Path) -> int:
    """How many builds have been saved."""
    with Store(folder).reading() as transaction:
        return transaction.revision()


def has_draft(folder: Path) -> bool:
    with Store(folder).reading() as transaction:
        return transaction.has_draft()

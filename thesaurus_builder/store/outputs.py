"""Writing to a file that the user names, without spoiling anything that is there."""

import filecmp
import shutil
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import writing_to
from thesaurus_builder.formats import write_thesaurus
from thesaurus_builder.progress import Progress
from thesaurus_builder.store.backups import BACKUPS
from thesaurus_builder.store.database import STORE_FILE
from thesaurus_builder.store.file_names import copy_name
from thesaurus_builder.thesaurus.model import Thesaurus

_KEPT = {
    STORE_FILE: "is the project's store, which holds its decisions.",
    "thesaurus.toml": "is the project's settings.",
    BACKUPS: "is among the backups of the project's store.",
    "releases": "is among the project's releases, which never change.",
}


def check_output(output: Path, *sources: Path | None) -> None:
    """Refuse a file that is being read, and those that only a project itself may write."""
    path = output.resolve()
    if path in [source.resolve() for source in sources if source]:
        raise FileError(output, "is the file being read. Name another, so that nothing is lost.")
    for part in (path, *path.parents):
        if (what := _KEPT.get(part.name.lower())) and (part.parent / STORE_FILE).is_file():
            raise FileError(output, f"{what} Write somewhere else.")


def save_thesaurus(
    thesaurus: Thesaurus, output: Path, format: str | None, progress: Progress
) -> list[str]:
    """As `write_thesaurus`, but a different file of that name is kept as a copy."""
    if not output.is_file():
        return write_thesaurus(thesaurus, output, format)
    with writing_to(kept := copy_name(output)):
        shutil.copy2(output, kept)
    try:
        return write_thesaurus(thesaurus, output, format)
    finally:
        if filecmp.cmp(output, kept, shallow=False):
            kept.unlink()
        else:
            progress.note(f"There was a different {output}, so that is now {kept}.")

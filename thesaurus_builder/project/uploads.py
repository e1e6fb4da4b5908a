"""Keeping a file that was handed in inside the project's folder, whatever it is called."""

import filecmp
import shutil
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import replacing, writing_to
from thesaurus_builder.store.file_names import numbered

INPUTS = "inputs"
_REMOVED = "removed"


def keep(file: Path, wanted: Path, folder: Path) -> Path:
    """Copy `file` to `wanted` or, if another has that name, beside it. Gives where it now is."""
    with writing_to(wanted):
        check_inside(wanted.parent, folder)
        for path in numbered(wanted):
            if not path.exists():
                with file.open("rb") as source, replacing(path) as target:
                    shutil.copyfileobj(source, target)
                break
            if path.is_file() and not path.is_symlink() and filecmp.cmp(file, path, shallow=False):
                break
    return path


def put(file: Path, wanted: Path, folder: Path) -> tuple[Path, bool]:
    """As `keep`, but a file with that name is replaced, and set aside. Says whether one was."""
    with writing_to(wanted):
        check_inside(wanted.parent, folder)
        plain = wanted.is_file() and not wanted.is_symlink()
        if not plain or filecmp.cmp(file, wanted, shallow=False):
            return keep(file, wanted, folder), False
        keep(wanted, folder / INPUTS / _REMOVED / wanted.name, folder)
        with file.open("rb") as source, replacing(wanted) as target:
            shutil.copyfileobj(source, target)
    return wanted, True


def set_aside(path: Path, folder: Path) -> Path:
    """Move a file out of use. It may be someone's only copy, so it is not deleted."""
    check_inside(path.parent, folder)
    kept = keep(path, folder / INPUTS / _REMOVED / path.name, folder)
    with writing_to(path):
        path.unlink()
    return kept


def check_inside(path: Path, folder: Path) -> None:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise FileError(path, "is a link to a place outside the project, so it is left alone.")

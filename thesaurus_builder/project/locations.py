"""Where a project's inputs are, after it has been copied or moved, with them or alone."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

_JOB_DEPTH = 3  # how far below a job's own folder its project may be


def portable(path: Path, folder: Path) -> Path:
    """Relative to the project, unless the two have no folder in common."""
    if path.is_relative_to(folder):
        return path.relative_to(folder)
    if path.anchor == folder.anchor and path.parts[1:2] == folder.parts[1:2]:
        return Path(os.path.relpath(path, folder))
    return path


def after_move(typed: Path, folder: Path, former_folder: Path) -> Path:
    """A relative path leads from the project if the input came along, else from where it was."""
    beside = folder / typed
    if _exists(beside) or typed.parts[:1] != ("..",):
        return beside
    return Path(os.path.normpath(former_folder / typed))


def counterpart(path: Path, folder: Path, is_named_by: Callable[[Path, Path], bool]) -> Path:
    """For an absolute path of a project whose former place is unknown: the same in this job.

    The job was copied if the original has a project in the same place, which names that path too.
    It was moved if the path is gone, and something of its name is near the project.
    """
    if path.is_relative_to(folder):
        return path
    for job, original in _possible_jobs(path, folder):
        inside = path.relative_to(original)
        if not _exists(job / inside):
            continue
        if _exists(path):
            if is_named_by(path, original / folder.relative_to(job)):
                return job / inside
        # "Documents" in a home folder is no sign of a job: a drive may just be unplugged.
        elif inside.parts and not Path.home().is_relative_to(job):
            return job / inside
    return path


def _possible_jobs(path: Path, folder: Path) -> Iterator[tuple[Path, Path]]:
    """A folder above the project, and one above the path of which it might be a copy."""
    for job in folder.parents[:_JOB_DEPTH]:
        if path.is_relative_to(job) and _exists(path):
            return
        for original in reversed((path, *path.parents)):
            if original != job:
                yield job, original


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (never raises)

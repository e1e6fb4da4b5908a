"""What tests need from outside the project, and the command as users run it."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from thesaurus_builder import Progress

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


def shared(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs ../shared/{relative}, which is other people's work and not included")
    return path


def program(name):
    return shutil.which(name) or pytest.skip(f"needs the program {name}")


def run(*arguments, cwd=None, **environment):
    """Run `thesaurus-builder` in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "thesaurus_builder", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
        check=False,
    )


def relations(project):
    """The rows of relations.csv in a project or folder, as (term, relation, other)."""
    folder = getattr(project, "exports", project)
    with (folder / "relations.csv").open(encoding="utf-8-sig", newline="") as file:
        return {(row["term"], row["relation"], row["other"]) for row in csv.DictReader(file)}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Notes(Progress):
    def __init__(self):
        self.said = []

    def note(self, text):
        self.said.append(text)

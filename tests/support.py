"""What tests need from outside the project, and the command as users run it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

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

"""Run thesaurus-builder from this checkout, first installing it into `.venv` if need be.

python run.py build DOCUMENTS --project DIR    any thesaurus-builder command
python run.py test [PYTEST OPTIONS]            the tests
"""

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()
    done = ROOT / ".venv" / f"installed-{recipe[:12]}"
    if not done.exists():
        print("Setting up; this takes a minute or two, once.", file=sys.stderr)
        venv.create(ROOT / ".venv", with_pip=True)
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        # An older release that is ready built is better than a newer one that needs a compiler.
        wanted = ["--prefer-binary", "--editable", f".{extras}"]
        if subprocess.call([*pip, *wanted], cwd=ROOT, stdout=sys.stderr):
            sys.exit(
                f"The set-up failed, with Python {platform.python_version()} on "
                f"{sysconfig.get_platform()}. The messages above say why.\n"
                "If a package has no release for this Python, try an earlier one, such as 3.12."
            )
        done.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("thesaurus-builder needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        parallel = "-n", "auto", "--dist", "worksteal"  # or one process gets all the slow tests
        return subprocess.call([PYTHON, "-m", "pytest", *parallel, *arguments[1:]], cwd=ROOT)
    install("")
    command = subprocess.Popen([PYTHON, "-m", "thesaurus_builder", *arguments])
    try:
        return command.wait()
    except KeyboardInterrupt:  # the command got it too, and is stopping by itself
        return command.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

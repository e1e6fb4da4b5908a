import os
import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support import ROOT


def test_a_read_only_install_with_no_home_compiles_its_loops(tmp_path):
    """A file where each cache folder would go stops root too, as permissions would not."""
    skipped = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(
        ROOT / "thesaurus_builder", tmp_path / "thesaurus_builder", ignore=skipped
    )
    for module in package.rglob("__init__.py"):
        module.with_name("__pycache__").touch()
    (home := tmp_path / "home").touch()
    (tmp_path / "a.txt").write_text("Cash is an asset. A bank holds cash.")
    (tmp_path / "terms.list").write_text("cash\nasset\nbank\n")
    script = """
import importlib, pathlib, thesaurus_builder
assert pathlib.Path(thesaurus_builder.__file__).parent.parent == pathlib.Path.cwd()
for path in pathlib.Path("thesaurus_builder").rglob("*kernels.py"):
    importlib.import_module(".".join(path.with_suffix("").parts))
project = thesaurus_builder.prepare("a.txt", "p", terms="terms.list")
print(*project.affinities("sentence:AB_A"))
"""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "NUMBA_"))}
    result = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=environment | {"HOME": str(home)},
    )
    assert (result.stdout, result.stderr) == (
        "Affinity(a='cash', b='asset', together=1, given=2)\n",
        "",
    )


@pytest.mark.parametrize(
    ("name", "last_with_a_wheel", "next_one"),
    [("numba", "0.62.1", "0.63.0"), ("llvmlite", "0.45.1", "0.46.0")],
)
def test_only_intel_macs_are_held_to_the_releases_built_for_them(name, last_with_a_wheel, next_one):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]

    def allowed(version, system, machine):
        place = {"sys_platform": system, "platform_machine": machine}
        return all(
            version in one.specifier
            for one in map(Requirement, listed)
            if one.name == name and (not one.marker or one.marker.evaluate(place))
        )

    assert allowed(last_with_a_wheel, "darwin", "x86_64")
    assert not allowed(next_one, "darwin", "x86_64")
    assert allowed(next_one, "darwin", "arm64") and allowed(next_one, "linux", "x86_64")


def test_a_failed_set_up_points_to_pips_own_reason(tmp_path, monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    calls = []
    monkeypatch.setattr("venv.create", lambda *_, **__: None)
    monkeypatch.setattr("subprocess.call", lambda command, **_: calls.append(command) or 1)
    with pytest.raises(SystemExit, match="messages above") as stopped:
        runpy.run_path(str(tmp_path / "run.py"))["main"](["demo"])
    assert "network" not in str(stopped.value) and "--prefer-binary" in calls[0]

"""The main job, as users run it."""

import re
import subprocess
import sys
import zipfile

import pytest
import rdflib

from tests.support import ROOT, relations, run
from thesaurus_builder.workflows.demo import sample_folder


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_same_bytes_whatever_the_hash_seed_file_order_or_cache(tmp_path):
    documents = sorted((sample_folder() / "documents").iterdir())
    builds = (("one", documents, "1"), ("other", documents[::-1], "2"), ("one", [], "3"))
    exports = []
    for name, corpus, seed in builds:
        result = run("build", *corpus, "--project", tmp_path / name, PYTHONHASHSEED=seed)
        assert result.returncode == 0, result.stderr
        exports.append(files(tmp_path / name / "exports"))
    assert exports[0] == exports[1] == exports[2]
    assert {"thesaurus.ttl", "thesaurus.txt", "terms.csv", "report.html"} <= exports[0].keys()


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        (None, "", ["missing"], "missing"),
        (None, "", [], "no text"),
        ("a.txt", "Too short.", [], "too few or too short"),
        ("a.txt", "Text.", ["--scheme", "sentense:AB_A"], "sentense:AB_A"),
        ("a.jsonl", '{"text": "Fine."}\n{"text": ', [], "line 2"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(tmp_path, name, text, options, message):
    (tmp_path / "corpus").mkdir()
    if name:
        (tmp_path / "corpus" / name).write_text(text)
    result = run("build", "corpus", *options, "--project", "p", "--no-model", cwd=tmp_path)
    assert result.returncode == 2 and result.stdout == ""
    assert message in result.stderr and "Traceback" not in result.stderr


def test_the_demo_runs_from_a_wheel(tmp_path, sample_draft):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    where = "import thesaurus_builder; print(thesaurus_builder.__file__)"
    assert b"site" in subprocess.check_output([sys.executable, "-c", where], cwd=tmp_path / "site")
    result = run("demo", "--project", tmp_path / "demo", cwd=tmp_path / "site")
    assert result.returncode == 0 and "report.html" in result.stdout
    graph = rdflib.Graph().parse(sample_draft.exports / "thesaurus.ttl")
    assets = graph.value(None, rdflib.SKOS.prefLabel, rdflib.Literal("Assets", "en"))
    below = set(graph.transitive_subjects(rdflib.SKOS.broader, assets)) - {assets}
    assert re.search(rf"\n  Assets +{len(below)}  .*intangible asset", result.stdout)
    assert files(tmp_path / "demo" / "exports") == files(sample_draft.exports)


def test_the_exports_in_the_repository_are_what_the_demo_writes(sample_draft):
    """Nearly, since another processor rounds differently."""
    kept, fresh = relations(ROOT / "exports"), relations(sample_draft)
    assert len(kept ^ fresh) < 0.05 * len(fresh)
    assert files(ROOT / "exports").keys() == files(sample_draft.exports).keys()

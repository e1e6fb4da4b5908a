"""Whatever goes wrong, the project opens, keeps its decisions, and has only whole files."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT
from thesaurus_builder import Progress, Project, ThesaurusBuilderError, build
from thesaurus_builder.review import edits
from thesaurus_builder.tables import read_table, write_table
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.sheets.exporting import export_sheet

SAMPLE = ROOT / "vocabularies/accounting"
MORE = SAMPLE / "documents/03-cash-and-receivables.md"
COMMANDS = {
    "build": ["build", MORE, "--title", "Second"],
    "import": ["sheet", "import", "sheet.csv", "--reviewer", "reviewer B"],
    "export": ["export", "-o", "out/thesaurus.ttl"],
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A project with a decision, and beside it a filled-in sheet and an old export."""
    folder = tmp_path_factory.mktemp("faults")
    project = folder / "project"
    terms = SAMPLE / "lists/terms.txt"
    built = build(SAMPLE / "documents/04-inventory.md", project, terms=terms, use_model=False)
    built.export(folder / "out/thesaurus.ttl")
    review = Recorder(project)
    review.decide("reviewer A", edits.add_concept, "stocktaking")
    review.refresh_exports()
    export_sheet(folder / "sheet.csv", project, clusters="sentence:AB_A", size=5)
    rows = [row.cells | {"type": "other"} for row in read_table(folder / "sheet.csv", ["type"])]
    write_table(folder / "sheet.csv", list(rows[0]), [list(row.values()) for row in rows])
    return folder


@pytest.fixture
def project(original, tmp_path):
    return shutil.copytree(original / "project", tmp_path / "project")


def state(folder):
    opened = Project.open(folder)
    decisions = [(entry.reviewer, entry.summary) for entry in opened.review_state().log]
    return opened.build_id, decisions, set(opened.thesaurus().links()), list(opened.clusters(top=5))


def visible_files(folder):
    """The settings say where they were saved, which differs between copies of one project."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path: re.sub(rb"(?m)^project_folder = .*", b"", (folder / path).read_bytes())
        for path in paths
        if not any(
            part.startswith((".", "project.sqlite", "cache", "backups")) for part in path.parts
        )
    }


def undated(files):
    """An import stamps the time of its decision."""
    return {path: re.sub(rb"\d{4}-\d\d-\d\d(T[\d:]+)?", b"", data) for path, data in files.items()}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_ctrl_c_or_full_disk_leaves_the_old_state_or_the_new(original, tmp_path, command):
    start = shutil.copytree(original, tmp_path / "start")
    arguments = [start, *COMMANDS[command], "--project", "project"]
    driver = [sys.executable, "-B", "-m", "tests.project.faults", *arguments]
    output = subprocess.run(driver, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    old, new = (undated(visible_files(folder)) for folder in (start, tmp_path / "whole"))
    states = [state(folder / "project") for folder in (start, tmp_path / "whole")]
    assert old != new and states[0][1] == states[1][1][:1]

    struck = set()
    for name, status, messages in json.loads(output.splitlines()[-1]):
        kind, folder = name.partition("-")[0], tmp_path / name
        assert state(folder / "project") in states, name
        files = undated(visible_files(folder))
        assert files.keys() == old.keys(), name
        assert [p for p, data in files.items() if data not in (old[p], new[p])] == [], name
        assert "Traceback" not in messages, messages
        if kind in ("full", "interrupted"):
            assert status in (0, 2 if kind == "full" else 130), messages
            assert list(folder.rglob("*partial")) == [], name
        struck |= {kind} if status else set()
    assert struck >= {"killed", "interrupted", "full"}


class At(Progress):
    def __init__(self, step, act):
        self._step, self._act, self.notes = step, act, []

    def step(self, name, done=0, total=None):
        if name.startswith(self._step):
            self._step = "never again"
            self._act()

    def note(self, message):
        self.notes.append(message)


@pytest.mark.parametrize("step", ["Reading", "Splitting", "Counting", "Saving"])
def test_a_cancelled_build_changes_nothing(project, step):
    def cancel():
        raise KeyboardInterrupt

    before = state(project), visible_files(project)
    with pytest.raises(KeyboardInterrupt):
        build(MORE, project, title="Second", progress=At(step, cancel))
    assert (state(project), visible_files(project)) == before


def test_during_a_build_a_second_is_refused_but_decisions_and_edits_are_kept(project):
    def meanwhile():
        with pytest.raises(ThesaurusBuilderError, match="is being built already"):
            build((), project, title="Second")
        Recorder(project).decide("reviewer B", edits.add_concept, "cycle count")
        settings = project / "thesaurus.toml"
        settings.write_text(settings.read_text().replace('creator = ""', 'creator = "Us"'))

    built = build(MORE, project, progress=At("Counting", meanwhile))
    assert (built.settings.title, built.settings.creator) == ("", "Us")
    text = (built.exports / "thesaurus.txt").read_text(encoding="utf-8").lower()
    assert "cycle count" in text and "stocktaking" in text


def flipped(data):
    return bytes(byte ^ (n % 97 == 60) for n, byte in enumerate(data))


@pytest.mark.parametrize("damage", [None, flipped, lambda data: data[:500], lambda data: b""])
def test_the_cache_may_be_deleted_or_damaged(project, damage):
    before = state(project), visible_files(project)
    for check in (lambda: None, lambda: build((), project)):
        for path in list((project / "cache").rglob("*.npz")) if damage else ():
            path.write_bytes(damage(path.read_bytes()))
        if not damage:
            shutil.rmtree(project / "cache")
        check()
        assert (state(project), visible_files(project)) == before


def test_a_file_of_the_user_s_is_renamed_not_overwritten(project):
    exports = project / "exports"
    ours = (exports / "terms.csv").read_bytes()
    for copy in ("terms (your copy).csv", "terms (your copy 2).csv"):
        (exports / "terms.csv").write_text(f"notes for {copy}")
        build((), project, progress=(progress := At("never", None)))
        assert (exports / copy).read_text() == f"notes for {copy}"
        assert any(copy in note for note in progress.notes)
    assert (exports / "terms.csv").read_bytes() == ours
    assert len(list(exports.glob("*copy*"))) == 2

    (mine := project.parent / "mine.ttl").write_text("my own")
    Project.open(project).export(mine)
    assert mine.with_name("mine (your copy).ttl").read_text() == "my own"


@pytest.mark.parametrize("place", ["corpus/project", "corpus", "."])
def test_a_project_never_reads_its_own_files_as_documents(tmp_path, place):
    (corpus := tmp_path / "corpus").mkdir()
    shutil.copy(MORE, corpus)
    (terms := corpus / "terms.txt").write_text("cash\nbank")
    for _ in range(2):
        built = build(corpus, tmp_path / place, terms=terms, use_model=False, strict=True)
        assert [document.id for document in built.documents] == [MORE.name]
        for own in ("assistant", "backups", "releases"):
            (built.folder / own).mkdir(exist_ok=True)
            (built.folder / own / "note.txt").write_text("Cash is kept at the bank.")

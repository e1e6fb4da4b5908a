"""Making a project on the page, and changing what its builds read."""

import json
import os
import signal
import time
from pathlib import PureWindowsPath
from urllib.parse import urlencode

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.corpus.samples import write
from tests.review.samples import TERMS, TEXT
from tests.support import run
from tests.web.conftest import REFERENCE, listening
from tests.web.keyboard import accepted
from tests.web.taxonomist import Taxonomist, ask
from thesaurus_builder import Project, build
from thesaurus_builder.project.inputs import change_settings
from thesaurus_builder.project.settings_file import read_settings
from thesaurus_builder.store.file_names import safe_path
from thesaurus_builder.web.building import Build
from thesaurus_builder.web.workspace import Workspace


@pytest.fixture
def user(page, address):
    return Taxonomist(page, address)


def upload(address, name, data, role="document"):
    status, text = ask(address, f"api/inputs/add?{urlencode({'name': name, 'as': role})}", data)
    return status, json.loads(text)


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def test_the_bare_command_says_how_to_start():
    result = run()
    assert result.returncode == 0
    assert "thesaurus-builder review" in result.stdout


def test_with_no_project_the_page_offers_those_at_hand(page, project, tmp_path):
    before = files_in(tmp_path)
    with listening(Workspace(None, home=tmp_path)) as address:
        user = Taxonomist(page, address)
        user.start("Project")
        assert "exists already" in user.text("#notice")
        assert ask(address, "api/project", {"open": ".."})[0] == 400
        assert files_in(tmp_path) == before
        user.click("project")
        assert f"0 / {len(TERMS)}" in user.text("nav a[href='#tree']")
        assert ask(address, "api/project", {"title": "Another"})[0] == 400


def test_a_folder_that_was_named_becomes_the_project(page, tmp_path):
    with listening(Workspace(folder := tmp_path / "new" / "out")) as address:
        user = Taxonomist(page, address)
        assert not folder.exists()
        user.fill("Language", "de")
        user.start("Recht")
        user.click("Build the draft")
        assert "Add some documents first" in user.text("#notice")
        user.click("Try the accounting sample")
        user.go("Tree")
        assert "There is no draft yet" in user.text("main")
    settings = read_settings(folder)
    assert (settings.title, settings.language) == ("Recht", "de")
    assert len(files_in(*settings.corpus)) == 14


@given(st.text(st.sampled_from("./\\: ~aé\0\n*") | st.characters(), max_size=400))
@example("C:\\Windows\\..\\con .txt")
@example("é" * 400 + ".txt.gz")
def test_any_name_becomes_a_plain_path_downwards(name):
    path = safe_path(name)
    assert PureWindowsPath(path).parts == path.parts
    assert not PureWindowsPath(path).anchor
    for part in path.parts:
        assert part == part.strip(". ") and 0 < len(os.fsencode(part)) < 200
        assert set(part).isdisjoint('<>:"|?*\0\n')


def test_uploads_stay_inside_the_project_whatever_their_names(project, address, tmp_path):
    before = files_in(tmp_path)
    for name, kept in {
        "../../up.txt": "up.txt",
        "..\\..\\back.txt": "back.txt",
        "C:\\NUL.txt": "C_/_NUL.txt",
        "/reports/2024/Übersicht?.txt": "reports/2024/Übersicht_.txt",
        ".hidden.txt": "hidden.txt",
        "x" * 300 + ".txt": "x" * 150 + ".txt",
    }.items():
        assert upload(address, name, b"Some text.")[1]["name"] == kept
        assert (project.folder / "documents" / kept).read_bytes() == b"Some text."
    assert upload(address, "../../other.ttl", REFERENCE.encode(), "reference")[1]["count"] == 2
    assert read_settings(project.folder).reference == project.folder / "inputs" / "other.ttl"
    assert all(path.is_relative_to(project.folder) for path in files_in(tmp_path) - before)


def test_a_link_out_of_the_project_is_not_followed(project, address, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (project.folder / "documents").symlink_to(outside, target_is_directory=True)
    assert "outside the project" in upload(address, "a.txt", b"Text.")[1]["error"]
    assert files_in(outside) == set()


def test_a_corrected_document_replaces_the_old_and_none_is_deleted(project, user, tmp_path):
    user.go("Build")
    replaced = []
    for text in "One.", "Two.", "Two.":
        (tmp_path / "a.txt").write_text(text)
        user.upload("Add files…", tmp_path / "a.txt")
        replaced.append("a.txt replaces the earlier file" in user.text("#notice"))
    assert replaced == [False, True, False]
    documents, removed = project.folder / "documents", project.folder / "inputs" / "removed"
    assert {path.name: path.read_text() for path in files_in(documents)} == {"a.txt": "Two."}
    user.click("Remove a.txt")
    user.click(f"Remove {tmp_path / 'book.txt'}")
    kept = {path.name: path.read_text() for path in files_in(removed)}
    assert kept == {"a.txt": "One.", "a (2).txt": "Two."}
    assert (tmp_path / "book.txt").read_text(encoding="utf-8") == TEXT
    assert files_in(*read_settings(project.folder).corpus) == set()


def test_every_skipped_file_is_listed_after_a_restart(page, project, tmp_path):
    names = [f"scan {n:02}.mp4" for n in range(40)]
    folder = write(tmp_path / "scans", dict.fromkeys(names, "x"))
    rebuilt = build([*project.settings.corpus, folder], project.folder)
    report = (rebuilt.exports / "report.html").read_text(encoding="utf-8")
    assert all(f"<td>{name}</td>" in report for name in names)
    with listening(Workspace(project.folder)) as address:
        user = Taxonomist(page, address)
        user.go("Build")
        assert user.rows("Skipped") == [(name, "is of an unsupported kind.") for name in names]


def test_a_folder_is_added_without_its_clutter(project, user, tmp_path):
    (folder := tmp_path / "papers" / "old").mkdir(parents=True)
    for name in ("a.txt", ".DS_Store", "b.mp4"):
        (folder / name).write_text("Text.")
    user.go("Build")
    user.upload("Add a folder…", folder.parent)
    assert "Added 1 file, and left out 1" in user.text("#notice")
    documents = project.folder / "documents"
    assert files_in(documents) == {documents / "papers" / "old" / "a.txt"}


def test_a_bad_file_is_refused_by_its_own_name_and_changes_nothing(project, address):
    before = {path: path.read_bytes() for path in files_in(project.folder)}
    for name, data, role, problem in [
        ("film.mp4", b"x", "document", "film.mp4: is not a kind of file"),
        ("blank.txt", b"", "document", "blank.txt: is empty"),
        ("mine.ttl", REFERENCE.encode() + b"<a> b", "extend", "mine.ttl, line 5"),
        ("terms.txt", b"\n", "terms", "terms.txt: lists no terms"),
        ("short.txt", b"VAT", "abbreviations", "short.txt, line 1: needs two parts"),
        ("a.txt", b"x", "model", "That cannot be used"),
    ]:
        status, answer = upload(address, name, data, role)
        assert status == 400 and answer["error"].startswith(problem), answer
    assert ask(address, "api/setting", {"name": "corpus", "value": "."})[0] == 400
    assert {path: path.read_bytes() for path in files_in(project.folder)} == before


def test_lists_and_settings_steer_the_next_build(project, user, tmp_path):
    book = openpyxl.Workbook()
    for row in ["Term", "Note"], ["cash", "coins"], ["bank"]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    user.filter("profit")
    user.press("Space", "Shift+A")
    user.go("Build")
    user.upload("Replace: Term list", tmp_path / "mine.xlsx")
    user.go("Lists")
    user.click("Abbreviations")
    user.fill("Entries", "VAT")
    user.click("Save")
    assert "Line 1: needs two parts" in user.text("#notice")
    user.click("Discard changes")
    user.click("Terms")
    assert user.page.get_by_label("Entries").input_value() == "cash\nbank\n"
    user.fill("Entries", "cash\nbank\nloss")
    user.click("Save")
    user.go("Settings")
    user.fill("Least support", "0")
    assert "Not saved" in user.text("main")
    user.fill("Least support", "2")
    assert "needed" in user.text("nav a[href='#build']")
    user.build()
    assert "needed" not in user.text("nav")
    rebuilt = Project.open(project.folder)
    assert set(rebuilt.vocabulary.labels) == {"cash", "bank", "loss"}
    assert (rebuilt.settings.min_support, accepted(project)) == (2, {"profit"})


class HeldBuild(Build):
    """It cannot finish before it is cancelled, however slow the browser."""

    def __init__(self, folder, on_end):
        super().__init__(folder, on_end)
        os.kill(self._process.pid, signal.SIGSTOP)

    def cancel(self):
        if self.state == "running":
            self._pipe.send("cancel")
            os.kill(self._process.pid, signal.SIGCONT)
        super().cancel()


def test_a_cancelled_build_changes_nothing(project, user, monkeypatch):
    monkeypatch.setattr("thesaurus_builder.web.workspace.Build", HeldBuild)
    user.go("Build")
    user.click("Build again")
    user.click("Cancel")
    assert "The build was cancelled" in user.text("main")
    assert Project.open(project.folder).revision == project.revision


def test_a_failed_build_says_why(project):
    change_settings(project.folder, {"corpus": "gone.txt"})
    ended = []
    build = Build(project.folder, ended.append)
    while build.state == "running":
        time.sleep(0.1)
    assert (build.state, ended) == ("failed", [False])
    assert "gone.txt: there is no such file" in build.error

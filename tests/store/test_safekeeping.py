"""A lost store is never replaced, backups restore it, and a workflow commits once."""

import itertools
import shutil
import sqlite3
import subprocess
import sys
import time

import pytest

from tests.support import ROOT, files
from thesaurus_builder import (
    Project,
    ThesaurusBuilderError,
    build,
    list_decisions,
    list_releases,
    release,
    undo,
)
from thesaurus_builder.review import edits
from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.store import backups
from thesaurus_builder.workflows.recorder import Recorder


def add(folder, term):
    review = Recorder(folder)
    review.decide("A", edits.add_concept, term)
    review.refresh_exports()


@pytest.fixture
def folder(draft):
    folder = draft("Cash is an asset.", terms=["cash", "asset"], base_iri="https://t.test/").folder
    add(folder, "vault")
    add(folder, "safe")
    return folder


@pytest.mark.parametrize("content", [None, b"", b"damaged" * 1000])
def test_a_lost_store_is_refused_and_the_backup_named_restores_it(folder, content):
    store = folder / "project.sqlite"
    store.unlink()
    if content is not None:
        store.write_bytes(content)
    before = files(folder)
    for use in (lambda: build((), folder), lambda: Project.open(folder), lambda: undo(folder)):
        with pytest.raises(ThesaurusBuilderError, match="Nothing was changed") as refusal:
            use()
    assert files(folder) == before
    (named,) = (path for path in folder.glob("backups/*") if str(path) in str(refusal.value))
    shutil.copy(named, store)
    build((), folder)
    assert [entry.summary for entry in list_decisions(folder)] == ["Added “vault”", "Added “safe”"]


@pytest.mark.parametrize("left", ["exports", "releases"])
def test_a_lost_store_is_refused_without_a_backup_too(folder, left):
    release("1.0", folder)
    (folder / "project.sqlite").unlink()
    for name in {"backups", "exports", "releases"} - {left}:
        shutil.rmtree(folder / name)
    with pytest.raises(ThesaurusBuilderError, match=r"project\.sqlite: is missing"):
        build((), folder)
    assert not (folder / "project.sqlite").exists()


def test_the_last_five_backups_are_kept(folder, monkeypatch):
    seconds = itertools.count(int(time.time()) + 1)
    monkeypatch.setattr(time, "gmtime", lambda plain=time.gmtime: plain(next(seconds)))
    for number in range(7):
        add(folder, f"term {number}")
    monkeypatch.undo()
    held = [
        sqlite3.connect(path).execute("SELECT count(*) FROM decisions").fetchone()[0]
        for path in backups.backups_in(folder)
    ]
    assert held == [5, 6, 7, 8, 9]


KILLED_RELEASE = """
import os, sqlite3, sys
from thesaurus_builder import release

class Killed(sqlite3.Connection):
    def execute(self, statement, *values):
        if statement == "COMMIT" and self.total_changes:
            if sys.argv[2] == "after":
                super().execute(statement)
            os._exit(9)
        return super().execute(statement, *values)

sqlite3.connect = Killed
release("1.0", sys.argv[1])
"""


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_release_killed_at_its_commit_can_be_made_again(folder, moment):
    killed = subprocess.run([sys.executable, "-c", KILLED_RELEASE, folder, moment], cwd=ROOT)
    assert killed.returncode == 9
    assert not (folder / "releases/1.0").exists()
    made = release("1.0", folder)
    assert list_releases(folder) == [made]
    assert [path.name for path in (folder / "releases").iterdir()] == ["1.0"]
    assert "vault" in (made.folder / "thesaurus.txt").read_text(encoding="utf-8").lower()


@pytest.mark.parametrize(
    ("workflow", "reads", "writes"),
    [
        (lambda folder: build((), folder), 2, 1),  # the snapshot, and unchanged documents
        (lambda folder: release("1.0", folder), 1, 1),
        (lambda folder: undo(folder, reviewer="A"), 2, 1),  # and for exports that are up to date
    ],
)
def test_a_workflow_derives_once_and_commits_once(folder, monkeypatch, workflow, reads, writes):
    statements, derivations = [], []

    def connect(*arguments, plain=sqlite3.connect, **options):
        connection = plain(*arguments, **options)
        connection.set_trace_callback(statements.append)
        return connection

    def derive(self, base, proposals, plain=Derivation.__init__):
        plain(self, base, proposals)
        if proposals.suggestions:  # a build first replays the log alone, for its outline to follow
            derivations.append(self)

    monkeypatch.setattr(sqlite3, "connect", connect)
    monkeypatch.setattr(Derivation, "__init__", derive)
    workflow(folder)
    assert (statements.count("BEGIN"), statements.count("BEGIN IMMEDIATE")) == (reads, writes)
    assert (statements.count("COMMIT"), len(derivations)) == (1, 1)

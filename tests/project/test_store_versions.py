"""Every earlier release's project opens; a later release's is left alone."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from rdflib import SKOS, Graph

from thesaurus_builder import Project, ThesaurusBuilderError, build, show
from thesaurus_builder.store import database
from thesaurus_builder.workflows.sheets.importing import import_sheet

LATEST = len(database.MIGRATIONS)
CONTENT = (SKOS.prefLabel, SKOS.altLabel, SKOS.scopeNote, SKOS.broader, SKOS.related)


@pytest.fixture(params=range(1, LATEST + 1))
def folder(request, tmp_path):
    """As made by `stores/make.py`."""
    archive = Path(__file__).with_name("stores") / f"version-{request.param}.zip"
    shutil.unpack_archive(archive, tmp_path / "project")
    return tmp_path / "project"


def content(path):
    return {triple for triple in Graph().parse(path) if triple[1] in CONTENT}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_opens_with_the_same_thesaurus_and_evidence(folder):
    project = Project.open(folder)
    project.export(now := folder.with_name("now.nt"))
    assert content(now) == content(folder / "expected.nt")
    assert len(project.review_state().log) == 9
    assert len(project.review_state().disagreements()) == 1
    assert [entry.what for entry in project.set_aside] == ["photo.jpg"]
    assert project.concordance.sentence(0) == ("Assets", "assets.md", True)
    assert next(project.clusters("sentence:AB_A")).pair == ("value added tax", "tax")
    assert "Notes and coins." in show("cash", folder)


def test_its_decisions_identifiers_and_sheets_outlive_a_rebuild(folder):
    before = Project.open(folder).thesaurus()
    after = build((), folder).thesaurus(only_accepted=True)
    ids = {concept.preferred[0].text: key for key, concept in before.concepts.items()}
    assert after.concepts[ids["taxation"]].preferred[0].text == "taxation"
    assert "stock" in [label.text for label in after.concepts[ids["inventory"]].alternatives]
    assert ids["asset"] in after.ancestors(ids["goodwill"])
    assert ids["fixed asset"] in after.ancestors(ids["land"])
    assert "a mistake" not in ids
    assert len(import_sheet(folder / "outstanding.csv", folder, reviewer="reviewer C").answers) == 1


def test_a_newer_release_s_project_is_refused_unchanged(folder):
    with closing(sqlite3.connect(folder / "project.sqlite")) as connection:
        connection.execute(f"PRAGMA user_version = {LATEST + 1}")
    with (folder / "thesaurus.toml").open("a") as settings:
        settings.write("setting_of_the_future = 1\n")
    before = files(folder)
    for use in (
        lambda: Project.open(folder),
        lambda: build((), folder, title="New"),
        lambda: import_sheet(folder / "outstanding.csv", folder),
    ):
        with pytest.raises(ThesaurusBuilderError, match="from a newer thesaurus-builder"):
            use()
    assert files(folder) == before


def test_an_upgrade_that_fails_halfway_changes_nothing(folder, monkeypatch):
    before = files(folder)
    monkeypatch.setattr(
        database, "MIGRATIONS", (*database.MIGRATIONS, ("DROP TABLE decisions", "FAIL"))
    )
    with pytest.raises(ThesaurusBuilderError, match="Nothing was changed"):
        Project.open(folder)
    assert files(folder) == before


def test_a_damaged_store_is_never_replaced(folder):
    (folder / "project.sqlite").write_bytes(b"damaged" * 1000)
    before = files(folder)
    with pytest.raises(ThesaurusBuilderError, match=r"project\.sqlite: cannot be used"):
        build((), folder)
    assert files(folder) == before

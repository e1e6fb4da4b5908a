"""Every earlier release's project opens; a later release's is left alone."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from rdflib import SKOS, Graph
from rdflib.compare import isomorphic

from tests.support import files
from thesaurus_builder import (
    Project,
    ThesaurusBuilderError,
    build,
    import_sheet,
    list_decisions,
    list_disagreements,
    list_releases,
    preview_release,
    settle,
    show,
)
from thesaurus_builder.store import schema

ARCHIVES = sorted(Path(__file__).with_name("stores").glob("*.zip"))
WITH_RELEASE = [archive for archive in ARCHIVES if archive.stem.endswith("-released")]
CONTENT = (SKOS.prefLabel, SKOS.altLabel, SKOS.scopeNote, SKOS.broader, SKOS.related)


def unpacked(archive, tmp_path):
    """As made by `stores/make.py`."""
    shutil.unpack_archive(archive, tmp_path / "project")
    return tmp_path / "project"


@pytest.fixture(params=ARCHIVES, ids=lambda archive: archive.stem)
def folder(request, tmp_path):
    return unpacked(request.param, tmp_path)


@pytest.fixture
def old_folder(tmp_path):
    return unpacked(WITH_RELEASE[0], tmp_path)


def content(path):
    return {triple for triple in Graph().parse(path) if triple[1] in CONTENT}


def test_it_opens_with_the_same_thesaurus_and_evidence(folder):
    project = Project.open(folder)
    project.export(now := folder.with_name("now.nt"))
    assert content(now) == content(folder / "expected.nt")
    assert len(project.review_state().log) >= 9
    assert len(project.review_state().disagreements()) == 1
    assert [entry.what for entry in project.set_aside] == ["photo.jpg"]
    assert project.concordance.sentence(0) == ("Assets", "assets.md", True)
    assert next(project.clusters("sentence:AB_A")).pair == ("value added tax", "tax")
    assert "Notes and coins." in show("cash", folder)


@pytest.mark.parametrize("archive", WITH_RELEASE, ids=lambda archive: archive.stem)
def test_its_log_edition_and_release_are_whole(archive, tmp_path):
    folder = unpacked(archive, tmp_path)
    found = {"log": list_decisions(folder), "disagreements": list_disagreements(folder)}
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert json.loads(json.dumps(found)) == expected
    (folder / "edition.ttl").unlink()
    Project.open(folder).export(now := tmp_path / "now.nt")
    assert isomorphic(Graph().parse(now), Graph().parse(folder / "expected.nt"))
    assert [release.version for release in list_releases(folder)] == ["1.0"]
    added = {change.term for change in preview_release(folder).changes if change.kind == "Added"}
    assert added == {"banks (finance)", "banks (rivers)", "law"}
    settle(folder, expected["disagreements"][0][0], "reviewer B")
    assert list_disagreements(folder) == []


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
        connection.execute(f"PRAGMA user_version = {schema.VERSION + 1}")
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


def layout(path):
    with closing(sqlite3.connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master ORDER BY name").fetchall()
        return {n: connection.execute(f"PRAGMA table_info({n})").fetchall() for (n,) in names}


def test_an_upgrade_gives_the_tables_of_a_new_store_and_keeps_the_old_one(old_folder, draft):
    before = layout(old_folder / "project.sqlite")
    Project.open(old_folder)
    new = draft("Cash is an asset.", terms=["cash", "asset"])
    assert layout(old_folder / "project.sqlite") == layout(new.folder / "project.sqlite")
    (backup,) = (old_folder / "backups").iterdir()
    assert layout(backup) == before


def test_an_upgrade_that_fails_halfway_changes_nothing(old_folder, monkeypatch):
    def fail(connection):
        connection.execute("DROP TABLE decisions")
        connection.execute("FAIL")

    before = files(old_folder)
    monkeypatch.setitem(schema.MIGRATIONS, 2, fail)
    with pytest.raises(ThesaurusBuilderError, match="Nothing was changed"):
        Project.open(old_folder)
    assert files(old_folder).items() >= before.items()


def test_an_old_project_on_a_read_only_disk_is_read(old_folder, monkeypatch):
    def read_only(path, connect=sqlite3.connect, **options):
        address = f"{path.as_uri()}?mode=ro" if isinstance(path, Path) else path
        return connect(address, uri=True, **options)

    before = files(old_folder)
    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert "Notes and coins." in show("cash", old_folder)
    assert files(old_folder) == before


def test_a_damaged_store_is_never_replaced(folder):
    (folder / "project.sqlite").write_bytes(b"damaged" * 1000)
    before = files(folder)
    with pytest.raises(ThesaurusBuilderError, match=r"project\.sqlite: cannot be used"):
        build((), folder)
    assert files(folder) == before

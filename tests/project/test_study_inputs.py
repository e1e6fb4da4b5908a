"""A study of other documents or terms leaves the draft, its settings and its exports alone."""

import pytest

from tests.releasing.samples import Editor, drafted
from tests.support import files
from thesaurus_builder import Project, prepare, study
from thesaurus_builder.cli.studying import app
from thesaurus_builder.review.decisions import Judgement
from thesaurus_builder.review.judging import groups_of, judge


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "other.txt").write_text("Oak elm. Oak elm yew. Oak elm.", encoding="utf-8")
    (tmp_path / "trees.txt").write_text("oak\nelm\nyew", encoding="utf-8")
    return drafted(tmp_path)


def lasting(folder):
    return {path: data for path, data in files(folder).items() if "cache" not in path.parts}


@pytest.mark.parametrize(
    ("command", "written"),
    [
        ("study other.txt --terms trees.txt", {"study.csv", "study.html"}),
        ("trees other.txt --terms trees.txt --term oak", {"tree.html"}),
        ("phrases other.txt --language en-GB", {"phrases.csv", "phrase-clusters.csv"}),
    ],
)
def test_only_its_own_results_are_written(folder, monkeypatch, command, written):
    monkeypatch.chdir(folder.parent)
    before = lasting(folder)
    for _ in range(2):
        app([*command.split(), "--project", "project"], standalone_mode=False)
    changed = {path for path, data in lasting(folder).items() if before.get(path) != data}
    assert changed == {folder / ".written", *(folder / "exports" / name for name in written)}


def test_the_study_is_of_what_was_named(folder):
    other = prepare(folder.parent / "other.txt", folder, terms=folder.parent / "trees.txt")
    assert other.vocabulary.labels == ["elm", "oak", "yew"]
    assert [document.id for document in other.documents] == ["other.txt"]
    study(other)
    assert "elm + oak" in (folder / "exports/study.csv").read_text("utf-8")
    assert "cash" in Project.open(folder).vocabulary.labels


def test_judged_clusters_count_when_the_same_documents_are_named(folder):
    editor = Editor(folder)
    (cluster,) = editor.review.project.clusters(top=1)
    editor.do(judge, groups_of(editor.review.state, cluster), Judgement("h", score=1))
    results = study(prepare(folder.parent / "book.txt", folder)).results
    assert max(result.judged for result in results.values()) == 1

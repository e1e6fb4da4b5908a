"""A job that is copied or moved reads its own inputs; a project moved alone finds the old ones."""

import shutil

import pytest

from tests.corpus.samples import write
from tests.support import Notes
from thesaurus_builder import ThesaurusBuilderError, build
from thesaurus_builder.project.settings_file import read_settings

FILES = {"documents/a.txt": "The oak is a tree. An elm is a tree.", "terms.txt": "oak\nelm\ntree"}


@pytest.fixture(params=["today", "the last release"])
def job(request, tmp_path):
    job = write(tmp_path / "job", FILES)
    build(job / "documents", job / "out", terms=job / "terms.txt", use_model=False)
    if request.param == "the last release":
        settings = f"corpus = ['{job / 'documents'}']\nterms = '{job / 'terms.txt'}'\n"
        (job / "out/thesaurus.toml").write_text(settings + "use_model = false", encoding="utf-8")
    return job


def read(folder, notes=None):
    project = build((), folder, progress=notes or Notes())
    return [document.id for document in project.documents], sorted(project.vocabulary.labels)


@pytest.mark.parametrize("transfer", [shutil.copytree, shutil.move])
def test_a_job_reads_its_own_documents_and_lists(job, tmp_path, transfer):
    new = tmp_path / "archive" / "second job"
    transfer(job, new)
    write(new, {"documents/b.txt": "The fir is a tree.", "terms.txt": "fir\ntree"})
    assert read(new / "out") == (["a.txt", "b.txt"], ["fir", "tree"])
    assert 'corpus = ["../documents"]' in (new / "out/thesaurus.toml").read_text("utf-8")
    if job.exists():
        assert read(job / "out") == (["a.txt"], ["elm", "oak", "tree"])


def test_a_project_moved_alone_finds_its_documents(job, tmp_path):
    shutil.move(job / "out", moved := tmp_path / "far" / "away" / "out")
    for _ in range(2):
        assert read(moved) == (["a.txt"], ["elm", "oak", "tree"])


def test_the_first_build_after_a_move_says_what_it_reads(job, tmp_path):
    copy = shutil.copytree(job, tmp_path / "copy")
    said = f"This project has been copied or moved. It now reads {copy / 'documents'}"
    for expected in (1, 0):
        read(copy / "out", notes := Notes())
        assert sum(note.startswith(said) for note in notes.said) == expected


def test_documents_that_are_nowhere_are_named(job, tmp_path):
    shutil.move(job / "out", moved := tmp_path / "far" / "away" / "out")
    shutil.rmtree(job / "documents")
    with pytest.raises(ThesaurusBuilderError, match="If the documents have moved") as refusal:
        read(moved)
    assert str(job / "documents") in str(refusal.value)


def test_a_folder_of_the_same_name_is_not_taken_for_a_copy(tmp_path):
    for name in ("ours", "theirs"):
        write(tmp_path / name, FILES)
    theirs = tmp_path / "theirs/documents"
    write(tmp_path / "theirs/out", {"thesaurus.toml": "corpus = 'other'"})
    write(tmp_path / "ours/out", {"thesaurus.toml": f"corpus = '{theirs}'"})
    assert read_settings(tmp_path / "ours/out").corpus == (theirs,)


def test_an_unplugged_drive_is_not_replaced_by_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(write(tmp_path / "home", FILES)))
    gone = tmp_path / "drive/documents"
    write(tmp_path / "home/out", {"thesaurus.toml": f"corpus = '{gone}'"})
    assert read_settings(tmp_path / "home/out").corpus == (gone,)

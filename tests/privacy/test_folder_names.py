"""Every file that a user might pass on is searched for the names of their folders."""

import shutil
import zipfile
from pathlib import Path

import pytest

from tests.privacy.samples import SECRET, make_project
from thesaurus_builder import (
    FORMATS,
    Project,
    build,
    compare,
    export_sheet,
    find_phrases,
    import_sheet,
    preview_release,
    reading_order,
    release,
    study,
    write_comparison,
)

SOURCES = {"severance pay": "pay.txt", "wage": "rows.csv:2", "holiday": "leave.txt"}


@pytest.fixture(params=["new", "of the last release"])
def folder(request, tmp_path):
    folder = tmp_path / f"{SECRET} job"
    if request.param == "new":
        make_project(folder)
    else:
        shutil.unpack_archive(Path(__file__).with_name("old-project.zip"), folder)
    return folder


def sources(thesaurus):
    return [
        (thesaurus.name(concept.id), note.source)
        for concept in thesaurus.concepts.values()
        for note in concept.notes
        if note.kind == "definition"
    ]


def content(path):
    if not zipfile.is_zipfile(path):
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_no_output_names_a_folder(folder, tmp_path):
    import_sheet(folder / "outstanding.csv", folder, reviewer="A")
    made, project = release("1.1", folder), Project.open(folder)
    (out := tmp_path / "out").mkdir()
    for name, format in FORMATS.items():
        if name != "vocpub":  # which needs more settings, and is written as Turtle is
            project.export(out / f"{name}{format.extensions[0]}", name)
    for extension in ("csv", "xlsx"):
        project.export(out / f"links.{extension}", "relations")
        export_sheet(out / f"terms.{extension}", folder, reviewed=True)
        export_sheet(out / f"defs.{extension}", folder, kinds=["definitions"], reviewed=True)
        export_sheet(out / f"clusters.{extension}", folder, clusters="sentence:AB_A")
    shutil.copytree(made.folder, copy := folder / f"{SECRET} copy")
    sides = [(folder, copy / "thesaurus.ttl"), (copy / "concepts.csv", folder), (project, copy)]
    for number, (ours, theirs) in enumerate(sides):
        for extension in ("html", "xlsx", "json", "txt", "csv"):
            write_comparison(compare(ours, theirs), out / f"comparison-{number}.{extension}")
    study(project, reference=copy)
    find_phrases(project)
    (out / "tree.html").write_text(reading_order(project).page(), encoding="utf-8")

    files = [
        x for top in (out, made.folder, project.exports) for x in top.rglob("*") if x.is_file()
    ]
    private = SECRET.encode(), tmp_path.name.encode()
    assert [path for path in files if any(name in content(path) for name in private)] == []
    assert len(files) > 70
    site = b"".join(map(content, (made.folder / "site").rglob("*.html")))
    assert b"(Source: pay.txt)" in site and b"(Source: leave.txt)" in site
    assert b"is a duplicate of pay.txt." in content(project.exports / "report.html")
    assert b"(pay.txt)" in content(out / "terms.csv")
    assert b"(thesaurus.ttl)" in content(out / "comparison-0.txt")


def test_decisions_on_definitions_hold_through_a_rebuild(folder):
    for project in (Project.open(folder), build((), folder)):
        assert dict(sources(project.thesaurus(only_accepted=True))) == SOURCES
        assert sorted(sources(project.thesaurus())) == sorted(
            {**SOURCES, "pension": "pay.txt"}.items()
        )
        assert preview_release(folder).changes == []


def test_extending_our_own_release_adds_no_second_definition(folder):
    copy = shutil.copy(folder / "releases/1.0/thesaurus.ttl", folder / "edition.ttl")
    thesaurus = build((), folder, extend=copy).thesaurus(only_accepted=True)
    assert sorted(sources(thesaurus)) == sorted(SOURCES.items())


def test_an_inherited_source_is_left_as_it_is(draft, tmp_path):
    (tmp_path / "theirs.txt").write_text("cash\n  DEF  Coins. (Source: example.eu/a/money.pdf)\n")
    project = draft("Cash is an asset.", terms=["cash"], extend=tmp_path / "theirs.txt")
    assert sources(project.thesaurus()) == [("cash", "example.eu/a/money.pdf")]

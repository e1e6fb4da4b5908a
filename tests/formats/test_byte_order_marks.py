"""Excel on Windows takes a file with no mark for Windows-1252."""

import codecs
import subprocess
import sys

from tests.support import run
from thesaurus_builder import (
    Project,
    compare,
    export_sheet,
    find_phrases,
    read_thesaurus,
    study,
    write_comparison,
)

TEXT = "The café serves crème brûlée. A café sells coffee. Coffee goes with crème brûlée.\n\n" * 9


def as_excel_reads(path):
    data = path.read_bytes()
    marked = data.startswith(codecs.BOM_UTF8)
    return data[3:].decode() if marked else data.decode("cp1252", "replace")


def test_every_table_has_one_mark_and_is_read_back(draft, tmp_path):
    project = draft(TEXT, terms=["café", "crème brûlée", "coffee"])
    with project.review("A") as review:  # A table of relations holds only what is linked.
        review.link("crème brûlée", "RT", "café")
    project = Project.open(project.folder)
    study(project)
    find_phrases(project)
    export_sheet(tmp_path / "sheet.csv", project.folder)
    write_comparison(compare(project, project.thesaurus()), tmp_path / "matches.csv")
    for name in ("relations.csv", "relations.tsv", "concepts.csv", "sharepoint.csv"):
        project.export(tmp_path / name, name[:-4])
        back = read_thesaurus(tmp_path / name)
        assert sorted(map(back.name, back.concepts)) == ["café", "coffee", "crème brûlée"]
    tables = [*project.exports.glob("*.csv"), *tmp_path.glob("*.?sv")]
    assert len(tables) >= 11
    for path in tables:
        assert path.read_bytes().startswith(codecs.BOM_UTF8), path.name
        assert "\ufeff" not in as_excel_reads(path), path.name
    assert "crème brûlée" in as_excel_reads(project.exports / "terms.csv")


def test_a_printed_table_has_a_mark_only_when_it_begins_a_file(draft, tmp_path):
    project = draft(TEXT, terms=["café", "coffee"])
    arguments = ["affinities", "--project", project.folder]
    piped = run(*arguments).stdout
    assert piped.startswith("a,b,") and "café" in piped
    for _ in range(2):
        with (tmp_path / "a.csv").open("ab") as file:
            subprocess.run([sys.executable, "-m", "thesaurus_builder", *arguments], stdout=file)
    assert as_excel_reads(tmp_path / "a.csv") == piped * 2

"""`convert`, `check` and `compare` as users run them."""

import json
import tomllib
from datetime import date, datetime

import pytest
from openpyxl import load_workbook
from rdflib import DCTERMS, Graph
from typer.testing import CliRunner

from tests.formats.samples import sketch
from tests.support import ROOT, run
from thesaurus_builder import ThesaurusBuilderError
from thesaurus_builder.cli import app
from thesaurus_builder.formats import FORMATS, read_thesaurus, write_thesaurus
from thesaurus_builder.thesaurus.values import Label

HOSTILE = "=1+1 <script>alert(1)</script> {{x}}"


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_thesaurus(sketch("cash BT assets", "cash RT assets", "tax BT cash", HOSTILE), "ours.txt")
    write_thesaurus(sketch("Cash BT Assets", "Land BT Assets", "Cash BT Taxes"), "theirs.txt")


def test_convert_gives_iris_and_says_what_is_lost():
    command("convert", "theirs.txt", "x.ttl", "--base-iri", "https://a.test/", "--title", "Money")
    thesaurus = read_thesaurus("x.ttl")
    assert thesaurus.metadata.title == "Money"
    assert [iri[:16] for iri in thesaurus.concepts] == ["https://a.test/c"] * 4
    result = command("convert", "x.ttl", "x.txt", "--to", "solr")
    assert "Left out: broader and narrower links (3)." in result.stderr and not result.stdout


def test_a_date_with_a_time_becomes_valid_rdf(tmp_path):
    (tmp_path / "dated.csv").write_text("term,created\ncash,2024-01-31 09:30:00\ntax,2024-02-01\n")
    command("convert", "dated.csv", "x.ttl", "--modified", "2024-03-01T08:00")
    graph = Graph().parse(tmp_path / "x.ttl")
    assert {said.value for said in graph.objects(None, DCTERMS.created | DCTERMS.modified)} == {
        datetime(2024, 1, 31, 9, 30),
        date(2024, 2, 1),
        datetime(2024, 3, 1, 8),
    }
    assert '"2024-03-01T08:00:00"^^xsd:dateTime' in (tmp_path / "x.ttl").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("convert ours.txt ./ours.txt", "is the file being read"),
        ("convert ours.txt x.ttl --to mads", "no format “mads”. Use turtle"),
        ("convert ours.txt x.ttl --from rotated", "for writing only"),
        ("convert ours.txt x.ttl --base-iri terms", "cannot be a base IRI"),
        ("convert ours.txt x.ttl --created 1/2/2024", "as 2024-01-31"),
        ("check ours.txt --fix", "both --fix and -o"),
        ("check ours.txt --language english", "no language tag"),
        ("check absent", "no such file or folder"),
        ("check .", "no project here"),
        ("compare ours.txt theirs.txt -o theirs.txt", "is the file being read"),
        ("compare ours.txt theirs.txt -o x.pdf", "cannot hold a comparison"),
    ],
)
def test_bad_usage(tmp_path, arguments, message):
    with pytest.raises(ThesaurusBuilderError, match=message):
        command(*arguments.split())
    assert len(list(tmp_path.iterdir())) == 2


def test_a_different_file_in_the_way_is_kept(tmp_path):
    (mine := tmp_path / "mine.ttl").write_text("my own work")
    assert "mine (your copy).ttl" in command("convert", "theirs.txt", mine).stderr
    assert (tmp_path / "mine (your copy).ttl").read_text() == "my own work"
    command("convert", "theirs.txt", mine)
    assert len(list(tmp_path.glob("mine*"))) == 2
    command("check", "ours.txt", "--fix", "-o", mine)
    assert len(read_thesaurus("mine (your copy 2).ttl").labelled(Label("Land", "en"))) == 1


@pytest.mark.parametrize(
    ("family", "name", "opening"),
    [("SKOS", "x.rdf", "<?xml"), ("skos", "x.out", "@prefix"), ("csv", "x.out", "term,relation")],
)
def test_skos_and_csv_name_formats(tmp_path, family, name, opening):
    command("convert", "theirs.txt", name, "--to", family)
    assert (tmp_path / name).read_text(encoding="utf-8-sig").startswith(opening)
    assert len(read_thesaurus(name, family).concepts) == 4


def test_a_table_of_links_that_was_not_asked_for_points_to_the_other_table():
    assert "--format concepts" in command("convert", "theirs.txt", "x.xlsx").stderr
    assert "--format" not in command("convert", "theirs.txt", "x.xlsx", "--to", "relations").stderr


def test_the_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert command("--version").stdout == f"thesaurus-builder {version}\n"


def test_check_and_its_exit_status(tmp_path):
    result = run("check", "ours.txt", "--format", "json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["errors"], report["findings"][0]["rule"]) == (1, 1, "S27")
    assert {each["label"] for each in report["findings"][0]["concepts"]} == {"assets", "cash"}
    (tmp_path / "bad.ttl").write_text("\n<a> .")
    result = run("check", "bad.ttl")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: bad.ttl, line 2: ")


def test_fix_lists_its_repairs():
    result = command("check", "ours.txt", "--fix", "-o", "fixed.ttl")
    assert result.exit_code == 0
    assert result.stdout.startswith("Repaired [S27]: Related to a broader term (1). Removed the RT")
    assert [link.relation for link in read_thesaurus("fixed.ttl").links()] == ["BT", "BT"]


def test_compare_in_the_terminal_json_and_workbook():
    text = command("compare", "ours.txt", "theirs.txt", "-o", "x.xlsx").stdout
    assert "Of our 4 concepts, they have 3 (75.0%)." in text
    assert "they have 1 and reverse 1." in text
    report = json.loads(command("compare", "ours.txt", "theirs.txt", "--format", "json").stdout)
    assert report["scores"]["BT"]["precision"] == 0.5
    assert report["matched"][0]["theirs"]["narrower"] == ["Cash", "Land"]
    book = load_workbook("x.xlsx")
    assert (book["Only ours"]["A2"].value, book["Only ours"]["A2"].data_type) == (HOSTILE, "s")
    assert [*book["Our links that differ"].values][1] == ("tax", "BT", "cash", "reversed", "NT")


def test_the_page(tmp_path, page):
    command("compare", "ours.txt", "theirs.txt", "-o", "x.html")
    page.goto((tmp_path / "x.html").as_uri())
    headings = [" ".join(text.split()) for text in page.locator(".columns h2").all_inner_texts()]
    assert headings == ["1 Only ours", "3 Shared", "1 Only theirs"]
    assert page.locator(".columns li").first.inner_text() == HOSTILE
    page.get_by_role("searchbox").fill("land")
    shown = page.locator("details tbody tr:visible").all_inner_texts()
    assert [row.split() for row in shown] == [["Land", "Assets"], ["Land", "BT", "Assets"]]


def test_the_manual_lists_every_format():
    manual = (ROOT / "docs/reference/formats.md").read_text(encoding="utf-8")
    assert [name for name in FORMATS if f"`{name}`" not in manual] == []

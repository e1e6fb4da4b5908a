"""Comparing a project with a reference, and reviewing the matches."""

import csv
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.formats.samples import sketch
from tests.formats.test_commands import command
from tests.releasing.samples import Editor
from thesaurus_builder import Project, ThesaurusBuilderError, build, release
from thesaurus_builder.formats import read_thesaurus, write_thesaurus
from thesaurus_builder.workflows.comparison import compare
from thesaurus_builder.workflows.matches import import_matches, judge_match
from thesaurus_builder.workflows.review import default_reviewer

THEIRS = "https://theirs.test/"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(
        "Assets include cash. An asset may be cash. Stock pays a dividend. "
        "The stock has a dividend. Land is held. Real estate is sold."
    )
    (tmp_path / "terms.txt").write_text("cash\nasset\nstock\ndividend\n")
    lines = ["Cash BT Assets", "Land BT Assets", "Ships BT Assets", "Land UF Real estate"]
    write_thesaurus(sketch(*lines, "Stock UF Inventory", base=THEIRS), "theirs.ttl")
    build("text.txt", "p", terms="terms.txt", use_model=False)


def exported_matches():
    thesaurus = read_thesaurus("p/exports/thesaurus.ttl")
    concepts = thesaurus.concepts.values()
    return [(thesaurus.name(c.id), *mapping) for c in concepts for mapping in c.mappings]


def test_a_project_adds_its_corpus_and_clusters():
    result = compare("p", "theirs.ttl")
    assert [(row.label, row.frequency) for row in result.only_theirs] == [("Land", 2), ("Ships", 0)]
    assert (result.scores["concepts"].recall, result.scores["concepts"].corpus_recall) == (
        0.6,
        0.75,
    )
    found = {frozenset(row.pair): (row.relation, row.known) for row in result.clusters}
    assert found.pop(frozenset(["cash", "asset"])) == ("NT", True)
    assert set(found.values()) <= {("", False)}


def test_only_confirmed_matches_are_exported(tmp_path):
    command("compare", "p", "theirs.ttl", "-o", "report.xlsx")
    assert exported_matches() == []
    book = load_workbook("report.xlsx")
    for term, _, answer, *_ in book["Matches"].iter_rows(min_row=2):
        answer.value = {"cash": "Yes ", "stock": "NO", "asset": "unsure"}[term.value]
    book.save("report.xlsx")
    result = command("matches", "import", "report.xlsx", "--project", "p", "--reviewer", "A")
    assert result.stdout == "Matches confirmed: 1; rejected: 1.\n"
    assert import_matches("report.xlsx", "p", reviewer="a") == (0, 0)

    build((), "p")
    assert exported_matches() == [("cash", "exactMatch", THEIRS + "Cash")]
    matched = {row.label: row.confirmed for row in compare("p", "theirs.ttl").matched}
    assert matched == {"cash": True, "asset": False}

    filled_in = (tmp_path / "report.xlsx").read_bytes()
    command("compare", "p", "theirs.ttl", "-o", "report.xlsx")
    assert (tmp_path / "report (your copy).xlsx").read_bytes() == filled_in


def test_only_a_named_reviewer_can_replace_or_take_back_an_answer():
    def hand_in(answer, **options):
        command("compare", "p", "theirs.ttl", "-o", "report.xlsx")
        book = load_workbook("report.xlsx")
        for term, _, cell, *_ in book["Matches"].iter_rows(min_row=2):
            cell.value = answer if term.value == "cash" else None
        book.save("back.xlsx")
        return import_matches("back.xlsx", "p", **options)

    assert hand_in("yes") == (1, 0)
    with pytest.raises(ThesaurusBuilderError, match="--reviewer NAME"):
        hand_in("no")
    assert exported_matches() == [("cash", "exactMatch", THEIRS + "Cash")]
    hand_in("unsure", reviewer=default_reviewer())
    assert exported_matches() == []


def test_one_match_from_the_command_line():
    command("matches", "confirm", "Dividends", THEIRS + "Land", "--project", "p")
    assert exported_matches() == [("dividend", "exactMatch", THEIRS + "Land")]
    assert "Land" not in [row.label for row in compare("p", "theirs.ttl").only_theirs]
    command("matches", "reject", "dividend", THEIRS + "Land", "--project", "p")
    assert exported_matches() == []
    with pytest.raises(ThesaurusBuilderError, match="no term “fish”"):
        command("matches", "confirm", "fish", THEIRS + "Land", "--project", "p")


def test_every_bad_row_is_listed_and_nothing_recorded(tmp_path):
    command("compare", "p", "theirs.ttl", "-o", "report.csv")
    with (tmp_path / "report.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    rows = [[*row[:2], "yes", *row[3:]] for row in rows]
    rows += [[*rows[0][:2], "no", *rows[0][3:]], [*rows[0][:-1], "no IRI"]]
    rows[1][2], rows[2][-2] = "perhaps", "c0"
    with (tmp_path / "report.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["My answers"], header, *rows])
    with pytest.raises(ThesaurusBuilderError) as caught:
        import_matches("report.csv", "p")
    assert [line[:7] for line in str(caught.value).split("\n")[1:]] == [
        f"  Row {number}" for number in (4, 5, 6, 7)
    ]
    assert exported_matches() == []


def test_a_rejected_match_stays_so_for_the_accepted_part_and_for_a_release():
    build((), "p", base_iri="https://ours.test/")
    Editor("p").accept("stock", "cash")
    made = release("1", "p").folder
    (stock,) = (row for row in compare("p", "theirs.ttl").matched if row.label == "stock")
    judge_match("stock", stock.theirs.iri, False, "p", reviewer="Reviewer A")
    project = Project.open("p")
    for ours in (project.thesaurus(only_accepted=True), made, made / "thesaurus.rdf"):
        assert [row.label for row in compare(ours, "theirs.ttl").matched] == ["cash"]
        assert [row.label for row in compare("theirs.ttl", ours).matched] == ["Cash"]
    project.export("accepted.ttl", only_accepted=True)
    elsewhere = compare("accepted.ttl", "theirs.ttl", judged_in="p")
    assert [row.label for row in elsewhere.matched] == ["cash"]
    command("compare", "accepted.ttl", "theirs.ttl", "--project", "p", "-o", "matches.csv")
    assert "Stock" not in Path("matches.csv").read_text("utf-8")

"""Sheets, checks, comparisons and releases on the page."""

import openpyxl
import pytest

from tests.review.samples import TERMS, concept
from tests.web.keyboard import accepted
from tests.web.taxonomist import Taxonomist, ask
from thesaurus_builder.project.inputs import change_settings
from thesaurus_builder.workflows.vocabularies import check


@pytest.fixture
def user(page, address):
    return Taxonomist(page, address)


def test_a_sheet_is_previewed_and_its_bad_rows_skipped_on_request(user, project, tmp_path):
    (sheet := tmp_path / "answers.csv").write_text("term;answer\ncash;yes\nbank;perhaps\n")
    user.go("Sheets")
    user.upload("Choose the sheet…", sheet)
    assert "Who filled in answers.csv?" in user.text("main")
    user.fill("Filled in by", "Reviewer B")
    assert "Row 3: “perhaps” is no answer" in user.text("main")
    assert accepted(project) == set()
    user.click("Record 1 answer, skipping the bad rows")
    assert accepted(project) == {"cash"}
    assert project.review_state().log[0].reviewer == "Reviewer B"


def test_a_sheet_that_names_its_reviewer_needs_no_name(user, project, tmp_path):
    (sheet := tmp_path / "answers.csv").write_text("term,answer,reviewer,why\ncash,yes,B,good\n")
    user.go("Sheets")
    user.upload("Choose the sheet…", sheet)
    assert "The column “why” is not read" in user.text("main")
    user.click("Record them")
    assert (accepted(project), project.review_state().log[0].reviewer) == ({"cash"}, "B")


def test_a_cluster_sheet_is_cut_as_asked(user, project, tmp_path):
    user.go("Sheets")
    user.select("Ask about", "Clusters")
    user.select("Order", "Closest first, for a study")
    user.fill("Rows, most", "3")
    user.fill("Part", "2")
    _, *rows = openpyxl.load_workbook(user.download("Download the sheet", tmp_path)).active.values
    clusters = list(project.clusters(top=6))[3:]
    assert [row[1] for row in rows] == ["; ".join(cluster.first_group) for cluster in clusters]


def test_findings_lead_to_their_concepts(user, project):
    user.go("Check")
    figures = user.page.locator(".figures strong").all_inner_texts()
    assert figures == [str(len(TERMS)), "0", str(len(check(project.folder)))]
    user.page.locator("summary", has_text="No definition or note").click()
    user.page.get_by_role("link", name="Open <b>bold</b>").click()
    user.wait()
    assert user.text(".title h2").startswith("<b>bold</b>")


def test_a_comparison_goes_out_as_a_sheet_and_its_matches_come_back(user, project, tmp_path):
    user.go("Compare")
    user.click("Compare")
    assert user.rows("Only theirs")[0][0] == "Means of payment"
    book = openpyxl.load_workbook(report := user.download("Download as a spreadsheet", tmp_path))
    book["Matches"]["C2"] = "yes"
    book.save(report)
    user.upload("Take in its answers…", report)
    (mapping,) = project.thesaurus().concepts[concept("cash")].mappings
    assert mapping.iri == "http://example.com/cash"


def test_only_the_files_of_a_release_are_served(project, address):
    change_settings(project.folder, {"base_iri": "https://example.com/terms/"})
    ask(address, "api/decide", {"action": "add-concept", "text": "vault"})
    assert ask(address, "api/release/make", {"version": "../1.0"})[0] == 400
    assert ask(address, "api/release/make", {"version": "1.0"})[0] == 200
    assert "vault" in ask(address, "releases/1.0/thesaurus.txt")[1]
    assert ask(address, "releases/1.0/site/")[0] == 200
    for path in ("1.0/..%2F..%2Fthesaurus.toml", "%2E%2E/thesaurus.toml", "1.0/" + "x" * 300):
        assert ask(address, f"releases/{path}")[0] in (400, 404)

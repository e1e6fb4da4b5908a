"""The user's outline, given on the page."""

import pytest
from playwright.sync_api import expect

from tests.support import relations
from tests.web.taxonomist import Taxonomist
from thesaurus_builder import Project


@pytest.fixture
def user(page, address):
    return Taxonomist(page, address)


def broader(project):
    found = relations(Project.open(project.folder))
    return {term: other for term, relation, other in found if relation == "BT"}


def test_a_file_of_top_concepts_heads_the_next_draft(project, user, tmp_path):
    (tmp_path / "ours.txt").write_text("Cash and coins\n  Small change", encoding="utf-8")
    user.go("Build")
    user.upload("Choose: Top concepts", tmp_path / "ours.txt")
    user.build()
    assert broader(project)["cash"] == broader(project)["Small change"] == "Cash and coins"


def test_typed_top_concepts_are_filled_without_another_step(project, user):
    user.go("Outline")
    user.click("Add top concepts")
    user.page.get_by_role("textbox", name="Top concepts").fill("Cash and coins")
    user.page.locator("dialog [type=submit]").click()
    user.wait()
    user.go("Build")
    expect(user.page.locator("main")).to_contain_text("The draft is ready")
    assert broader(project)["cash"] == "Cash and coins"

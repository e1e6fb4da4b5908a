"""The outline, the tree and a term's card."""

import shutil

import pytest

from tests.review.samples import concept, lines
from tests.web.conftest import listening
from tests.web.drafts import HEADINGS
from tests.web.keyboard import accepted
from tests.web.taxonomist import Taxonomist
from thesaurus_builder import Project
from thesaurus_builder.web.workspace import Workspace


@pytest.fixture
def user(page, fixed_draft, address):
    return Taxonomist(page, address)


@pytest.fixture
def in_tree(user):
    user.press("a")
    return user


def decided(project):
    """What is accepted beside the outline."""
    return accepted(project) - set(HEADINGS)


def log(project):
    return Project.open(project.folder).state.log


def test_the_page_opens_on_the_next_step(user, project, address):
    def step():
        return Taxonomist(user.page.context.new_page(), address).page.url.split("#")[1]

    assert step() == "outline"
    user.press("j", "n")
    user.enter("costs")
    user.press("j", "g", "Enter", "a")
    assert accepted(project) == {"asset", "asset UF income", "costs", "costs UF expense"}
    assert step() == f"tree/{concept('bank')}"
    user.press("b", "Enter", "b", "Enter")
    assert user.row("asset").inner_text().split() == ["asset", "6/6"]
    user.press("Shift+F", "Shift+X", "Enter")
    assert step() == "clusters"
    review = project.review("reviewer A")
    for cluster in project.clusters(top=50):
        review.judge(cluster, "unsure")
    assert step() == "release"


def test_one_key_keeps_a_term_with_its_ticks_and_one_undo_returns(in_tree, project):
    user = in_tree
    assert user.term() == "bank"
    assert user.page.locator("button.place").count() == 5
    assert "bank" in user.page.locator("mark").all_inner_texts()
    user.press("6", "a", "a")
    assert user.term() == "cash"
    assert user.ticks()[:3] == [("money", True), ("bank", True), ("Coins and notes.", True)]
    place = user.text("button.place:not(:has(.chip)) strong")
    user.page.locator("button.place:not(:has(.chip))").first.click()
    user.wait()
    assert {"cash UF money", "cash DEF Coins and notes.", f"cash BT {place}"} < decided(project)
    assert len(log(project)) == 4
    assert user.term() == "fixed asset"
    user.press("z")
    assert user.term() == "cash"
    assert decided(project) == {"bank", "bank BT asset", "current asset", "current asset BT asset"}
    assert not any("lender" in line for line in lines(Project.open(project.folder).thesaurus()))


def test_typing_finds_a_place_or_makes_one(in_tree, project):
    user = in_tree
    user.press("m")
    user.choose("expen", "expense")
    user.press("m")
    user.choose("holdings", "New: holdings")
    assert {"bank BT expense", "bank UF lender", "current asset BT holdings"} < decided(project)
    assert {"holdings BT asset"} < decided(project)
    assert (len(log(project)), user.term()) == (3, "cash")


def test_a_term_is_rejected_made_a_uf_or_left_for_later(in_tree, project):
    user = in_tree
    user.press("u")
    assert "would unplace 1 term" in user.text(".bar")
    user.press("r")
    assert (user.term(), user.text(".crumbs")) == ("cash", "Unplaced ›")
    user.press("g")
    user.enter("capital")
    assert decided(project) == {"capital", "capital UF cash"}
    assert user.term() == "fixed asset"


def test_a_branch_is_accepted_without_its_strays(in_tree, project):
    user = in_tree
    user.page.set_viewport_size({"width": 1280, "height": 340})  # so that the list scrolls
    user.press("b", "Space", "Enter")
    assert decided(project) == {
        *("current asset", "current asset BT asset", "fixed asset", "fixed asset BT asset"),
        *("cash", "cash BT current asset", "cash UF money", "cash DEF Coins and notes."),
    }
    assert user.term() == "depreciation"
    user.press("Shift+L")
    assert user.row("bank").count() == 1
    user.press("Shift+H")
    user.page.get_by_text("9 answers").click()
    user.wait()
    assert user.page.locator(".answers li").count() == 9
    assert "bank BT asset: reject" in user.text(".answers")


def test_several_are_ticked_and_moved_by_mouse_and_by_keyboard(in_tree, project):
    user = in_tree
    user.row("bank").locator(".box").click()
    user.row("fixed asset").locator(".box").click()
    user.row("bank").drag_to(user.row("income"))
    user.wait()
    assert decided(project) == {"bank", "bank BT income", "fixed asset", "fixed asset BT income"}
    user.press("Shift+L", "Space", "j", "Space", "x", "Shift+B")
    user.row("expense").click()
    user.wait()
    user.press("v")
    assert {"007 BT expense", "1-2 BT expense"} < decided(project)
    user.row("depreciation").click()
    user.wait()
    user.press("Space", "j", "Space", "Shift+A")
    assert {"depreciation BT expense", "tax BT expense"} < decided(project)
    assert len(log(project)) == 4


def test_a_refusal_offers_to_remove_the_link_in_the_way(in_tree, project):
    user = in_tree
    project.review("reviewer A").link("bank", "RT", "income")
    user.find("bank")
    user.press("m")
    user.enter("income")
    assert "both related to “income” and below it" in user.text("dialog .problem")
    user.page.locator("dialog .offers button").click()
    user.wait()
    assert decided(project) == {"bank", "bank BT income", "bank UF lender"}
    user.press("z")
    assert decided(project) == {"bank", "bank RT income"}
    user.press("Shift+B")
    user.row("bank").drag_to(user.row("income"))
    user.wait()
    user.press("i")
    assert decided(project) == {"bank", "bank BT income"}


def test_withdraw_says_what_it_would_orphan(in_tree, project):
    user = in_tree
    user.press("b", "Enter")
    user.find("current asset")
    user.press("r")
    assert user.text("dialog .orphans") == "cash"
    user.press("Enter")
    assert "cash BT asset" in decided(project) and "current asset" not in decided(project)


def test_candidates_are_listed_found_and_offered_for_a_concept(page, sample_draft, tmp_path):
    project = Project.open(shutil.copytree(sample_draft.folder, tmp_path / "copy"))
    with listening(Workspace(project.folder, "A")) as address:
        user = Taxonomist(page, f"{address}#tree")
        user.press("Shift+D")
        rejected = user.term()
        user.press("r")
        kept, place = user.term(), user.text("button.place strong")
        assert page.locator("mark").count() > 0
        user.press("1")
        assert f"{kept} BT {place}" in accepted(project)
        assert {rejected, kept}.isdisjoint(user.listed())
        assert rejected not in accepted(project)
        user.find(wanted := user.listed()[3])
        user.row(wanted).click()
        user.wait()
        assert (user.term(), user.text(".title .chip")) == (wanted, "Candidate")
        user.find("asset")
        above = user.term()
        user.press("e")
        offered = user.text(".checklist .term").strip()
        user.press("Space", "Enter")
        assert f"{offered} BT {above}" in accepted(project)


def test_a_node_label_heads_its_array(in_tree, project):
    review = project.review("reviewer A")
    review.group("by age", "current asset", "fixed asset", under="asset")
    in_tree.page.reload()
    in_tree.wait()
    assert in_tree.listed()[:5] == ["asset", "bank", "<by age>", "current asset", "fixed asset"]

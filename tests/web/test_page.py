"""The page in Chromium, by keyboard alone."""

import pytest
import rdflib

from tests.review.samples import TERMS, build_sample, concept, queued_clusters
from tests.web.keyboard import Keyboard, accepted
from thesaurus_builder.review.decisions import Judgement
from thesaurus_builder.review.judging import judged


@pytest.fixture
def user(page, address):
    return Keyboard(page, address)


def test_clusters_are_judged_with_their_evidence(user, project):
    user.press("Shift+C")
    first, second, third = queued_clusters(project, 3)
    assert set(user.page.locator("mark").all_inner_texts()) >= set(first.pair)
    assert user.page.locator(".dendrogram .leaf").count() == 2
    user.press("d")
    user.enter("odds and ends")
    user.press("x")
    user.enter("Both are codes.")
    user.press("4", "h", "1", "f", "Enter")
    state = project.review_state()
    assert judged(state, first).standing == Judgement("d", "odds and ends", 4, "Both are codes.")
    assert judged(state, second).standing == Judgement("h", "", 1)
    assert " RT ".join(sorted(third.pair)) in accepted(project)
    assert "3 / " in user.text("nav a[href='#clusters']")
    user.press("z")
    assert f"Cluster {third.number} " in user.text(".crumbs")


def test_the_filter_lists_terms_and_links(user, project):
    user.filter("bold")
    assert user.term() == user.text("mark") == "<b>bold</b>"
    assert user.page.locator("main b").count() == 0
    user.press("a")
    assert user.text(".detail h2") == "Nothing here"
    user.filter("fixed asset BT asset", "BT")
    user.press("o", "ArrowDown", "Enter")
    assert {"<b>bold</b>", "asset", "fixed asset", "asset BT fixed asset"} == accepted(project)


def test_all_that_a_filter_finds_is_decided_and_undone_at_once(user, project):
    user.filter("asset")
    user.press("Shift+A", "Enter")
    assert accepted(project) == {"asset", "current asset", "fixed asset"}
    user.press("Shift+H")
    user.activate("Undo decision 1")
    assert accepted(project) == set()
    assert "Undone" in user.text(".listing")


def test_a_concept_is_edited(user, project):
    user.find("cash")
    user.page.evaluate("document.querySelectorAll('.tick input').forEach((x) => x.checked = false)")
    assert "Means of payment" in user.text(".detail")
    user.activate("Same concept")
    for key, text in [("m", "Current assets"), ("f", "money"), ("w", "petty cash")]:
        user.press(key)
        user.enter(text)
    assert user.text(".crumbs").endswith("current asset › cash ›")
    user.press("ArrowLeft", "t")
    user.page.keyboard.insert_text("Not cheques.")
    user.activate("Save")
    user.activate("Prefer: UF money")
    assert {"current asset", "petty cash"} < set(
        user.page.locator(".picture text").all_text_contents()
    )
    assert accepted(project) == {
        *("money", "money UF cash", "money NOTE Not cheques.", "money BT current asset"),
        *("current asset", "petty cash", "petty cash BT money"),
    }
    assert (
        project.thesaurus().concepts[concept("cash")].mappings[0].iri == "http://example.com/cash"
    )

    user.press("m")
    user.enter("petty cash")
    assert "money → petty cash → money" in user.text("dialog .problem")
    user.press("Escape", "p")
    user.page.keyboard.insert_text("coins")
    user.press("Tab")
    user.page.keyboard.insert_text("wealth")
    user.page.get_by_label("Sense 2: NT petty cash").press("Space")
    user.activate("Split")
    assert "petty cash BT money (wealth)" in accepted(project)
    assert "Replaced by money (coins)" in user.text(".title")


def test_a_disagreement_is_shown_and_settled(user, project):
    user.filter("cash")
    user.press("Shift+A", "Enter")
    user.page.locator("#reviewer").press("Enter")
    user.enter("reviewer B")
    user.page.get_by_label("Show", exact=True).select_option("others")
    user.wait()
    assert "reviewer A" not in user.text(".detail")
    user.press("Escape", "r")
    assert "disagrees with reviewer A" in user.text("#notice")
    assert accepted(project) == {"cash"}
    user.press("Shift+R")
    assert "reviewer A and reviewer B" in user.text(".listing")
    assert user.page.locator(".position li").all_inner_texts() == [
        "“cash” is in the thesaurus.",
        "“cash” is left out of the thesaurus.",
    ]
    user.press("2")
    assert accepted(project) == set()
    assert "No disagreements" in user.text("main")


def test_two_tabs_and_a_rebuild_lose_nothing(user, project, address, tmp_path):
    other = Keyboard(user.page.context.new_page(), address)
    user.find("cash")
    other.find("profit")
    build_sample(tmp_path, terms=[term for term in TERMS if term != "cash"])
    other.press("a")
    user.press("a")
    assert {"cash", "profit"} <= accepted(project)
    assert f" / {len(TERMS)}" in user.text("nav a[href='#tree']")


def test_the_accepted_part_is_downloaded(user, address):
    asked = []
    user.page.on("request", lambda request: asked.append(request.url))
    user.page.reload()
    user.wait()
    user.find("cash")
    user.press("a", "Shift+E", "a")
    with user.page.expect_download() as download:
        user.page.get_by_role("button", name="SKOS in Turtle").press("Enter")
    graph = rdflib.Graph().parse(download.value.path(), format="turtle")
    (only,) = graph.subjects(rdflib.RDF.type, rdflib.SKOS.Concept)
    assert str(graph.value(only, rdflib.SKOS.prefLabel)) == "cash"
    assert all(url.removeprefix("blob:").startswith(address) for url in asked)

"""The tree lists a long level by pages, and still shows the concept in hand."""

import pytest

from tests.review.samples import TERMS, TEXT, build_sample, concept
from tests.web.keyboard import Keyboard
from thesaurus_builder.review.tree import top_level

CODES = [f"k{n:04}" for n in range(1200)]
IN_HAND = "[role=treeitem][aria-selected=true] .text"


@pytest.fixture
def project(tmp_path):
    text = TEXT + "".join(f"\nSee {code}.\n" for code in CODES)
    return build_sample(tmp_path, text, TERMS + CODES)


def in_hand(user):
    return user.page.locator(IN_HAND).all_inner_texts()


def test_the_tree_turns_to_the_concept_in_hand(page, address):
    user = Keyboard(page, f"{address}#tree/{concept('k0700')}")
    assert in_hand(user) == ["k0700"]
    user.press("ArrowDown")
    assert in_hand(user) == ["k0701"]
    user.press("n")
    user.enter("zero")
    assert in_hand(user) == ["zero"]
    user.press("m")
    user.enter("k0003")
    user.press("z", "z", "x", "k", "v")
    assert "Moved “k0701” under “k0700”" in user.text("#notice")
    user.press("j", "m")
    user.enter("k0003")
    assert in_hand(user) == ["k0701"]
    user.press("ArrowLeft")
    assert in_hand(user) == ["k0003"]
    user.press("Shift+N")
    user.enter("vault")
    assert in_hand(user) == ["vault"]
    user.find("k0800")
    page.get_by_label("Search").fill("")
    user.wait()
    assert in_hand(user) == ["k0800"]


def test_what_a_page_leaves_out_is_counted_and_can_be_shown(page, address, project):
    user = Keyboard(page, f"{address}#tree/{concept('k0700')}")
    thesaurus = project.thesaurus()
    tops = sorted(map(thesaurus.name, top_level(project.state.derivation).unplaced))
    rows = page.locator("[role=treeitem] .text")
    first, *listed, last = rows.all_inner_texts()
    assert (first, len(listed), last) == ("500 earlier…", 500, f"{len(tops) - 1000} more…")
    rows.first.click()
    user.wait()
    assert sorted(rows.all_inner_texts()) == tops
    assert in_hand(user) == ["k0700"]

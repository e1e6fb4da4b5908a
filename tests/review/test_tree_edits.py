"""The decisions of the card and the tree."""

import pytest

from tests.review.samples import Table, concept, item
from thesaurus_builder.review import edits, tree_edits
from thesaurus_builder.review.consequences import consequences
from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.tree import orphans
from thesaurus_builder.thesaurus.values import Label, Link

DRAFT = (
    "asset, cash, coin, bank, capital, city, cash BT asset, coin BT cash, cash RT bank, "
    "cash UF money, cash DEF Coins., capital BT asset, capital RT city, capital UF funds"
)
ASSET, CASH, COIN, BANK, CAPITAL = map(concept, ["asset", "cash", "coin", "bank", "capital"])
VAULT = Label("vault", "en")


@pytest.fixture
def table():
    return Table(DRAFT)


def items(*texts):
    return list(map(item, texts))


def test_a_term_is_kept_with_its_ticks_as_one_decision(table):
    before = table.lines
    ticked, unticked = items("cash UF money", "cash RT bank"), items("cash DEF Coins.")
    table.decide(tree_edits.keep, CASH, [CAPITAL], ticked, unticked)
    kept = {"cash", "capital", "bank", "cash BT capital", "cash UF money", "bank RT cash"}
    assert table.accepted == kept
    assert table.lines.isdisjoint({"cash BT asset?", "cash DEF Coins.?"})
    table.undo(1)
    assert table.lines == before


def test_a_ticked_rt_gives_way_to_the_place(table):
    table.decide(tree_edits.keep, CASH, [BANK], items("cash RT bank"))
    assert table.accepted == {"cash", "bank", "cash BT bank"}


def test_to_confirm_a_place_leaves_another_accepted_one(table):
    table.decide(edits.add_link, Link.broader(CASH, CAPITAL))
    table.decide(edits.add_link, Link.broader(CASH, concept("city")))
    table.decide(tree_edits.keep, CASH, [CAPITAL])
    assert {"cash BT capital", "cash BT city"} <= table.accepted


def test_a_new_term_is_kept_in_a_new_place(table):
    table.decide(tree_edits.keep, VAULT, [BANK, Label("rooms", "en")])
    table.rebuild(DRAFT + ", vault, vault BT city")
    assert table.accepted == {"bank", "rooms", "vault", "rooms BT bank", "vault BT rooms"}


def test_a_rejected_candidate_stays_out_when_a_build_drafts_it(table):
    before = table.lines
    table.decide(tree_edits.withdraw, [VAULT], True)
    table.rebuild(DRAFT)
    assert table.state.names.drafted("vault") in table.state.derivation.withdrawn
    table.rebuild(DRAFT + ", vault")
    assert table.lines == before


def test_a_uf_does_not_bring_its_suggested_place(table):
    table.decide(tree_edits.merge, COIN, CAPITAL)
    assert "capital UF coin" in table.accepted
    assert "capital BT cash?" not in table.lines


def test_a_branch_is_accepted_without_its_strays(table):
    ticked = items("cash UF money", "capital UF funds", "capital RT city")
    table.decide(tree_edits.accept_branch, ASSET, {CASH}, ticked)
    assert table.accepted == {"asset", "capital", "capital BT asset", "capital UF funds"}
    assert {"coin BT cash?", "cash UF money?", "capital RT city?"} <= table.lines
    assert "cash BT asset?" not in table.lines
    with pytest.raises(RefusedError, match="“bank” is not in the branch"):
        table.decide(tree_edits.accept_branch, ASSET, {BANK})


def test_an_outline_counts_a_concept_once_however_many_places_it_leaves(table):
    table.answer("accept", "cash BT asset", "cash BT city")
    outcome = table.decide(tree_edits.accept_outline, [CASH, BANK])
    assert outcome.summary == "Accepted an outline of 2 top concepts"


def test_only_accepted_orphans_move_up(table):
    assert orphans(table.state.thesaurus, {CASH}) == [(COIN, None)]
    table.answer("accept", "coin BT cash", "cash BT asset")
    table.decide(tree_edits.withdraw, [CASH], True)
    assert table.accepted == {"asset", "coin", "coin BT asset"}


@pytest.mark.parametrize(
    ("edit", "arguments", "line"),
    [
        (edits.move, ([ASSET], COIN), "asset BT coin"),
        (edits.add_link, (Link.related(COIN, ASSET),), "asset RT coin"),
        (edits.add_link, (Link.broader(CASH, BANK),), "cash BT bank"),
        (edits.rename, (CASH, "Bank"), "Bank UF cash"),
        (edits.add_synonym, (CASH, "bank"), "cash UF bank"),
        (edits.add_concept, ("coin", BANK), "coin BT bank"),
        (edits.merge, (COIN, ASSET), "asset UF coin"),
    ],
)
def test_no_suggestion_blocks_an_edit(table, edit, arguments, line):
    table.decide(edit, *arguments)
    assert line in table.accepted


def test_the_link_in_the_way_is_removed_by_the_same_decision(table):
    table.answer("accept", "cash RT bank")
    with pytest.raises(RefusedError) as refusal:
        table.decide(tree_edits.move, [CASH], [BANK])
    links = refusal.value.in_the_way
    table.decide(lambda s: tree_edits.after_removing(s, links, tree_edits.move(s, [CASH], [BANK])))
    assert table.accepted == {"cash", "bank", "cash BT bank"}
    table.undo(2)
    assert table.accepted == {"cash", "bank", "bank RT cash"}


def test_answers_are_put_in_words(table):
    def said(edit, *arguments):
        return consequences(table.state, edit(table.state, *arguments).assessments[0])

    assert said(edits.move, [CASH], BANK) == [
        "“cash” is not under “asset”.",
        "“cash” is under “bank”.",
    ]
    assert said(edits.answer, [CASH], "reject") == [
        "“cash” is left out of the thesaurus, which leaves “coin” unplaced."
    ]

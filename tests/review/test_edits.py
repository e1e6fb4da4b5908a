import pytest

from tests.review.samples import Table, concept, errors, item, proposals
from thesaurus_builder.review import edits, group_edits, record_edits
from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.queues import Filter, Queues
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    Annotation,
    Concept,
    Group,
    Label,
    Link,
    Mapping,
    Note,
    Synonym,
)

DRAFT = (
    "asset, cash, coin, bank, capital, city, cash BT asset, coin BT cash, cash RT bank, "
    "cash UF money, cash DEF Coins., capital BT asset, capital RT city"
)
ASSET, CASH, COIN, BANK, CAPITAL = map(concept, ["asset", "cash", "coin", "bank", "capital"])


@pytest.fixture
def table():
    return Table(DRAFT)


def test_accepting_a_term_accepts_none_of_its_links_or_definitions(table):
    table.answer("accept", "cash")
    assert table.accepted == {"cash"}


def test_accepting_a_link_accepts_its_ends_whatever_else_is_undone(table):
    table.answer("accept", "cash BT asset")
    table.answer("accept", "capital BT asset")
    table.undo(1)
    assert table.accepted == {"asset", "capital", "capital BT asset"}


def test_rejections_stay_rejected_until_the_reviewer_says_otherwise(table):
    table.answer("reject", "city", "cash RT bank", "cash UF money", "cash DEF Coins.")
    before = table.lines
    table.rebuild(DRAFT.replace("money", "Money"))
    assert table.lines == before
    assert not [line for line in before if "city" in line or "money" in line or " RT " in line]
    table.answer("accept", "city")
    assert {"city", "capital RT city?"} <= table.lines


def test_a_rejection_lets_in_the_proposal_that_it_had_kept_out():
    table = Table("cash, bank, cash BT bank, cash RT bank")
    table.answer("reject", "cash BT bank")
    assert table.lines == {"cash?", "bank?", "bank RT cash?"}


@pytest.mark.parametrize(
    ("relation", "line"),
    [
        ("NT", "asset BT cash"),
        ("RT", "asset RT cash"),
        ("USE", "asset UF cash"),
        ("UF", "cash UF asset"),
    ],
)
def test_a_link_changes_type_or_direction(table, relation, line):
    table.decide(edits.change_link, item("cash BT asset"), relation)
    assert line in table.accepted
    assert not {"cash BT asset", "cash BT asset?"} & table.lines


def test_a_cycle_is_refused_with_its_path(table):
    table.answer("accept", "cash BT asset", "coin BT cash")
    with pytest.raises(RefusedError, match="asset → coin → cash → asset") as refusal:
        table.decide(edits.move, [ASSET], COIN)
    assert refusal.value.in_the_way == [item("coin BT cash"), item("cash BT asset")]
    with pytest.raises(RefusedError, match="coin → cash → asset"):
        table.decide(edits.add_link, Link.related(COIN, ASSET))
    before = table.lines
    with pytest.raises(RefusedError, match="loop"):
        table.decide(edits.merge, COIN, ASSET)
    assert table.lines == before


@pytest.mark.parametrize("edit", [edits.rename, edits.add_synonym])
def test_a_clash_is_refused_with_its_label(table, edit):
    table.answer("accept", "bank")
    with pytest.raises(RefusedError, match="“Bank” is already a label of “bank”"):
        table.decide(edit, CASH, "Bank")


def test_a_renamed_concept_keeps_its_iri_and_takes_in_its_new_name(table):
    table.decide(edits.rename, CASH, "funds")
    table.rebuild(DRAFT + ", funds, funds RT city")
    assert {"funds", "funds UF cash", "funds BT asset?", "city RT funds?"} <= table.lines
    assert table.result().name(CASH) == "funds"
    assert concept("funds") not in table.result().concepts


def test_labels_are_swapped_qualified_and_translated(table):
    table.decide(edits.rename, CASH, "money")
    table.decide(edits.qualify, CASH, "legal tender")
    table.decide(edits.qualify, CASH, "(finance)")
    table.decide(edits.rename, CASH, "Geld", language="de")
    assert table.accepted == {"money (finance)", "money (finance) UF cash"}
    assert Label("Geld", "de") in table.result().concepts[CASH].preferred


def test_a_written_definition_keeps_out_suggested_ones(table):
    table.decide(edits.write_note, CASH, "definition", " Notes \r\n\n\n and  coins. ")
    table.rebuild("cash, cash DEF Something else.")
    assert table.lines == {"cash", "cash DEF Notes\n\nand coins."}


def test_only_a_concept_that_was_accepted_is_deprecated(table):
    table.answer("accept", "cash", "bank")
    table.decide(edits.merge, CASH, ASSET)
    table.decide(edits.merge, CAPITAL, ASSET)
    table.answer("reject", "bank", "city")
    table.rebuild(DRAFT)
    gone = {key: c.replaced_by for key, c in table.result(True).concepts.items() if c.deprecated}
    assert gone == {CASH: (ASSET,), BANK: ()}
    assert table.lines == {
        *("asset", "asset UF cash", "asset UF capital", "asset UF money?", "asset DEF Coins.?"),
        *("coin?", "coin BT asset?"),
    }


def test_a_homograph_shares_out_its_links(table):
    table.answer("accept", "capital")
    senses = {"finance": [item("capital BT asset")], "place": [item("capital RT city")]}
    table.decide(edits.split, CAPITAL, senses)
    table.rebuild(DRAFT)
    assert {line for line in table.lines if "capital" in line} == {
        *("capital (finance)", "capital (finance) BT asset"),
        *("capital (place)", "capital (place) RT city"),
    }
    replacements = table.result().concepts[CAPITAL].replaced_by
    assert list(map(table.result().name, replacements)) == ["capital (finance)", "capital (place)"]


def preferred(table, term):
    return set(table.result().concepts[table.state.names.find(term)].preferred)


def test_a_split_keeps_translations(table):
    table.decide(edits.rename, CAPITAL, "Kapital", language="de")
    table.decide(edits.rename, CAPITAL, "capital", language="fr")
    german = Synonym(CAPITAL, Label("Kapital", "de"))
    table.decide(edits.split, CAPITAL, {"finance": [german], "place": []})
    assert preferred(table, "capital (finance)") == {
        *(("capital (finance)", "en"), ("Kapital", "de"), ("capital (finance)", "fr"))
    }
    assert preferred(table, "capital (place)") == {
        *(("capital (place)", "en"), ("capital (place)", "fr"))
    }


@pytest.mark.parametrize("by_cluster", [False, True])
def test_a_merge_keeps_translations_preferred_where_the_other_has_none(table, by_cluster):
    for which, text, language in [(COIN, "Münze", "de"), (COIN, "sou", "fr"), (CASH, "fric", "fr")]:
        table.decide(edits.rename, which, text, language=language)
    if by_cluster:
        table.judge("coin", "cash", "a", "cash")
    else:
        table.decide(edits.merge, COIN, CASH)
    assert preferred(table, "cash") == {("cash", "en"), ("Münze", "de"), ("fric", "fr")}
    assert set(table.result(True).concepts[CASH].alternatives) == {("coin", "en"), ("sou", "fr")}


def test_a_merge_keeps_hidden_labels_hidden():
    base = Thesaurus()
    base.put(Concept("urn:x:1", (Label("fund", "en"),), hidden=(Label("fnud", "en"),)))
    table = Table("cash", base)
    table.decide(edits.merge, "urn:x:1", CASH)
    assert table.lines == {"cash", "cash UF fund"}
    assert table.result().concepts[CASH].hidden == (("fnud", "en"),)


def test_an_edited_definition_keeps_its_source(table):
    quoted = Note("definition", "Coins", "en", "book.txt")
    table.decide(edits.answer, [Annotation(CASH, quoted)], "accept")
    table.decide(edits.write_note, CASH, "definition", "Coins and notes.", quoted)
    assert table.result().concepts[CASH].notes == (quoted._replace(text="Coins and notes."),)


@pytest.mark.parametrize("by", ["A", "B"])
@pytest.mark.parametrize("how", ["cluster", "link"])
def test_a_restored_concept_takes_back_what_a_merge_moved(table, how, by):
    table.answer("accept", "cash RT bank", "cash UF money", "cash DEF Coins.", "coin")
    table.decide(edits.rename, CASH, "Geld", language="de")
    before = table.accepted
    if how == "cluster":
        table.judge("cash", "coin", "a", "coin")
    else:
        table.decide(edits.change_link, item("coin BT cash"), "UF")
    merged = table.accepted
    assert table.answer("accept", "cash").notes() == {
        0: "It is recorded, but “cash” stays merged into “coin”."
    }
    decision = table.decide(edits.restore, CASH, by=by).decision
    assert decision.summary == "Restored “cash”, which is no longer merged into “coin”"
    table.rebuild(DRAFT)
    assert table.accepted == before
    assert preferred(table, "cash") == {("cash", "en"), ("Geld", "de")}
    assert preferred(table, "coin") == {("coin", "en")}
    table.undo(decision.number)
    assert table.accepted == merged


def test_restoring_one_term_of_a_cluster_leaves_the_others_merged(table):
    table.judge("cash", "coin", "a", "cash")
    table.judge("cash; coin", "bank", "a", "bank")
    table.decide(edits.restore, COIN)
    assert table.accepted == {"coin", "bank", "bank UF cash"}


@pytest.mark.parametrize(
    "restoring",
    [(edits.restore, CAPITAL), (edits.answer, [CAPITAL], "accept"), (edits.add_concept, "capital")],
)
def test_a_split_concept_comes_back_beside_its_senses(table, restoring):
    table.decide(edits.split, CAPITAL, {"finance": [item("capital BT asset")], "place": []})
    senses = table.accepted
    table.decide(*restoring)
    assert table.accepted == senses | {"capital"}
    table.answer("reject", "capital")
    assert table.accepted == senses


def test_a_split_concept_is_restored_with_its_translations(table):
    table.decide(edits.rename, CAPITAL, "Kapital", language="de")
    table.decide(edits.split, CAPITAL, {"finance": [], "place": []})
    summary = table.decide(edits.restore, CAPITAL).decision.summary
    assert "left its senses “capital (finance)” and “capital (place)”" in summary
    assert preferred(table, "capital") == {("capital", "en"), ("Kapital", "de")}


@pytest.mark.parametrize(
    ("accepted", "expected", "said"),
    [
        ("pay", {"Wages", "pay", "salaries?", "salaries BT pay?"}, "Wages"),
        (
            "salaries UF wages",
            {"Wages", "Wages UF salaries", "pay?"},
            "Wages (now preferred to “salaries”)",
        ),
    ],
)
def test_a_top_concept_has_the_label_that_was_given(accepted, expected, said):
    table = Table("pay, salaries, salaries UF wages, salaries BT pay")
    table.answer("accept", accepted)
    decision = table.decide(edits.supply_top_concepts, ["Wages"]).decision
    assert (table.lines, decision.summary) == (expected, f"Supplied top concepts: {said}")


def test_many_are_moved_by_filter_and_undone_in_one_step(table):
    before = table.lines
    chosen = Queues(table.state).items(Filter("terms", branch="cash"))
    table.decide(edits.move, chosen, CAPITAL)
    assert {x for x in table.lines if " BT " in x} == {
        "cash BT capital",
        "coin BT capital",
        "capital BT asset?",
    }
    table.undo(1)
    assert table.lines == before


def test_supplied_top_concepts_stay_at_the_top(table):
    table.decide(edits.supply_top_concepts, ["Cash", "", "sector"])
    table.rebuild(DRAFT + ", sector, cash BT capital, sector BT city")
    assert {CASH, concept("sector")} <= set(table.result().top_concepts())


def test_a_named_group_outlives_the_draft_that_had_it():
    table = Table(proposals(DRAFT, (Group("g1", (Label("cash, coin", "en"),), (CASH, COIN)),)))
    table.answer("accept", "cash")
    assert table.result(only_accepted=True).groups == {}
    table.decide(group_edits.rename_group, "g1", "Money")
    table.rebuild(DRAFT)
    assert table.result(True).groups == {"g1": Group("g1", (Label("Money", "en"),), (CASH,))}


def test_an_undo_that_would_break_a_later_decision_is_refused(table):
    table.decide(edits.add_concept, "vault", BANK)
    table.decide(edits.add_link, item("vault RT cash"))
    with pytest.raises(RefusedError, match="Undo decision 2 first"):
        table.undo(1)
    assert "vault BT bank" in table.accepted
    table.undo(2)
    table.undo(1)
    assert table.accepted == set()
    for number, message in [(1, "undone already"), (3, "is an undo"), (9, "no decision 9")]:
        with pytest.raises(RefusedError, match=message):
            table.undo(number)


def test_only_confirmed_matches_are_mappings(table):
    table.decide(record_edits.judge_matches, [(CASH, "urn:x:1", True), (BANK, "urn:x:2", False)])
    assert table.result(True).concepts[CASH].mappings == (Mapping("exactMatch", "urn:x:1"),)
    table.decide(record_edits.judge_matches, [(CASH, "urn:x:1", False)])
    assert table.result().concepts[CASH].mappings == ()
    assert table.state.rejected_matches() == {(CASH, "urn:x:1"), (BANK, "urn:x:2")}


def test_decisions_come_before_an_inherited_thesaurus_and_that_before_proposals():
    def edition(*links):
        base = Thesaurus()
        for name in ("fund", "trust"):
            base.put(Concept(f"urn:x:{name}", (Label(name, "en"),)))
        for link in links:
            base.link(link)
        return base

    fund, trust = "urn:x:fund", "urn:x:trust"
    table = Table("cash, fund", edition())
    assert table.lines == {"fund", "trust", "cash?"}
    table.decide(edits.add_link, Link.broader(fund, trust))
    table.base = edition(Link.broader(trust, fund))
    table.rebuild("cash")
    assert table.accepted == {"fund", "trust", "fund BT trust"}
    assert list(table.state.conflicts) == [(1, 0)]
    with pytest.raises(RefusedError, match="trust → fund"):
        Table("", table.base).decide(edits.answer, [Link.related(fund, trust)], "accept")
    assert table.base.has_link(Link.broader(trust, fund))
    assert errors(table.result()) == []

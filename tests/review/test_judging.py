import pytest

from tests.review.samples import Table, cluster, concept
from thesaurus_builder.review import edits
from thesaurus_builder.review.decisions import Judgement, Pairing, RefusedError
from thesaurus_builder.review.judging import judged

TERMS = "tax, income, cash, bank, asset"


@pytest.mark.parametrize(
    ("judgement", "expected"),
    [
        (("a", "income"), {"income", "income UF tax"}),
        (
            ("B",),
            {"tax", "income", "income RT tax"}
            | {"tax NOTE Opposite of “income”.", "income NOTE Opposite of “tax”."},
        ),
        (("Broader", "TAXES"), {"tax", "income", "income BT tax"}),
        (("d", "asset"), {"tax", "income", "asset", "tax BT asset", "income BT asset"}),
        (("d", "sum"), {"tax", "income", "sum", "tax BT sum", "income BT sum"}),
        (
            ("e", "income tax"),
            {"tax", "income", "income tax", "income tax BT tax", "income RT income tax"},
        ),
        (("f", "", 3, "", (Pairing("tax", "NT", "income"),)), {"tax", "income", "income BT tax"}),
        (
            ("g", "", 4, "levied on"),
            {"tax", "income", "income RT tax"}
            | {
                "tax NOTE Related to “income”: levied on",
                "income NOTE Related to “tax”: levied on",
            },
        ),
        (("h",), set()),
        (("unsure",), set()),
    ],
)
def test_each_type_changes_the_thesaurus_and_outlives_its_terms(judgement, expected):
    table = Table(f"{TERMS}, tax BT income")
    table.judge("tax", "income", *judgement)
    assert table.accepted == expected
    assert ("tax BT income?" in table.lines) == (judgement[0] in ("d", "unsure"))
    table.rebuild("cash")
    assert table.lines == expected | {"cash?"}


@pytest.mark.parametrize("renamed_first", [True, False])
@pytest.mark.parametrize("change", [(edits.rename, "cash (x)"), (edits.merge, concept("cash"))])
def test_a_clusters_note_names_the_other_concept_as_it_is_now_called(change, renamed_first):
    table, (edit, argument) = Table(TERMS), change
    if renamed_first:
        table.decide(edit, concept("income"), argument)
    table.judge("tax", "income", "b")
    if not renamed_first:
        table.decide(edit, concept("income"), argument)
    (note,) = table.result().concepts[concept("tax")].notes
    assert note.text == f"Opposite of “{'cash (x)' if edit is edits.rename else 'cash'}”."


def test_to_prefer_a_term_that_was_renamed_keeps_its_new_label():
    table = Table(TERMS)
    table.decide(edits.qualify, concept("income"), "finance")
    table.judge("tax", "income", "a", "income")
    assert table.accepted == {"income (finance)", "income (finance) UF tax"}


def test_with_several_terms_only_the_merging_pair_is_related():
    table = Table(TERMS)
    table.judge("tax; income", "cash; bank", "g")
    assert table.accepted == {"income", "cash", "cash RT income"}


def test_the_broader_term_is_over_all_others_with_no_redundant_link():
    table = Table(TERMS)
    table.judge("cash", "bank", "c", "cash")
    table.judge("cash; bank", "asset; tax", "c", "asset")
    assert {x for x in table.accepted if " " in x} == {
        "bank BT cash",
        "cash BT asset",
        "tax BT asset",
    }
    table.undo(1)
    assert "bank BT asset" in table.accepted


def test_an_earlier_judgement_within_a_group_stands():
    table = Table(TERMS)
    table.judge("cash", "bank", "g")
    table.judge("cash; bank", "tax", "c", "cash")
    assert {x for x in table.accepted if " " in x} == {"bank RT cash", "tax BT cash"}


def test_no_relation_is_not_proposed_again_in_any_form():
    table = Table(f"{TERMS}, tax RT cash, tax RT income")
    table.judge("tax; income", "cash", "none")
    table.rebuild(f"{TERMS}, cash BT income, cash RT tax, tax RT income")
    assert {x for x in table.lines if " " in x} == {"income RT tax?"}


def test_a_judgement_belongs_to_the_groups_in_any_order():
    table = Table(TERMS)
    table.judge("tax; income", "cash", "g", "", 4)
    assert judged(table.state, cluster("cash", "income; tax")).standing == Judgement("g", "", 4)
    assert judged(table.state, cluster("tax", "income; cash")) is None


def test_judging_again_replaces_the_first_judgement_until_undone():
    table = Table(f"{TERMS}, tax RT bank")
    table.judge("tax", "income", "a", "income")
    assert "bank RT income?" in table.lines
    table.judge("income", "tax", "c", "income")
    assert {x for x in table.lines if " " in x} == {"tax BT income", "bank RT tax?"}
    table.undo(2)
    assert concept("tax") not in table.result().concepts


@pytest.mark.parametrize(
    ("judgement", "message"),
    [
        (("z",), "“z” is not a type"),
        (("c",), "needs a concept: the broader term"),
        (("c", "cash"), "“cash” is not in the cluster"),
        (("g", "", 6), "from 1 to 5"),
        (("f", "", 1, "", (Pairing("tax", "RT", "tax"),)), "to itself"),
    ],
)
def test_a_judgement_that_cannot_be_carried_out_is_refused(judgement, message):
    table = Table(TERMS)
    with pytest.raises(RefusedError, match=message):
        table.judge("tax", "income", *judgement)
    assert table.state.log == []

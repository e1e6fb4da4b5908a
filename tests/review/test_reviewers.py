import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from tests.review.samples import Table, cluster, concept, item
from thesaurus_builder.review import edits
from thesaurus_builder.review.agreement import Agreement, agreement, cohen_kappa
from thesaurus_builder.review.judging import judged
from thesaurus_builder.review.queues import Filter, Queues
from thesaurus_builder.workflows.tree_progress import TreeProgress


@pytest.fixture
def table():
    return Table("cash, bank, tax, cash RT bank")


def settle(table, reviewer):
    (history,) = table.state.disagreements()
    table.decide(edits.settle, history.key, reviewer, by="editor")


def test_the_earlier_judgement_stands_until_it_is_settled(table):
    table.judge("cash", "bank", "a", "cash")
    outcome = table.judge("bank", "cash", "c", "bank", by="B")
    assert outcome.opposed == {0: ["A"]}
    assert table.accepted == {"cash", "cash UF bank"}
    settle(table, "B")
    assert table.accepted == {"cash", "bank", "cash BT bank"}
    assert table.state.disagreements() == []
    said = judged(table.state, cluster("cash", "bank"))
    assert {who: j.type for who, j in said.by_reviewer.items()} == {"A": "a", "B": "c"}
    table.undo(3)
    assert table.accepted == {"cash", "cash UF bank"}
    assert len(table.state.disagreements()) == 1


def test_settling_for_the_standing_answer_changes_nothing(table):
    table.answer("accept", "cash RT bank")
    table.decide(edits.change_link, item("cash RT bank"), "BT", by="B")
    settle(table, "a")
    assert table.accepted == {"cash", "bank", "bank RT cash"}
    assert table.state.disagreements() == []


def test_when_the_first_answer_is_undone_the_second_holds(table):
    table.answer("reject", "tax")
    table.answer("accept", "tax", by="B")
    table.undo(1)
    assert table.accepted == {"tax"}


def test_a_change_of_mind_does_not_overwrite_someone_who_had_agreed(table):
    table.answer("accept", "tax")
    table.answer("accept", "tax", by="B")
    assert table.answer("reject", "tax").opposed == {0: ["B"]}
    table.answer("reject", "tax", by="B")
    assert (table.accepted, table.state.disagreements()) == (set(), [])


def test_rejecting_a_term_that_another_has_linked_is_a_disagreement(table):
    table.answer("accept", "cash RT bank")
    assert table.answer("reject", "bank", by="B").opposed == {0: ["A"]}
    settle(table, "B")
    assert table.accepted == {"cash"}
    assert table.result().concepts[concept("bank")].deprecated


def test_a_link_to_a_term_that_another_rejected_waits_for_the_settlement(table):
    table.answer("reject", "bank")
    assert "“bank” is rejected" in table.answer("accept", "cash RT bank", by="B").notes()[0]
    settle(table, "B")
    assert table.accepted == {"cash", "bank", "bank RT cash"}
    table.undo(3)
    assert table.accepted == {"cash"}


@pytest.mark.parametrize("rejected_first", [True, False])
@pytest.mark.parametrize("winner", ["A", "B"])
def test_a_judgement_and_a_rejection_of_its_link_disagree(table, rejected_first, winner):
    if rejected_first:
        table.answer("reject", "cash RT bank", by="B")
    table.judge("cash", "bank", "g")
    if not rejected_first:
        table.answer("reject", "cash RT bank", by="B")
    assert ("bank RT cash" in table.accepted) != rejected_first
    settle(table, winner)
    assert ("bank RT cash" in table.accepted) == (winner == "A")


def test_no_relation_says_that_an_accepted_link_stays(table):
    table.answer("accept", "cash RT bank")
    assert "was accepted, and stays" in table.judge("cash", "bank", "h", by="B").notes()[0]


def test_terms_go_back_in_the_queue_when_their_judgement_is_replaced(table):
    table.judge("cash", "tax", "g")
    table.judge("cash", "tax", "h")
    assert len(Queues(table.state).items(Filter("terms"), "A")) == 3


def test_each_reviewer_has_their_own_queue(table):
    table.answer("accept", "cash")
    table.answer("unsure", "tax")

    def queue(showing, reviewer):
        items = Queues(table.state).items(Filter("terms", showing), reviewer)
        return list(map(table.state.names.title, items))

    assert (queue("new", "A"), queue("new", "B")) == (["bank"], ["bank", "tax"])
    assert (queue("others", "A"), queue("others", "B")) == ([], ["cash"])
    assert queue("unsure", "B") == ["tax"]
    assert TreeProgress(table.state).of_tree().total == 3


def test_agreement_leaves_out_unsure_answers_and_settlements(table):
    table.answer("accept", "cash", "bank", "tax")
    table.answer("accept", "cash", by="B")
    table.answer("reject", "bank", by="B")
    table.answer("unsure", "tax", by="B")
    settle(table, "A")
    assert agreement(table.state) == [Agreement("A", "B", "terms", 2, 1, 0)]


def test_opposite_corrections_are_no_agreement(table):
    for reviewer, relation, broader in [("A", "UF", "cash"), ("B", "USE", "tax")]:
        table.decide(edits.change_link, item("cash RT bank"), relation, by=reviewer)
        table.judge("cash", "tax", "c", broader, by=reviewer)
    found = [(row.kind, row.shared, row.same) for row in agreement(table.state)]
    assert found == [("clusters", 1, 0), ("links", 1, 0)]


def test_unsure_lets_the_other_answer_stand_and_says_so(table):
    table.answer("accept", "tax")
    table.answer("reject", "tax", by="B")
    notes = table.answer("unsure", "tax").notes()
    assert notes == {0: "It replaces “accept”. “reject” by B stands."}
    assert (table.accepted, table.state.disagreements()) == (set(), [])
    table.undo(3)
    assert (table.accepted, len(table.state.disagreements())) == ({"tax"}, 1)


@pytest.mark.parametrize("linker", ["A", "C"])
def test_unsure_leaves_a_term_that_a_link_relies_on_in_dispute(table, linker):
    table.answer("accept", "cash")
    table.answer("reject", "cash", by="B")
    table.answer("accept", "cash RT bank", by=linker)
    assert "decision 3 relies on it" in table.answer("unsure", "cash").notes()[0]
    assert "bank RT cash" in table.accepted
    assert len(table.state.disagreements()) == 1
    table.answer("unsure", "cash RT bank", by=linker)
    assert (table.lines, table.state.disagreements()) == ({"bank?", "tax?"}, [])


def test_unsure_of_an_added_concept_keeps_it_only_for_what_needs_it(table):
    for term in ("vault", "safe"):
        table.decide(edits.add_concept, term)
    table.answer("accept", "vault RT bank")
    table.answer("unsure", "vault", "safe")
    assert table.accepted == {"vault", "bank", "bank RT vault"}


def test_unsure_can_be_a_label(table):
    table.decide(edits.rename, concept("tax"), "unsure", keep_old=False)
    assert table.accepted == {"unsure"}


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=1))
def test_kappa_is_scikit_learns(pairs):
    assume(len({answer for pair in pairs for answer in pair}) > 1)
    assert cohen_kappa(pairs) == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))


def test_an_accepted_term_can_be_merged_by_another_until_someone_insists_on_it(table):
    table.answer("accept", "cash", "bank")
    assert table.decide(edits.merge, concept("cash"), concept("bank"), by="B").opposed == {}
    assert (table.accepted, table.state.disagreements()) == ({"bank", "bank UF cash"}, [])
    assert table.answer("accept", "cash").opposed == {0: ["B"]}
    settle(table, "A")
    assert table.accepted == {"bank", "cash"}

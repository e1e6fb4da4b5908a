import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.review.samples import TERMS, TEXT, build_sample, concept, lines
from thesaurus_builder import ThesaurusBuilderError
from thesaurus_builder.index.vocabulary import Term, Vocabulary
from thesaurus_builder.project.identifiers import identify
from thesaurus_builder.review import edits
from thesaurus_builder.review.queues import Filter, Queues
from thesaurus_builder.store.transaction import Transaction
from thesaurus_builder.thesaurus.values import Label
from thesaurus_builder.workflows.history import (
    list_decisions,
    list_disagreements,
    reviewer_agreement,
)
from thesaurus_builder.workflows.recorder import Recorder


def test_decisions_outlive_a_rebuild_and_only_what_is_new_is_asked(project, tmp_path):
    review = Recorder(project.folder)
    review.decide("A", edits.answer, [concept("bank")], "reject")
    review.decide("A", edits.answer, [concept("income")], "accept")
    review.decide("A", edits.merge, concept("income"), concept("revenue"))
    review.decide("A", edits.answer, list(review.state.thesaurus.suggestions), "accept")
    review.decide("A", edits.add_concept, "ledgers")
    before = review.project.thesaurus(only_accepted=True)

    terms = [term for term in TERMS if term != "cash"] + ["ledger", "audit"]
    after = build_sample(tmp_path, TEXT + "\nAn audit reads the ledger.", terms)
    assert after.thesaurus(only_accepted=True).concepts == before.concepts
    assert lines(after.thesaurus(only_accepted=True)) == lines(before)
    assert "owl:deprecated" in (after.exports / "thesaurus.ttl").read_text(encoding="utf-8")
    with review.current() as state:
        assert Queues(state).items(Filter("terms")) == [concept("audit")]


def test_reviews_that_write_at_once_lose_nothing(project):
    def add(reviewer):
        review = Recorder(project.folder)
        for number in range(10):
            review.decide(reviewer, edits.add_concept, f"{reviewer} {number}")

    with ThreadPoolExecutor() as pool:
        list(pool.map(add, "ABC"))
    expected = {f"{reviewer} {number}" for reviewer in "ABC" for number in range(10)}
    assert lines(project.thesaurus(only_accepted=True)) == expected


def test_a_decision_that_cannot_be_saved_is_not_made(project, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    review = Recorder(project.folder)
    with monkeypatch.context() as patch:
        patch.setattr(Transaction, "append_decisions", full)
        with pytest.raises(ThesaurusBuilderError, match="disk is full"):
            review.decide("A", edits.answer, [concept("cash")], "accept")
    assert review.decide("A", edits.answer, [concept("tax")], "accept").decision.number == 1
    assert lines(review.state.derivation.result(only_accepted=True)) == {"tax"}


@pytest.mark.parametrize("statement", ["DELETE FROM decisions", "UPDATE decisions SET time = ''"])
def test_the_log_is_only_ever_added_to(project, statement):
    Recorder(project.folder).decide("A", edits.add_concept, "vault")
    with (
        pytest.raises(sqlite3.IntegrityError, match="only ever added"),
        closing(sqlite3.connect(project.store.path)) as database,
    ):
        database.execute(statement)


def test_of_two_labels_that_shared_an_identifier_the_older_keeps_it():
    known = {Label("income", "en"): "c1", Label("revenue", "en"): "c1"}
    revenue, income = identify(Vocabulary("en", (Term("revenue"), Term("income")), 2), known)
    assert (revenue, income) == (concept("revenue"), "c1")


def test_the_log_and_its_disagreements_are_given_as_plain_values(project):
    review = Recorder(project.folder)
    review.decide("A", edits.answer, [concept("cash"), concept("tax")], "accept")
    review.decide("B", edits.answer, [concept("cash")], "reject", "Too plain.")
    review.decide("B", edits.answer, [concept("tax")], "reject")
    review.undo("B")
    entries = list_decisions(project.folder)
    assert [(e.number, e.reviewer, e.undone) for e in entries] == [
        *((1, "A", False), (2, "B", False), (3, "B", True), (4, "B", False))
    ]
    ((_, *disagreement),) = list_disagreements(project.folder)
    answers = ("A", "accept", "", True), ("B", "reject", "Too plain.", False)
    assert disagreement == ["cash", "terms", answers]
    assert reviewer_agreement(project.folder) == [("A", "B", "terms", 1, 0, 0)]

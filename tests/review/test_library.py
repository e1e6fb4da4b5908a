"""A script makes decisions by label, through `Project.review`."""

import inspect
import re

import pytest

from tests.review.samples import lines
from tests.support import ROOT, relations
from thesaurus_builder import Project, ThesaurusBuilderError, list_decisions, list_disagreements
from thesaurus_builder.workflows.review import Review


def accepted(project):
    return lines(Project.open(project.folder).thesaurus(only_accepted=True))


def test_decisions_are_saved_at_once_and_exported_on_leaving(project):
    with project.review("Reviewer A") as review:
        assert review.add("petty cash", under="Cash").summary == "Added “petty cash”"
        assert accepted(project) == {"cash", "petty cash", "petty cash BT cash"}
        review.move("petty cash", "banks", under="assets")
        review.rename("petty cash", "cash float", comment="Our word.")
        assert ("cash float", "BT", "asset") not in relations(project)
    assert {("cash float", "BT", "asset"), ("bank", "BT", "asset")} <= relations(project)
    assert [entry.reviewer for entry in list_decisions(project.folder)] == ["Reviewer A"] * 3
    assert project.review_state().log[-1].assessments[0].comment == "Our word."


def test_lines_are_named_from_either_end(project):
    with project.review("A") as review:
        review.link("asset", "NT", "cash")
        review.add_synonym("cash", "money")
        review.write_note("cash", "Coins.", "definition")
        review.write_note("cash", "Notes.", "definition", replacing=("cash", "DEF", "Coins."))
        review.change_link(("asset", "NT", "cash"), "BT")
        assert accepted(project) == {
            *("asset", "cash", "asset BT cash", "cash UF money", "cash DEF Notes.")
        }
        review.reject(("cash", "UF", "Money"), ("cash", "NT", "asset"), ("cash", "DEF", "Notes."))
    assert accepted(project) == {"asset", "cash"}


def test_concepts_are_merged_split_restored_and_undone(project):
    with project.review("A") as review:
        review.merge("income", "revenue")
        assert accepted(project) == {"revenue", "revenue UF income"}
        with pytest.raises(ThesaurusBuilderError, match="“income” is a UF of “revenue”"):
            review.reject("income")
        review.restore("income")
        review.link("capital", "RT", "bank")
        review.split("capital", {"finance": [("capital", "RT", "bank")], "city": []})
        review.reject("tax")
        review.restore("taxes")
        review.qualify("tax", "levy")
        review.undo()
    assert accepted(project) == {
        *("revenue", "income", "bank", "tax", "capital (finance)", "capital (city)"),
        "bank RT capital (finance)",
    }


def test_a_cluster_is_judged_and_a_disagreement_settled(project):
    cluster = next(project.clusters())
    one, other = sorted(cluster.pair)
    project.review("A").judge(cluster, "none", score=1)
    outcome = project.review("B").judge(cluster, "other", score=4)
    assert "disagrees with A" in outcome.notes()[0]
    (disagreement,) = list_disagreements(project.folder)
    project.review("C").settle(disagreement.code, "b")
    assert accepted(project) == {one, other, f"{one} RT {other}"}


def test_a_refusal_records_nothing(project):
    with project.review("A") as review:
        review.move("cash", under="asset")
        for refused, why in [
            (lambda: review.accept("cash", "no such term"), "no term “no such term”"),
            (lambda: review.move("asset", under="cash"), "loop"),
            (lambda: review.accept(("cash", "XY", "asset")), "not a kind of link"),
            (lambda: review.reject(("cash", "asset")), "not a line"),
        ]:
            with pytest.raises(ThesaurusBuilderError, match=why):
                refused()
    assert len(list_decisions(project.folder)) == 1


def test_every_method_is_in_the_manual():
    manual = (ROOT / "docs/reference/library.md").read_text(encoding="utf-8")
    methods = {name for name, _ in inspect.getmembers(Review, inspect.isfunction) if name[0] != "_"}
    assert methods - set(re.findall(r"`(\w+)\(", manual)) == set()

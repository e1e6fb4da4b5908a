from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import draft, sketch
from tests.support import shared
from thesaurus_builder import ThesaurusBuilderError
from thesaurus_builder.thesaurus.comparison import compare_thesauri
from thesaurus_builder.thesaurus.namespaces import TYPE
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.thesaurus.values import Concept, Label, Link, Note, Statement
from thesaurus_builder.workflows.comparison import compare

OURS = sketch(
    *("cash BT assets", "coins BT assets", "debts BT loans", "banks BT cash", "tax BT assets"),
    *("goodwill BT assets", "coins RT banks", "inventory UF stock", "cash UF money"),
)
THEIRS = sketch(
    *("Cash BT Assets", "Coins BT Cash", "Loans BT Debt", "Banks RT Cash", "Taxes"),
    *("Stock UF Inventory", "Cash UF Money", "Land BT Assets", "Bonds BT Debt"),
    base="https://theirs.test/",
)


def labels(rows):
    return [row.label for row in rows]


def test_concepts():
    result = compare(OURS, THEIRS)
    assert (labels(result.only_ours), labels(result.only_theirs)) == (
        ["goodwill"],
        ["Bonds", "Land"],
    )
    assert [row.label for row in result.matched if row.preferred == "swapped"] == ["inventory"]
    score = result.scores["concepts"]
    assert (score.precision, score.recall, score.corpus_recall) == (0.8889, 0.8, None)


def test_a_word_that_may_have_another_sense_there_is_in_doubt():
    result = compare(sketch("stock", "inventory", "cash", "banks BT tax", "coins"), THEIRS)
    assert {row.label: row.doubt for row in result.matched if row.doubt} == {
        "stock": "Our “inventory” matches the same concept.",
        "inventory": "Our “stock” matches the same concept.",
        "banks": "The two are linked to quite different concepts.",
    }


def test_each_verdict():
    assert {" ".join(link[:3]): link[3:5] for link in compare(OURS, THEIRS).our_links} == {
        "cash BT assets": ("agrees", ""),
        "coins BT assets": ("implied", "BT, further up"),
        "debts BT loans": ("reversed", "NT"),
        "banks BT cash": ("other type", "RT"),
        "tax BT assets": ("absent", ""),
        "goodwill BT assets": ("unmatched", ""),
        "banks RT coins": ("absent", ""),
        "cash UF money": ("agrees", ""),
        "inventory UF stock": ("reversed", "the preferred term"),
    }


def test_precision_and_recall():
    occurring = dict.fromkeys(["Cash", "Assets", "Coins", "Land"], 2)
    result = compare_thesauri(OURS, Reference(THEIRS), frequencies=({}, occurring))
    assert result.scores["BT"][2:] == (2 / 5, 1 / 5, 1 / 5, 0.3333, 0.3333)
    assert result.scores["concepts"].corpus_recall == 3 / 4
    assert labels(result.only_theirs) == ["Land", "Bonds"]


pairs = st.lists(st.tuples(*[st.sampled_from("abcdef")] * 2), max_size=8)


@given(pairs, pairs)
def test_broader_scores_agree_with_a_naive_count(these, those):
    ours = sketch(*(f"{a} BT {b}" for a, b in these if a != b))
    theirs = sketch(*(f"{a.upper()} BT {b.upper()}" for a, b in those if a != b), base="http://t/")
    right = [
        target.upper() in theirs.ancestors(source.upper())
        for source, _, target in ours.links()
        if {source.upper(), target.upper()} <= theirs.concepts.keys()
    ]
    expected = round(sum(right) / len(right), 4) if right else None
    assert compare(ours, theirs).scores["BT"].precision == expected
    assert compare(theirs, ours).scores["BT"].shared_recall == expected


def test_a_branch():
    result = compare(
        sketch("mortgages BT loans", "petty cash BT cash", "new"), THEIRS, branch="debts"
    )
    assert labels(result.matched) == ["loans"]
    assert labels(result.only_ours) == ["mortgages", "new"]
    assert labels(result.only_theirs) == ["Bonds", "Debt"]
    with pytest.raises(ThesaurusBuilderError, match="no branch “fish”"):
        compare(OURS, THEIRS, branch="fish")


def classed(thesaurus, *members):
    for member in members:
        said = (Statement(TYPE, "https://theirs.test/Class"),)
        thesaurus.put(replace(thesaurus.concepts[member], statements=said))
    return thesaurus


def test_categories_are_not_broader_terms_but_other_classes_are():
    subjects = classed(sketch("cash BT assets", "cash BT finance", "assets BT finance"), "finance")
    assert Reference(subjects).view("cash").categories == ("finance",)
    assert compare(sketch("cash BT finance"), subjects).scores["BT"].ours == {"unmatched": 1}
    assert compare(sketch("cash BT finance"), subjects, keep_categories=True).scores["BT"][2] == 1
    places = classed(sketch("Paris BT France", "Lyon BT France"), "France")
    assert Reference(places).categories == set()


def test_stw():
    path = shared("data/references/stw.ttl.gz")
    result = compare(sketch("stock", "balance sheet BT accounting"), path, branch="B.03")
    assert "498 subject categories" in result.remarks[1]
    assert labels(result.matched) == ["accounting", "balance sheet"]
    assert not any("/thsys/" in row.iri for row in result.only_theirs)


def test_two_releases_show_each_change_and_no_other():
    old, new = draft(), draft()
    new.put(replace(new.concepts["c1"], preferred=(Label("Debts", "en"), Label("Schulden", "de"))))
    new.put(replace(new.concepts["c3"], notes=(Note("scopeNote", "To suppliers.", "en"),)))
    new.remove("c4")
    new.put(replace(old.concepts["c4"], deprecated=True, replaced_by=("c3",)))
    new.put(Concept("c6", (Label("Bonds", "en"),)))
    new.link(Link.broader("c6", "c1"))
    result = compare(new, old)
    assert [(row.label, row.broader) for row in result.only_ours] == [("Bonds", ("Debts",))]
    assert [(row.label, row.remark) for row in result.only_theirs] == [
        ("Accrued expenses", "Deprecated in the other. Use “Accounts payable”.")
    ]
    assert [row.label for row in result.matched if row.preferred != "same"] == ["Debts"]
    assert [change[1:] for change in result.changes] == [
        ("Debts", "prefLabel (de)", ("Schulden",), ()),
        ("Accounts payable", "scopeNote", ("To suppliers.",), ()),
    ]
    links = result.our_links + result.their_links
    assert [link.term for link in links if link.verdict != "agrees"] == [
        "Bonds",
        "Accrued expenses",
    ]


def test_two_releases_whose_iris_all_differ():
    result = compare(shared("data/skos/uat-1.0.0-skosxl.rdf"), shared("data/skos/uat-1.1.0.rdf"))
    assert result.only_ours == []
    assert labels(result.only_theirs) == ["Type Ib supernovae", "Type Ic supernovae"]
    assert all(min(score.precision, score.recall) > 0.99 for score in result.scores.values())

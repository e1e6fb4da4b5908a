"""A draft is one tree, which follows the user's headings and the reviewers' decisions."""

import shutil

import pytest

from tests.support import ROOT, relations, shared
from thesaurus_builder import Project, build
from thesaurus_builder.relations.outline.calibration import read_calibration
from thesaurus_builder.thesaurus.checks import errors_of
from thesaurus_builder.thesaurus.values import Link

DOCUMENTS = ROOT / "vocabularies/accounting/documents"


class Tree:
    def __init__(self, project):
        self.thesaurus = thesaurus = project.thesaurus()
        self.ids = {thesaurus.name(c.id).lower(): c.id for c in thesaurus.concepts_in_use()}
        self.tops = {thesaurus.name(c) for c in thesaurus.top_concepts() if thesaurus.narrower(c)}
        self.unplaced = len(thesaurus.top_concepts()) - len(self.tops)
        self.widest = max(len(thesaurus.narrower(concept)) for concept in self.ids.values())
        assert errors_of(thesaurus) == []

    def above(self, term):
        return set(map(self.thesaurus.name, self.thesaurus.ancestors(self.ids[term.lower()])))

    def broader(self, term):
        return set(map(self.thesaurus.name, self.thesaurus.broader(self.ids[term.lower()])))

    def links(self, term):
        concept = self.ids[term.lower()]
        return [Link.broader(concept, other) for other in self.thesaurus.broader(concept)]

    def reasons(self, term):
        found = (self.thesaurus.suggestions[link].evidence for link in self.links(term))
        return " ".join(one.reason for evidence in found for one in evidence)

    def is_in_shape(self):
        return (8 <= len(self.tops) <= 20, self.unplaced <= len(self.ids) / 10, self.widest <= 40)


def hierarchy(project):
    return {row for row in relations(project) if row[1] == "BT"}


def written(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.fixture
def copy(sample_draft, tmp_path):
    return shutil.copytree(sample_draft.folder, tmp_path / "copy")


def test_the_sample_is_a_tree_under_subject_headings(sample_draft):
    tree = Tree(sample_draft)
    assert tree.is_in_shape() == (True, True, True) and not tree.thesaurus.groups
    assert all(top[0].isupper() and len(top.split()) <= 4 for top in tree.tops)
    assert "Auditing" in tree.above("auditor")
    assert "Placed by subject" in tree.reasons("balance sheet")
    assert "Placed by subject" not in tree.reasons("intangible asset")


def test_an_organisations_own_pages_get_subjects_and_names_apart(tmp_path):
    tree = Tree(build(shared("data/handbook/corpus"), tmp_path / "project", workers=1))
    assert tree.is_in_shape() == (True, True, True)
    assert tree.above("per diem") & {"Expenses", "Travel"} and "Travel" in tree.above("hotel")
    assert "Travel" in tree.above("Concur") and "Leave" in tree.above("sick leave")
    assert tree.broader("Office of Personnel Management") == {"Organizations"}
    (link,) = tree.links("Office of Personnel Management")
    assert tree.thesaurus.kind_of(link) == "instance"
    calibration = read_calibration(None, has_vectors=True)
    assert tree.thesaurus.suggestions[link].confidence == calibration.instance


def test_without_the_model_the_documents_phrases_head_the_tree(tmp_path):
    options = {"language": "fr", "use_model": False, "workers": 1}
    tree = Tree(build(shared("data/wind-fr/corpus"), tmp_path / "project", **options))
    assert 8 <= len(tree.tops) <= 20 and tree.widest <= 40 and tree.unplaced < len(tree.ids) / 4


def test_building_again_changes_nothing_even_when_the_top_concepts_are_accepted(copy):
    first = Project.open(copy)
    before, tops = hierarchy(first), Tree(first).tops
    assert hierarchy(build((), copy)) == before
    with Project.open(copy).review("A") as review:
        review.accept(*tops)
    again = build((), copy)
    assert Tree(again).tops == tops
    assert len(hierarchy(again) & before) > 0.95 * len(before)


def test_another_document_does_not_reshuffle_the_outline(copy, tmp_path):
    fewer = shutil.copytree(DOCUMENTS, tmp_path / "fewer", ignore=shutil.ignore_patterns("06-*"))
    shutil.copytree(copy / "cache", tmp_path / "new" / "cache")
    before = Tree(build(fewer, tmp_path / "new")).tops
    after = Tree(build(DOCUMENTS, tmp_path / "new")).tops
    assert len(before - after) <= 1 and len(after - before) <= 2


def test_a_rebuild_follows_what_reviewers_rejected_and_moved(copy):
    tree = Tree(Project.open(copy))
    (refused,) = tree.broader("auditor")
    gone = min(tree.tops - tree.above("auditor") - tree.above("invoice"))
    added = next(
        c for c in reversed(Project.open(copy).proposals.labels) if tree.thesaurus.broader(c)
    )
    with Project.open(copy).review("A") as review:
        review.reject(*tree.links("auditor"))
        review.reject(gone)
        review.move("invoice", under=added)
    after = Tree(build((), copy))
    assert refused not in after.broader("auditor") and gone not in after.tops
    assert after.broader("invoice") == {tree.thesaurus.name(added)}
    assert after.unplaced <= len(after.ids) / 10


def test_the_users_outline_is_filled_and_nothing_stands_beside_it(copy, tmp_path):
    outline = "Assets and stock\n  Stocktaking\nWages and staff\nTaxes\nAudit and control\nDebts"
    tree = Tree(build((), copy, top_concepts=written(tmp_path, "tops.txt", outline)))
    assert tree.tops == {line for line in outline.split("\n") if line[0] != " "}
    assert tree.broader("Stocktaking") == {"Assets and stock"} and tree.widest <= 40
    assert tree.broader("asset") == {"Assets and stock"}
    assert "Wages and staff" in tree.above("payroll") and "Taxes" in tree.above("taxable income")
    assert "Audit and control" in tree.above("auditor")


def test_top_concepts_that_a_reviewer_supplies_are_filled_by_the_next_build(copy):
    with Project.open(copy).review("A") as review:
        review.set_top_concepts(["Wages and staff"])
    assert "Wages and staff" in Tree(build((), copy)).above("payroll")


def test_a_skeleton_to_extend_is_filled(copy, tmp_path):
    skeleton = written(tmp_path, "ours.txt", "Assets and stock\nWages and staff\nTaxes\nAuditing")
    tree = Tree(build((), copy, extend=skeleton))
    assert tree.tops == {"Assets and stock", "Wages and staff", "Taxes", "Auditing"}
    assert "Wages and staff" in tree.above("payroll") and tree.unplaced < len(tree.ids) / 3


@pytest.mark.parametrize("tops", [[], ["Wages and staff", "Things owned"]])
def test_with_listed_terms_only_the_top_concepts_are_added(sample_draft, copy, tmp_path, tops):
    terms = sample_draft.vocabulary.labels[:150]
    lists = {"terms": written(tmp_path, "terms.txt", "\n".join(terms))}
    if tops:
        lists["top_concepts"] = written(tmp_path, "tops.txt", "\n".join(tops))
    tree = Tree(build(DOCUMENTS, copy, **lists))
    assert set(tree.ids) == {label.lower() for label in (*terms, *tops)}
    assert not tops or (tree.tops == set(tops) and tree.widest <= 40)


def test_names_go_under_the_users_heading_for_their_class_in_either_spelling(copy, tmp_path):
    tree = Tree(build((), copy, top_concepts=written(tmp_path, "t.txt", "Taxes\nOrganisations")))
    assert tree.broader("Internal Revenue Service") == {"Organisations"}
    assert tree.thesaurus.kind_of(*tree.links("Internal Revenue Service")) == "instance"


def test_a_shared_head_word_does_not_outweigh_the_subject(tmp_path):
    text = (
        "The manager leads the team and coaches each employee. A hiring manager meets the team.\n\n"
        "A password manager stores each password with encryption. It protects a login from malware."
    )
    terms = (
        "manager,hiring manager,password manager,team,employee,password,encryption,login,malware"
    )
    project = build(
        written(tmp_path, "text.txt", "\n\n".join([text] * 4)),
        tmp_path / "project",
        terms=written(tmp_path, "terms.txt", terms.replace(",", "\n")),
        top_concepts=written(tmp_path, "tops.txt", "Staff\nInformation security"),
    )
    tree = Tree(project)
    assert tree.above("hiring manager") == {"manager", "Staff"}
    assert tree.above("password manager") == {"Information security"}


def test_a_wide_heading_is_divided_though_no_listed_term_could_head_anything(draft):
    codes = [first + second for first in "BCDFGHK" for second in "LMNPRST"]
    taxes, journeys = [f"Tax {code}" for code in codes], [f"Travel {code}" for code in codes]
    terms = taxes + journeys
    text = "\n\n".join(f"We pay for {term} every year. Nobody likes {term}." for term in terms)
    tree = Tree(draft(text, terms=terms, top_concepts=["Taxes", "Travel"]))
    assert all("Taxes" in tree.above(term) for term in taxes) and tree.widest <= 40

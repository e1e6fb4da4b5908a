"""From nothing to a release, by the page alone."""

import zipfile

import openpyxl
import pytest
from rdflib import DCTERMS, OWL, RDF, SKOS, Graph, Literal

from tests.support import shared
from tests.web.astronomy import extend_and_release
from tests.web.taxonomist import Taxonomist, serving
from thesaurus_builder.workflows.demo import sample_folder


@pytest.fixture
def user(page, tmp_path):
    with serving("--reviewer", "Editor", cwd=tmp_path) as (_, address):
        user = Taxonomist(page, address)
        user.start("My terms")
        user.go("Settings")
        user.select("Term vectors", "No")
        user.go("Build")
        yield user


def questions(sheet):
    _, *rows = openpyxl.load_workbook(sheet).worksheets[0].values
    return [(term, relation or "", other or "") for _, term, relation, other, *_ in rows]


def hand_in(user, sheet, reviewer, answers):
    book = openpyxl.load_workbook(sheet)
    for number, question in enumerate(questions(sheet), 2):
        book.worksheets[0].cell(number, 5, answers.get(question))
    book.save(filled := sheet.with_stem(reviewer))
    user.fill("Filled in by", reviewer)
    user.upload("Choose the sheet…", filled)
    assert f"has {len(answers)} new answers by {reviewer}" in user.text("main")
    user.click("Record them")


def released(user, version, folder):
    with zipfile.ZipFile(user.download(f"Download release {version}", folder)) as archive:
        graph = Graph().parse(data=archive.read("thesaurus.ttl"))
        _, *changes = openpyxl.load_workbook(archive.open("changes.xlsx"))["Changes"].values
    concepts = graph.subjects(RDF.type, SKOS.Concept)
    iris = {str(graph.value(iri, SKOS.prefLabel)): iri for iri in concepts}
    return graph, iris, [tuple(cell or "" for cell in row[:4]) for row in changes]


def test_from_the_sample_through_two_reviewers_to_two_releases(user, tmp_path):
    *documents, payroll = sorted((sample_folder() / "documents").iterdir())
    user.upload("Add files…", documents[:4])
    user.build()

    user.go("Sheets")
    sheet = user.download("Download the sheet", tmp_path)
    terms = [term for term, relation, _ in questions(sheet) if not relation]
    *_, kept, merged = terms
    disputed, *links = (q for q in questions(sheet) if q[1] == "BT" and merged not in q)
    agreed = dict.fromkeys([*((term, "", "") for term in terms), *links], "accept")
    hand_in(user, sheet, "Reviewer A", agreed | {disputed: "accept"})
    hand_in(user, sheet, "Reviewer B", agreed | {disputed: "Reject"})

    user.go("Release")
    assert "Reviewer A: accept (stands); Reviewer B: reject" in user.text("main")
    assert user.button("Release…").is_disabled()
    user.click("Set the base IRI…")
    user.enter("https://example.com/terms/")
    user.go("Reviewers")
    user.page.get_by_title(f"Settle {' '.join(disputed)} for Reviewer B").click()
    user.wait()
    user.release("1.0")

    graph, iris, _ = released(user, "1.0", tmp_path)
    assert iris.keys() - set(disputed) == {*terms, *(link[2] for link in links)} - set(disputed)
    assert set(graph.subject_objects(SKOS.broader)) == {(iris[a], iris[b]) for a, _, b in links}
    assert set(graph.predicates()).isdisjoint({SKOS.related, SKOS.altLabel, SKOS.definition})

    user.go("Build")
    user.upload("Add files…", payroll)
    assert "does not have your latest changes" in user.text("main")
    user.build()
    user.filter("payroll")
    added = user.term()
    assert payroll.name in user.text(".detail")
    user.press("Space", "Shift+A")
    user.find(merged)
    user.click("UF of…")
    user.enter(kept)
    user.go("Release")
    expected = {
        (added, "Added", "", ""),
        (merged, "Deprecated", "", kept),
        (kept, "UF added", "", merged),
    }
    assert set(user.rows("Changes")) == expected
    user.release("1.1")

    graph, later, changes = released(user, "1.1", tmp_path)
    assert sorted(changes) == sorted(expected)
    assert later == iris | {added: later[added]}
    assert graph.value(iris[merged], OWL.deprecated) == Literal(True)
    assert graph.value(iris[merged], DCTERMS.isReplacedBy) == iris[kept]
    with user.page.expect_popup() as site:
        user.page.get_by_role("link", name="Web site").first.click()
    assert "1.1" in site.value.inner_text("body")

    user.go("Settings")
    user.fill("Base IRI", "https://example.com/other/")
    assert "Not saved. The base IRI cannot become" in user.text("main")


def test_a_real_thesaurus_gains_twenty_proposals_and_nothing_else(user, tmp_path):
    chapters = sorted(shared("data/astronomy/corpus").iterdir())[100:125]
    extend_and_release(user, chapters, shared("data/references/uat.rdf.gz"), tmp_path / "my-terms")

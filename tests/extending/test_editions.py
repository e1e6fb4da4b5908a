"""Loading a newer edition keeps the decisions, and lists where the two are at odds."""

import pytest
from rdflib import DCTERMS, OWL, SKOS, Literal, URIRef

from tests.extending.samples import NS, extend, load, turtle
from tests.releasing.samples import Editor, graph
from tests.review.samples import lines
from thesaurus_builder import build
from thesaurus_builder.review import edits
from thesaurus_builder.workflows.extend.report import extension_report
from thesaurus_builder.workflows.release.publish import preview_release, release


def accepted(project):
    return lines(project.thesaurus(only_accepted=True))


def conflicts(project):
    return extension_report(project).conflicts


def test_decisions_outlive_changes_elsewhere(editor):
    editor.link("snowy owls", "BT", "Owls")
    editor.do(edits.answer, [editor["lakes"]], "reject")
    project = load(editor, B002='"True owls"@en-GB ; skos:broader :B001', B060='"Gulls"@en-GB')
    assert accepted(project) >= {"Snowy owls BT True owls", "Gulls"}
    assert ("Lakes?" in lines(project.thesaurus()), conflicts(project)) == (False, [])
    editor.accept("eagle owls")
    assert [editor.iri("snowy owls"), editor.iri("eagle owls")] == [f"{NS}B042", f"{NS}B061"]
    load(editor)
    editor.accept("diving ducks")
    assert editor.iri("diving ducks") == f"{NS}B062"


def test_a_decision_that_cannot_hold_is_listed_and_holds_again_when_it_can(editor):
    editor.link("diving ducks", "BT", "Ducks")
    project = load(editor, B004='"Ducks"@en-GB ; owl:deprecated true')
    assert conflicts(project) == [
        "Decision 1 (“Diving ducks BT Ducks”): It needs the concept “Ducks”, which would not be "
        "in use."
    ]
    assert preview_release(project).conflicts == conflicts(project)
    assert "Diving ducks BT Ducks" not in accepted(project)
    assert "Diving ducks BT Ducks" in accepted(load(editor))


def test_a_link_that_the_edition_reverses(editor):
    editor.link("Nests", "BT", "The Arctic")
    project = load(editor, B007='"The Arctic"@en-GB ; skos:broader :B006')
    assert accepted(project) & {"Nests BT The Arctic", "The Arctic BT Nests"} == {
        "Nests BT The Arctic"
    }
    (conflict,) = conflicts(project)
    assert "would form a loop" in conflict


def test_a_concept_that_both_have_renamed(editor):
    editor.do(edits.rename, editor["Nests"], "Roosts")
    project = load(editor, B006='"Eyries"@en-GB')
    assert conflicts(project) == [
        f"In this edition {NS}B006 is “Eyries”, but by a decision it is “Roosts”."
    ]
    assert conflicts(build((), editor.folder)) == conflicts(project)


def test_a_concept_of_ours_that_the_editors_took_up_and_then_deprecated(editor):
    editor.link("snowy owls", "BT", "Owls")
    project = load(editor, B042='"Snowy owls"@en-GB ; owl:deprecated true')
    assert not any("Snowy owls" in line for line in accepted(project))
    (conflict,) = conflicts(project)
    assert conflict.startswith("This edition deprecates “Snowy owls”, which a decision accepted.")


def test_a_term_that_the_edition_has_added_too_and_a_number_that_it_has_used(editor):
    editor.link("snowy owls", "RT", "The Arctic")
    editor.accept("eagle owls")
    project = load(editor, B043='"Gulls"@en-GB', B050='"Snowy owl"@en-GB ; skos:broader :B002')
    assert conflicts(project) == [
        f"This edition uses {NS}B043 for “Gulls”, so “Eagle owls” is now {NS}B051",
        f"This edition has “Snowy owls” too, so its IRI is now {NS}B050",
    ]
    assert accepted(project) >= {"Snowy owl BT Owls", "Snowy owl RT The Arctic", "Eagle owls"}
    assert "Snowy owls" not in accepted(project)
    assert [editor.iri(x) for x in ("snowy owl", "gulls")] == [f"{NS}B050", f"{NS}B043"]
    assert preview_release(project).obstacles == []


def test_released_iris_that_the_edition_supersedes_or_drops_are_deprecated(editor):
    editor.accept("snowy owls")
    release("1", editor.folder)
    load(editor, B050='"Snowy owl"@en-GB', B006="")
    said = graph(release("2", editor.folder))
    for gone in ("B042", "B006"):
        assert said.value(URIRef(NS + gone), OWL.deprecated) == Literal(True)
    assert said.value(URIRef(f"{NS}B042"), DCTERMS.isReplacedBy) == URIRef(f"{NS}B050")


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_a_released_iri_keeps_its_meaning_when_an_edition_takes_its_number(editor, is_withdrawn):
    editor.accept("snowy owls")
    release("1", editor.folder)
    if is_withdrawn:
        editor.review.undo("Reviewer A")
    ours, theirs, birds = (URIRef(NS + name) for name in ("B042", "B042-2", "B001"))
    gulls = '"Gulls"@en-GB ; skos:broader :B001'
    notice = (
        f"This edition uses {ours} for “Gulls”, but that IRI was released for “Snowy owls”, and "
        f"keeps that meaning. Here “Gulls” is {theirs}"
    )
    assert conflicts(load(editor, B042=gulls)) == [notice]
    editor.link("Gulls", "RT", "Nests")
    release("2", editor.folder)
    load(editor, B042=gulls.replace("Gulls", "Seagulls"), B043='"Terns"@en-GB ; :eats :B042')
    said = graph(release("3", editor.folder))
    labels = [str(said.value(iri, SKOS.prefLabel)) for iri in (ours, theirs)]
    assert labels == ["Snowy owls", "Seagulls"]
    assert bool(said.value(ours, OWL.deprecated)) == is_withdrawn
    assert (said.value(ours, SKOS.broader), said.value(theirs, SKOS.broader)) == (None, birds)
    assert said.value(theirs, SKOS.related) == URIRef(f"{NS}B006")
    assert said.value(URIRef(f"{NS}B043"), URIRef(f"{NS}eats")) == theirs


def test_a_released_concept_that_an_edition_dropped_comes_back_under_its_iri(editor):
    release("1", editor.folder)
    load(editor, B006="")
    release("2", editor.folder)
    assert conflicts(load(editor, B006='"Nest"@en-GB')) == []
    assert editor.iri("nest") == f"{NS}B006"


def test_our_own_release_as_the_next_edition(editor):
    editor.link("snowy owls", "BT", "Owls")
    editor.accept("eagle owls")
    first = release("1", editor.folder)
    editor.do(edits.merge, editor["eagle owls"], editor["Barn owls"])
    second = release("2", editor.folder)
    outdated = f"In this edition {NS}B043 is “Eagle owls”, but by a decision it is out of use."
    for edition, expected in ((first, [outdated]), (second, [])):
        project = build((), editor.folder, extend=edition.folder / "thesaurus.rdf")
        preview = preview_release(project)
        assert (preview.changes, preview.obstacles, conflicts(project)) == ([], [], expected)
    changed = set(graph(release("3", editor.folder))) ^ set(graph(second))
    assert {key for _, key, _ in changed} == {OWL.versionInfo}


def test_an_edition_whose_iris_all_differ(editor):
    editor.link("snowy owls", "BT", "Owls")
    moved = turtle().replace(NS, "https://aves.test/").replace(":B0", ":A1")
    (editor.folder / "birds.ttl").write_text(moved, encoding="utf-8")
    project = build((), editor.folder)
    assert ("Snowy owls BT Owls" in accepted(project), conflicts(project)) == (True, [])
    assert NS not in (project.exports / "thesaurus.nt").read_text("utf-8")


def test_a_project_that_begins_to_extend_after_some_review(tmp_path):
    editor = Editor(extend(tmp_path, extend="").folder)
    editor.link("snowy owl", "BT", "owl")
    project = extend(tmp_path)
    assert "snowy owl BT Owls" in accepted(project)
    assert [editor.iri("owls"), editor.iri("snowy owl")] == [f"{NS}B002", f"{NS}B042"]

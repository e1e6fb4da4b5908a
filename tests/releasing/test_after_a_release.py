"""What a release leaves out of its site, and what later exports and comparisons owe it."""

import pytest
from rdflib import OWL, SKOS, Graph, Literal, URIRef

from tests.support import files
from thesaurus_builder import Project
from thesaurus_builder.review import edits
from thesaurus_builder.thesaurus.changes import ADDED, Change, changes_between, stamp
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Concept, Label
from thesaurus_builder.workflows.release.publish import release
from thesaurus_builder.workflows.review import undo


def test_a_released_iri_stays_in_the_exports_after_an_undo(editor, tmp_path):
    editor.accept("cash")
    editor.do(edits.add_concept, "gold")
    cash, gold = (URIRef(editor.iri(term)) for term in ("cash", "gold"))
    release("1", editor.folder)
    for _ in range(2):
        undo(editor.folder, reviewer="Reviewer A")
    Project.open(editor.folder).export(tmp_path / "accepted.ttl", only_accepted=True)
    draft = Graph().parse(editor.folder / "exports/thesaurus.ttl")
    assert set(draft.subjects(OWL.deprecated, Literal(True))) == {gold}
    assert draft.value(cash, SKOS.prefLabel) == Literal("cash", "en")
    accepted = Graph().parse(tmp_path / "accepted.ttl")
    assert set(accepted.subjects(OWL.deprecated, Literal(True))) == {cash, gold}


def test_editorial_notes_are_released_but_not_published(editor):
    editor.do(edits.write_note, editor["cash"], "editorialNote", "Ask the auditor.")
    folder = release("1", editor.folder).folder
    holders = {path for path, data in files(folder).items() if b"Ask the auditor" in data}
    assert holders >= {folder / "thesaurus.ttl", folder / "changes.html"}
    assert not any(path.is_relative_to(folder / "site") for path in holders)
    assert (None, SKOS.prefLabel, Literal("cash", "en")) in Graph().parse(
        folder / "site/thesaurus.ttl"
    )


def test_nor_is_one_that_has_been_removed_since_the_last_release(editor):
    editor.do(edits.write_note, editor["cash"], "editorialNote", "Ask the auditor.")
    release("1", editor.folder)
    editor.review.undo("Reviewer A")
    editor.do(edits.add_synonym, editor["cash"], "coins")
    folder = release("2", editor.folder).folder
    own, public = (
        page.read_text("utf-8") for page in (folder / "changes.html", folder / "site/changes.html")
    )
    assert ("Ask the auditor" in own, "Ask the auditor" in public) == (True, False)
    assert "UF added" in public and "Editorial" not in public


@pytest.mark.parametrize(("main", "tag"), [("de", "en"), ("en-GB", "en-GB")])
def test_a_change_note_is_tagged_as_english(main, tag):
    assert stamp("1", "2025-01-31", [Change("x:1", "Geld", ADDED)], main).language == tag


def test_the_case_of_a_language_tag_is_no_change():
    old, new = Thesaurus(), Thesaurus()
    for thesaurus, tag in ((old, "DE"), (new, "de")):
        thesaurus.put(Concept("x:1", (Label("cash", "en"), Label("Geld", tag))))
    assert changes_between(old, new) == []

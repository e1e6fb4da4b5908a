"""A language has one tag, whatever it was called earlier and however it is typed."""

import re
from dataclasses import replace

import pytest

from tests.releasing.samples import Editor, drafted
from tests.review.groups import named_group
from tests.review.samples import Table, concept, lines
from tests.review.test_sheets import exported, read, write
from thesaurus_builder import Project, build
from thesaurus_builder.project.inputs import change_settings
from thesaurus_builder.review import edits
from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.review.languages import retagged
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Metadata
from thesaurus_builder.workflows.release.publish import release
from thesaurus_builder.workflows.review import import_sheet
from thesaurus_builder.workflows.vocabularies import convert

DRAFT = "cash, asset, cash BT asset, cash UF money, cash UF dough, asset UF good, cash DEF Coins."


def tags(thesaurus):
    return {x.language for c in thesaurus.concepts.values() for x in (*c.labels, *c.notes)}


def tags_in(file):
    return set(re.findall(r'"@([\w-]+)', file.read_text("utf-8")))


def under(tag, table, log=None):
    state, base = table.state, Thesaurus(Metadata(language=tag))
    draft = retagged(state.derivation.proposals, lambda _: tag)
    return ReviewState(base, draft, log or state.log, table.register)


def unstamped(log):
    """As the last release wrote it."""
    return [
        replace(d, assessments=tuple(replace(a, language="") for a in d.assessments)) for d in log
    ]


@pytest.mark.parametrize("written", [list, unstamped])
def test_every_decision_holds_under_the_new_tag(written):
    table = Table(DRAFT)
    table.answer("accept", "cash UF money", "cash DEF Coins.")
    table.answer("reject", "cash UF dough")
    table.answer("accept", "cash UF dough", by="B")
    table.decide(edits.rename, concept("asset"), "property")
    state = under("en-GB", table, written(table.state.log))
    assert (lines(state.thesaurus), tags(state.thesaurus)) == (table.lines, {"en-GB"})
    assert len(state.disagreements()) == 1


def test_the_former_tag_can_then_be_that_of_a_translation():
    table = Table(DRAFT)
    table.answer("accept", "cash")
    table.state = under("en-GB", table)
    table.decide(edits.rename, concept("cash"), "greenbacks", language="en")
    labels = under("en-GB", table).thesaurus.concepts[concept("cash")].preferred
    assert set(labels) == {("cash", "en-GB"), ("greenbacks", "en")}


def test_typed_tags_get_their_standard_case_also_in_an_old_log():
    table = Table(DRAFT)
    old = edits.add_synonym(table.state, concept("cash"), "Geld", "de").assessments
    table.state.catch_up([Decision(1, "", "A", "", retagged(old, str.upper))])
    table.decide(edits.rename, concept("cash"), "Bargeld", language="DE")
    table.decide(edits.add_synonym, concept("cash"), "dinheiro", " pt_br")
    table.decide(edits.add_synonym, concept("cash"), "notes", "EN")
    assert tags(table.result()) == {"en", "de", "pt-BR"}


def test_typed_tags_in_a_table_and_as_an_option(tmp_path):
    (tmp_path / "a.csv").write_text("term,prefLabel@DE,altLabel@de-at\ncash,Geld,Marie\n")
    convert(tmp_path / "a.csv", tmp_path / "a.nt", language="EN-gb")
    assert tags_in(tmp_path / "a.nt") == {"en-GB", "de", "de-AT"}


def test_a_project_before_and_after_its_next_build_and_its_next_release(tmp_path):
    editor = Editor(drafted(tmp_path))
    editor.do(edits.add_synonym, editor["cash"], "money")
    editor.accept("bank")
    editor.do(named_group, "Money matters", "cash", "bank")
    release("1", editor.folder)
    editor.review.undo("Reviewer A", 2)
    before = Project.open(editor.folder).thesaurus()
    change_settings(editor.folder, {"language": "en-gb"})
    for project in (Project.open(editor.folder), build((), editor.folder)):
        after = project.thesaurus()
        assert (lines(after), tags(after)) == (lines(before), {"en-GB"})
        assert len(after.groups) == len(before.groups) == 1
    assert tags_in(release("2", editor.folder).folder / "thesaurus.nt") == {"en-GB"}


def test_a_sheet_that_was_handed_out_under_the_former_tag(draft):
    lists = {"terms": ["value added tax"], "abbreviations": ["VAT = value added tax"]}
    project = draft("We pay VAT.", **lists)
    sheet = exported(project)
    build((), project.folder, language="en-GB")
    write(sheet, [row | {"answer": "accept"} for row in read(sheet)])
    import_sheet(sheet, project.folder, reviewer="Reviewer A")
    after = Project.open(project.folder).thesaurus()
    assert (lines(after), tags(after)) == ({"value added tax", "value added tax UF VAT"}, {"en-GB"})

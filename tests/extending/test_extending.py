"""What a build proposes for an existing thesaurus, and what it leaves alone."""

import shutil

import pytest
from rdflib import SKOS, Graph

from tests.extending.samples import NS, extend, turtle
from tests.releasing.samples import Editor, graph
from tests.review.samples import lines
from tests.support import files, run
from thesaurus_builder import Project, ThesaurusBuilderError, build, prepare
from thesaurus_builder.review import edits
from thesaurus_builder.review.items import ends
from thesaurus_builder.terms import base_vocabulary
from thesaurus_builder.thesaurus.values import Label, Synonym
from thesaurus_builder.workflows.comparison import compare
from thesaurus_builder.workflows.demo import sample_folder
from thesaurus_builder.workflows.extend.report import extension_report
from thesaurus_builder.workflows.release.publish import preview_release, release
from thesaurus_builder.workflows.vocabularies import convert, open_thesaurus


def test_everything_inherited_stays(extended):
    assert set(Graph().parse(data=turtle())) <= set(
        Graph().parse(extended / "exports/thesaurus.ttl")
    )
    project = Project.open(extended)
    base, draft = project.base(), project.thesaurus()
    assert lines(project.thesaurus(only_accepted=True)) == lines(base)
    for item in draft.suggestions:
        assert isinstance(item, Synonym) or not base.concepts.keys() >= set(ends(item))
    assert all(draft.broader(concept) == base.broader(concept) for concept in base.concepts)


def test_new_terms_are_in_its_style_and_hierarchy(extended):
    draft = Project.open(extended).thesaurus()
    assert lines(draft) >= {
        "Snowy owls BT Owls?",
        "Eagle owls BT Owls?",
        "Diving ducks BT Ducks?",
        "Lakes?",
        "Feather colours UF Feather color?",
        "Wing beat rates UF WBR?",
    }
    assert len(draft.labelled(Label("Snowy owls", "en-GB"))) == 1


def test_its_labels_and_uf_are_matched_first(extended):
    draft = Project.open(extended).thesaurus()
    new = {draft.name(x).lower().rstrip("s") for x in draft.suggestions if isinstance(x, str)}
    assert new.isdisjoint(["owl", "barn owl", "screech owl", "nest", "arctic", "feather color"])
    assert "Barn owls UF Screech owl?" not in lines(draft)


def test_a_match_with_a_deprecated_concept_is_flagged(editor):
    flag = f"Matches the deprecated concept “Waterfowl” ({NS}B041), which was replaced by “Ducks”."
    assert editor.review.state.thesaurus.suggestions[editor["waterfowl"]].evidence[0].reason == flag
    assert extension_report(editor.review.project).deprecated == [f"“Waterfowl”. {flag}"]
    editor.accept("waterfowl")
    assert editor.review.project.thesaurus().concepts[f"{NS}B041"].deprecated


def test_its_own_errors_are_listed_and_never_block(editor):
    (error,) = extension_report(editor.review.project).errors
    assert error.startswith("“Birds” RT “Ducks”, which is also below it")
    assert "“Birds” RT “Ducks”" in (editor.folder / "exports/extension.html").read_text("utf-8")
    editor.link("diving ducks", "BT", "Ducks")
    preview = preview_release(editor.folder)
    assert (preview.obstacles, len(preview.inherited_errors)) == ([], 1)
    assert release("2", editor.folder).changes == 2


def test_iris_are_numbered_on_acceptance_and_never_reused(editor):
    other = Editor(editor.folder)
    assert editor.iri("snowy owls") == NS + editor["snowy owls"]
    editor.accept("snowy owls")
    editor.accept("eagle owls")
    editor.review.undo("Reviewer A")
    other.do(edits.add_concept, "Geese")
    editor.accept("eagle owls", "snowy owls")
    build((), editor.folder)
    for each in (editor, other, Editor(editor.folder)):
        iris = [each.iri(term) for term in ("snowy owls", "eagle owls", "geese")]
        assert iris == [f"{NS}B042", f"{NS}B043", f"{NS}B044"]
    exported = (editor.folder / "exports/thesaurus.nt").read_text("utf-8")
    assert f"<{NS}B042>" in exported
    assert editor["snowy owls"] not in exported
    matched = compare(editor.folder, release("2", editor.folder).folder / "thesaurus.ttl").matched
    assert [row.how for row in matched if row.label == "Snowy owls"] == ["IRI"]


def test_new_concepts_can_have_a_namespace_of_their_own(editor):
    build((), editor.folder, base_iri="https://local.test/", title="Our birds")
    editor.link("snowy owls", "BT", "Owls")
    said = graph(release("1", editor.folder)).serialize(format="nt")
    assert f"<https://local.test/B042> <{SKOS.broader}> <{NS}B002>" in said
    assert f'<{NS}scheme> <http://purl.org/dc/terms/title> "Our birds"@en-GB' in said


def test_the_project_needs_neither_the_file_nor_its_cache(editor):
    before = (editor.folder / "exports/thesaurus.ttl").read_bytes()
    (editor.folder / "birds.ttl").unlink()
    shutil.rmtree(editor.folder / "cache")
    assert (build((), editor.folder).exports / "thesaurus.ttl").read_bytes() == before
    with pytest.raises(ThesaurusBuilderError, match=r"birds\.ttl: there is no such file"):
        build((), editor.folder, extend=editor.folder / "birds.ttl")


def test_a_file_that_cannot_be_read_changes_nothing(editor):
    (editor.folder / "birds.ttl").write_text(turtle() + "\n:x :y", encoding="utf-8")
    before = files(editor.folder)
    with pytest.raises(ThesaurusBuilderError, match=r"birds\.ttl, line 16"):
        build((), editor.folder)
    assert files(editor.folder) == before


def test_extending_can_be_given_up(editor):
    project = build((), editor.folder, extend="")
    assert (project.edition, extension_report(project)) == (None, None)
    assert "owl?" in lines(project.thesaurus())
    assert not any(NS in concept for concept in project.thesaurus().concepts)
    assert not (project.exports / "extension.html").exists()


@pytest.mark.parametrize("name", ["birds-list.txt", "birds.csv"])
def test_a_thesaurus_with_no_iris(editor, name):
    convert(editor.folder / "birds.ttl", editor.folder / name)
    inherited = len(open_thesaurus(editor.folder / name).concepts)
    build((), editor.folder, extend=editor.folder / name)
    editor.link("snowy owls", "BT", "Owls")
    assert "placeholder" in preview_release(editor.folder).obstacles[0]
    build((), editor.folder, base_iri="https://local.test/")
    assert [change.kind for change in preview_release(editor.folder).changes] == [
        "Added",
        "BT added",
    ]
    assert release("1", editor.folder).concepts == inherited + 1


@pytest.mark.parametrize(("terms", "new"), [("owl\nsnowy owl", ["snowy owl"]), ("owl", [])])
def test_given_terms_keep_their_spelling(tmp_path, terms, new):
    (tmp_path / "terms.txt").write_text(terms, encoding="utf-8")
    draft = extend(tmp_path, terms=tmp_path / "terms.txt").thesaurus()
    assert [draft.name(item) for item in draft.suggestions if isinstance(item, str)] == new


def test_of_a_large_thesaurus_what_occurs_and_what_is_worded_alike_is_counted(editor, monkeypatch):
    monkeypatch.setattr(base_vocabulary, "MOST_ABSENT", 1)
    (editor.folder / "birds.ttl").write_text(
        turtle(
            B010='"Animals"@en-GB ; skos:narrower :B001',
            B011='"Beetles"@en-GB',
            B012='"Salt lakes"@en-GB',
        ),
        encoding="utf-8",
    )
    (editor.folder / "terms.txt").write_text("lake", encoding="utf-8")
    project = build((), editor.folder, terms=editor.folder / "terms.txt")
    counted = {"Animals", "Beetles", "Salt lakes"}.intersection(project.vocabulary.labels)
    assert counted == {"Animals", "Salt lakes"}
    assert "Beetles" in lines(project.thesaurus())


def test_a_large_thesaurus_is_offered_twice_as_many_terms(tmp_path):
    def proposed(more_concepts):
        more = {f"B{100 + n}": f'"Kind {n}"@en-GB' for n in range(more_concepts)}
        (edition := tmp_path / "more.ttl").write_text(turtle(**more), encoding="utf-8")
        documents = sample_folder() / "documents"
        project = prepare(documents, tmp_path / "project", extend=edition, use_model=False)
        return len(project.vocabulary.terms) - len(project.base().concepts_in_use())

    assert proposed(1000) == 2 * proposed(0)


def test_the_commands(editor):
    built = run("build", "--project", editor.folder, "--extend", editor.folder / "birds.ttl")
    assert built.stdout.startswith("Kept 9 concepts, and proposed ")
    assert "Errors that Birds has already, which stop nothing: 1." in built.stderr
    assert "Of their 8, we have 8 (100%)" in run("compare", editor.folder).stdout
    assert "Name a second thesaurus" in run("compare", editor.folder / "birds.ttl").stderr

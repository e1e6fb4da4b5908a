"""Extending an edited copy of our own export: the edits hold, each on one concept."""

import pytest
from rdflib import RDF, SKOS, Graph, Literal, URIRef

from tests.extending.samples import NS, load
from tests.releasing.samples import BASE, Editor, drafted, editor_at, graph
from tests.review.samples import build_sample, errors, lines
from thesaurus_builder import build, check
from thesaurus_builder.review import edits
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Concept, Label
from thesaurus_builder.workflows.extend.report import extension_report
from thesaurus_builder.workflows.release.publish import preview_release, release


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    return drafted(tmp_path_factory.mktemp("own"))


@pytest.fixture
def own(template, tmp_path):
    return editor_at(template, tmp_path)


def copy_of(editor, source):
    if source == "release":
        return graph(release("1.0", editor.folder))
    file = editor.folder.parent / "export.ttl"
    editor.review.project.export(file, only_accepted=source == "accepted")
    return Graph().parse(file)


def relabel(copy, iri, label, language="en"):
    copy.set((URIRef(iri), SKOS.prefLabel, Literal(label, language)))


def extend_with(editor, copy, **settings):
    copy.serialize(file := editor.folder.parent / "copy.ttl", "turtle")
    return build((), editor.folder, extend=file, **settings)


def accepted(project):
    return {x for x in lines(project.thesaurus(only_accepted=True)) if " NOTE Version" not in x}


def concepts(project):
    exported = Graph().parse(project.exports / "thesaurus.ttl")
    iris = exported.subjects(RDF.type, SKOS.Concept)
    return {str(iri): sorted(map(str, exported.objects(iri, SKOS.prefLabel))) for iri in iris}


@pytest.mark.parametrize("source", ["release", "accepted", "draft"])
@pytest.mark.parametrize("renamed_before", [False, True])
def test_a_changed_label_holds_on_one_concept(own, source, renamed_before):
    own.link("cash", "BT", "asset")
    iri, before = own.iri("cash"), concepts(own.review.project)
    if renamed_before:
        own.do(edits.rename, own["cash"], "coins", keep_old=False)
    copy = copy_of(own, source)
    for label in ("money", "ready money"):
        relabel(copy, iri, label)
        project = extend_with(own, copy)
        assert concepts(project) == before | {iri: [label]}
        assert accepted(project) == {label, "asset", f"{label} BT asset"}
        assert f"{label} UF cash?" in lines(project.thesaurus())
        assert (errors(project.thesaurus()), extension_report(project).conflicts) == ([], [])
    if source == "release":
        changes = [(x.iri, x.kind, x.new) for x in preview_release(project).changes]
        assert changes == [(iri, "Preferred label changed", "ready money")]
    else:
        assert preview_release(project).changes == []


def test_a_draft_that_nobody_has_reviewed(tmp_path):
    editor = Editor(build_sample(tmp_path).folder)
    copy, iri, key = copy_of(editor, "draft"), editor.iri("asset"), editor["asset"]
    relabel(copy, iri, "property")
    project = extend_with(editor, copy, base_iri=BASE)
    assert lines(project.thesaurus(only_accepted=True)) == set()
    found = concepts(project)
    assert (found[BASE + key], ["asset"] in found.values()) == (["property"], False)
    assert "example.org" not in (project.exports / "thesaurus.nt").read_text("utf-8")


@pytest.mark.parametrize("source", ["release", "accepted"])
def test_what_is_deleted_or_moved_in_the_copy_does_not_return(own, source):
    own.link("cash", "BT", "asset")
    own.do(edits.add_synonym, own["cash"], "coins")
    own.accept("bank", "capital", "tax")
    cash, asset, capital, tax = (URIRef(own.iri(x)) for x in ("cash", "asset", "capital", "tax"))
    copy = copy_of(own, source)
    for pattern in [(None, None, tax), (tax, None, None), (cash, SKOS.altLabel, None)]:
        copy.remove(pattern)
    copy.remove((asset, SKOS.narrower, cash)).set((cash, SKOS.broader, capital))
    own.link("loss", "RT", "bank")
    assert accepted(extend_with(own, copy)) == {
        "cash",
        "asset",
        "bank",
        "capital",
        "loss",
        "cash BT capital",
        "bank RT loss",
    }


def test_what_an_export_lacks_of_the_last_decisions_is_kept_and_named(own):
    own.accept("cash")
    own.accept("tax")
    copy, tax = copy_of(own, "accepted"), URIRef(own.iri("tax"))
    project = extend_with(own, copy.remove((tax, None, None)).remove((None, None, tax)))
    assert accepted(project) == {"cash", "tax"}
    (conflict,) = extension_report(project).conflicts
    assert conflict.startswith("This copy lacks “tax”, which may have been accepted after")


def test_a_decision_made_after_the_release_stands(own):
    own.accept("cash")
    copy, iri = copy_of(own, "release"), own.iri("cash")
    relabel(copy, iri, "money")
    own.do(edits.rename, own["cash"], "coins", keep_old=False)
    assert extension_report(extend_with(own, copy)).conflicts == [
        f"In this edition {iri} is “money”, but by a decision it is “coins”."
    ]


@pytest.mark.parametrize("source", ["release", "accepted", "draft"])
def test_a_concept_with_a_number_in_the_house_style(editor, source):
    editor.link("snowy owls", "BT", "Owls")
    editor.accept("eagle owls")
    copy = copy_of(editor, source)
    relabel(copy, f"{NS}B042", "White owls", "en-GB")
    relabel(copy, f"{NS}B006", "Eyries", "en-GB")
    found = concepts(extend_with(editor, copy))
    assert [found[NS + number] for number in ("B042", "B006")] == [["White owls"], ["Eyries"]]
    assert {label for (label, *_) in found.values()} & {"Snowy owls", "Nests"} == set()


def test_check_notices_two_concepts_with_one_iri():
    thesaurus = Thesaurus()
    iri = thesaurus.iri("c1")
    for key, label in (("c1", "cash"), (iri, "money")):
        thesaurus.put(Concept(key, (Label(label, "en"),)))
    (error,) = (finding for finding in check(thesaurus) if finding.severity == "error")
    assert error.message == f"“cash” and “money” both have the IRI <{iri}>."


def test_editors_who_take_up_most_of_our_terms_do_not_withdraw_the_rest(editor):
    editor.accept("snowy owls", "eagle owls", "diving ducks")
    project = load(editor, B042='"Snowy owls"@en-GB', B043='"Eagle owls"@en-GB')
    assert "Diving ducks" in accepted(project)

"""The whole record, from a script's decisions to what rdflib reads in the exports and releases."""

import shutil
from dataclasses import replace

import pytest
from lxml import html
from rdflib import OWL, RDF, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.collection import Collection
from rdflib.compare import isomorphic

from tests.releasing.samples import drafted
from tests.releasing.test_release import rows
from tests.review.samples import Table, concept, item, proposals
from tests.review.test_sheets import command
from thesaurus_builder import (
    Project,
    import_matches,
    read_thesaurus,
    release,
    show,
    to_graph,
    write_thesaurus,
)
from thesaurus_builder.formats.catalogue import FORMATS
from thesaurus_builder.review import edits, group_edits, record_edits
from thesaurus_builder.review.decisions import Decision, RefusedError
from thesaurus_builder.store import codec
from thesaurus_builder.thesaurus.comparison import compare_thesauri
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.thesaurus.renaming import renamed
from thesaurus_builder.thesaurus.values import (
    MAPPING_KINDS,
    Concept,
    Label,
    Link,
    Mapping,
    Suggestion,
    Value,
)
from thesaurus_builder.workflows.extend.carrying_over import carry_over
from thesaurus_builder.workflows.release.content import releasable

ISO = Namespace("http://purl.org/iso25964/skos-thes#")
X = Namespace("http://x.test/")
MILK = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> .
@prefix : <http://x.test/> .
:milk a skos:Concept ; skos:prefLabel "milk"@en ; iso:narrowerPartitive :whey ;
    iso:subordinateArray :animal .
:cow a skos:Concept ; skos:prefLabel "cow milk"@en ; iso:broaderGeneric :milk ;
    skos:notation "1"^^:code ; skos:closeMatch <http://y.test/cow> .
:goat a skos:Concept ; skos:prefLabel "goat milk"@en ; skos:broader :milk ;
    iso:broaderGeneric :milk ; iso:broaderPartitive :milk .
:whey a skos:Concept ; skos:prefLabel "whey"@en .
:animal a iso:ThesaurusArray, skos:OrderedCollection ; skos:prefLabel "by animal"@en ;
    skos:memberList (:goat :cow) .
"""


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = drafted(tmp_path_factory.mktemp("record"))
    with Project.open(folder).review("Reviewer A") as review:
        review.move("current asset", "fixed asset", under="asset")
        review.set_kind("current asset", "asset", "generic")
        review.set_kind("tax", "expense", "partitive")
        review.add("Bank of England", under="bank")
        review.set_kind("Bank of England", "bank", "instance")
        review.group("by liquidity", "current asset", "fixed asset", under="asset")
        review.group("Money <all>", "cash", "bank")
        review.rename_group("Money <all>", "Geld", language="de")
        review.set_notation("cash", "1.10")
        review.add_hidden_label("cash", "cahs")
        review.rename("cash", "Bargeld", language="de")
        review.rename("cash", "espèces", language="fr")
        review.remove_label("cash", "espèces", language="fr")
        review.write_note("cash", "Münzen und Scheine.", "definition", language="DE")
        for kind in MAPPING_KINDS:
            review.match("cash", X[kind], kind=kind)
    return folder


def named(graph, text):
    return graph.value(None, SKOS.prefLabel, Literal(text, lang="en"))


def test_rdflib_finds_the_whole_record_in_the_export(recorded):
    graph = Graph().parse(recorded / "exports/thesaurus.ttl")
    for lower, kind, upper in (
        ("current asset", "Generic", "asset"),
        ("tax", "Partitive", "expense"),
        ("Bank of England", "Instantial", "bank"),
    ):
        lower, upper = named(graph, lower), named(graph, upper)
        assert set(graph.predicates(lower, upper)) == {SKOS.broader, ISO[f"broader{kind}"]}
        assert set(graph.predicates(upper, lower)) == {SKOS.narrower, ISO[f"narrower{kind}"]}
    array, asset, cash = (named(graph, text) for text in ("by liquidity", "asset", "cash"))
    assert set(graph.objects(array, RDF.type)) == {SKOS.Collection, ISO.ThesaurusArray}
    assert graph.value(array, ISO.superOrdinate) == asset
    assert graph.value(asset, ISO.subordinateArray) == array
    members = {named(graph, "current asset"), named(graph, "fixed asset")}
    assert set(graph.objects(array, SKOS.member)) == members
    assert (named(graph, "Money <all>"), SKOS.prefLabel, Literal("Geld", lang="de")) in graph
    assert {label.language for label in graph.objects(cash, SKOS.prefLabel)} == {"en", "de"}
    assert {
        (SKOS.notation, Literal("1.10")),
        (SKOS.hiddenLabel, Literal("cahs", lang="en")),
        (SKOS.definition, Literal("Münzen und Scheine.", lang="de")),
        *((SKOS[kind], X[kind]) for kind in MAPPING_KINDS),
    } <= set(graph.predicate_objects(cash))


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_carries_each_part_or_says_that_it_does_not(recorded, tmp_path, name):
    ours = Project.open(recorded).thesaurus(only_accepted=True)
    path = tmp_path / f"out{FORMATS[name].extensions[0]}"
    said = " ".join(x for x in write_thesaurus(ours, path, name) if x.startswith("Left out"))

    def parts(thesaurus):
        concepts, name = thesaurus.concepts.values(), thesaurus.name
        groups = thesaurus.groups.values()
        return {
            "generic, partitive": {(name(x.source), kind) for x, kind in thesaurus.kinds.items()},
            "node labels": {
                (name(g.under), *sorted(map(name, g.members))) for g in groups if g.under
            },
            "groups": {frozenset(g.labels) for g in groups if not g.under},
            "notations": {x for c in concepts for x in c.notations},
            "hidden labels": {x for c in concepts for x in c.hidden},
            "other languages": {
                x.text for c in concepts for x in c.labels if x.language[:2] == "de"
            },
            "mappings": {x for c in concepts for x in c.mappings},
        }

    assert all(parts(ours).values())
    if FORMATS[name].reader and name != "solr":  # which does not say what is hidden
        back = parts(read_thesaurus(path, name))
        for part, values in parts(ours).items():
            assert (back[part] == values) != (part in said), part
    else:
        assert ("hidden labels" in said) != ("cahs" in path.read_text("utf-8"))
        assert all(part in said for part in parts(ours) if part != "hidden labels")


def test_show_prints_it(recorded):
    lines = show("Bank of England", recorded).splitlines()
    assert "    BT   bank" in lines and "    Instance BT: bank" in lines
    assert {
        "In de: Bargeld",
        "Hidden label: cahs",
        "Notation: 1.10",
        "Collection: Money <all>",
        "broadMatch: http://x.test/broadMatch",
    } <= set(map(str.strip, show("cash", recorded).splitlines()))


def test_commands_and_the_sheet_of_matches_take_any_mapping(recorded, tmp_path):
    folder, key = shutil.copytree(recorded, tmp_path / "project"), concept("bank")
    command("matches", "confirm", "bank", "urn:x:1", "--as", "narrow", "--project", folder)
    rows = f"Id,Their IRI,Same concept\n{key},urn:x:2,Broader\n{key},urn:x:3,skos:closeMatch\n"
    (tmp_path / "matches.csv").write_text(rows, encoding="utf-8")
    assert import_matches(tmp_path / "matches.csv", folder, reviewer="B") == (2, 0)
    assert import_matches(tmp_path / "matches.csv", folder, reviewer="B") == (0, 0)
    kinds = [mapping.kind for mapping in Project.open(folder).thesaurus().concepts[key].mappings]
    assert kinds == ["narrowMatch", "broadMatch", "closeMatch"]


def test_a_label_with_no_tag_is_replaced_by_a_renaming():
    base = Thesaurus()
    base.put(Concept("c", (Label("cash", ""),), (Label("coin", ""),)))
    table = Table("", base)
    table.decide(edits.rename, "c", "money", False)
    table.decide(record_edits.remove_label, "c", Label("coin", "en"))
    assert table.result().concepts["c"].labels == (Label("money", "en"),)


def test_a_release_lists_and_shows_it(recorded):
    first = release("1", recorded)

    def page(path):
        return html.parse(first.folder / path).getroot()

    graph = Graph().parse(first.folder / "thesaurus.ttl")
    site = next(first.folder.rglob("hierarchy.html")).parent.relative_to(first.folder)
    asset, array, cash = (
        page(site / named(graph, text).rpartition("/")[2] / "index.html").text_content()
        for text in ("asset", "by liquidity", "cash")
    )
    assert "<byliquidity>currentasset(generic)fixedasset" in "".join(asset.split())
    assert "fixed asset" in array and "Money <all>" in cash and "cahs" not in cash
    tree = page(site / "hierarchy.html")
    below = tree.xpath("//summary[.='<by liquidity>']/../ul//a/text()")
    assert below == ["current asset", "fixed asset"]

    with Project.open(recorded).review("Reviewer A") as review:
        made = [
            review.set_kind("tax", "expense", "generic"),
            review.ungroup("by liquidity"),
            review.set_notation("cash", "2"),
        ]
        second = release("2", recorded)
        for outcome in made:
            review.undo(outcome.number)
    assert {row[:2] for row in rows(second)} == {
        ("tax", "Kind of BT changed"),
        ("by liquidity", "Node label member removed"),
        ("cash", "Notation added"),
        ("cash", "Notation removed"),
    }
    later = Graph().parse(second.folder / "thesaurus.ttl")
    assert later.value(named(graph, "by liquidity"), OWL.deprecated) == Literal(True)
    assert (None, ISO.subordinateArray, None) not in later


@pytest.fixture
def milk(tmp_path):
    (tmp_path / "milk.ttl").write_text(MILK, encoding="utf-8")
    return read_thesaurus(tmp_path / "milk.ttl")


def test_iso_thes_is_understood_and_nothing_of_it_is_lost(milk):
    assert milk.kinds == {
        Link.broader(str(X.cow), str(X.milk)): "generic",
        Link.broader(str(X.whey), str(X.milk)): "partitive",
    }
    (array,) = milk.arrays_under(str(X.milk))
    assert list(map(milk.name, array.members)) == ["goat milk", "cow milk"]
    written = to_graph(milk)
    for triple in Graph().parse(data=MILK):
        assert triple in written or not all(isinstance(x, URIRef | Literal) for x in triple)
    assert isomorphic(to_graph(codec.unpack(codec.pack(milk))), written)


def test_inherited_values_can_be_changed(milk):
    table, cow, whey = Table("", milk), str(X.cow), str(X.whey)
    table.decide(group_edits.add_to_group, "<By animal>", [whey], str(X.milk))
    table.decide(group_edits.remove_from_group, str(X.animal), [str(X.goat)])
    table.decide(record_edits.set_kind, Link.broader(cow, str(X.milk)), "")
    table.decide(record_edits.set_notations, whey, ["2"])
    with pytest.raises(RefusedError, match="already the notation of “cow milk”"):
        table.decide(record_edits.set_notations, whey, ["1"])
    table.decide(record_edits.judge_matches, [(cow, "http://y.test/cow", False)])
    graph = to_graph(table.result())
    assert list(Collection(graph, graph.value(X.animal, SKOS.memberList))) == [X.cow, X.whey]
    assert len(list(graph.subjects(RDF.first))) == 2
    assert set(graph.predicates(X.cow, X.milk)) == {SKOS.broader}
    assert graph.value(X.whey, SKOS.notation) == Literal("2", datatype=X.code)
    assert graph.value(X.cow, SKOS.closeMatch)  # not being the same does not end that
    table.decide(record_edits.remove_mapping, cow, "http://y.test/cow")
    assert table.result().concepts[cow].mappings == ()
    differences = compare_thesauri(table.result(), Reference(milk)).changes
    assert ("cow milk", "kind of BT", ("BT milk",), ("BTG milk",)) in [d[1:] for d in differences]


def with_kind(kind):
    draft = proposals("bank, firm, bank BT firm")
    draft.suggestions[item("bank BT firm")] = Suggestion(0.9, (), kind)
    return draft


@pytest.mark.parametrize(("seen", "later"), [("instance", ""), ("", "instance")])
def test_a_link_keeps_the_kind_that_it_was_accepted_with(seen, later):
    table = Table(with_kind(seen))
    table.answer("accept", "bank BT firm")
    table.rebuild(with_kind(later))
    assert table.result().kind_of(item("bank BT firm")) == seen
    table.undo(1)
    assert table.result().kind_of(item("bank BT firm")) == later


def test_an_array_follows_moves_and_merges():
    table = Table("a, b, c, d, b BT a, c BT a")
    a, b, c, d = map(concept, "abcd")
    table.decide(group_edits.add_to_group, "by size", [b, c], a)
    table.decide(record_edits.set_kind, item("b BT a"), "partitive")
    with pytest.raises(RefusedError, match="not directly under"):
        table.decide(group_edits.add_to_group, "by size", [d], a)
    table.decide(edits.move, [c], None)
    table.decide(edits.merge, a, d)
    result = table.result(only_accepted=True)
    assert [(group.under, group.members) for group in result.groups.values()] == [(d, (b,))]
    assert result.kinds == {item("b BT d"): "partitive"}


def test_a_label_changes_its_role_and_language():
    table, a = Table("a, a DEF Drafted."), concept("a")
    table.decide(record_edits.add_label, a, "prefLabel", "Ah", "fr")
    table.decide(record_edits.change_label, a, Label("Ah", "fr"), "prefLabel", "Ah", "de")
    assert set(table.result().concepts[a].preferred) == {Label("a", "en"), Label("Ah", "de")}
    table.decide(record_edits.change_label, a, Label("Ah", "de"), "hiddenLabel", "Ah")
    table.decide(record_edits.change_label, a, Label("Ah", "de"), "altLabel", "Aa")
    entry = table.result().concepts[a]
    assert (entry.alternatives, entry.hidden, len(entry.preferred)) == ((Label("Aa", "de"),), (), 1)
    with pytest.raises(RefusedError, match="needs its preferred label"):
        table.decide(record_edits.remove_label, a, Label("a", "en"))
    table.decide(edits.write_note, a, "definition", "Entwurf.", None, "de")
    assert {"a DEF Drafted.?", "a DEF Entwurf."} <= table.lines


def test_reviewers_can_disagree_on_a_mapping():
    table, a = Table("a"), concept("a")
    table.decide(record_edits.judge_matches, [(a, "urn:x:1", "broadMatch")])
    assert table.state.rejected_matches() == {(a, "urn:x:1")}
    assert table.decide(record_edits.judge_matches, [(a, "urn:x:1", True)], by="B").opposed
    table.decide(edits.settle, table.state.disagreements()[0].key, "B")
    assert table.result().concepts[a].mappings == (Mapping("exactMatch", "urn:x:1"),)


def test_an_edited_copy_of_a_release_overrules_the_record():
    table, (a, b) = Table("a, b, b BT a"), map(concept, "ab")
    table.decide(record_edits.set_kind, item("b BT a"), "instance")
    table.decide(record_edits.set_notations, b, ["1"])
    table.decide(record_edits.add_label, b, "hiddenLabel", "bb")
    table.decide(record_edits.add_label, b, "prefLabel", "be", "de")
    table.decide(record_edits.judge_matches, [(b, "urn:x:1", "closeMatch")])
    table.decide(group_edits.add_to_group, "both", [a, b])
    released = releasable(table.state.derivation, None)
    released.metadata = replace(released.metadata, version="1", modified="2025-01-31")
    copy, iri = released.copy(), table.state.thesaurus.iri(b)
    mappings = (Mapping("broadMatch", "urn:x:1"),)
    copy.put(Concept(iri, (Label("b", "en"),), notations=(Value("2"),), mappings=mappings))
    copy.kinds.clear()
    (group,) = copy.groups.values()
    copy.groups[group.id] = replace(group, members=group.members[:1])

    table.base, _, taken_in = carry_over(copy, copy, table.state, released)
    table.state.log.append(Decision(len(table.state.log) + 1, "", "Copy", "", taken_in))
    table.rebuild("a, b, b BT a")
    now = renamed(table.result(), table.state.thesaurus.iri)
    assert (now.concepts[iri], now.kinds, now.groups) == (copy.concepts[iri], {}, copy.groups)

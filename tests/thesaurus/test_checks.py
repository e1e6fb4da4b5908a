from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import chain, lattice, sketch
from tests.support import ROOT
from thesaurus_builder.formats import write_thesaurus
from thesaurus_builder.thesaurus.checks import RULES
from thesaurus_builder.thesaurus.checks.repairs import REPAIRS
from thesaurus_builder.thesaurus.hierarchy import Hierarchy
from thesaurus_builder.thesaurus.values import Link
from thesaurus_builder.workflows.vocabularies import check, repair

PREFIXES = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://a.test/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> ."""


def concept(name):
    return f':{name} a s:Concept; s:prefLabel "{name}"@en; s:definition "d"@en .'


def under(lower, upper):
    return f":{lower} s:broader :{upper} . :{upper} s:narrower :{lower} ."


def related(one, other):
    return f":{one} s:related :{other} . :{other} s:related :{one} ."


TOP = ":scheme a s:ConceptScheme; s:hasTopConcept :a ."
SOUND = "".join(map(concept, "abcd")) + under("b", "a") + under("c", "b") + under("d", "a")

# What to add to a sound thesaurus, and the concepts that the finding names.
FAULTS = {
    "S9": (":b a s:ConceptScheme .", "b"),
    "S13": (':b s:altLabel "b"@en .', "b"),
    "S14": (':b s:prefLabel "bee"@en .', "b"),
    "S27": (related("a", "c"), "ac"),
    "S37": (":b a s:Collection .", "b"),
    "S46": (":b s:exactMatch <http://b.test/x>; s:broadMatch <http://b.test/x> .", "b"),
    "cycle": (under("b", "c"), "bc"),
    "self-link": (related("b", "b"), "bb"),
    "duplicate-preferred": (':e a s:Concept; s:prefLabel "B"@en .', "be"),
    "uf-is-preferred": (':c s:altLabel "D"@en .', "dc"),
    "missing-label": (":e a s:Concept .", "e"),
    "empty-label": (':b s:altLabel " "@en .', "b"),
    "unprintable-label": (':b s:altLabel "x\\u200by"@en .', "b"),
    "overlapping-labels": (':b s:altLabel "x"@en . :c s:altLabel "x"@en .', "bc"),
    "missing-language": (':b s:altLabel "x" .', "b"),
    "invalid-language": (':b s:altLabel "x"@english .', "b"),
    "incomplete-languages": (" ".join(f':{x} s:prefLabel "{x}"@de .' for x in "abc"), "d"),
    "no-common-language": (':e a s:Concept; s:prefLabel "e"@de .', ""),
    "ambiguous-notation": (':b s:notation "1" . :c s:notation "1" .', "bc"),
    "redundant-broader": (under("c", "a"), "ca"),
    "only-transitive": (":c s:broaderTransitive :d, :a .", "cd"),
    "no-top-concepts": ("", ""),
    "top-has-broader": (":b s:topConceptOf :scheme .", "b"),
    "deprecated-top": (concept("e") + ":e owl:deprecated true; s:topConceptOf :scheme .", "e"),
    "one-sided-link": (":c s:related :d .", "cd"),
    "outside-link": (":c s:related :z .", "cz"),
    "deprecated-link": (":c owl:deprecated true .", "cb"),
    "related-siblings": (related("b", "d"), "bd"),
    "disconnected": (concept("e") + concept("f") + related("e", "f"), "ef"),
    "orphan": (concept("e"), "e"),
    "mapping-in-scheme": (":c s:closeMatch :d .", "cd"),
    "undefined-skos": (':b s:scopenote "x"@en .', "b"),
    "non-http-iri": ('<urn:x:e> a s:Concept; s:prefLabel "e"@en .', "e"),
    "undocumented": (':e a s:Concept; s:prefLabel "e"@en .', "e"),
}
IN_FILES = [rule for rule in RULES if rule != "shared-iri"]  # only a project can have that


def flawed(folder, rule) -> Path:
    turtle = PREFIXES + SOUND + TOP * (rule != "no-top-concepts") + FAULTS.get(rule, [""])[0]
    (folder / "x.ttl").write_text(turtle)
    return folder / "x.ttl"


def test_a_sound_thesaurus_has_no_finding(tmp_path):
    assert check(flawed(tmp_path, None)) == []


@pytest.mark.parametrize("rule", IN_FILES)
def test_each_rule_names_its_concepts(tmp_path, rule):
    found = [finding for finding in check(flawed(tmp_path, rule)) if finding.rule == rule]
    assert ["".join(iri[-1] for iri in finding.concepts) for finding in found] == [FAULTS[rule][1]]


@pytest.mark.parametrize("rule", IN_FILES)
def test_only_safe_repairs_are_made_and_they_last(tmp_path, rule):
    thesaurus, repaired = repair(flawed(tmp_path, rule))
    safe = rule in REPAIRS and rule != "invalid-language"  # Only en_GB and the like are safe.
    assert (rule in {finding.rule for finding in repaired}) == safe
    assert (rule in {finding.rule for finding in check(thesaurus)}) != safe
    if safe:
        write_thesaurus(thesaurus, tmp_path / "repaired.ttl")
        assert check(tmp_path / "repaired.ttl") == []


def test_the_manual_lists_every_rule():
    manual = (ROOT / "docs/reference/checks.md").read_text(encoding="utf-8")
    assert [rule for rule in RULES if f"`{rule}`" not in manual] == []


pairs = st.lists(st.tuples(*[st.sampled_from("abcdefgh")] * 2), max_size=14)


@given(pairs)
def test_the_hierarchy_index_agrees_with_walking(links):
    thesaurus = sketch(*"abcdefgh", *(f"{lower} BT {upper}" for lower, upper in links))
    hierarchy, above = Hierarchy(thesaurus), thesaurus.ancestors
    for upper, lower in product("abcdefgh", repeat=2):
        assert hierarchy.is_above(upper, lower) == (upper in above(lower))
    looped = {(a, b) for a, b in combinations("abcdefgh", 2) if a in above(b) and b in above(a)}
    assert {pair for cycle in hierarchy.cycles for pair in combinations(cycle, 2)} == looped


@given(pairs, pairs)
def test_repairs_keep_what_is_above_what(broader, associated):
    thesaurus = sketch(
        *(f"{a} BT {b}" for a, b in broader), *(f"{a} RT {b}" for a, b in associated)
    )
    repaired, _ = repair(thesaurus)
    for each in thesaurus.concepts:
        assert repaired.ancestors(each) - {each} == thesaurus.ancestors(each) - {each}
    assert repair(repaired)[1] == []


@pytest.mark.parametrize(
    ("make", "top", "bottom"),
    [(lambda: chain(5000), "t0", "t4999"), (lambda: lattice(200), "a0", "a199")],
)
def test_deep_and_tangled_hierarchies(make, top, bottom):
    def errors():
        return [finding for finding in check(thesaurus) if finding.severity == "error"]

    (thesaurus := make()).link(Link.related(top, bottom))
    assert [finding.rule for finding in errors()] == ["S27"]
    thesaurus.link(Link.broader(top, bottom))
    assert len(errors()[-1].message) < 300 and errors()[-1].rule == "cycle"

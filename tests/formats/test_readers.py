"""Files as people and other programs write them."""

import unicodedata

import pytest
from openpyxl import Workbook

from tests.formats.reading import Notes, read
from thesaurus_builder.formats import read_thesaurus, write_thesaurus
from thesaurus_builder.workflows.vocabularies import check

PREFIXES = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix : <http://a.test/> .
"""
CAFES = {"Cafés BT Shops", "Cafés RT Tea, green", "Cafés UF Coffee bars"}
FILES = {
    "display.txt": "Cafés\n    UF  Coffee bars\n    BT  Shops\n    RT  Tea, green\n",
    "titled.txt": "My terms\n========\n\nCoffee bars\n\tUSE Cafés\nShops\n\tNT Cafés\n"
    "Tea, green\n\trt: Cafés\n",
    "tagged.txt": "Cafés\nUF: Coffee bars\nBT: Shops\nRT: Tea, green\nShops\nNT: cafés\n",
    "multites.csv": 'Cafés,Used For,Coffee bars\nCafés,Broader Term,Shops\nCafés,RT,"Tea, green"\n',
    "links.csv": "Our links\n\nRelation;Term;Other;Who\nuse;Coffee bars;Cafés;\n;;;\n"
    "nt; Shops ;Cafés;x\nRT;Cafés;Tea, green\n",
    "concepts.csv": 'Term,Broader term,Synonyms,See also\nCafés,Shops,Coffee bars,"Tea, green"\n',
    "xls2rdf.tsv": "PREFIX\tx\thttp://a.test/\nURI\tskos:prefLabel@en\tskos:altLabel@en\t"
    "skos:broader\tskos:related\nx:1\tCafés\tCoffee bars\tx:2\tx:3\nx:2\tShops\nx:3\tTea, green\n",
    "zthes.xml": """<Zthes><term><termId>1</termId><termName>Cafés</termName>
        <relation><relationType>BT</relationType><termId>2</termId></relation>
        <relation><relationType>RT</relationType><termName>Tea, green</termName></relation></term>
        <term><termId>2</termId><termName>Shops</termName></term>
        <term><termId>3</termId><termName>Coffee bars</termName><termType>ND</termType>
        <relation><relationType>USE</relationType><termId>1</termId></relation></term></Zthes>""",
    "xl.ttl": PREFIXES
    + """:1 a skos:Concept; xl:prefLabel [xl:literalForm "Cafés"@en]; iso:broaderGeneric :2;
            xl:altLabel [xl:literalForm "Coffee bars"@en] .
        :2 a skos:Concept; rdfs:label "Shops" .
        <http://a.test/green tea> skos:prefLabel "Tea, green"; skos:related :1 .""",
    "entities.rdf": """<?xml version="1.0" encoding="UTF-8"?>
        <!DOCTYPE r:RDF [<!ENTITY skos "http://www.w3.org/2004/02/skos/core#">]>
        <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="&skos;"
            xml:base="http://a.test/" xml:lang="en">
        <r:Description r:ID="a"><r:type r:resource="&skos;Concept"/><prefLabel>Cafés</prefLabel>
        <altLabel>Coffee bars</altLabel><broader><Concept><prefLabel>Shops</prefLabel></Concept>
        </broader><related><Concept r:about="b"><prefLabel>Tea, green</prefLabel></Concept>
        </related></r:Description></r:RDF>""",
    "nested.jsonld": """{"@context": {"@vocab": "http://www.w3.org/2004/02/skos/core#"},
        "@id": "http://a.test/1", "@type": "Concept", "prefLabel": "Cafés",
        "altLabel": "Coffee bars", "broader": {"prefLabel": "Shops"},
        "related": {"prefLabel": "Tea, green"}}""",
}


def said(thesaurus):
    name, lines = thesaurus.name, set()
    for source, relation, target in thesaurus.links():
        ends = [name(source), name(target)]
        lines.add(f" {relation} ".join(sorted(ends) if relation == "RT" else ends))
    for concept in thesaurus.concepts.values():
        lines |= {f"{name(concept.id)} UF {label.text}" for label in concept.alternatives}
    return lines


@pytest.mark.parametrize("name", FILES)
def test_every_layout_in_every_encoding(tmp_path, name):
    text = FILES[name]
    for content in (
        text,
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", "\r").encode("cp1252"),
        unicodedata.normalize("NFD", text),
        "\n" + text.replace("\n", "  \n") + "\n\n",
    ):
        thesaurus = read(tmp_path, name, content)
        assert (said(thesaurus), len(thesaurus.concepts)) == (CAFES, 3)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.txt", "Shops\n\tCafés\n\t\tRT bars\n\tBakers\n"),
        ("x.txt", "Shops\n  Cafés\n    RT bars\n\n  Bakers\n"),
        ("x.txt", "Shops\n. Cafés\n. . RT bars\n. Bakers\n"),
        ("x.csv", "Level 1,Level 2,Level 3\nShops,,\n,Cafés,\n,,RT bars\nShops,Bakers,\n"),
    ],
)
def test_outlines(tmp_path, name, content):
    expected = {"Cafés BT Shops", "RT bars BT Cafés", "Bakers BT Shops"}
    assert said(read(tmp_path, name, content)) == expected


def test_a_workbook_says_what_was_ignored(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (
        ["Our terms"],
        [],
        ["Code", "Term", "BT", "Colour"],
        [1, "Shops", "", "red"],
        [2, 1984, 1],
    ):
        sheet.append(row)
    book.save(tmp_path / "x.xlsx")
    assert said(read_thesaurus(tmp_path / "x.xlsx", progress=(notes := Notes()))) == {
        "1984 BT Shops"
    }
    assert notes.heard == [
        "read 2 concepts and 1 BT, in “en”: sheet “Sheet1”, header in row 3; "
        "“Code” as notation, “Term” as term, “BT” as BT.",
        "did not read the sheets “Sheet”.",
        "ignored the columns: “Colour”.",
    ]


def test_a_use_target_with_no_row_of_its_own_is_a_concept(tmp_path):
    rows = "term_id,term,relation,other_id,other\n1,Coffee bars,USE,2,Cafés\n"
    assert said(read(tmp_path, "x.csv", rows)) == {"Cafés UF Coffee bars"}


def test_directions_that_disagree_load_as_a_cycle(tmp_path):
    turtle = ':a a skos:Concept; skos:prefLabel "a"; skos:broader :b; skos:narrower :b .'
    thesaurus = read(tmp_path, "x.ttl", PREFIXES + turtle + ':b skos:prefLabel "b" .')
    assert said(thesaurus) == {"a BT b", "b BT a"}
    assert check(thesaurus)[0].rule == "cycle"


def test_several_schemes_and_odd_iris_survive(tmp_path):
    turtle = """:s a skos:ConceptScheme . :t a skos:ConceptScheme .
        <http://a.test/a b> a skos:Concept; skos:prefLabel "a"@en-GB; skos:inScheme :s .
        :b a skos:Concept; skos:prefLabel "a"@en-GB; skos:inScheme :t ."""
    thesaurus = read(tmp_path, "x.ttl", PREFIXES + turtle)
    assert not [finding for finding in check(thesaurus) if finding.severity == "error"]
    assert "Percent-encoded" in write_thesaurus(thesaurus, tmp_path / "x.nt")[0]
    copy = read_thesaurus(tmp_path / "x.nt")
    assert {c: copy.schemes_of(c) for c in copy.concepts} == {
        "http://a.test/a%20b": ("http://a.test/s",),
        "http://a.test/b": ("http://a.test/t",),
    }
    assert copy.concepts["http://a.test/b"].preferred == (("a", "en-GB"),)


def test_an_imported_context_is_the_local_copy(tmp_path):
    (context := tmp_path / "c.json").write_text(
        '{"@vocab": "http://www.w3.org/2004/02/skos/core#"}'
    )
    document = '{"@context": {"@import": "c", "n": "prefLabel"}, "@type": "Concept", "n": "Tea"}'
    thesaurus = read(tmp_path, "x.jsonld", document, context=context)
    assert list(map(thesaurus.name, thesaurus.concepts)) == ["Tea"]


@pytest.mark.parametrize("name", FILES)
def test_a_markdown_fence_is_no_part_of_the_file(tmp_path, name):
    thesaurus = read(tmp_path, name, f"\n```{name.split('.')[1]}\n{FILES[name]}\n```\n")
    assert (said(thesaurus), len(thesaurus.concepts)) == (CAFES, 3)

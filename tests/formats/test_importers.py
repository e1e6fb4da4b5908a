"""What we write, read as the importers of TemaTres, xls2rdf, VocPub and SharePoint read it."""

import csv
from dataclasses import replace

import openpyxl
import rdflib
from lxml import etree

from tests.formats.reading import tree
from tests.formats.samples import english
from tests.formats.test_consumers import violations
from thesaurus_builder.formats import read_thesaurus, write_thesaurus
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    NOTE_KINDS,
    Concept,
    Label,
    Link,
    Mapping,
    Metadata,
    Note,
)

AGENT = "The Library <https://library.test/>"


def fleet():
    dates = {"created": "2024-01-31", "modified": "2024-02-01"}
    about = Metadata("Fleet", "Our boats", base_iri="https://v.test/", **dates)
    thesaurus = Thesaurus(replace(about, creator=AGENT, publisher=AGENT))
    notes = tuple(Note(kind, f"A {kind}.", "en") for kind in NOTE_KINDS)
    mappings = (Mapping("exactMatch", "https://o.test/1"),)
    labels = (*english("boats"), Label("Boote", "de"))
    thesaurus.put(Concept("c1", labels, english("craft"), notes=notes, mappings=mappings))
    thesaurus.put(Concept("c2", english("canoes"), created="2024-01-31"))
    thesaurus.put(Concept("c3", english("punts"), deprecated=True, replaced_by=("c2",)))
    thesaurus.link(Link.broader("c2", "c1"), "generic")
    thesaurus.link(Link.broader("c1", "https://o.test/vehicles"))
    return thesaurus


def test_tematres_knows_the_tag_of_every_note(tmp_path):
    write_thesaurus(fleet(), path := tmp_path / "x.txt", "tagged")
    lines = [line.split(": ") for line in path.read_text("utf-8").splitlines() if ": A " in line]
    assert {tag for tag, _ in lines} == {"NA", "DF", "NH", "NB", "NP", "NC", "EX"}
    back = [note for concept in read_thesaurus(path).concepts.values() for note in concept.notes]
    assert sorted(back) == sorted(fleet().concepts["c1"].notes)


def test_tematres_finds_mappings_and_every_concept_in_use(tmp_path):
    assert "--to tematres" in write_thesaurus(fleet(), tmp_path / "x.rdf")[-1]
    notes = write_thesaurus(fleet(), path := tmp_path / "x.rdf", "tematres")
    root = etree.parse(path).getroot()

    def found(query):
        return root.xpath(f"/rdf:RDF/skos:Concept{query}/@rdf:about", namespaces=root.nsmap)

    assert found("/skos:exactMatch/skos:Concept") == ["https://o.test/1"]
    assert found("/skos:broadMatch/skos:Concept") == ["https://o.test/vehicles"]
    assert (found("[not(skos:broader)]"), len(found(""))) == (["https://v.test/c1"], 2)
    assert [note.partition(":")[0] for note in notes] == ["Written as mappings", "Left out"]
    assert tree(read_thesaurus(path)) == "boats =craft; canoes <boats"


def test_xls2rdf_finds_the_scheme_and_the_datatypes(tmp_path):
    write_thesaurus(fleet(), path := tmp_path / "x.xlsx", "concepts")
    rows = list(openpyxl.load_workbook(path).active.values)
    header = next(row for row in rows if row[0] == "URI")
    assert rows[0][1] == "https://v.test/" and ("dct:title@en", "Fleet") in [r[:2] for r in rows]
    assert {"owl:deprecated^^xsd:boolean", "dct:created^^xsd:date"} <= set(header)
    back = read_thesaurus(path)
    assert replace(back.metadata, scheme_iri="") == fleet().metadata
    assert back.concepts["https://v.test/c3"].deprecated and [*back.kinds.values()] == ["generic"]
    assert "own details" in write_thesaurus(fleet(), tmp_path / "x.csv", "concepts")[-1]


def test_vocpub_is_valid_with_a_deprecated_concept_and_a_bt_that_leaves(tmp_path):
    write_thesaurus(fleet(), tmp_path / "x.ttl", "vocpub")
    assert violations(tmp_path / "x.ttl", "vocpub-validator.multilang.ttl") == []


def test_sharepoints_csv_has_no_guards_and_says_what_it_cut(tmp_path):
    thesaurus = Thesaurus()
    thesaurus.put(
        Concept("c1", english("-20 store"), notes=(Note("definition", "x" * 1200, "en"),))
    )
    notes = write_thesaurus(thesaurus, tmp_path / "x.csv", "sharepoint")
    with (tmp_path / "x.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["Level 1 Term"], len(row["Term Description"])) == ("－20 store", 1000)
    assert "Cut short: descriptions over 1,000 characters (1)." in notes
    assert notes[-1].startswith("Given a wide first sign")


def test_sharepoints_skos_holds_synonyms_and_languages(tmp_path):
    notes = write_thesaurus(fleet(), path := tmp_path / "x.ttl", "sharepoint-skos")
    graph = rdflib.Graph().parse(path)
    own = rdflib.Namespace(dict(graph.namespaces())["sharepoint-taxonomy"])
    boats = rdflib.URIRef("https://v.test/c1")
    labels = {(str(label), label.language) for label in graph.objects(boats, own.defaultLabel)}
    assert labels == {("boats", "en-us"), ("Boote", "de-de")}
    assert graph.value(boats, own.topLevelTermOf) == graph.value(None, rdflib.RDF.type, own.TermSet)
    assert any("@prefix" in note for note in notes)

    path.write_text(path.read_text("utf-8").replace(str(own), "http://sp.test/core#"), "utf-8")
    back = read_thesaurus(path)
    assert (tree(back), back.metadata.title) == ("boats =craft; canoes <boats", "Fleet")
    assert not any("@prefix" in note for note in write_thesaurus(back, path, "sharepoint-skos"))
    assert "<http://sp.test/core#>" in path.read_text("utf-8")

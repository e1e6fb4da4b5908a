"""OBO, MARC and TBX, and the odd corners of RDF."""

from dataclasses import replace

import pymarc
import pytest
import rdflib

from tests.formats.reading import read, tree
from thesaurus_builder.errors import FileError
from thesaurus_builder.formats import write_thesaurus

OBO = """format-version: 1.2
[Term]
id: V:1
name: boat
def: "A \\"small\\" vessel." []

[Term]
id: V:2
name: canoe
synonym: "dugout" []
is_a: V:1 ! boat
is_obsolete: true
"""


@pytest.mark.parametrize("name", ["x.obo", "x.txt"])
def test_obo(tmp_path, name):
    thesaurus = read(tmp_path, name, OBO)
    boat, canoe = (thesaurus.concepts[f"http://purl.obolibrary.org/obo/V_{n}"] for n in "12")
    assert tree(thesaurus) == "boat; canoe <boat =dugout"
    assert (boat.notes[0].text, canoe.deprecated) == ('A "small" vessel.', True)
    with pytest.raises(FileError, match="line 5: is not valid OBO"):
        read(tmp_path, name, OBO.replace('def: "', "def: "))


def marc_record(number, *fields):
    record = pymarc.Record(leader="00000nz  a2200000n  4500", force_utf8=True)
    record.add_field(pymarc.Field("001", data=number))
    for tag, subfields in fields:
        parts = [pymarc.Subfield(part[0], part[1:]) for part in subfields.split("$")]
        record.add_field(pymarc.Field(tag, pymarc.Indicators(" ", " "), parts))
    return record


def test_marc_in_its_three_forms(tmp_path):
    records = [
        marc_record("1", ("150", "aBoats"), ("450", "aBâtiments"), ("550", "wh$aBoats$xRepair")),
        marc_record("2", ("150", "aBoats$xRepair"), ("550", "aOars")),
    ]
    files = {
        "x.mrc": b"".join(record.as_marc() for record in records),
        "x.mrk": "\n".join(map(str, records)),
        "x.xml": b"<collection>%s</collection>" % b"".join(map(pymarc.record_to_xml, records)),
    }
    for name, content in files.items():
        assert tree(read(tmp_path, name, content)) == "Boats =Bâtiments; Boats--Repair <Boats ~Oars"
    book = marc_record("3", ("100", "aAn author"), ("245", "aA title"))
    with pytest.raises(FileError, match="no MARC authority record"):
        read(tmp_path, "x.mrc", book.as_marc())


TBX = """<martif type="TBX" xml:lang="en"><text><body>
<termEntry id="c1"><descrip type="subjectField">Fleet</descrip>
  <langSet xml:lang="de"><tig><term>Boot</term></tig></langSet>
  <langSet xml:lang="en"><descrip type="definition">A small vessel.</descrip>
    <tig><term>craft</term><termNote type="administrativeStatus">admittedTerm-admn-sts</termNote></tig>
    <tig><term>boat</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig>
</langSet></termEntry>
<termEntry id="c2"><descrip type="superordinateConceptGeneric" target="c1">boat</descrip>
  <langSet xml:lang="en"><tig><term>canoe</term></tig></langSet></termEntry>
</body></text></martif>"""  # noqa: E501


@pytest.mark.parametrize("edition", [2008, 2019])
def test_tbx(tmp_path, edition):
    text = TBX
    if edition == 2019:
        renamed = {"termEntry": "conceptEntry", "langSet": "langSec", "tig>": "termSec>"}
        for old, new in (renamed | {"martif": "tbx"}).items():
            text = text.replace(old, new)
        text = text.replace("<tbx", '<tbx xmlns="urn:iso:std:iso:30042:ed-2"')
    thesaurus = read(tmp_path, "x.tbx" if edition == 2008 else "x.xml", text)
    assert tree(thesaurus) == "boat =craft; canoe <boat"
    assert thesaurus.concepts["c1"].preferred == (("Boot", "de"), ("boat", "en"))
    assert thesaurus.concepts["c1"].notes[0][:3] == ("definition", "A small vessel.", "en")
    assert [group.members for group in thesaurus.groups.values()] == [("c1",)]


def test_an_empty_language_and_a_space_before_an_iri(tmp_path):
    text = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:lang="de"
        xmlns="http://www.w3.org/2004/02/skos/core#">
    <Concept rdf:about=" https://v.test/1"><prefLabel xml:lang="">boats</prefLabel></Concept>
    <Concept rdf:about="https://v.test/2"><prefLabel>Kanus</prefLabel>
        <broader rdf:resource="https://v.test/1 "/></Concept></rdf:RDF>"""
    thesaurus = read(tmp_path, "x.rdf", text)
    assert tree(thesaurus) == "Kanus <boats; boats"
    write_thesaurus(thesaurus, tmp_path / "x.ttl")
    graph = rdflib.Graph().parse(tmp_path / "x.ttl")
    label = graph.value(rdflib.URIRef("https://v.test/1"), rdflib.SKOS.prefLabel)
    assert label == rdflib.Literal("boats")


def test_a_note_that_is_a_resource_stays_one_until_it_is_removed(tmp_path):
    text = f"""@prefix : <https://v.test/> . @prefix skos: <{rdflib.SKOS}> .
    :a a skos:Concept; skos:prefLabel "boats"@en; skos:definition :d .
    :d <{rdflib.RDF.value}> "Small vessels."@en ."""
    thesaurus = read(tmp_path, "x.ttl", text)

    def definitions():
        write_thesaurus(thesaurus, tmp_path / "y.ttl")
        graph = rdflib.Graph().parse(tmp_path / "y.ttl")
        return list(map(str, graph.objects(None, rdflib.SKOS.definition)))

    (concept,) = thesaurus.concepts.values()
    assert ([n.text for n in concept.notes], definitions()) == (
        ["Small vessels."],
        ["https://v.test/d"],
    )
    thesaurus.put(replace(concept, notes=(concept.notes[0]._replace(text="Craft."),)))
    assert definitions() == ["Craft."]

"""What we write, loaded by the programs that users load it into."""

import os
import re
import subprocess
from itertools import permutations
from pathlib import Path

import pyshacl
import pytest
import rdflib
import skosify
from lxml import etree

from tests.formats.samples import draft, sketch
from tests.support import ROOT, program, shared
from thesaurus_builder import build
from thesaurus_builder.formats import read_thesaurus, write_thesaurus
from thesaurus_builder.workflows.vocabularies import check, convert

SYNTAXES = {"ttl": "turtle", "rdf": "xml", "jsonld": "json-ld", "nt": "nt"}


@pytest.fixture(scope="module", params=["built", "sample"])
def exports(request, tmp_path_factory):
    """A real build's own files, and a small thesaurus with a bit of everything."""
    folder = tmp_path_factory.mktemp("exports")
    if request.param == "built":
        documents = ROOT / "vocabularies/accounting/documents"
        return build(documents, folder, use_model=False, max_terms=150).exports
    for extension in SYNTAXES:
        write_thesaurus(draft(), folder / f"thesaurus.{extension}")
    return folder


def graph(path):
    return rdflib.Graph().parse(path, format=SYNTAXES[path.suffix[1:]])


def violations(path, shapes):
    shapes = str(shared(f"data/skos/shapes/{shapes}"))
    report = pyshacl.validate(graph(path), shacl_graph=shapes)[1]
    found = report.subjects(rdflib.SH.resultSeverity, rdflib.SH.Violation)
    return [str(report.value(result, rdflib.SH.resultMessage)) for result in found]


def test_every_syntax_says_the_same(exports):
    turtle, *others = (set(graph(exports / f"thesaurus.{extension}")) for extension in SYNTAXES)
    assert others == [turtle] * 3
    links = {rdflib.SKOS[name] for name in ("broader", "narrower", "related", "altLabel")}
    assert links <= {predicate for _, predicate, _ in turtle}


def test_our_own_check_finds_no_error(exports):
    assert [each for each in check(exports / "thesaurus.ttl") if each.severity == "error"] == []


def test_skohub_shape_finds_no_violation(exports):
    assert violations(exports / "thesaurus.ttl", "skohub.shacl.ttl") == []


def test_skosify_finds_nothing_to_repair(exports):
    path = exports / "thesaurus.ttl"
    assert set(skosify.skosify(str(path))) == set(graph(path))


@pytest.mark.parametrize(
    ("extension", "syntax"), [("ttl", "turtle"), ("rdf", "rdfxml"), ("nt", "ntriples")]
)
def test_rapper_parses_the_same_triples(exports, extension, syntax):
    path = exports / f"thesaurus.{extension}"
    command = [program("rapper"), "-f", "noNet", "-i", syntax, "-o", "ntriples", path]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert set(rdflib.Graph().parse(data=result.stdout, format="nt")) == set(graph(path))
    assert int(re.search(r"returned (\d+) triples", result.stderr)[1]) == len(graph(path))


def test_tematres_finds_every_concept_by_xpath(exports):
    tree = etree.parse(exports / "thesaurus.rdf")
    found = tree.xpath("/rdf:RDF/skos:Concept/@rdf:about", namespaces=tree.getroot().nsmap)
    assert found == sorted(read_thesaurus(exports / "thesaurus.ttl").concepts)


def test_vocpub_accepts_its_profile(exports, tmp_path):
    details = {"created": "2024-01-31", "modified": "2024-02-01"}
    details |= dict.fromkeys(("creator", "publisher"), "The Library <https://library.test/>")
    notes = convert(exports / "thesaurus.ttl", tmp_path / "x.ttl", to_format="vocpub", **details)
    assert not any("refuse" in note for note in notes)
    assert violations(tmp_path / "x.ttl", "vocpub-validator.ttl") == []


def test_what_vocpub_will_miss_is_said_and_not_invented(tmp_path):
    notes = write_thesaurus(draft(), tmp_path / "x.ttl", "vocpub")
    missing = [re.search("“(.+)”", note)[1] for note in notes if "refuse" in note]
    assert missing == ["created", "modified", "creator", "publisher"]
    assert len(violations(tmp_path / "x.ttl", "vocpub-validator.ttl")) == 4


def test_lucene_reads_the_synonyms(tmp_path):
    jars = [*Path("/usr/share/java").glob("lucene-core-8*.jar")]
    jars += Path("/usr/share/java").glob("lucene-analyzers-common-8*.jar")
    if not jars:
        pytest.skip("needs Debian's liblucene8-java")
    terms = ["#1 fuel", "1,3-butadiene", "x => y", "back\\slash"]
    awkward = sketch(*(f"{terms[0]} UF {term}" for term in [*terms[1:], "%"]), "alone")
    notes = write_thesaurus(awkward, tmp_path / "awkward.txt", "solr")
    assert "Left out: terms with no letter or digit (1)." in notes
    assert not any("stop word" in note for note in notes)
    notes = write_thesaurus(sketch("angle of attack UF AOA"), tmp_path / "stopped.txt", "solr")
    assert "stop word, such as “angle of attack”" in notes[-1]
    convert(shared("data/skos/uat-1.1.0.rdf"), tmp_path / "real.txt", to_format="solr")

    command = [program("java"), "-cp", os.pathsep.join(map(str, jars))]
    command += [Path(__file__).with_name("ReadSynonyms.java")]
    command += [tmp_path / f"{name}.txt" for name in ("awkward", "stopped", "real")]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.split(b"\n")
    assert set(lines[0].decode().split("\t")) == {f"{a} -> {b}" for a, b in permutations(terms, 2)}
    # Only the English analyzer refuses, and only where we warned of it.
    assert [at for at, line in enumerate(lines) if line == b"refused"] == [5, 8]
    assert b"Quasars -> QSO" in lines[6]

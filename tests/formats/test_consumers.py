"""What we write, loaded by the programs that users load it into."""

import re
import subprocess

import pyshacl
import pytest
import rdflib
import skosify
from lxml import etree
from rdflib.compare import isomorphic

from tests.formats.samples import draft
from tests.support import program, shared
from thesaurus_builder.formats import write_thesaurus

SYNTAXES = {"ttl": "turtle", "rdf": "xml", "jsonld": "json-ld", "nt": "nt"}


def written(tmp_path, extension, thesaurus=None, format=None):
    path = tmp_path / f"thesaurus.{extension}"
    write_thesaurus(thesaurus or draft(), path, format)
    return path


def graph(path):
    return rdflib.Graph().parse(path, format=SYNTAXES[path.suffix[1:]])


def violations(path, shapes):
    shapes = str(shared(f"data/skos/shapes/{shapes}"))
    report = pyshacl.validate(graph(path), shacl_graph=shapes)[1]
    found = report.subjects(rdflib.SH.resultSeverity, rdflib.SH.Violation)
    return [str(report.value(result, rdflib.SH.resultMessage)) for result in found]


@pytest.mark.parametrize("extension", ["rdf", "jsonld", "nt"])
def test_every_syntax_says_the_same(tmp_path, extension):
    assert isomorphic(graph(written(tmp_path, extension)), graph(written(tmp_path, "ttl")))


def test_skohub_shape_finds_no_violation(tmp_path):
    assert violations(written(tmp_path, "ttl"), "skohub.shacl.ttl") == []


def test_skosify_finds_nothing_to_repair(tmp_path):
    path = written(tmp_path, "ttl")
    assert set(skosify.skosify(str(path))) == set(graph(path))


@pytest.mark.parametrize(
    ("extension", "syntax"), [("ttl", "turtle"), ("rdf", "rdfxml"), ("nt", "ntriples")]
)
def test_rapper_counts_the_same_triples(tmp_path, extension, syntax):
    path = written(tmp_path, extension)
    command = [program("rapper"), "-f", "noNet", "-c", "-i", syntax, path]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert int(re.search(r"returned (\d+) triples", result.stderr)[1]) == len(graph(path))


def test_tematres_finds_every_concept_by_xpath(tmp_path):
    tree = etree.parse(written(tmp_path, "rdf"))
    found = tree.xpath("/rdf:RDF/skos:Concept/@rdf:about", namespaces=tree.getroot().nsmap)
    assert found == [f"https://ours.test/c{number}" for number in range(1, 6)]

"""rdflib's reading of our own Turtle is the reference."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from rdflib import RDF, SKOS, BNode, Dataset, Graph, Literal
from rdflib.compare import isomorphic

from tests.formats.samples import draft
from tests.formats.test_round_trips import parts, thesauri
from thesaurus_builder import (
    ThesaurusBuilderError,
    from_graph,
    read_thesaurus,
    to_graph,
    write_thesaurus,
)

FOREIGN = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
<https://x.test/a> a skos:Concept ; skos:prefLabel "cash"@en-GB, "Bargeld"@de ;
    skos:notation "007"^^xsd:integer ; skos:narrower <https://x.test/b> ;
    <https://x.test/checked> [ <https://x.test/by> "the board" ] .
<https://x.test/b> a skos:Concept ; skos:prefLabel "coin"@en-GB .
"""


def through_turtle(thesaurus):
    with tempfile.TemporaryDirectory() as folder:
        write_thesaurus(thesaurus, path := Path(folder, "x.ttl"))
        return Graph().parse(path), read_thesaurus(path)


@given(thesauri())
def test_a_graph_holds_what_the_turtle_does_and_comes_back_the_same(thesaurus):
    parsed, read = through_turtle(thesaurus)
    assert set(to_graph(thesaurus)) == set(parsed)
    back = from_graph(parsed)
    assert parts(back) == parts(read) == parts(thesaurus)
    assert (back.metadata, set(to_graph(back))) == (read.metadata, set(parsed))


def test_a_draft_keeps_its_groups_and_its_marks_of_suggestion():
    parsed, read = through_turtle(draft())
    back = from_graph(to_graph(draft()))
    assert set(to_graph(draft())) == set(parsed)
    assert (back.groups, back.suggestions) == (read.groups, read.suggestions)
    assert len(back.suggestions) == 4


def test_blank_nodes_and_spellings_of_a_foreign_file_are_kept(tmp_path):
    (path := tmp_path / "x.ttl").write_text(FOREIGN)
    thesaurus = read_thesaurus(path)
    graph = to_graph(thesaurus)
    assert [str(code) for code in graph.objects(None, SKOS.notation)] == ["007"]
    assert isomorphic(to_graph(from_graph(graph)), graph)
    merged = graph + to_graph(thesaurus)
    assert len({node for node in merged.subjects() if isinstance(node, BNode)}) == 2


def test_a_graph_made_elsewhere_is_read_in_the_language_asked_for():
    dataset = Dataset()
    dataset.parse(data=FOREIGN, format="turtle")
    thesaurus = from_graph(dataset, language="de")
    assert [thesaurus.name(x) for x in thesaurus.broader("https://x.test/b")] == ["Bargeld"]


def test_what_is_no_thesaurus_is_refused():
    with pytest.raises(ThesaurusBuilderError, match="The graph: holds no SKOS concept"):
        from_graph(Graph())
    with pytest.raises(ThesaurusBuilderError, match="where RDF needs an IRI"):
        from_graph(Graph().add((Literal("cash"), RDF.type, SKOS.Concept)))


def test_files_are_converted_without_loading_rdflib(tmp_path):
    (tmp_path / "x.ttl").write_text(FOREIGN)
    script = (
        "import sys, thesaurus_builder as t; t.convert(*sys.argv[1:]); "
        "print('rdflib' in sys.modules)"
    )
    command = [sys.executable, "-c", script, tmp_path / "x.ttl", tmp_path / "x.rdf"]
    assert subprocess.check_output(command, text=True) == "False\n"

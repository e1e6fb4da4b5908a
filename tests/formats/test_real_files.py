"""Other people's vocabularies, against counts and graphs that rdflib gives."""

import csv
import json
import unicodedata

import pytest
import rdflib
from rdflib import SKOS

from tests.support import shared
from thesaurus_builder.errors import FileError
from thesaurus_builder.formats import FORMATS, read_thesaurus, write_thesaurus

SMALL = [
    "doremus-function.ttl",
    "getty-aat-typeface.rdf",
    "gsq-report-types.ttl",
    "iqvoc-hobbies.nt",
    "openactive-activity-list.jsonld",
    "yso-archaeology.rdf",
]
OTHERS = ["nasa-thesaurus-excerpt.csv", "uat-1.0.0-skosxl.rdf", "uat-1.1.0.rdf", "uat-5.1.0.rdf"]


def real(name):
    context = shared("data/skos/openactive-context.json")
    return read_thesaurus(shared(f"data/skos/{name}"), context=context)


@pytest.mark.parametrize("name", SMALL + OTHERS)
def test_counts(name):
    with shared("data/skos/expected.tsv").open(encoding="utf-8") as file:
        rows = {row.pop("file"): row for row in csv.DictReader(file, delimiter="\t")}
    assert sorted(rows) == sorted(SMALL + OTHERS)
    thesaurus = real(name)
    concepts, links = thesaurus.concepts, list(thesaurus.links())
    inside = [link for link in links if link.source in concepts and link.target in concepts]
    counts = {
        "concepts": len(concepts),
        "broader_links": sum(link.relation == "BT" for link in links),
        "related_links": sum(link.relation == "RT" for link in links),
        "alt_labels": sum(len(concept.alternatives) for concept in concepts.values()),
        "broader_both_ends_in_file": sum(link.relation == "BT" for link in inside),
        "related_both_ends_in_file": sum(link.relation == "RT" for link in inside),
        "polyhierarchical_concepts": sum(len(thesaurus.broader(c)) > 1 for c in concepts),
        "deprecated": sum(concept.deprecated for concept in concepts.values()),
    }
    assert counts == {column: int(rows[name][column]) for column in counts}


def triples(path):
    """With all blank nodes alike, composed accents and one kind of line end."""
    if path.name.startswith("openactive"):
        document = json.loads(path.read_bytes())
        context = json.loads(shared("data/skos/openactive-context.json").read_bytes())
        document["@context"] = context.get("@context", context)
        graph = rdflib.Graph().parse(data=json.dumps(document), format="json-ld")
    else:
        graph = rdflib.Graph().parse(path)

    def plain(term):
        if isinstance(term, rdflib.BNode):
            return "blank"
        if isinstance(term, rdflib.Literal):
            text = unicodedata.normalize("NFC", term).replace("\r\n", "\n")
            return text, term.language, term.datatype or rdflib.XSD.string
        return term

    return {tuple(map(plain, triple)) for triple in graph}


@pytest.mark.parametrize("name", SMALL)
def test_skos_to_skos_keeps_every_statement(tmp_path, name):
    before, thesaurus = triples(shared(f"data/skos/{name}")), real(name)
    for extension in ("ttl", "rdf", "jsonld", "nt"):
        write_thesaurus(thesaurus, path := tmp_path / f"copy.{extension}")
        after = triples(path)
        assert before - after == set()
    # All that is added is the profile: other ends of links, plain labels and the scheme.
    scheme = rdflib.URIRef(thesaurus.metadata.scheme)
    added = {predicate for subject, predicate, _ in after - before if subject != scheme}
    profile = "broader narrower related inScheme topConceptOf hasTopConcept prefLabel altLabel"
    inverse = rdflib.URIRef("http://purl.org/iso25964/skos-thes#narrowerGeneric")
    assert added <= {SKOS[name] for name in profile.split()} | {rdflib.RDF.type, inverse}


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_takes_a_flawed_multilingual_file(tmp_path, format):
    thesaurus = real("doremus-function.ttl")
    write_thesaurus(thesaurus, path := tmp_path / f"x{FORMATS[format].extensions[0]}", format)
    assert "conductor" in path.read_text(encoding="utf-8")
    if FORMATS[format].reader and format != "solr":  # which holds no BT
        assert sum(link.relation == "BT" for link in read_thesaurus(path).links()) == 38


def test_a_remote_context_is_named_and_not_fetched():
    with pytest.raises(FileError, match=r"remote context https://openactive.* --context FILE"):
        read_thesaurus(shared("data/skos/openactive-activity-list.jsonld"))

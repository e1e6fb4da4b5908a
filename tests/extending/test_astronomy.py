"""Twenty proposals accepted into the Unified Astronomy Thesaurus change that much and no more."""

import gzip

from rdflib import DCTERMS, OWL, RDF, SKOS, BNode, Graph, URIRef

from tests.releasing.samples import Editor, graph
from tests.support import shared
from thesaurus_builder import build
from thesaurus_builder.review import edits
from thesaurus_builder.thesaurus.values import Link, Synonym
from thesaurus_builder.workflows.comparison import compare
from thesaurus_builder.workflows.release.publish import release

UAT = "http://astrothesaurus.org/uat/"


def test_twenty_proposals(tmp_path):
    original = shared("data/references/uat.rdf.gz")
    documents = sorted(shared("data/astronomy/corpus").iterdir())[::12]
    project = build(documents, tmp_path, extend=original, use_model=False, max_terms=300)
    draft, inherited = project.thesaurus(), project.base().concepts
    suggested = draft.suggestions
    synonyms = [x for x in suggested if isinstance(x, Synonym) and x.concept in inherited][:2]
    links = [x for x in suggested if isinstance(x, Link) and x.relation == "BT"]
    links = [link for link in links if link.target in inherited][:18]
    assert (len(synonyms), len(links)) == (2, 18)
    Editor(tmp_path).do(edits.answer, links + synonyms, "accept")
    made = release("5.2.0", tmp_path)

    found = compare(made.folder / "thesaurus.ttl", original)
    assert (found.only_theirs, found.changes) == ([], [])
    assert {row.preferred for row in found.matched} == {"same"}
    assert {link.verdict for link in found.their_links} == {"agrees"}
    assert {link[:3] for link in found.our_links if link.verdict != "agrees"} == {
        *((draft.name(link.source), "BT", draft.name(link.target)) for link in links),
        *((draft.name(concept), "UF", label.text) for concept, label in synonyms),
    }
    assert {row.iri: row.label for row in found.only_ours} == {
        f"{UAT}{number}": draft.name(link.source) for number, link in enumerate(links, 2373)
    }

    # The same again, as rdflib sees the two files.
    given = Graph().parse(data=gzip.decompress(original.read_bytes()), format="xml")
    old, new = (
        {triple for triple in each if not any(isinstance(x, BNode) for x in triple)}
        for each in (given, graph(made))
    )
    scheme, added = URIRef(f"{UAT}1"), {URIRef(row.iri) for row in found.only_ours}
    edited = {URIRef(synonym.concept) for synonym in synonyms}
    assert {(s, p) for s, p, _ in old - new} <= {(s, DCTERMS.modified) for s in {scheme, *edited}}
    others = {(s, p) for s, p, o in new - old if added.isdisjoint((s, o)) and s != scheme}
    # Our profile states the scheme of every concept, and the type of the deprecated ones.
    assert {(s, p) for s, p in others if p not in (SKOS.inScheme, RDF.type, SKOS.prefLabel)} == {
        (s, p) for s in edited for p in (SKOS.altLabel, SKOS.changeNote, DCTERMS.modified)
    }
    assert (scheme, OWL.versionInfo) in {(s, p) for s, p, _ in new}

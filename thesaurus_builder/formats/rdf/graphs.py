"""A thesaurus as an rdflib graph, and back, with no file in between."""

from collections import defaultdict
from pathlib import Path

from rdflib import BNode, Graph, Literal, URIRef
from rdflib.term import Node

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.rdf.interpret import Statements, interpret
from thesaurus_builder.formats.rdf.writers import RdfDocument
from thesaurus_builder.formats.source import Source
from thesaurus_builder.garbage_collection import gc_paused
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import PREFIXES, XSD
from thesaurus_builder.thesaurus.values import Value

_NAME = Path("The graph")  # where a message would name the file


@gc_paused()
def to_graph(thesaurus: Thesaurus) -> Graph:
    """The statements of the SKOS exports, in a new graph."""
    # New blank nodes, so that two graphs can be merged without confusing theirs.
    blanks: dict[str, BNode] = defaultdict(BNode)

    def term(value: Value | str) -> Node:
        if isinstance(value, str):
            return blanks[value] if value.startswith("_:") else URIRef(value)
        language, datatype = value.language or None, value.datatype or None
        return Literal(value.text, language, datatype, normalize=False)  # 007 stays 007

    graph = Graph()
    for namespace, prefix in ({thesaurus.metadata.base_iri: ""} | PREFIXES).items():
        graph.bind(prefix, namespace, replace=True)
    for subject, pairs in RdfDocument(thesaurus).subjects:
        node = term(subject)
        for predicate, value in pairs:
            graph.add((node, URIRef(predicate), term(value)))
    return graph


@gc_paused()
def from_graph(
    graph: Graph, *, language: str | None = None, progress: Progress = SILENT
) -> Thesaurus:
    """Understand a graph as `read_thesaurus` does a SKOS file. The graph is left as it is."""
    blanks: dict[BNode, str] = {}

    def name(node: Node) -> str:
        if isinstance(node, BNode):
            return blanks.setdefault(node, f"_:b{len(blanks) + 1}")
        if isinstance(node, URIRef):
            return str(node)
        raise FileError(_NAME, f"has {node!r} where RDF needs an IRI or a blank node.")

    def value(node: Node) -> Value | str:
        if not isinstance(node, Literal):
            return name(node)
        datatype = str(node.datatype or "")
        return Value(str(node), node.language or "", "" if datatype == XSD + "string" else datatype)

    statements: Statements = defaultdict(list)
    # A graph's own order changes from run to run.
    triples = sorted(graph.triples((None, None, None)), key=lambda triple: list(map(repr, triple)))
    for subject, predicate, other in triples:
        statements[name(subject)].append((name(predicate), value(other)))
    return interpret(statements, Source(_NAME, language, None, progress))

"""Documents' subjects as `dct:subject` statements."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from thesaurus_builder.thesaurus.identifiers import is_iri
from thesaurus_builder.thesaurus.namespaces import DCT

SYNTAXES = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "rdfxml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}
_NOT_TEXT = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def write_subjects(
    file: BinaryIO, syntax: str, base_iri: str, documents: Iterable[tuple[str, str, Iterable[str]]]
) -> None:
    """Each document is an id, a title and its concepts' IRIs. An id may be an IRI itself."""
    serialize(_triples(base_iri, documents), file, SYNTAXES[syntax], prefixes={"dct": DCT})


def _triples(
    base_iri: str, documents: Iterable[tuple[str, str, Iterable[str]]]
) -> Iterator[Triple]:
    for name, title, concepts in documents:
        subject = _node(name if is_iri(name) else base_iri + quote(name))
        for predicate, text in (("identifier", name), ("title", title)):
            if text:
                yield Triple(subject, NamedNode(DCT + predicate), Literal(_NOT_TEXT.sub(" ", text)))
        for concept in concepts:
            yield Triple(subject, NamedNode(DCT + "subject"), _node(concept))


def _node(iri: str) -> NamedNode | BlankNode:
    """What an IRI may not hold is percent-encoded. What is still no IRI is a blank node."""
    for spelling in (iri, quote(iri, safe=":/?#@!$&'()*+,;=%"), quote(iri, safe=":/")):
        try:
            return NamedNode(spelling)
        except ValueError:
            continue
    return BlankNode("b" + iri.encode().hex())

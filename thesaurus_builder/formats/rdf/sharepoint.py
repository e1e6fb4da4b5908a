"""SharePoint's SKOS-based format, which has names of its own for SKOS's."""

from collections import defaultdict
from pathlib import Path

from thesaurus_builder.formats.display import UNTITLED
from thesaurus_builder.formats.rdf.describe import Graph
from thesaurus_builder.formats.rdf.interpret import Statements
from thesaurus_builder.formats.rdf.writers import RdfDocument, write_turtle
from thesaurus_builder.formats.sharepoint import TermSet, locale_name
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import SKOS, TYPE, XSD
from thesaurus_builder.thesaurus.values import Value

NAMESPACE = "http://schemas.microsoft.com/sharepoint/taxonomy#"
"""Microsoft's reference gives only the prefix, so any namespace is read, and is written back."""
_TAGGABLE = "isAvailableForTagging"
_SKOS_NAMES = {
    "Term": "Concept",
    "TermSet": "ConceptScheme",
    "inTermSet": "inScheme",
    "hasTopLevelTerm": "hasTopConcept",
    "topLevelTermOf": "topConceptOf",
    "defaultLabel": "prefLabel",
    "termSetName": "prefLabel",
    "otherLabel": "altLabel",
    "description": "definition",
    "parent": "broader",
    "child": "narrower",
}


def as_skos(statements: Statements) -> Statements:
    """Unchanged, unless they are a term set."""
    predicates = {predicate for said in statements.values() for predicate, _ in said}
    namespaces = [key.removesuffix("inTermSet") for key in predicates if key.endswith("inTermSet")]
    names = {space + own: SKOS + name for space in namespaces for own, name in _SKOS_NAMES.items()}
    for said in statements.values() if names else ():
        said[:] = [
            (key, names.get(value, value))
            if key == TYPE and isinstance(value, str)
            else (names.get(key, key), value)
            for key, value in said
        ]
    return statements


def write_sharepoint_skos(thesaurus: Thesaurus, path: Path) -> list[str]:
    terms, metadata = TermSet(thesaurus), thesaurus.metadata
    stated = (key for concept in thesaurus.concepts.values() for key, _ in concept.statements)
    known = next((key.removesuffix(_TAGGABLE) for key in stated if key.endswith(_TAGGABLE)), "")
    own, scheme = known or NAMESPACE, metadata.scheme
    graph: Graph = defaultdict(set)

    def text(words: str, language: str) -> Value:
        return Value(words, locale_name(language or metadata.language).replace("_", "-").lower())

    taggable = Value("true", datatype=XSD + "boolean")
    graph[scheme] |= {
        (TYPE, own + "TermSet"),
        (own + "termSetName", text(terms.spelled(metadata.title or UNTITLED), "")),
        (own + _TAGGABLE, taggable),
    }
    if metadata.description:
        graph[scheme].add((own + "description", text(terms.shortened(metadata.description), "")))
    for key, steps in terms.paths.items():
        concept, iri = thesaurus.concepts[key], thesaurus.iri(key)
        said = graph[iri]
        said |= {(TYPE, own + "Term"), (own + "inTermSet", scheme)}
        said.add((own + _TAGGABLE, dict(concept.statements).get(own + _TAGGABLE, taggable)))
        labels = {
            tag: words for words, tag in concept.preferred if not thesaurus.in_main_language(tag)
        }
        labels[metadata.language] = terms.display.names[key]
        for tag, words in labels.items():
            said.add((own + "defaultLabel", text(terms.spelled(words), tag)))
        for words, tag in concept.alternatives:
            said.add((own + "otherLabel", text(terms.spelled(words), tag)))
        for tag in {metadata.language, *labels}:
            if description := terms.description(key, tag):
                said.add((own + "description", text(description, tag)))
        if len(steps) == 1:
            said.add((own + "topLevelTermOf", scheme))
            graph[scheme].add((own + "hasTopLevelTerm", iri))
        else:
            said.add((own + "parent", thesaurus.iri(steps[-2])))
            graph[thesaurus.iri(steps[-2])].add((own + "child", iri))
    write_turtle(thesaurus, path, RdfDocument(thesaurus, graph), {own: "sharepoint-taxonomy"})
    unconfirmed = (
        "Before importing, compare the line “@prefix sharepoint-taxonomy:” with that of the sample "
        "file that SharePoint offers, since its manual does not give the address."
    )
    return terms.notes() if known else [unconfirmed, *terms.notes()]

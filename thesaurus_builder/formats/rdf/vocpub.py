"""The VocPub profile of SKOS, which Australian government catalogues ask for."""

import re
from collections import defaultdict
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.formats.rdf.describe import (
    Graph,
    PropertyValue,
    describe,
    map_outside_links,
)
from thesaurus_builder.formats.rdf.writers import RdfDocument, write_turtle
from thesaurus_builder.thesaurus.identifiers import is_iri
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import DCT, RDFS, SCHEMA, SKOS, TYPE, XSD
from thesaurus_builder.thesaurus.values import Value


def write_vocpub(thesaurus: Thesaurus, path: Path) -> list[str]:
    graph = describe(thesaurus)
    metadata = thesaurus.metadata
    scheme = graph[metadata.scheme]
    if not _values(scheme, SKOS + "definition"):
        scheme.update((SKOS + "definition", text) for text in _values(scheme, DCT + "description"))
    if not _values(scheme, SKOS + "historyNote"):
        scheme.add((SKOS + "historyNote", Value("Exported by thesaurus-builder.", "en")))
    repeated = 0
    for member in (*thesaurus.concepts, *thesaurus.groups):
        said = graph[thesaurus.iri(member)]
        repeated += _define(said)
        if not _values(said, RDFS + "isDefinedBy"):
            said.add((RDFS + "isDefinedBy", metadata.scheme))
        if member in thesaurus.groups:
            said.add((SKOS + "inScheme", metadata.scheme))
    notes = map_outside_links(thesaurus, graph)
    # VocPub wants every concept in the hierarchy, also one that has been withdrawn from it.
    withdrawn = [
        thesaurus.iri(concept.id)
        for concept in thesaurus.concepts.values()
        if concept.deprecated
        and thesaurus.concepts.keys().isdisjoint(thesaurus.broader(concept.id))
    ]
    for iri in withdrawn:
        graph[iri].add((SKOS + "topConceptOf", metadata.scheme))
        scheme.add((SKOS + "hasTopConcept", iri))
    if withdrawn:
        notes.append(f"Made top concepts, as VocPub demands: deprecated ones ({len(withdrawn):,}).")
    if repeated:
        notes.append(f"The label stands in for a missing definition ({repeated:,}).")
    for field in ("created", "modified"):
        if not _values(scheme, DCT + field) + _values(scheme, f"{SCHEMA}date{field.title()}"):
            notes.append(f"VocPub will refuse this without the date “{field}”, as 2024-01-31.")
    for role in ("creator", "publisher"):
        if not _add_agent(graph, scheme, role):
            notes.append("VocPub will refuse this without " + advice.give_agent(role) + ".")
    return write_turtle(thesaurus, path, RdfDocument(thesaurus, graph)) + notes


def _values(said: set[PropertyValue], predicate: str) -> list[Value | str]:
    return [value for key, value in said if key == predicate]


def _define(said: set[PropertyValue]) -> bool:
    """Leave one definition a language, and say whether the label had to stand in for it."""
    for kind in ("definition", "scopeNote", "prefLabel"):
        found = sorted(value for value in _values(said, SKOS + kind) if isinstance(value, Value))
        if found:
            texts = defaultdict(list)
            for value in found:
                texts[value.language].append(value.text)
            said -= {(SKOS + "definition", value) for value in found}
            said |= {(SKOS + "definition", Value(" ".join(texts[tag]), tag)) for tag in texts}
            break
    return kind == "prefLabel"


def _add_agent(graph: Graph, scheme: set[PropertyValue], role: str) -> bool:
    """Turn `Name <IRI>` into an organization, and say whether the role is now filled."""
    for value in _values(scheme, DCT + role):
        found = isinstance(value, Value) and re.fullmatch(r"([^<]+)<(.+)>", value.text.strip())
        if found and is_iri(found[2]):
            scheme.remove((DCT + role, value))
            scheme.add((DCT + role, found[2]))
            graph[found[2]] |= {
                (TYPE, SCHEMA + "Organization"),
                (SCHEMA + "name", Value(found[1].strip())),
                (SCHEMA + "url", Value(found[2], datatype=XSD + "anyURI")),
            }
    agents = _values(scheme, DCT + role) + _values(scheme, SCHEMA + role)
    return any(
        isinstance(agent, str) and _values(graph[agent], SCHEMA + "name") for agent in agents
    )

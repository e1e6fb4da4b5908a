"""RDF/XML as TemaTres imports it: by XPath, and not as RDF."""

from pathlib import Path

from thesaurus_builder.formats.rdf.describe import describe, map_outside_links
from thesaurus_builder.formats.rdf.writers import RdfDocument, write_rdfxml
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import SKOS
from thesaurus_builder.thesaurus.values import MAPPING_KINDS


def write_tematres(thesaurus: Thesaurus, path: Path) -> list[str]:
    """It finds a mapping only as a nested concept, which others would list as one with no label."""
    current = thesaurus.copy()
    withdrawn = [concept.id for concept in thesaurus.concepts.values() if concept.deprecated]
    for concept in withdrawn:
        current.remove(concept)
    graph = describe(current)
    notes = map_outside_links(current, graph)  # It skips a concept whose only BT is elsewhere.
    if withdrawn:
        notes.append(f"Left out: deprecated concepts, which it would revive ({len(withdrawn):,}).")
    nested = {SKOS + kind for kind in MAPPING_KINDS}
    return write_rdfxml(current, path, RdfDocument(current, graph), nested) + notes

"""Rules for classes, mappings, IRIs and the use of the SKOS vocabulary."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from thesaurus_builder.thesaurus.checks.rules import Fault
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import SKOS, TYPE
from thesaurus_builder.thesaurus.values import MAPPING_KINDS, NOTE_KINDS, ConceptId

_DEFINED = [
    *MAPPING_KINDS,
    *NOTE_KINDS,
    *"""Concept ConceptScheme Collection OrderedCollection inScheme hasTopConcept topConceptOf
    prefLabel altLabel hiddenLabel notation semanticRelation broader narrower related
    broaderTransitive narrowerTransitive member memberList mappingRelation""".split(),
]
_HTTP_IRI = re.compile(r'https?://[^\s<>"{}|^`\\]+', re.IGNORECASE)


def skos_faults(thesaurus: Thesaurus) -> Iterator[Fault]:
    by_iri = {thesaurus.iri(concept): concept for concept in thesaurus.concepts}
    yield from shared_iris(thesaurus)
    yield from _classes(thesaurus, by_iri)
    yield from _mappings(thesaurus, by_iri)
    yield from _undefined(thesaurus)
    for iri, concept in by_iri.items():
        # A short identifier is judged by its base, which the user sets in one place.
        if not _HTTP_IRI.fullmatch(iri if iri == concept else thesaurus.metadata.base_iri):
            yield "non-http-iri", f"“{thesaurus.name(concept)}” has the IRI <{iri}>.", (concept,)


def shared_iris(thesaurus: Thesaurus) -> Iterator[Fault]:
    """In an export they would become one concept."""
    by_iri: dict[str, ConceptId] = {}
    for concept in sorted(thesaurus.concepts):
        iri = thesaurus.iri(concept)
        if by_iri.setdefault(iri, concept) != concept:
            both = (by_iri[iri], concept)
            first, second = map(thesaurus.name, both)
            yield "shared-iri", f"“{first}” and “{second}” both have the IRI <{iri}>.", both


def _classes(thesaurus: Thesaurus, by_iri: dict[str, ConceptId]) -> Iterator[Fault]:
    schemes = {thesaurus.metadata.scheme}
    for iri, concept in by_iri.items():
        schemes.update(thesaurus.concepts[concept].schemes)
        if (TYPE, SKOS + "ConceptScheme") in thesaurus.concepts[concept].statements:
            schemes.add(iri)
    for iri, said in thesaurus.statements.items():
        if (TYPE, SKOS + "ConceptScheme") in said:
            schemes.add(iri)
    for iri in schemes & by_iri.keys():
        yield "S9", f"“{thesaurus.name(by_iri[iri])}” is a concept and a scheme.", (by_iri[iri],)
    for group in thesaurus.groups:
        iri = thesaurus.iri(group)
        if iri in by_iri:
            yield "S37", f"“{thesaurus.name(group)}” is a concept and a collection.", (by_iri[iri],)
        elif iri in schemes:
            yield "S37", f"<{iri}> is a scheme and a collection.", ()
        elif links := thesaurus.links_of(group):  # SKOS makes both ends of a link concepts.
            ends = {end for link in links for end in (link.source, link.target)}
            yield "S37", f"The collection <{iri}> has BT, NT or RT links.", tuple(sorted(ends))


def _mappings(thesaurus: Thesaurus, by_iri: dict[str, ConceptId]) -> Iterator[Fault]:
    name = thesaurus.name
    for own, concept in by_iri.items():
        mappings = thesaurus.concepts[concept].mappings
        for kind, iri in mappings:
            other = by_iri.get(iri, "")
            back = thesaurus.concepts[other].mappings if other else ()
            if kind not in ("exactMatch", "closeMatch") and (
                ("exactMatch", iri) in mappings or ("exactMatch", own) in back
            ):
                message = f"“{name(concept)}” has both exactMatch and {kind} <{iri}>."
                yield "S46", message, (concept,)
            if set(thesaurus.schemes_of(concept)) & set(thesaurus.schemes_of(other)):
                message = f"“{name(concept)}” has {kind} “{name(other)}”, in the same scheme."
                yield "mapping-in-scheme", message, (concept, other)


def _undefined(thesaurus: Thesaurus) -> Iterator[Fault]:
    users: dict[str, set[str]] = {}
    carried = ((concept.id, concept.statements) for concept in thesaurus.concepts.values())
    for subject, said in (*carried, *thesaurus.statements.items()):
        for predicate, value in said:
            term = value if predicate == TYPE else predicate
            if isinstance(term, str) and term.startswith(SKOS):
                users.setdefault(term.removeprefix(SKOS), set()).add(subject)
    for term in users.keys() - _DEFINED:
        guess = "".join(f" Is skos:{near} meant?" for near in get_close_matches(term, _DEFINED, 1))
        concepts = tuple(sorted(users[term] & thesaurus.concepts.keys()))
        yield "undefined-skos", f"SKOS has no skos:{term}.{guess}", concepts

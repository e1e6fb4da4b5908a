"""Kinds of BT and arrays, from the iso-thes statements that a thesaurus carries."""

from dataclasses import replace

from thesaurus_builder.thesaurus.matching import concept_at
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import ISO, ISO_BROADER, ISO_NARROWER, TYPE
from thesaurus_builder.thesaurus.values import ConceptId, Link, Statement

ARRAY = Statement(TYPE, ISO + "ThesaurusArray")
ABOVE_ARRAY, BELOW_CONCEPT = ISO + "superOrdinate", ISO + "subordinateArray"


def take_iso_statements(thesaurus: Thesaurus) -> None:
    """Move them into the model. A link that is said to be of two kinds keeps its statements."""
    _take_kinds(thesaurus)
    _take_arrays(thesaurus)


def _take_kinds(thesaurus: Thesaurus) -> None:
    stated: dict[tuple[ConceptId, Statement], Link] = {}
    ambiguous = set()
    for concept in thesaurus.concepts.values():
        for statement in concept.statements:
            predicate, iri = statement
            kind = ISO_BROADER.get(predicate) or ISO_NARROWER.get(predicate)
            if kind and isinstance(iri, str):
                relation = "BT" if predicate in ISO_BROADER else "NT"
                link = Link.of(concept.id, relation, concept_at(thesaurus, iri) or iri)
                if thesaurus.has_link(link):
                    stated[concept.id, statement] = link
                    if thesaurus.kinds.setdefault(link, kind) != kind:
                        ambiguous.add(link)
    for link in ambiguous:
        del thesaurus.kinds[link]
    _drop(thesaurus, {said for said, link in stated.items() if link not in ambiguous})


def _take_arrays(thesaurus: Thesaurus) -> None:
    above: dict[str, set[ConceptId]] = {thesaurus.iri(key): set() for key in thesaurus.groups}
    for concept in thesaurus.concepts.values() if above else ():
        for predicate, iri in concept.statements:
            if predicate == BELOW_CONCEPT and isinstance(iri, str) and iri in above:
                above[iri].add(concept.id)
    taken = set()
    for key, group in thesaurus.groups.items():
        iri = thesaurus.iri(key)
        said = thesaurus.statements.get(iri, ())
        for predicate, value in said:
            if predicate == ABOVE_ARRAY and isinstance(value, str):
                above[iri].add(concept_at(thesaurus, value) or value)
        if len(above[iri]) == 1 and (under := min(above[iri])) in thesaurus.concepts:
            thesaurus.groups[key] = replace(group, under=under)
            taken.add((under, Statement(BELOW_CONCEPT, iri)))
            if rest := tuple(s for s in said if s != ARRAY and s.predicate != ABOVE_ARRAY):
                thesaurus.statements[iri] = rest
            else:
                thesaurus.statements.pop(iri, None)
    _drop(thesaurus, taken)


def _drop(thesaurus: Thesaurus, taken: set[tuple[ConceptId, Statement]]) -> None:
    for key in {concept for concept, _ in taken}:
        concept = thesaurus.concepts[key]
        rest = tuple(said for said in concept.statements if (key, said) not in taken)
        thesaurus.put(replace(concept, statements=rest))

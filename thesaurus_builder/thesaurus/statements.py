"""What other packages need of the RDF statements that a thesaurus only carries along."""

from dataclasses import replace

from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import DCT, OWL, SKOS, XSD
from thesaurus_builder.thesaurus.values import Concept, Statement, Value

IS_DEPRECATED = Statement(OWL + "deprecated", Value("true", datatype=XSD + "boolean"))


def has_creation_date(concept: Concept) -> bool:
    """In whatever form its file gave one."""
    return bool(concept.created) or any(key == DCT + "created" for key, _ in concept.statements)


def without_editorial_notes(thesaurus: Thesaurus) -> Thesaurus:
    """They are for the editors alone. A thesaurus that has none is returned itself."""

    def public(said: tuple[Statement, ...]) -> tuple[Statement, ...]:
        return tuple(each for each in said if each.predicate != SKOS + "editorialNote")

    result = thesaurus.copy()
    result.statements = {iri: public(said) for iri, said in thesaurus.statements.items()}
    for concept in thesaurus.concepts.values():
        notes = tuple(note for note in concept.notes if note.kind != "editorialNote")
        result.put(replace(concept, notes=notes, statements=public(concept.statements)))
    same = (result.concepts, result.statements) == (thesaurus.concepts, thesaurus.statements)
    return thesaurus if same else result

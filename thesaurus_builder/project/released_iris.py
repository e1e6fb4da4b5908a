"""A released IRI is in every later export and release, if only as deprecated."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.review.languages import retagged
from thesaurus_builder.thesaurus.matching import LabelIndex
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.statements import IS_DEPRECATED
from thesaurus_builder.thesaurus.values import Concept, ConceptId

T = TypeVar("T")
Heirs = Mapping[ConceptId, Sequence[ConceptId]]


def with_released_iris(
    derivation: Derivation, released: Thesaurus | None, only_accepted: bool
) -> tuple[Thesaurus, Heirs]:
    """The derived thesaurus with what else the last release had; and what replaces each concept.

    What is put back has its IRI as its identifier.
    """
    thesaurus = derivation.result(only_accepted)
    heirs: dict[ConceptId, tuple[ConceptId, ...]] = {}
    identifiers = {thesaurus.iri(c): c for c in thesaurus.concepts} if released else {}
    for concept, into in derivation.merged.items():
        heirs[concept] = heirs[thesaurus.iri(concept)] = (into,)
    heirs |= {c.id: c.replaced_by for c in thesaurus.concepts.values() if c.replaced_by}
    if released is None:
        return thesaurus, heirs

    gone = [old for iri, old in released.concepts.items() if iri not in identifiers]
    index = LabelIndex(thesaurus)
    for old in gone:  # a newer edition may have it under another IRI
        namesakes = [x.concept for x in index.find(released.name(old.id)) if x.how != "qualifier"]
        stated = tuple(identifiers.get(iri, iri) for iri in old.replaced_by)
        heirs.setdefault(old.id, stated or tuple(namesakes[:1]))
    for old in gone:
        kept = Concept(old.id, old.preferred, notes=old.notes, deprecated=True)
        kept = replace(kept, created=old.created, modified=old.modified)
        kept = replace(kept, replaced_by=successors(old.id, heirs, thesaurus))
        thesaurus.put(in_language_of(thesaurus, kept, released))
    groups = set(map(thesaurus.iri, thesaurus.groups))
    for iri, group in released.groups.items():
        if iri not in groups:
            thesaurus.groups[iri] = in_language_of(
                thesaurus, replace(group, members=(), under=""), released
            )
            thesaurus.statements[iri] = (IS_DEPRECATED,)
    return thesaurus, heirs


def successors(concept: ConceptId, heirs: Heirs, thesaurus: Thesaurus) -> tuple[ConceptId, ...]:
    """The accepted concepts that it leads to, through any that have been replaced in turn."""
    reached = [concept]
    for each in reached:
        if not thesaurus.in_use(each):
            reached += (heir for heir in heirs.get(each, ()) if heir not in reached)
    in_use = (each for each in reached if thesaurus.in_use(each))
    return tuple(sorted(set(in_use) - thesaurus.suggestions.keys(), key=thesaurus.iri))


def in_language_of(thesaurus: Thesaurus, value: T, released: Thesaurus) -> T:
    """Part of a release, after the main language's tag has perhaps changed, as to `en-GB`."""
    then, now = released.metadata.language, thesaurus.metadata.language
    if then == now or primary_language(then) != primary_language(now):
        return value
    return retagged(value, lambda tag: now if tag == then else tag)

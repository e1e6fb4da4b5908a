"""What a release holds: the accepted thesaurus, every IRI released before, and its stamps.

Here a concept's identifier is its IRI, which is all that lasts from one release to the next.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.thesaurus.changes import ADDED, Change, is_stamp, stamp
from thesaurus_builder.thesaurus.matching import LabelIndex
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import DCT, OWL, XSD
from thesaurus_builder.thesaurus.renaming import renamed
from thesaurus_builder.thesaurus.values import Concept, ConceptId, Statement, Value

_DEPRECATED = Statement(OWL + "deprecated", Value("true", datatype=XSD + "boolean"))


def releasable(derivation: Derivation, released: Thesaurus | None) -> Thesaurus:
    """Inherited and accepted content, and as deprecated whatever else was in the last release."""
    iri = derivation.thesaurus.iri
    thesaurus = renamed(derivation.result(only_accepted=True), iri)
    released = released or Thesaurus()
    heirs: dict[ConceptId, tuple[ConceptId, ...]]
    heirs = {iri(concept): (iri(into),) for concept, into in derivation.merged.items()}
    heirs |= {c.id: c.replaced_by for c in thesaurus.concepts.values() if c.replaced_by}
    gone = [old for key, old in released.concepts.items() if key not in thesaurus.concepts]
    index = LabelIndex(thesaurus)
    for old in gone:  # a newer edition may have it under another IRI
        namesakes = [x.concept for x in index.find(released.name(old.id)) if x.how != "qualifier"]
        heirs.setdefault(old.id, old.replaced_by or tuple(namesakes[:1]))
    for old in gone:
        thesaurus.put(_withdrawn(old))
    inherited = {iri(concept.id): concept for concept in derivation.base.concepts.values()}
    for key, concept in list(thesaurus.concepts.items()):
        if not concept.deprecated or (key in inherited and inherited[key].deprecated):
            continue
        if key in inherited or key in released.concepts:
            thesaurus.put(replace(concept, replaced_by=_successors(key, heirs, thesaurus)))
        else:  # accepted and withdrawn again, before anybody could rely on it
            thesaurus.remove(key)
    for key, group in released.groups.items():
        if key not in thesaurus.groups:
            thesaurus.groups[key] = replace(group, members=())
            thesaurus.statements[key] = (_DEPRECATED,)
    return thesaurus


def _withdrawn(concept: Concept) -> Concept:
    kept = Concept(concept.id, concept.preferred, notes=concept.notes, deprecated=True)
    return replace(kept, created=concept.created, modified=concept.modified)


def _successors(
    concept: ConceptId, heirs: Mapping[ConceptId, Sequence[ConceptId]], thesaurus: Thesaurus
) -> tuple[ConceptId, ...]:
    """The concepts in use that it leads to, through any that have been replaced in their turn."""
    reached = [concept]
    for each in reached:
        if not thesaurus.in_use(each):
            reached += (heir for heir in heirs.get(each, ()) if heir not in reached)
    return tuple(sorted(each for each in reached if thesaurus.in_use(each)))


def stamped(
    thesaurus: Thesaurus,
    released: Thesaurus | None,
    changes: Sequence[Change],
    version: str,
    date: str,
) -> Thesaurus:
    """With the version, the stamps of earlier releases, and one more on each changed concept."""
    result, metadata = thesaurus.copy(), thesaurus.metadata
    for key, old in released.concepts.items() if released else ():
        if stamps := tuple(filter(is_stamp, old.notes)):
            concept = result.concepts[key]
            notes = tuple(dict.fromkeys(concept.notes + stamps))
            concept = replace(concept, notes=notes, modified=max(concept.modified, old.modified))
            result.put(_created(concept, old.created))
    for key, rows in groupby(changes, lambda change: change.iri):
        if key in result.concepts:
            concept, own = result.concepts[key], list(rows)
            notes = (*concept.notes, stamp(version, date, own, metadata.language))
            concept = replace(concept, notes=notes, modified=date)
            result.put(_created(concept, date) if own[0].kind == ADDED else concept)
    result.metadata = replace(metadata, version=version, modified=date)
    return result


def _created(concept: Concept, date: str) -> Concept:
    """A date that the inherited file gives, in whatever form, stands."""
    stated = concept.created or any(key == DCT + "created" for key, _ in concept.statements)
    return concept if stated else replace(concept, created=date)

"""What a release holds: the accepted thesaurus, every IRI released before, and its stamps.

Here a concept's identifier is its IRI, which is all that lasts from one release to the next.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from thesaurus_builder.project.released_iris import in_language_of, successors, with_released_iris
from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.thesaurus.changes import ADDED, Change, is_stamp, stamp
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.renaming import renamed
from thesaurus_builder.thesaurus.statements import has_creation_date
from thesaurus_builder.thesaurus.values import Concept


def releasable(derivation: Derivation, released: Thesaurus | None) -> Thesaurus:
    """Inherited and accepted content, and as deprecated whatever else was in the last release."""
    thesaurus, heirs = with_released_iris(derivation, released, only_accepted=True)
    inherited = derivation.base.concepts
    for key, concept in list(thesaurus.concepts.items()):
        if not concept.deprecated or (key in inherited and inherited[key].deprecated):
            continue
        if key in inherited or (released and thesaurus.iri(key) in released.concepts):
            thesaurus.put(replace(concept, replaced_by=successors(key, heirs, thesaurus)))
        else:  # accepted and withdrawn again, before anybody could rely on it
            thesaurus.remove(key)
    return renamed(thesaurus, derivation.thesaurus.iri)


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
        stamps = tuple(filter(is_stamp, old.notes))
        if released and stamps:
            stamps = in_language_of(thesaurus, stamps, released)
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
    """A date that the inherited file gives stands."""
    return concept if has_creation_date(concept) else replace(concept, created=date)

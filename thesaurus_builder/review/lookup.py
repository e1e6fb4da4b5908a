"""From what a script calls a concept, link, UF or note to the item of the thesaurus."""

from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.edits import link_between
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.items import held
from thesaurus_builder.review.names import note_tag, typed_lines
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Link, Synonym

NamedItem = Item | tuple[str, str, str]
"""A term or an identifier; or a line of an entry, as in ("cash", "BT", "asset")."""


def concept_in_use(state: ReviewState, name: str) -> ConceptId:
    """By its identifier, or else by any of its labels in any case or number."""
    concept = name if state.names.is_known(name) else state.names.find(name)
    if not concept:
        raise RefusedError(f"The thesaurus has no term “{name}”.")
    return concept


def any_concept(state: ReviewState, name: str) -> ConceptId:
    """By its identifier or preferred label, even if it has been rejected or merged."""
    names, key = state.names, state.names.folding.key
    if names.is_known(name):
        return name
    found = names.find(name)
    if found and key(names.title(found)) == key(name):
        return found
    derivation = state.derivation
    for concept in (*derivation.withdrawn, *derivation.merged):
        if key(names.title(concept)) == key(name):
            return concept
    if found:
        raise _synonym_error(state, name, found)
    return concept_in_use(state, name)


def _synonym_error(state: ReviewState, name: str, concept: ConceptId) -> RefusedError:
    preferred = state.names.title(concept)
    return RefusedError(f"“{name}” is a UF of “{preferred}”. Give that term, or the UF line.")


def item_named(state: ReviewState, named: NamedItem) -> Item:
    if not isinstance(named, str):
        return part_named(state, named)
    concept = any_concept(state, named)
    if concept != named and concept in state.derivation.merged:
        raise _synonym_error(state, named, state.derivation.survivor(concept))
    return concept


def part_named(state: ReviewState, named: NamedItem) -> Part:
    if isinstance(named, Link | Synonym | Annotation):
        return named
    if isinstance(named, str) or len(named) != 3:
        raise RefusedError(f'{named!r} is not a line such as ("cash", "BT", "asset").')
    term, tag, other = named
    concept, tag = concept_in_use(state, term), tag.upper()
    if tag == "UF":
        synonym = Synonym(concept, state.names.typed(other))
        return held(state.thesaurus, synonym) or synonym
    if tag not in ("DEF", "SN", "NOTE"):
        return link_between(concept, tag, concept_in_use(state, other))
    entry = state.thesaurus.concepts.get(concept)
    for note in entry.notes if entry else ():
        if note_tag(note) == tag and typed_lines(note.text) == typed_lines(other):
            return Annotation(concept, note)
    raise RefusedError(f"“{term}” has no {tag} “{other}”.")


def group_named(state: ReviewState, name: str, under: str | None = None) -> str:
    """By its identifier or label. Node labels may be alike, and then `under` tells them apart."""
    groups = state.thesaurus.groups
    if name in groups:
        return name
    above = under and concept_in_use(state, under)
    found = [
        key
        for key, group in groups.items()
        if name.casefold() in (label.text.casefold() for label in group.labels)
        if not above or group.under == above
    ]
    found = [key for key in found if not groups[key].under] or found
    if not found:
        raise RefusedError("The thesaurus has no such group.")
    if len(found) > 1 and groups[found[0]].under:
        raise RefusedError(f"Several node labels read “{name}”. Say which term it is under.")
    return found[0]

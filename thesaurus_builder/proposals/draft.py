"""What a build proposes, and how that is added to a thesaurus."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from thesaurus_builder.thesaurus.conflicts import label_conflict, link_conflict
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    Annotation,
    Concept,
    ConceptId,
    Group,
    Item,
    Label,
    Link,
    Suggestion,
    Synonym,
)


@dataclass(frozen=True)
class Proposals:
    labels: Mapping[ConceptId, Label]
    suggestions: Mapping[Item, Suggestion]
    """The concepts, and then all other items by falling confidence."""
    groups: tuple[Group, ...] = ()


def add_proposals(
    thesaurus: Thesaurus, proposals: Proposals, rejected: Container[Item] = frozenset()
) -> None:
    """Add each proposal in turn, unless it is there already, was rejected, or conflicts."""
    for item, suggestion in proposals.suggestions.items():
        if item not in rejected and _add(thesaurus, item, proposals):
            thesaurus.suggestions[item] = suggestion
    for group in proposals.groups:
        if members := tuple(member for member in group.members if _in_use(thesaurus, member)):
            thesaurus.groups.setdefault(group.id, replace(group, members=members))


def _in_use(thesaurus: Thesaurus, concept: ConceptId) -> bool:
    return concept in thesaurus.concepts and not thesaurus.concepts[concept].deprecated


def _add(thesaurus: Thesaurus, item: Item, proposals: Proposals) -> bool:
    if isinstance(item, str):
        label = proposals.labels[item]
        if item in thesaurus.concepts or label_conflict(thesaurus, item, label):
            return False
        thesaurus.put(Concept(item, (label,)))
        return True
    if isinstance(item, Link):
        return _add_link(thesaurus, item)
    if not _in_use(thesaurus, item.concept):
        return False
    concept = thesaurus.concepts[item.concept]
    match item:
        case Synonym(_, label) if not thesaurus.labelled(label):
            thesaurus.put(replace(concept, alternatives=(*concept.alternatives, label)))
        case Annotation(_, note) if all(old.kind != note.kind for old in concept.notes):
            thesaurus.put(replace(concept, notes=(*concept.notes, note)))
        case _:
            return False
    return True


def _add_link(thesaurus: Thesaurus, link: Link) -> bool:
    if (
        not (_in_use(thesaurus, link.source) and _in_use(thesaurus, link.target))
        or thesaurus.has_link(link)
        or link.target in thesaurus.ancestors(link.source)
        or link_conflict(thesaurus, link)
    ):
        return False
    thesaurus.link(link)
    return True

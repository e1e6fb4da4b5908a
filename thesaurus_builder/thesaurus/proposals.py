"""What a build proposes, and how that is added to a thesaurus."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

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
    """The terms, by rank; then the headings that are no terms; then other languages' terms."""
    suggestions: Mapping[Item, Suggestion]
    """The concepts, and then all other items by falling confidence."""
    groups: tuple[Group, ...] = ()
    """Only in drafts that were stored before there were outlines."""
    top_concepts: tuple[ConceptId, ...] = ()
    """Those that the draft chose itself."""
    listed: tuple[ConceptId, ...] = ()
    """The headings from the user's list."""
    equivalents: Mapping[Synonym, Suggestion] = field(default_factory=dict)
    """For a translator: the terms of other languages that might name each concept."""


def add_proposals(thesaurus: Thesaurus, proposals: Proposals) -> None:
    """Add each proposal in turn, unless it is there already or conflicts."""
    for item, suggestion in proposals.suggestions.items():
        if fits(thesaurus, item, proposals):
            if isinstance(item, Link):
                thesaurus.link(item, suggestion.kind)
            elif isinstance(item, str):
                thesaurus.put(Concept(item, (proposals.labels[item],)))
            else:
                thesaurus.put(with_part(thesaurus.concepts[item.concept], item))
            thesaurus.suggestions[item] = suggestion
    for group in proposals.groups:
        if members := tuple(member for member in group.members if thesaurus.in_use(member)):
            thesaurus.groups.setdefault(group.id, replace(group, members=members))


def with_part(concept: Concept, part: Synonym | Annotation) -> Concept:
    if isinstance(part, Synonym):
        return replace(concept, alternatives=(*concept.alternatives, part.label))
    return replace(concept, notes=(*concept.notes, part.note))


def fits(thesaurus: Thesaurus, item: Item, proposals: Proposals) -> bool:
    """Whether a proposal would say something new, and conflict with nothing."""
    if isinstance(item, str):
        label = proposals.labels[item]
        return item not in thesaurus.concepts and not label_conflict(thesaurus, item, label)
    if isinstance(item, Link):
        return (
            thesaurus.in_use(item.source)
            and thesaurus.in_use(item.target)
            and not thesaurus.has_link(item)
            and item.target not in thesaurus.ancestors(item.source)
            and not link_conflict(thesaurus, item)
        )
    if not thesaurus.in_use(item.concept):
        return False
    if isinstance(item, Synonym):
        return not thesaurus.labelled(item.label)
    return not any(
        thesaurus.are_rivals(old, item.note) for old in thesaurus.concepts[item.concept].notes
    )

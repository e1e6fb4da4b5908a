"""The same thesaurus under other identifiers."""

from collections.abc import Callable
from dataclasses import replace

from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId, Group, Item, Link


def renamed(thesaurus: Thesaurus, new: Callable[[ConceptId], ConceptId]) -> Thesaurus:
    """A copy with no aliases, in which every concept and group has the identifier `new` gives."""

    def moved(link: Link) -> Link:
        return Link.of(new(link.source), link.relation, new(link.target))

    def moved_item(item: Item) -> Item:
        if isinstance(item, str):
            return new(item)
        return moved(item) if isinstance(item, Link) else item._replace(concept=new(item.concept))

    twin = Thesaurus(thesaurus.metadata)
    for concept in thesaurus.concepts.values():
        if new(concept.id) != concept.id or concept.replaced_by:
            heirs = tuple(map(new, concept.replaced_by))
            concept = replace(concept, id=new(concept.id), replaced_by=heirs)
        twin.put(concept)
    for link in thesaurus.links():
        twin.link(moved(link), thesaurus.kind_of(link))
    for group in thesaurus.groups.values():
        members = tuple(map(new, group.members))
        under = group.under and new(group.under)
        twin.groups[new(group.id)] = Group(new(group.id), group.labels, members, under)
    twin.suggestions = {moved_item(item): why for item, why in thesaurus.suggestions.items()}
    twin.one_sided = set(map(moved, thesaurus.one_sided))
    twin.statements, twin.declares_tops = dict(thesaurus.statements), thesaurus.declares_tops
    return twin

"""Collections and arrays, as decisions leave them."""

from collections.abc import Iterator
from dataclasses import replace

from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.journal import Journal
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId, Group, Label, Link


class Grouping:
    """A group goes on listing a concept that has left it, so that moving back restores it."""

    def __init__(self, thesaurus: Thesaurus, base: Thesaurus, journal: Journal) -> None:
        self._thesaurus, self._base, self._journal = thesaurus, base, journal
        self._groups = thesaurus.groups
        self._named: dict[str, None] = {}
        self._removed: dict[str, None] = {}

    def is_accepted(self, group: str) -> bool:
        """Whether it is inherited or a reviewer's, and not just part of an early draft."""
        return group in self._named or group in self._base.groups

    def name(
        self, group: str, label: Label, members: tuple[ConceptId, ...], under: ConceptId
    ) -> None:
        old = self._groups.get(group, Group(group, (), (), under))
        labels = (label, *(x for x in old.labels if x.language != label.language))
        members = tuple(dict.fromkeys(members + old.members))
        self._journal.set(self._groups, group, replace(old, labels=labels, members=members))
        self._journal.set(self._named, group, None)
        self._journal.pop(self._removed, group)

    def include(self, group: str, concept: ConceptId, present: bool) -> None:
        old = self._groups.get(group)
        if old is None:
            if present and group not in self._removed:
                raise RefusedError("It needs a group that would not be there.")
        elif present != (concept in old.members):
            others = tuple(member for member in old.members if member != concept)
            members = (*others, concept) if present else others
            self._journal.set(self._groups, group, replace(old, members=members))

    def remove(self, group: str) -> None:
        self._journal.pop(self._groups, group)
        self._journal.pop(self._thesaurus.statements, self._thesaurus.iri(group))
        self._journal.set(self._removed, group, None)
        for other in list(self._groups):
            self.include(other, group, present=False)

    def merge(self, concept: ConceptId, into: ConceptId) -> None:
        for key, group in list(self._groups.items()):
            if concept == group.under or concept in group.members:
                members = dict.fromkeys(into if x == concept else x for x in group.members)
                under = into if group.under == concept else group.under
                self._journal.set(self._groups, key, Group(key, group.labels, (*members,), under))

    def current(self, only_accepted: bool = False) -> Iterator[Group]:
        """Each with the members that it has now. One that has none goes, unless inherited."""
        for key, group in self._groups.items():
            members = tuple(x for x in group.members if self._holds(group, x, only_accepted))
            is_wanted = members and (key in self._named or not only_accepted)
            if is_wanted or key in self._base.groups:
                yield replace(group, members=members)

    def _holds(self, group: Group, member: ConceptId, only_accepted: bool) -> bool:
        thesaurus, base = self._thesaurus, self._base
        is_inherited = group.id in base.groups
        if not thesaurus.in_use(member):  # A file may list a group, or a concept that it lacks.
            return is_inherited and not base.in_use(member) and self._was_listed(group, member)
        if only_accepted and member in thesaurus.suggestions:
            return False
        if not group.under:
            return True
        link = Link.broader(member, group.under)
        if thesaurus.has_link(link):
            return not (only_accepted and link in thesaurus.suggestions)
        return is_inherited and not base.has_link(link) and self._was_listed(group, member)

    def _was_listed(self, group: Group, member: ConceptId) -> bool:
        return member in self._base.groups[group.id].members

"""The thesaurus as assessments make it.

It starts as the inherited thesaurus with the proposals that fit. Each assessment then displaces any
suggestion in its way, and lets in those that it makes room for. What is accepted never depends
on what is suggested, so a rebuild cannot change it.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from thesaurus_builder.review import effects
from thesaurus_builder.review.decisions import Assessment, RefusedError
from thesaurus_builder.review.effects import Effect, Part
from thesaurus_builder.review.items import accepted_ancestors, ends, held, moved, obstacle, parts_of
from thesaurus_builder.review.journal import Journal
from thesaurus_builder.thesaurus.conflicts import label_conflict, link_conflict
from thesaurus_builder.thesaurus.model import Thesaurus, label_key
from thesaurus_builder.thesaurus.proposals import Proposals, add_proposals, fits, with_part
from thesaurus_builder.thesaurus.values import (
    Annotation,
    Concept,
    ConceptId,
    Group,
    Item,
    Label,
    Link,
    Mapping,
    Suggestion,
    Synonym,
)

_WITHDRAWN = "is rejected or withdrawn"


class Derivation:
    """Every change goes through `journal`, so that all of this state can be rewound."""

    def __init__(self, base: Thesaurus, proposals: Proposals) -> None:
        self.base, self.proposals = base, proposals
        self.thesaurus = base.copy()
        add_proposals(self.thesaurus, proposals)
        self.journal = Journal(self.thesaurus)
        self.kept: dict[ConceptId, Label] = {}
        """Drafted concepts that are accepted, with the label that they had then."""
        self.withdrawn: dict[ConceptId, None] = {}
        self.merged: dict[ConceptId, ConceptId] = {}
        self.named_groups: dict[str, None] = {}
        self._rejected: dict[Item, str] = {}  # and by whom
        self._apart: dict[ConceptId, tuple[frozenset[ConceptId], ...]] = {}
        self._tops: dict[ConceptId, None] = {}

        # What the assessment in hand has met with.
        self.idle: list[tuple[Item, str]] = []
        """What kept an effect from holding, and how."""
        self.overridden: list[str] = []
        """Why inherited links had to give way."""
        self.displaced: list[Link] = []
        self._freed: set[ConceptId] = set()

    def apply(self, assessment: Assessment, reviewer: str) -> None:
        """All the effects or, with a `RefusedError`, none."""
        self.idle, self.overridden, self.displaced, self._freed = [], [], [], set()
        start = len(self.journal)
        try:
            for effect in assessment.effects:
                if not self._is_vetoed(effect, assessment, reviewer):
                    self._apply(effect, reviewer)
        except RefusedError:
            self.journal.rewind(start)
            raise
        waiting = {entry for concept in self._freed for entry in self._proposed.get(concept, ())}
        for _, item in sorted(waiting):
            self._suggest(item, self.proposals.suggestions[item])

    def survivor(self, concept: ConceptId) -> ConceptId:
        while concept in self.merged:
            concept = self.merged[concept]
        return concept

    def is_accepted(self, concept: ConceptId) -> bool:
        return self.thesaurus.in_use(concept) and concept not in self.thesaurus.suggestions

    def _is_vetoed(self, effect: Effect, assessment: Assessment, reviewer: str) -> bool:
        """A link that another reviewer rejected does not come back as part of something else."""
        match effect:
            case effects.Accept(Link() as link) | effects.Imply(link) if link != assessment.subject:
                if (rejecter := self._rejected.get(link, reviewer)) != reviewer:
                    self.idle.append((link, f"was rejected by {rejecter}"))
                    return True
        return False

    def _apply(self, effect: Effect, reviewer: str) -> None:
        match effect:
            case effects.Keep(concept, _) | effects.Add(concept, _) if self._is_retired(concept):
                self.journal.set(self.withdrawn, concept, None)
                self.idle.append((concept, "is deprecated in the thesaurus being extended"))
            case effects.Keep(concept, label):
                if concept in self.withdrawn:
                    self.idle.append((concept, _WITHDRAWN))
                elif concept not in self.merged and not self.is_accepted(concept):
                    self._establish(concept, label)
                    self.journal.set(self.kept, concept, label)
            case effects.Add(concept, label):
                self.journal.pop(self.withdrawn, concept)
                self.journal.pop(self.merged, concept)
                if not self.is_accepted(concept):
                    self._establish(concept, label)
            case effects.Prefer(concept, label, keep_old):
                if survivor := self._usable(concept):
                    self._prefer(survivor, label, keep_old)
            case effects.Withdraw(concept, replaced_by):
                if concept not in self.merged:
                    self._retire(concept, replaced_by)
                    self.journal.set(self.withdrawn, concept, None)
            case effects.Merge(concept, label, into):
                self._merge(self.survivor(concept), label, into)
            case effects.Accept(part):
                if all(map(self._usable, ends(part))):
                    self._accept(self._followed(part))
            case effects.Reject(part):
                self._drop(part := self._followed(part))
                self.journal.set(self._rejected, _rejection(part), reviewer)
            case effects.Imply(link, optional):
                self._imply(link, optional)
            case effects.Separate(first, second):
                self._separate(first, second)
            case effects.MakeTop(concept):
                self.journal.set(self._tops, concept := self.survivor(concept), None)
                self._drop_barred(concept)
            case effects.NameGroup(group, label, members):
                old = self.thesaurus.groups.get(group, Group(group, (), ()))
                labels = (label, *(x for x in old.labels if x.language != label.language))
                new = Group(group, labels, tuple(dict.fromkeys(members + old.members)))
                self.journal.set(self.thesaurus.groups, group, new)
                self.journal.set(self.named_groups, group, None)
            case effects.Map(concept, iri, confirmed):
                self._map(concept, Mapping("exactMatch", iri), confirmed)

    def _is_retired(self, concept: ConceptId) -> bool:
        """By an edition that had taken it up, and so later than it was accepted."""
        return concept in self.base.concepts and self.base.concepts[concept].deprecated

    def _usable(self, concept: ConceptId) -> ConceptId | None:
        """The accepted concept that stands for this one, unless it has been withdrawn."""
        concept = self.survivor(concept)
        if concept in self.withdrawn:
            self.idle.append((concept, _WITHDRAWN))
            return None
        if not self.is_accepted(concept):
            name = self.thesaurus.name(concept)
            raise RefusedError(f"It needs the concept “{name}”, which would not be in use.")
        return concept

    def _followed(self, part: Part) -> Part:
        for end in ends(part):
            if end in self.merged:
                part = moved(part, end, self.survivor(end))
        return part

    # Concepts and labels

    def _establish(self, concept: ConceptId, label: Label) -> None:
        if not self.thesaurus.in_use(concept):
            old = self.thesaurus.concepts.get(concept, Concept(concept))
            self.journal.put(replace(old, preferred=(), deprecated=False, replaced_by=()))
            self._freed.add(concept)
        suggestion = self.thesaurus.suggestions.get(concept)
        self.journal.mark(concept, None)
        drafted = self.thesaurus.concepts[concept].preferred
        if drafted != (label,):
            was_synonym = held(self.thesaurus, Synonym(concept, label))
            self.journal.put(replace(self.thesaurus.concepts[concept], preferred=()))
            self._prefer(concept, label, keep_old=False)
            if suggestion and was_synonym:  # a later build preferred another of its names
                self._suggest(Synonym(concept, drafted[0]), suggestion)

    def _prefer(self, concept: ConceptId, label: Label, keep_old: bool) -> None:
        self._claim(concept, label)
        self._drop(Synonym(concept, label))
        entry = self.thesaurus.concepts[concept]
        old = [x for x in entry.preferred if x.language.lower() == label.language.lower()]
        preferred = (label, *(x for x in entry.preferred if x not in old))
        self.journal.put(replace(entry, preferred=preferred, hidden=_without(entry.hidden, label)))
        for former in old if keep_old else ():
            self._accept(Synonym(concept, former))

    def _claim(self, concept: ConceptId, label: Label) -> None:
        """Take a label from any suggestion that has it. A suggested concept's parts come along."""
        for other in sorted(self.thesaurus.labelled(label) - {concept}):
            if (synonym := held(self.thesaurus, Synonym(other, label))) and (
                synonym in self.thesaurus.suggestions
            ):
                self._drop(synonym)
            elif other in self.thesaurus.suggestions:
                self._hand_over(other, concept)
        if conflict := label_conflict(self.thesaurus, concept, label):
            raise RefusedError(conflict)

    def _retire(self, concept: ConceptId, replaced_by: tuple[ConceptId, ...]) -> None:
        if not self.thesaurus.in_use(concept):
            return
        for part in parts_of(self.thesaurus, concept):
            if part in self.thesaurus.suggestions or not isinstance(part, Annotation):
                self._drop(part)
        if concept in self.thesaurus.suggestions:
            self.journal.remove(concept)
        else:
            entry = self.thesaurus.concepts[concept]
            self.journal.put(replace(entry, deprecated=True, replaced_by=replaced_by, hidden=()))

    def _merge(self, concept: ConceptId, label: Label, into: ConceptId) -> None:
        survivor = self._usable(into)
        if not survivor or concept == survivor or concept in self.withdrawn:
            return
        old = Concept(concept, (label,))
        if self.is_accepted(concept):
            old = self.thesaurus.concepts[concept]
        self.journal.set(self.merged, concept, survivor)
        if self.thesaurus.in_use(concept):
            self._hand_over(concept, survivor)
        for former in (*old.preferred, *old.hidden):
            self._accept(Synonym(survivor, former))
        entry = self.thesaurus.concepts[survivor]
        mapped = {mapping.iri for mapping in entry.mappings}
        gained = tuple(mapping for mapping in old.mappings if mapping.iri not in mapped)
        self.journal.put(replace(entry, mappings=entry.mappings + gained))

    def _hand_over(self, concept: ConceptId, heir: ConceptId) -> None:
        parts = {p: self.thesaurus.suggestions.get(p) for p in parts_of(self.thesaurus, concept)}
        self._retire(concept, (heir,))
        for part, suggestion in sorted(parts.items(), key=lambda entry: entry[1] is not None):
            if suggestion:
                self._suggest(moved(part, concept, heir), suggestion)
            else:
                self._accept(moved(part, concept, heir))

    def _map(self, concept: ConceptId, match: Mapping, confirmed: bool) -> None:
        holder = self._usable(concept) if confirmed else self.survivor(concept)
        if holder and (entry := self.thesaurus.concepts.get(holder)):
            stay = (m for m in entry.mappings if (m.iri != match.iri if confirmed else m != match))
            self.journal.put(replace(entry, mappings=(*stay, *[match] * confirmed)))

    # Links, synonyms and notes

    def _accept(self, part: Part) -> None:
        self.journal.pop(self._rejected, _rejection(part))
        present = held(self.thesaurus, part)
        if present == part or (present and present not in self.thesaurus.suggestions):
            self.journal.mark(present, None)
        elif isinstance(part, Link):
            if part.source != part.target:
                self._link(part)
        elif isinstance(part, Synonym):
            self._claim(part.concept, part.label)
            self._drop(part)
            entry = self.thesaurus.concepts[part.concept]
            if label_key(part.label) not in map(label_key, entry.preferred):
                entry = replace(entry, hidden=_without(entry.hidden, part.label))
                self.journal.put(with_part(entry, part))
        else:
            for note in self.thesaurus.concepts[part.concept].notes:
                rival = Annotation(part.concept, note)
                if note.kind == part.note.kind and rival in self.thesaurus.suggestions:
                    self._drop(rival)
            self.journal.put(with_part(self.thesaurus.concepts[part.concept], part))

    def _link(self, link: Link) -> None:
        suggestions = self.thesaurus.suggestions
        while links := obstacle(self.thesaurus, link):
            if suggested := [other for other in links if other in suggestions]:
                loser = min(
                    suggested, key=lambda x: (x.relation == "BT", suggestions[x].confidence)
                )
                self.displaced.append(loser)
            else:
                conflict = link_conflict(self.thesaurus, link) or ""
                if not (inherited := list(filter(self.base.has_link, links))):
                    raise RefusedError(conflict)
                self.overridden.append(conflict)
                loser = inherited[0]
            self._drop(loser)
        self.journal.link(link)
        if link.relation == "BT":
            higher = self.thesaurus.broader(link.source) & self.thesaurus.ancestors(link.target)
            for upper in sorted(higher):
                if (redundant := Link.broader(link.source, upper)) in suggestions:
                    self._drop(redundant)

    def _imply(self, link: Link, optional: bool) -> None:
        source, target = map(self._usable, ends(link))
        if not (source and target):
            return
        if link.relation == "BT" and target in accepted_ancestors(self.thesaurus, source):
            return
        start, overridden, displaced = len(self.journal), len(self.overridden), len(self.displaced)
        try:
            self._accept(self._followed(link))
            forbidden = len(self.overridden) > overridden
        except RefusedError:
            if not optional:
                raise
            forbidden = True
        if forbidden and optional:
            self.journal.rewind(start)
            del self.overridden[overridden:], self.displaced[displaced:]

    def _drop(self, part: Part) -> None:
        if not (present := held(self.thesaurus, part)):
            return
        self._freed.update(ends(present))
        if isinstance(present, Link):
            self.journal.unlink(present)
            return
        self.journal.mark(present, None)
        entry = self.thesaurus.concepts[present.concept]
        if isinstance(present, Synonym):
            entry = replace(entry, alternatives=_without(entry.alternatives, present.label))
        else:
            entry = replace(entry, notes=tuple(n for n in entry.notes if n != present.note))
        self.journal.put(entry)

    # Suggestions

    @cached_property
    def _proposed(self) -> dict[ConceptId, list[tuple[int, Part]]]:
        """Each concept's proposed parts, numbered by falling confidence."""
        index = defaultdict(list)
        for rank, item in enumerate(self.proposals.suggestions):
            if not isinstance(item, str):
                for end in ends(item):
                    index[end].append((rank, item))
        return index

    def _suggest(self, part: Part, suggestion: Suggestion) -> None:
        if part in self.thesaurus.suggestions or self._is_barred(part):
            return
        if fits(self.thesaurus, part, self.proposals):
            if isinstance(part, Link):
                self.journal.link(part)
            else:
                self.journal.put(with_part(self.thesaurus.concepts[part.concept], part))
            self.journal.mark(part, suggestion)

    def _is_barred(self, part: Part) -> bool:
        return _rejection(part) in self._rejected or (
            isinstance(part, Link)
            and (
                (part.relation == "BT" and part.source in self._tops)
                or any(part.target in others for others in self._apart.get(part.source, ()))
            )
        )

    def _separate(self, *groups: tuple[ConceptId, ...]) -> None:
        first, second = (frozenset(map(self.survivor, group)) for group in groups)
        for these, those in ((first, second), (second, first)):
            for concept in these:
                self.journal.set(self._apart, concept, (*self._apart.get(concept, ()), those))
        smaller, larger = sorted((first, second), key=len)
        for concept in sorted(smaller):
            self._drop_barred(concept)
            links = (x for x in self.thesaurus.links_of(concept) if larger.intersection(ends(x)))
            self.idle += [(link, "was accepted, and stays") for link in links]

    def _drop_barred(self, concept: ConceptId) -> None:
        for link in self.thesaurus.links_of(concept):
            if link in self.thesaurus.suggestions and self._is_barred(link):
                self._drop(link)

    def result(self, only_accepted: bool = False) -> Thesaurus:
        """A thesaurus of its own, which later assessments leave alone."""
        thesaurus = self.thesaurus.copy()
        if only_accepted:
            _strip_suggestions(thesaurus)
        for key, group in self.thesaurus.groups.items():
            inherited = key in self.base.groups
            members = tuple(
                member
                for member in dict.fromkeys(map(self.survivor, group.members))
                if thesaurus.in_use(member) or (inherited and member not in self.withdrawn)
            )
            if inherited or (members and (key in self.named_groups or not only_accepted)):
                thesaurus.groups[key] = replace(group, members=members)
            else:
                del thesaurus.groups[key]
        return thesaurus


def _strip_suggestions(thesaurus: Thesaurus) -> None:
    suggested, thesaurus.suggestions = thesaurus.suggestions, {}
    for item in suggested:
        if isinstance(item, Link):
            thesaurus.unlink(item)
    for key, entry in list(thesaurus.concepts.items()):
        if key in suggested:
            thesaurus.remove(key)
        else:
            labels = tuple(x for x in entry.alternatives if Synonym(key, x) not in suggested)
            notes = tuple(x for x in entry.notes if Annotation(key, x) not in suggested)
            thesaurus.put(replace(entry, alternatives=labels, notes=notes))


def _rejection(part: Part) -> Part:
    return part._replace(label=label_key(part.label)) if isinstance(part, Synonym) else part


def _without(labels: tuple[Label, ...], label: Label) -> tuple[Label, ...]:
    return tuple(other for other in labels if label_key(other) != label_key(label))

"""The thesaurus as assessments make it.

It starts as the inherited thesaurus with the proposals that fit. Each assessment then displaces any
suggestion in its way, and lets in those that it makes room for. What is accepted never depends
on what is suggested, so a rebuild cannot change it.
"""

from collections.abc import Container
from typing import NamedTuple

from thesaurus_builder.review import effects
from thesaurus_builder.review.decisions import Assessment, LinkConflictError, RefusedError
from thesaurus_builder.review.effects import Effect, Part
from thesaurus_builder.review.groups import Grouping
from thesaurus_builder.review.items import accepted_ancestors, ends, moved, strip_suggestions
from thesaurus_builder.review.journal import Journal
from thesaurus_builder.review.suggestions import Suggester
from thesaurus_builder.review.updater import Updater
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals, add_proposals
from thesaurus_builder.thesaurus.translations import prefer_proposed_translations
from thesaurus_builder.thesaurus.values import (
    Annotation,
    Concept,
    ConceptId,
    Item,
    Label,
    Link,
    Mapping,
    Note,
    Synonym,
)

_WITHDRAWN = "is rejected or withdrawn"


class MissingConceptError(RefusedError):
    def __init__(self, concept: ConceptId) -> None:
        super().__init__(concept)
        self.concept = concept


class Applied(NamedTuple):
    """What an assessment met with."""

    blocked: list[tuple[Item, str]]
    """Each item that kept an effect from holding, and how."""
    overridden: list[LinkConflictError]
    """Why inherited links had to give way."""
    displaced: list[Link]
    """Suggested links that gave way."""


class Derivation:
    """Every change goes through `journal`, so that all of this state can be rewound."""

    def __init__(self, base: Thesaurus, proposals: Proposals) -> None:
        self.base, self.proposals = base, proposals
        self.thesaurus = base.copy()
        add_proposals(self.thesaurus, proposals)
        self.journal = Journal(self.thesaurus)
        self.suggester = Suggester(self.thesaurus, proposals, self.journal)
        self.kept: dict[ConceptId, Label] = {}
        """Drafted concepts that are accepted, with the label that they had then."""
        self.withdrawn: dict[ConceptId, tuple[ConceptId, ...]] = {}
        """Each with its senses, if it was split."""
        self.merged: dict[ConceptId, ConceptId] = {}
        self.retracted: dict[ConceptId, Label] = {}
        """Concepts added by an answer that was retracted. A later decision may still need them."""
        self.grouping = Grouping(self.thesaurus, base, self.journal)
        self.cluster_notes: dict[Note, Note] = {}
        """Notes that name a related concept: each wording so far, with the present one."""

    def apply(
        self, assessment: Assessment, reviewer: str, restored: Container[ConceptId] = ()
    ) -> Applied:
        """All the effects or, with a `RefusedError`, none. `restored` concepts are not merged."""
        start = len(self.journal)
        try:
            return _Application(self, assessment, reviewer, restored).run()
        except RefusedError:
            self.journal.rewind(start)
            raise

    def skip(self, assessment: Assessment) -> None:
        """Pass over an answer that its reviewer has retracted."""
        for effect in assessment.effects:
            if isinstance(effect, effects.Add):
                self.journal.set(self.retracted, effect.concept, effect.label)

    def survivor(self, concept: ConceptId) -> ConceptId:
        while concept in self.merged:
            concept = self.merged[concept]
        return concept

    def is_accepted(self, concept: ConceptId) -> bool:
        return self.thesaurus.in_use(concept) and concept not in self.thesaurus.suggestions

    def is_deprecated_in_base(self, concept: ConceptId) -> bool:
        """By an edition that had taken it up, and so later than it was accepted."""
        return concept in self.base.concepts and self.base.concepts[concept].deprecated

    def result(self, only_accepted: bool = False) -> Thesaurus:
        """A thesaurus of its own, which later assessments leave alone."""
        thesaurus = self.thesaurus.copy()
        if only_accepted:
            strip_suggestions(thesaurus)
        prefer_proposed_translations(thesaurus)
        thesaurus.groups = {group.id: group for group in self.grouping.current(only_accepted)}
        return thesaurus


class _Application:
    """The effects of one assessment, on the concepts that now stand for those that it names."""

    def __init__(
        self,
        derivation: Derivation,
        assessment: Assessment,
        reviewer: str,
        restored: Container[ConceptId],
    ) -> None:
        self._derivation, self._assessment = derivation, assessment
        self._reviewer, self._restored = reviewer, restored
        self._thesaurus, self._journal = derivation.thesaurus, derivation.journal
        self._suggester = derivation.suggester
        self._updater = Updater(self._thesaurus, derivation.base, self._journal, self._suggester)
        self._blocked: list[tuple[Item, str]] = []

    def run(self) -> Applied:
        for effect in self._assessment.effects:
            if not self._is_rejected_by_another(effect):
                self._apply(effect)
        self._suggester.reconsider(self._updater.freed)
        return Applied(self._blocked, self._updater.overridden, self._updater.displaced)

    def _is_rejected_by_another(self, effect: Effect) -> bool:
        """A link that another reviewer rejected does not come back as part of something else."""
        match effect:
            case effects.Accept(Link() as link) | effects.Imply(link):
                rejecter = self._suggester.rejected_by(link)
                if link != self._assessment.subject and rejecter not in (None, self._reviewer):
                    self._blocked.append((link, f"was rejected by {rejecter}"))
                    return True
        return False

    def _apply(self, effect: Effect) -> None:
        derivation, updater = self._derivation, self._updater
        match effect:
            case effects.Keep() | effects.Add() | effects.Restore():
                self._accept_concept(effect)
            case effects.Prefer(concept, label, keep_old):
                if survivor := self._usable(concept):
                    before = self._thesaurus.name(survivor)
                    updater.prefer(survivor, label, keep_old)
                    self._update_cluster_notes(survivor, before)
            case effects.Withdraw(concept, replaced_by):
                if concept not in derivation.merged:
                    updater.withdraw(concept, replaced_by)
                    self._journal.set(derivation.withdrawn, concept, replaced_by)
            case effects.Merge(concept, label, into):
                self._merge(derivation.survivor(concept), label, into)
            case effects.Accept(part, kind):
                if all(map(self._usable, ends(part))):
                    if isinstance(part, Annotation) and self._assessment.judgement:
                        self._journal.set(derivation.cluster_notes, part.note, part.note)
                    updater.accept(self._current(part), kind)
            case effects.Reject(part):
                part = self._current(part)
                updater.remove(part)
                if isinstance(part, Synonym):  # a merge may have made it the preferred one
                    updater.remove_translation(*part)
                self._suggester.exclude(part, self._reviewer)
            case effects.Imply(link, optional):
                self._imply(link, optional)
            case effects.Separate(first, second):
                self._separate(first, second)
            case effects.MakeTop(concept):
                self._suggester.exclude_broader(derivation.survivor(concept))
                updater.remove_excluded_links(derivation.survivor(concept))
            case _:
                self._apply_to_record(effect)

    def _apply_to_record(self, effect: Effect) -> None:
        """Those that bear on no suggestion of a link."""
        updater, survivor = self._updater, self._derivation.survivor
        grouping = self._derivation.grouping
        match effect:
            case effects.NameGroup(group, label, members, under):
                grouping.name(group, label, tuple(map(survivor, members)), survivor(under))
            case effects.Include(group, concept, present):
                if holder := self._holder(concept, present):
                    grouping.include(group, holder, present)
            case effects.RemoveGroup(group):
                grouping.remove(group)
            case effects.SetKind(link, kind):
                link = Link.broader(survivor(link.source), survivor(link.target))
                if self._thesaurus.has_link(link) and link not in self._thesaurus.suggestions:
                    self._journal.set_kind(link, kind)
            case effects.RemovePreferred(concept, label):
                if self._derivation.is_accepted(concept):
                    updater.remove_preferred(concept, label.language)
            case effects.Hide(concept, label, present):
                if holder := self._holder(concept, present):
                    updater.set_hidden(holder, label, present)
            case effects.Notate(concept, notation, present):
                if holder := self._holder(concept, present):
                    updater.set_notation(holder, notation, present)
            case effects.Map(concept, iri, confirmed, relation):
                if holder := self._holder(concept, confirmed):
                    updater.set_match(holder, Mapping(relation, iri), confirmed)

    def _holder(self, concept: ConceptId, is_adding: bool) -> ConceptId | None:
        """Only a concept that is accepted can be added to."""
        holder = self._usable(concept) if is_adding else self._derivation.survivor(concept)
        return holder if holder in self._thesaurus.concepts else None

    def _accept_concept(self, effect: effects.Keep | effects.Add | effects.Restore) -> None:
        derivation, concept = self._derivation, effect.concept
        if derivation.is_deprecated_in_base(concept):
            self._journal.set(derivation.withdrawn, concept, ())
            self._blocked.append((concept, "is deprecated in the thesaurus being extended"))
            return
        if not isinstance(effect, effects.Keep):
            self._journal.pop(derivation.withdrawn, concept)
            self._journal.pop(derivation.merged, concept)
        if concept in derivation.withdrawn:
            self._blocked.append((concept, _WITHDRAWN))
        elif concept not in derivation.merged and not derivation.is_accepted(concept):
            self._updater.accept_concept(concept, effect.label)
            if not isinstance(effect, effects.Add):
                self._journal.set(derivation.kept, concept, effect.label)

    def _usable(self, concept: ConceptId) -> ConceptId | None:
        """The accepted concept that stands for this one, unless it has been withdrawn."""
        derivation = self._derivation
        concept = derivation.survivor(concept)
        if concept in derivation.withdrawn:
            self._blocked.append((concept, _WITHDRAWN))
            return None
        if not derivation.is_accepted(concept):
            if concept not in derivation.retracted:
                raise MissingConceptError(concept)
            self._updater.accept_concept(concept, derivation.retracted[concept])
        return concept

    def _current(self, part: Part) -> Part:
        """The part as merges and renamings have left it."""
        for end in ends(part):
            if end in self._derivation.merged:
                part = moved(part, end, self._derivation.survivor(end))
        if isinstance(part, Annotation):
            return part._replace(note=self._derivation.cluster_notes.get(part.note, part.note))
        return part

    def _merge(self, concept: ConceptId, label: Label, into: ConceptId) -> None:
        derivation, survivor = self._derivation, self._usable(into)
        if not survivor or concept == survivor:
            return
        if concept in derivation.withdrawn or concept in self._restored:
            return
        old = Concept(concept, (label,))
        if derivation.is_accepted(concept):
            old = self._thesaurus.concepts[concept]
        before = self._thesaurus.name(concept)
        self._journal.set(derivation.merged, concept, survivor)
        self._updater.merge(old, survivor)
        derivation.grouping.merge(concept, survivor)
        self._update_cluster_notes(survivor, before)

    def _update_cluster_notes(self, concept: ConceptId, former_name: str) -> None:
        """Those of related concepts go on naming this one by its preferred label."""
        wordings = self._derivation.cluster_notes
        former, present = f"“{former_name}”", f"“{self._thesaurus.name(concept)}”"
        if former == present:
            return
        for other in sorted(self._thesaurus.related(concept) & self._thesaurus.concepts.keys()):
            for note in self._thesaurus.concepts[other].notes:
                if note in wordings and former in note.text:
                    new = note._replace(text=note.text.replace(former, present, 1))
                    self._updater.remove(Annotation(other, note))
                    self._updater.accept(Annotation(other, new))
                    for wording in [new, note, *(w for w in wordings if wordings[w] == note)]:
                        self._journal.set(wordings, wording, new)

    def _imply(self, link: Link, optional: bool) -> None:
        source, target = map(self._usable, ends(link))
        if not (source and target):
            return
        if link.relation == "BT" and target in accepted_ancestors(self._thesaurus, source):
            return
        link = Link.of(source, link.relation, target)
        if optional:
            self._updater.accept_if_possible(link)
        else:
            self._updater.accept(link)

    def _separate(self, *groups: tuple[ConceptId, ...]) -> None:
        first, second = (frozenset(map(self._derivation.survivor, group)) for group in groups)
        self._suggester.exclude_between(first, second)
        smaller, larger = sorted((first, second), key=len)
        for concept in sorted(smaller):
            self._updater.remove_excluded_links(concept)
            for link in self._thesaurus.links_of(concept):
                if larger.intersection(ends(link)):
                    self._blocked.append((link, "was accepted, and stays"))

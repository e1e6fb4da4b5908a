"""Changes to concepts, labels, links and notes that leave the thesaurus valid.

A suggestion or an inherited link in the way of a change is removed. Anything else that is
accepted makes the change fail with a `RefusedError`.
"""

from dataclasses import replace

from thesaurus_builder.review.decisions import LinkConflictError, RefusedError
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.items import conflicting_links, ends, held, moved, parts_of
from thesaurus_builder.review.journal import Journal
from thesaurus_builder.review.suggestions import Suggester
from thesaurus_builder.thesaurus.conflicts import label_conflict, link_conflict
from thesaurus_builder.thesaurus.model import Thesaurus, label_key
from thesaurus_builder.thesaurus.proposals import with_part
from thesaurus_builder.thesaurus.values import (
    Annotation,
    BroaderKind,
    Concept,
    ConceptId,
    Label,
    Link,
    Mapping,
    Synonym,
    Value,
)


class Updater:
    """It makes the changes of one assessment, and lists what they removed."""

    def __init__(
        self, thesaurus: Thesaurus, base: Thesaurus, journal: Journal, suggester: Suggester
    ) -> None:
        self._thesaurus, self._base = thesaurus, base
        self._journal, self._suggester = journal, suggester
        self.overridden: list[LinkConflictError] = []
        """Why inherited links had to give way."""
        self.displaced: list[Link] = []
        """Suggested links that gave way."""
        self.freed: set[ConceptId] = set()
        """Concepts that may now have room for more of their proposals."""

    # Concepts and labels

    def accept_concept(self, concept: ConceptId, label: Label) -> None:
        old = self._thesaurus.concepts.get(concept, Concept(concept))
        if not self._thesaurus.in_use(concept):
            self._journal.put(replace(old, preferred=(), deprecated=False, replaced_by=()))
            self.freed.add(concept)
        suggestion = self._thesaurus.suggestions.get(concept)
        self._journal.mark(concept, None)
        drafted = self._thesaurus.concepts[concept].preferred
        if drafted != (label,):
            was_synonym = held(self._thesaurus, Synonym(concept, label))
            self._journal.put(replace(self._thesaurus.concepts[concept], preferred=()))
            self.prefer(concept, label, keep_old=False)
            if suggestion and was_synonym:  # a later build preferred another of its names
                self._suggester.suggest(Synonym(concept, drafted[0]), suggestion)
        if old.deprecated:
            for other in old.preferred:
                is_free = not label_conflict(self._thesaurus, concept, other)
                if is_free and not self._preferred_in(concept, other.language):
                    self.prefer(concept, other, keep_old=False)

    def prefer(self, concept: ConceptId, label: Label, keep_old: bool) -> None:
        self._free_label(concept, label)
        self.remove(Synonym(concept, label))
        entry, old = self._thesaurus.concepts[concept], self._preferred_in(concept, label.language)
        preferred = (label, *(x for x in entry.preferred if x not in old))
        self._journal.put(replace(entry, preferred=preferred, hidden=_without(entry.hidden, label)))
        if keep_old:
            for former in old:
                self.accept(Synonym(concept, former))

    def _preferred_in(self, concept: ConceptId, language: str) -> list[Label]:
        """A label with no tag is in the main language."""
        preferred, main = (
            self._thesaurus.concepts[concept].preferred,
            self._thesaurus.metadata.language,
        )
        return [x for x in preferred if (x.language or main).lower() == (language or main).lower()]

    def _free_label(self, concept: ConceptId, label: Label) -> None:
        """Take a label from any suggestion that has it. A suggested concept's parts come along."""
        for other in sorted(self._thesaurus.labelled(label) - {concept}):
            synonym = held(self._thesaurus, Synonym(other, label))
            if synonym and synonym in self._thesaurus.suggestions:
                self.remove(synonym)
            elif other in self._thesaurus.suggestions:
                self._transfer(other, concept)
        if conflict := label_conflict(self._thesaurus, concept, label):
            raise RefusedError(conflict)

    def withdraw(self, concept: ConceptId, replaced_by: tuple[ConceptId, ...]) -> None:
        if not self._thesaurus.in_use(concept):
            return
        for part in parts_of(self._thesaurus, concept):
            if part in self._thesaurus.suggestions or not isinstance(part, Annotation):
                self.remove(part)
        if concept in self._thesaurus.suggestions:
            self._journal.remove(concept)
        else:
            entry = self._thesaurus.concepts[concept]
            self._journal.put(replace(entry, deprecated=True, replaced_by=replaced_by, hidden=()))

    def merge(self, old: Concept, target: ConceptId) -> None:
        """A translation stays preferred, unless the target has its own. Hidden labels stay so."""
        if self._thesaurus.in_use(old.id):
            self._transfer(old.id, target)
        for label in old.preferred:
            is_translation = not self._thesaurus.in_main_language(label.language)
            if is_translation and not self._preferred_in(target, label.language):
                self.prefer(target, label, keep_old=False)
            else:
                self.accept(Synonym(target, label))
        for label in old.hidden:
            self._free_label(target, label)
        entry = self._thesaurus.concepts[target]
        known, mapped = set(map(label_key, entry.labels)), {m.iri for m in entry.mappings}
        hidden = entry.hidden + tuple(x for x in old.hidden if label_key(x) not in known)
        mappings = entry.mappings + tuple(m for m in old.mappings if m.iri not in mapped)
        self._journal.put(replace(entry, hidden=hidden, mappings=mappings))

    def _transfer(self, concept: ConceptId, target: ConceptId) -> None:
        parts = {p: self._thesaurus.suggestions.get(p) for p in parts_of(self._thesaurus, concept)}
        kinds = {p: self._thesaurus.kind_of(p) for p in parts if isinstance(p, Link)}
        self.withdraw(concept, (target,))
        for part, suggestion in sorted(parts.items(), key=lambda entry: entry[1] is not None):
            if suggestion:
                self._suggester.suggest(moved(part, concept, target), suggestion)
            else:
                kind = kinds[part] if isinstance(part, Link) else ""
                self.accept(moved(part, concept, target), kind)

    def remove_translation(self, concept: ConceptId, label: Label) -> None:
        entry = self._thesaurus.concepts.get(concept)
        if entry and not self._thesaurus.in_main_language(label.language):
            preferred = _without(entry.preferred, label) or entry.preferred
            self._journal.put(replace(entry, preferred=preferred))

    def remove_preferred(self, concept: ConceptId, language: str) -> None:
        """Unless that would leave it none in the main language, or none at all."""
        entry, old = self._thesaurus.concepts[concept], self._preferred_in(concept, language)
        preferred = tuple(label for label in entry.preferred if label not in old)
        is_main = self._thesaurus.in_main_language
        if any(is_main(label.language) or not is_main(language) for label in preferred):
            self._journal.put(replace(entry, preferred=preferred))

    def set_hidden(self, concept: ConceptId, label: Label, present: bool) -> None:
        if present:
            self._free_label(concept, label)
            self.remove(Synonym(concept, label))
        entry = self._thesaurus.concepts[concept]
        hidden = _without(entry.hidden, label)
        if present and label_key(label) not in map(label_key, entry.preferred):
            hidden += (label,)
        self._journal.put(replace(entry, hidden=hidden))

    def set_notation(self, concept: ConceptId, notation: Value, present: bool) -> None:
        entry = self._thesaurus.concepts[concept]
        others = tuple(other for other in entry.notations if other != notation)
        self._journal.put(replace(entry, notations=(*others, notation) if present else others))

    def set_match(self, concept: ConceptId, match: Mapping, confirmed: bool) -> None:
        entry = self._thesaurus.concepts[concept]
        if confirmed:
            mappings = (*(m for m in entry.mappings if m.iri != match.iri), match)
        else:
            mappings = tuple(m for m in entry.mappings if m != match)
        self._journal.put(replace(entry, mappings=mappings))

    # Links, synonyms and notes

    def accept(self, part: Part, kind: BroaderKind = "") -> None:
        """A BT that was only suggested has `kind`, whatever the latest build says of it."""
        is_new = part in self._thesaurus.suggestions or not held(self._thesaurus, part)
        self._accept(part)
        if is_new and isinstance(part, Link) and self._thesaurus.has_link(part):
            self._journal.set_kind(part, kind)

    def _accept(self, part: Part) -> None:
        self._suggester.allow(part)
        present = held(self._thesaurus, part)
        if present == part or (present and present not in self._thesaurus.suggestions):
            self._journal.mark(present, None)
        elif isinstance(part, Link):
            if part.source != part.target:
                self._link(part)
        elif isinstance(part, Synonym):
            self._free_label(part.concept, part.label)
            self.remove(part)
            entry = self._thesaurus.concepts[part.concept]
            if label_key(part.label) not in map(label_key, entry.preferred):
                entry = replace(entry, hidden=_without(entry.hidden, part.label))
                self._journal.put(with_part(entry, part))
        else:
            for note in self._thesaurus.concepts[part.concept].notes:
                other = Annotation(part.concept, note)
                if (
                    self._thesaurus.are_rivals(note, part.note)
                    and other in self._thesaurus.suggestions
                ):
                    self.remove(other)
            self._journal.put(with_part(self._thesaurus.concepts[part.concept], part))

    def accept_if_possible(self, link: Link) -> None:
        """Change nothing if an accepted or inherited link is in its way."""
        start, overridden, displaced = len(self._journal), len(self.overridden), len(self.displaced)
        try:
            self.accept(link)
            possible = len(self.overridden) == overridden
        except RefusedError:
            possible = False
        if not possible:
            self._journal.rewind(start)
            del self.overridden[overridden:], self.displaced[displaced:]

    def _link(self, link: Link) -> None:
        suggestions = self._thesaurus.suggestions
        while links := conflicting_links(self._thesaurus, link):
            suggested = [other for other in links if other in suggestions]
            if suggested:
                weakest = min(
                    suggested, key=lambda x: (x.relation == "BT", suggestions[x].confidence)
                )
                self.displaced.append(weakest)
                self.remove(weakest)
                continue
            conflict = LinkConflictError(link_conflict(self._thesaurus, link) or "", links)
            inherited = next(filter(self._base.has_link, links), None)
            if not inherited:
                raise conflict
            self.overridden.append(conflict)
            self.remove(inherited)
        self._journal.link(link)
        if link.relation == "BT":
            higher = self._thesaurus.broader(link.source) & self._thesaurus.ancestors(link.target)
            for upper in sorted(higher):
                redundant = Link.broader(link.source, upper)
                if redundant in suggestions:
                    self.remove(redundant)

    def remove(self, part: Part) -> None:
        present = held(self._thesaurus, part)
        if not present:
            return
        self.freed.update(ends(present))
        if isinstance(present, Link):
            self._journal.unlink(present)
            return
        self._journal.mark(present, None)
        entry = self._thesaurus.concepts[present.concept]
        if isinstance(present, Synonym):
            entry = replace(entry, alternatives=_without(entry.alternatives, present.label))
        else:
            entry = replace(entry, notes=tuple(n for n in entry.notes if n != present.note))
        self._journal.put(entry)

    def remove_excluded_links(self, concept: ConceptId) -> None:
        for link in self._thesaurus.links_of(concept):
            if link in self._thesaurus.suggestions and self._suggester.is_excluded(link):
                self.remove(link)


def _without(labels: tuple[Label, ...], label: Label) -> tuple[Label, ...]:
    return tuple(other for other in labels if label_key(other) != label_key(label))

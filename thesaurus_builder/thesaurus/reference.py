"""Somebody else's thesaurus, ready to be asked about our terms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.thesaurus.matching import LabelIndex, concept_at, terms_of
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import RDFS, TYPE
from thesaurus_builder.thesaurus.values import ConceptId, Value


class ReferenceView(NamedTuple):
    """One concept in words."""

    iri: str
    label: str
    alternatives: tuple[str, ...]
    notes: tuple[str, ...]
    broader: tuple[str, ...]
    narrower: tuple[str, ...]
    related: tuple[str, ...]
    categories: tuple[str, ...]


class Relation(NamedTuple):
    """`name` is USE (one concept), BT (`second` is broader), NT, RT or "shared BT"."""

    name: str
    first: str
    second: str


class Reference:
    """`whole` is the thesaurus as given, and `thesaurus` the same without subject categories."""

    def __init__(
        self, thesaurus: Thesaurus, language: str | None = None, *, keep_categories: bool = False
    ) -> None:
        self.whole = thesaurus
        self.categories = set() if keep_categories else subject_categories(thesaurus)
        self.thesaurus = thesaurus.copy() if self.categories else thesaurus
        for category in self.categories:
            self.thesaurus.remove(category)
        self.index = LabelIndex(self.thesaurus, language)

    def view(self, concept: ConceptId) -> ReferenceView:
        thesaurus, held = self.thesaurus, self.thesaurus.concepts[concept]

        def names(concepts: Set[ConceptId]) -> tuple[str, ...]:
            return tuple(sorted(map(self.whole.name, concepts))) if concepts else ()

        return ReferenceView(
            thesaurus.iri(concept),
            thesaurus.name(concept),
            tuple(text for text, preferred in terms_of(held, self.index.language) if not preferred),
            tuple(
                note.text
                for note in held.notes
                if note.kind in ("definition", "scopeNote")
                and thesaurus.in_main_language(note.language)
            ),
            names(thesaurus.broader(concept)),
            names(thesaurus.narrower(concept)),
            names(thesaurus.related(concept)),
            names(self.whole.broader(concept) & self.categories),
        )

    def concept_for(self, term: str) -> ConceptId | None:
        """The concept in use that a term leads to, after following USE."""
        found = self.index.find(term)
        return found[0].concept if found and self.thesaurus.in_use(found[0].concept) else None

    def relation(self, first: str, second: str) -> str | None:
        found = self.relate([first], [second])
        return found.name if found else None

    def relate(
        self,
        first: Iterable[str],
        second: Iterable[str],
        known: Mapping[str, ConceptId | None] | None = None,
    ) -> Relation | None:
        """The closest relation of a term of one group to a term of the other.

        `known` gives the concepts of terms that are not to be looked up by their spelling.
        """
        these, those = (self._concepts(group, known or {}) for group in (first, second))
        broader = self.thesaurus.broader
        parents = {above: those[other] for other in reversed(those) for above in broader(other)}
        for name, step, terms in (
            ("USE", lambda concept: {concept}, those),
            ("BT", broader, those),
            ("NT", self.thesaurus.narrower, those),
            ("RT", self.thesaurus.related, those),
            ("shared BT", broader, parents),
        ):
            for concept, term in these.items():
                if reached := [terms[other] for other in step(concept) if other in terms]:
                    return Relation(name, term, min(reached))
        return None

    def _concepts(
        self, terms: Iterable[str], known: Mapping[str, ConceptId | None]
    ) -> dict[ConceptId, str]:
        found: dict[ConceptId, str] = {}
        for term in terms:
            if concept := known[term] if term in known else self.concept_for(term):
                found.setdefault(concept, term)
        return found

    def branch(self, top: str) -> set[ConceptId]:
        """A concept or category, by IRI, notation or label, with all that is below it."""
        whole = self.whole
        exact = concept_at(whole, top)
        tops = [exact] if exact else [c for c in whole.concepts if top in _notations(whole, c)]
        if not tops:
            found = LabelIndex(whole, self.index.language).find(top)
            tops = [each.concept for each in found if each.weight == found[0].weight]
            # A category's preferred label may begin with its notation.
            tops += [c for c in self.categories if top.casefold() in _plain_labels(whole, c)]
        if not tops:
            raise ThesaurusBuilderError(
                f"The reference has no branch “{top}”. Give a label, a notation or an IRI."
            )
        if len(set(tops)) > 1:
            choices = "".join(f"\n  {whole.iri(c)}  {whole.name(c)}" for c in sorted({*tops})[:20])
            raise ThesaurusBuilderError(f"“{top}” names several branches. Give an IRI:{choices}")
        return (whole.descendants(tops[0]) | {tops[0]}) & self.thesaurus.concepts.keys()


def _notations(thesaurus: Thesaurus, concept: ConceptId) -> list[str]:
    return [notation.text for notation in thesaurus.concepts[concept].notations]


def _plain_labels(thesaurus: Thesaurus, concept: ConceptId) -> list[str]:
    return [
        value.text.casefold()
        for predicate, value in thesaurus.concepts[concept].statements
        if predicate == RDFS + "label" and isinstance(value, Value)
    ]


def subject_categories(thesaurus: Thesaurus) -> set[ConceptId]:
    """Concepts that sort the others into subjects, beside the hierarchy that those have.

    They are collections too, or else of a class that is never below another, that nearly every
    other concept is directly under, and that many are under beside their real broader term.
    """
    classes = defaultdict(set)
    for concept in thesaurus.concepts.values():
        for predicate, value in concept.statements:
            if predicate == TYPE:
                classes[value].add(concept.id)
    in_use = len(thesaurus.concepts_in_use())
    found = thesaurus.groups.keys() & thesaurus.concepts.keys()
    for members in classes.values():
        if all(thesaurus.broader(member) <= members for member in members):
            sorted_in = {below for member in members for below in thesaurus.narrower(member)}
            sorted_in -= members
            twice = sum(not thesaurus.broader(concept) <= members for concept in sorted_in)
            if len(sorted_in) >= 0.9 * (in_use - len(members)) and 5 * twice > len(sorted_in):
                found |= members
    return found

"""What one thesaurus says of each link of another."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from thesaurus_builder.thesaurus.hierarchy import Hierarchy
from thesaurus_builder.thesaurus.matching import LabelIndex, terms_of
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.spellings import same_term
from thesaurus_builder.thesaurus.values import ConceptId

VERDICTS = ("agrees", "implied", "reversed", "other type", "absent", "unmatched")
AGREES, IMPLIED, REVERSED, OTHER_TYPE, ABSENT, UNMATCHED = VERDICTS
_MOST_COUNTERPARTS = 10


class ComparedLink(NamedTuple):
    """`term` BT, RT or UF `other`. `instead` is what the other side has, where that differs.

    `in_corpus` says whether the concepts at its ends occur, and is None without a corpus.
    """

    term: str
    relation: str
    other: str
    verdict: str
    instead: str
    in_corpus: bool | None


@dataclass
class Side:
    """The concepts of one thesaurus that are being compared, and their matches in the other.

    `links_against` counts each concept's links that the other side has nothing like (`unshared`),
    and notes those with a link that it does bear out (`supported`).
    """

    index: LabelIndex
    scope: Set[ConceptId]
    counterparts: Mapping[ConceptId, Sequence[ConceptId]]
    frequencies: Mapping[ConceptId, int] | None
    unshared: Counter[ConceptId] = field(default_factory=Counter)
    supported: set[ConceptId] = field(default_factory=set)

    @property
    def thesaurus(self) -> Thesaurus:
        return self.index.thesaurus

    @cached_property
    def _hierarchy(self) -> Hierarchy:
        return Hierarchy(self.thesaurus)

    @cached_property
    def _terms(self) -> dict[ConceptId, dict[str, bool]]:
        concepts, language = self.thesaurus.concepts, self.index.language
        return {c: dict(reversed([*terms_of(concepts[c], language)])) for c in self.scope}

    def broader_names(self, concept: ConceptId) -> tuple[str, ...]:
        return tuple(sorted(map(self.thesaurus.name, self.thesaurus.broader(concept))))

    def frequency(self, concept: ConceptId) -> int | None:
        return None if self.frequencies is None else self.frequencies.get(concept, 0)

    def role(self, concept: ConceptId, term: str) -> str:
        """Whether a term, however spelled, is this concept's "preferred" label or a "UF"."""
        preferred = self._terms[concept].get(term)
        if preferred is None:
            found = (each.preferred for each in self.index.find(term) if each.concept == concept)
            preferred = next(found, None)
        if preferred is None:
            return ""
        return "preferred" if preferred else "UF"

    def links_against(self, other: "Side") -> list[ComparedLink]:
        rows = sorted([*self._links(other), *self._synonyms(other)])
        return sorted(rows, key=lambda row: row.term.casefold())

    def _counterparts(self, concept: ConceptId) -> Sequence[ConceptId]:
        return self.counterparts.get(concept, ())[:_MOST_COUNTERPARTS]

    def _occur(self, *concepts: ConceptId) -> bool | None:
        return None if self.frequencies is None else all(map(self.frequencies.get, concepts))

    def _links(self, other: "Side") -> Iterator[ComparedLink]:
        names = {concept: self.thesaurus.name(concept) for concept in self.scope}
        for source, relation, target in self.thesaurus.links():
            if source not in names or target not in names:
                continue
            if relation == "RT" and names[target].casefold() < names[source].casefold():
                source, target = target, source
            verdict, instead = UNMATCHED, ""
            for pair in product(self._counterparts(source), self._counterparts(target)):
                found = other._verdict(relation, *pair)
                if VERDICTS.index(found[0]) < VERDICTS.index(verdict):
                    verdict, instead = found
            if verdict == ABSENT and not instead:
                self.unshared.update((source, target))
            elif verdict != UNMATCHED:
                self.supported.update((source, target))
            occur = self._occur(source, target)
            yield ComparedLink(names[source], relation, names[target], verdict, instead, occur)

    def _verdict(self, relation: str, source: ConceptId, target: ConceptId) -> tuple[str, str]:
        thesaurus = self.thesaurus
        if target in (thesaurus.broader if relation == "BT" else thesaurus.related)(source):
            return AGREES, ""
        if source == target:
            return OTHER_TYPE, f"one concept, “{thesaurus.name(source)}”"
        if self._hierarchy.is_above(target, source):
            direct = target in thesaurus.broader(source)
            return IMPLIED if relation == "BT" else OTHER_TYPE, "BT" if direct else "BT, further up"
        if self._hierarchy.is_above(source, target):
            instead = "NT" if source in thesaurus.broader(target) else "NT, further down"
            return REVERSED if relation == "BT" else OTHER_TYPE, instead
        if target in thesaurus.related(source):
            return OTHER_TYPE, "RT"
        if shared := thesaurus.broader(source) & thesaurus.broader(target):
            return ABSENT, f"both under “{min(map(thesaurus.name, shared))}”"
        return ABSENT, ""

    def _synonyms(self, other: "Side") -> Iterator[ComparedLink]:
        for concept, terms in self._terms.items():
            name, occur = self.thesaurus.name(concept), self._occur(concept)
            counterparts = self._counterparts(concept)
            alike = other._terms[counterparts[0]] if counterparts else {}
            for term, preferred in terms.items():
                if preferred:
                    continue
                if alike.get(term) is False:  # The usual case between releases, so kept quick.
                    verdict, instead = AGREES, ""
                else:
                    verdict, instead = other._synonym_verdict(counterparts, term, name)
                if verdict == AGREES:
                    self.supported.add(concept)
                yield ComparedLink(name, "UF", term, verdict, instead, occur)

    def _synonym_verdict(
        self, concepts: Sequence[ConceptId], term: str, name: str
    ) -> tuple[str, str]:
        if not concepts:
            return UNMATCHED, ""
        roles = [self.role(concept, term) for concept in concepts]
        if "UF" in roles:
            return AGREES, ""
        if "preferred" in roles:
            if same_term(term, name, self.index.language):
                return IMPLIED, "a spelling of the preferred term"
            if len(concepts) > 1:
                return OTHER_TYPE, "a concept of its own"
            return REVERSED, "the preferred term"
        for found in self.index.find(term)[:1]:
            if self.thesaurus.in_use(found.concept):
                holder = f"a UF of “{self.thesaurus.name(found.concept)}”"
                return OTHER_TYPE, "a concept of its own" if found.preferred else holder
        return ABSENT, ""

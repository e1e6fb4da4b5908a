"""Finding, in another thesaurus, the concept that a term or a concept of ours stands for."""

from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.spellings import DIFFERENCES, difference, spelling
from thesaurus_builder.thesaurus.values import PLACEHOLDER_BASE_IRI, Concept, ConceptId

Rejected = Container[tuple[ConceptId, str]]
"""Our concepts, each with an IRI that a reviewer says it does not match."""

# A UF spelled the same counts for more than a preferred label in another number or order.
_UF_WEIGHT = 10
_MOST_HOMOGRAPHS = 20
_ANY_QUALIFIER = "*"


class FoundConcept(NamedTuple):
    """`label` is the concept's own spelling, and `how` one of `spellings.DIFFERENCES`."""

    concept: ConceptId
    label: str
    preferred: bool
    how: str

    @property
    def weight(self) -> int:
        return DIFFERENCES[self.how] + (0 if self.preferred else _UF_WEIGHT)


class Match(NamedTuple):
    """`how` is "IRI", "confirmed", or how the labels differ; `doubt` is a reason to look at it."""

    ours: ConceptId
    theirs: ConceptId
    how: str
    confirmed: bool = False
    doubt: str = ""


class LabelIndex:
    """A thesaurus's labels in one language, by default its own, however they are spelled."""

    def __init__(self, thesaurus: Thesaurus, language: str | None = None) -> None:
        self.thesaurus = thesaurus
        self.language = primary_language(language or thesaurus.metadata.language)

    @cached_property
    def _entries(self) -> dict[tuple[str, str], list[tuple[ConceptId, str, bool]]]:
        entries = defaultdict(list)
        for _, concept in sorted(self.thesaurus.concepts.items()):
            for text, preferred in terms_of(concept, self.language):
                term, inverted, qualifier = spelling(text, self.language)
                for key in {term, inverted}:
                    entries[key, qualifier].append((concept.id, text, preferred))
                    if qualifier:
                        entries[key, _ANY_QUALIFIER].append((concept.id, text, preferred))
        return entries

    def find(self, text: str) -> list[FoundConcept]:
        """Each concept once, best first and deprecated ones last. Two qualifiers must agree."""
        term, inverted, qualifier = spelling(text, self.language)
        found = [
            FoundConcept(concept, label, preferred, difference(text, label, self.language))
            for key in {term, inverted}
            for wanted in ("", qualifier or _ANY_QUALIFIER)
            for concept, label, preferred in self._entries.get((key, wanted), [])[:_MOST_HOMOGRAPHS]
        ]
        found.sort(key=lambda f: (self.thesaurus.concepts[f.concept].deprecated, f.weight, f))
        best: dict[ConceptId, FoundConcept] = {}
        for each in found:
            best.setdefault(each.concept, each)
        return list(best.values())


def terms_of(concept: Concept, language: str) -> Iterator[tuple[str, bool]]:
    """Its labels in a primary language or in none, and whether each is preferred."""
    for labels in (concept.preferred, concept.alternatives, concept.hidden):
        for text, tag in labels:
            if (tag in (language, "") or primary_language(tag) == language) and text.strip():
                yield text, labels is concept.preferred


def concept_at(thesaurus: Thesaurus, iri: str) -> ConceptId | None:
    return thesaurus.called(iri) or thesaurus.called(iri.removeprefix(thesaurus.metadata.base_iri))


class ConceptMatcher:
    """By IRI, then by a confirmed `exactMatch`, then by label."""

    def __init__(self, ours: Thesaurus, index: LabelIndex, rejected: Rejected = ()) -> None:
        self.ours, self.theirs, self.index, self.rejected = ours, index.thesaurus, index, rejected

    def matches(self) -> dict[ConceptId, Match]:
        return {match.ours: match for match in map(self.match, sorted(self.ours.concepts)) if match}

    def match(self, concept: ConceptId) -> Match | None:
        if self.ours.concepts[concept].deprecated:
            return None
        if same := self.twin(self.ours.iri(concept), self.theirs):
            return Match(concept, same, "IRI") if self.theirs.in_use(same) else None
        for kind, iri in self.ours.concepts[concept].mappings:
            other = concept_at(self.theirs, iri) if kind == "exactMatch" else None
            if other and self.theirs.in_use(other) and (concept, iri) not in self.rejected:
                return Match(concept, other, "confirmed", confirmed=True)
        return self._by_label(concept)

    def twin(self, iri: str, thesaurus: Thesaurus) -> ConceptId | None:
        """The concept with this IRI, if it is one that means the same in both thesauri."""
        found = None if iri.startswith("_:") else concept_at(thesaurus, iri)
        if found and iri.startswith(PLACEHOLDER_BASE_IRI) and not self._placeholders_agree:
            return None
        return found

    @cached_property
    def _placeholders_agree(self) -> bool:
        """Two tables that each number their rows from 1 share IRIs only by accident."""
        agree = [
            self.ours.name(concept).casefold() == self.theirs.name(other).casefold()
            for concept in self.ours.concepts
            if (other := concept_at(self.theirs, self.ours.iri(concept)))
        ]
        return 2 * sum(agree) >= len(agree)

    def _by_label(self, concept: ConceptId) -> Match | None:
        candidates = [
            (found.weight + (0 if preferred else _UF_WEIGHT), found, text, preferred)
            for text, preferred in terms_of(self.ours.concepts[concept], self.index.language)
            for found in self.index.find(text)
            if self.theirs.in_use(found.concept)
            and (concept, self.theirs.iri(found.concept)) not in self.rejected
            and not self.twin(self.theirs.iri(found.concept), self.ours)
        ]
        if not candidates:
            return None
        least = min(candidates)[0]
        best = sorted(candidate for candidate in candidates if candidate[0] == least)
        rivals = {found.concept for _, found, _, _ in best}
        if len(rivals) > 1:
            around = _surroundings(self.ours, concept)
            shared = {rival: len(around & _surroundings(self.theirs, rival)) for rival in rivals}
            best.sort(key=lambda candidate: -shared[candidate[1].concept])
        _, found, text, preferred = best[0]
        doubt = ""
        if len(rivals) > 1:
            doubt = f"“{text}” fits {len(rivals)} of their concepts."
        elif found.how == "qualifier":
            doubt = "Only one of the two has a qualifier."
        elif not preferred and not found.preferred:
            doubt = f"They share only the UF “{text}”."
        elif text.isupper() != found.label.isupper() and len(text) <= 5:
            doubt = "Only one of the two is in capitals, like an abbreviation."
        how = [] if found.how == "same" else [found.how]
        if not preferred:
            how.append("our UF")
        if not found.preferred:
            how.append("their UF")
        return Match(concept, found.concept, ", ".join(how) or "same", doubt=doubt)


def _surroundings(thesaurus: Thesaurus, concept: ConceptId) -> set[str]:
    near = (*thesaurus.broader(concept), *thesaurus.narrower(concept), *thesaurus.related(concept))
    synonyms = (label.text for label in thesaurus.concepts[concept].alternatives)
    return {text.casefold() for text in (*map(thesaurus.name, near), *synonyms)}

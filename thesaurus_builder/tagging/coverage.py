"""How well a thesaurus describes a collection. Documents are named without their folders."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.tagging.labels import ConceptTable, label_folding
from thesaurus_builder.tagging.subject_index import SubjectIndex
from thesaurus_builder.thesaurus.values import ConceptId

NO_BRANCH = "In no branch"
_FEWEST_COMMON = 5  # documents
_COMMON_TAG, _COMMON_MENTION = 0.1, 0.4  # of the documents
_FEWEST_USES = 3
_MOST_LACKING = 200
_OPENING = 160  # characters


class Branch(NamedTuple):
    """`documents` are tagged with the concept or with one below it. `concept` is its identifier."""

    concept: ConceptId
    iri: str
    label: str
    documents: int
    narrower: tuple["Branch", ...] = ()


class UnusedConcept(NamedTuple):
    concept: ConceptId
    iri: str
    label: str
    broader: str


class CommonConcept(NamedTuple):
    """`ideas` are lacking phrases that contain its label."""

    concept: ConceptId
    iri: str
    label: str
    tagged: int
    mentioned: int
    ideas: tuple[str, ...]


class UncoveredDocument(NamedTuple):
    document: str
    opening: str
    words: int


class LackingPhrase(NamedTuple):
    phrase: str
    frequency: int
    documents: int


@dataclass(frozen=True)
class Coverage:
    title: str
    documents: int
    concepts: int
    branches: list[Branch]
    unused: list[UnusedConcept]
    too_common: list[CommonConcept]
    uncovered: list[UncoveredDocument]
    lacking: list[LackingPhrase]


def measure_coverage(index: SubjectIndex, phrases: Iterable[Term]) -> Coverage:
    """`phrases` are the collection's own, with their counts and how like a term each is."""
    lacking = _lacking(index.table, phrases)
    return Coverage(
        index.thesaurus.metadata.title,
        len(index.documents),
        len(index.table.ids),
        _branches(index),
        _unused(index),
        _too_common(index, lacking),
        _uncovered(index),
        lacking[:_MOST_LACKING],
    )


def branches_of(index: SubjectIndex, concepts: Iterable[ConceptId], depth: int = 1) -> list[Branch]:
    """Those with most documents first."""
    thesaurus = index.thesaurus
    found = (
        Branch(
            concept,
            thesaurus.iri(concept),
            thesaurus.name(concept),
            len(index.branches.get(concept, ())),
            tuple(branches_of(index, thesaurus.narrower(concept), depth - 1)) if depth > 1 else (),
        )
        for concept in concepts
        if thesaurus.in_use(concept)
    )
    return sorted(found, key=lambda one: (-one.documents, one.label.casefold(), one.concept))


def _branches(index: SubjectIndex) -> list[Branch]:
    """Top concepts with nothing under them are taken together, unless there are no others."""
    tops = branches_of(index, index.thesaurus.top_concepts(), depth=2)
    headings, loose = (
        [one for one in tops if one.narrower],
        [one for one in tops if not one.narrower],
    )
    if not headings or len(loose) < 3:
        return tops
    documents = {number for one in loose for number in index.branches.get(one.concept, ())}
    return [*headings, Branch("", "", NO_BRANCH, len(documents), tuple(loose))]


def _unused(index: SubjectIndex) -> list[UnusedConcept]:
    """A heading is in use if anything below it is."""
    thesaurus, used = index.thesaurus, set(index.counts(index.scores.counts > 0))
    used |= {above for concept in used for above in thesaurus.ancestors(concept)}
    found = (
        UnusedConcept(
            key,
            thesaurus.iri(key),
            name,
            min(map(thesaurus.name, thesaurus.broader(key)), default=""),
        )
        for key, name in zip(index.table.ids, index.table.names, strict=True)
        if key not in used
    )
    return sorted(found, key=lambda one: (one.broader.casefold(), one.label.casefold()))


def _too_common(index: SubjectIndex, lacking: Sequence[LackingPhrase]) -> list[CommonConcept]:
    tagged, mentioned = index.counts(index.is_tag), index.counts(index.is_found)
    total, folding, found = len(index.documents), label_folding(index.table.language), []
    for concept, mentions in mentioned.items():
        tags = tagged.get(concept, 0)
        if tags >= max(_COMMON_TAG * total, _FEWEST_COMMON) or (
            tags and mentions >= max(_COMMON_MENTION * total, _FEWEST_COMMON)
        ):
            label = index.table.names[index.table.numbers[concept]]
            words = set(folding.key(label))
            ideas = [one.phrase for one in lacking if words < set(folding.key(one.phrase))]
            iri = index.thesaurus.iri(concept)
            found.append(CommonConcept(concept, iri, label, tags, mentions, tuple(ideas[:5])))
    return sorted(found, key=lambda one: (-one.tagged, -one.mentioned, one.label))


def _uncovered(index: SubjectIndex) -> list[UncoveredDocument]:
    found = []
    for number in np.setdiff1d(
        np.arange(len(index.documents)), index.scores.documents[index.is_tag]
    ):
        document = index.documents[int(number)]
        texts = [paragraph.text for paragraph in document.paragraphs]
        opening = document.title or texts[0]
        if len(opening) > _OPENING:
            opening = opening[:_OPENING].rsplit(" ", 1)[0] + " …"
        words = sum(text.count(" ") + 1 for text in texts)
        found.append(UncoveredDocument(citation(document.id), opening, words))
    return sorted(found, key=lambda one: (-one.words, one.document))


def _lacking(table: ConceptTable, phrases: Iterable[Term]) -> list[LackingPhrase]:
    """By frequency and by likeness to a term, since the most frequent words name nothing."""
    frequent = [term for term in phrases if term.frequency >= _FEWEST_USES]
    key = label_folding(table.language).key

    def merit(term: Term) -> float:
        return term.score**2 * table.rarity(key(term.label)) * math.log(term.frequency)

    frequent.sort(key=lambda term: (-merit(term), term.label))
    known = table.has_labels([term.label for term in frequent])
    return [
        LackingPhrase(term.label, term.frequency, term.documents)
        for term, is_known in zip(frequent, known, strict=True)
        if not is_known
    ]

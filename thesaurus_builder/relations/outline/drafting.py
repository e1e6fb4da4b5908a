"""Drafting the outline: its top concepts, a place for every term, and lower levels."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.candidates import Candidates, find_candidates
from thesaurus_builder.relations.outline.choosing import coverage
from thesaurus_builder.relations.outline.headings import (
    CONJUNCTIONS,
    FEWEST_TOPS,
    choose_top_concepts,
    heading_label,
    in_usual_number,
    is_whole_outline,
)
from thesaurus_builder.relations.outline.levels import WIDE, Subdivider
from thesaurus_builder.relations.outline.model import Kind, Outline, OutlineSources
from thesaurus_builder.relations.outline.placement import place_terms
from thesaurus_builder.relations.outline.profiles import Profiler, heading_parts
from thesaurus_builder.relations.outline.subjects import SubjectModel
from thesaurus_builder.thesaurus.values import ConceptId

_LEAST_SHARE = 0.018  # of the terms, under a top concept that is worth having


class _Top(NamedTuple):
    concept: ConceptId
    label: str
    titles: int


class Outliner:
    """`kinds` are the surest first."""

    def __init__(
        self,
        corpus: CorpusIndex,
        ids: Sequence[ConceptId],
        profiler: Profiler,
        model: SubjectModel,
        sources: OutlineSources,
        kinds: Sequence[Kind],
    ) -> None:
        self._corpus, self._profiler, self._model = corpus, profiler, model
        self._sources, self._guidance = sources, sources.guidance
        self._ids = ids
        self._outline = Outline(ids, corpus.labels, sources.guidance)
        self._kinds = list(filter(self._may_hold, kinds))

    def draft(self) -> Outline:
        tops = self._choose_tops() if self._guidance.proposes(self._corpus.size) else []
        outline = self._filled(tops)
        sizes = [len(outline.forest.downwards([top])) for top in outline.tops]
        least = min([_LEAST_SHARE * outline.size, *sorted(sizes)[-FEWEST_TOPS:]])
        kept = [top for top, size in zip(tops, sizes, strict=True) if size >= max(least, 2)]
        if kept != tops:
            outline = self._filled(kept)
        if outline.headings and max(map(len, outline.forest.narrower.values()), default=0) > WIDE:
            Subdivider(outline, self._model, self._candidates, self._add_subject).run()
        return outline

    def _filled(self, tops: Sequence[_Top]) -> Outline:
        self._outline = outline = Outline(self._ids, self._corpus.labels, self._guidance)
        for concept, label, titles in tops:
            outline.tops.append(node := outline.node(concept, label))
            outline.titles[node] = titles
        outline.headings += outline.tops
        if outline.headings:
            profiles = self._profiler.headings([outline.labels[node] for node in outline.headings])
            place_terms(outline, self._corpus, self._model, profiles, self._kinds)
        else:
            for term, broader, _ in self._kinds:
                outline.forest.link(term, broader)
        return outline

    def _may_hold(self, kind: Kind) -> bool:
        """A name is no kind of a word in it."""
        outline, corpus = self._outline, self._corpus
        is_name = corpus.concordance.vocabulary.terms[kind.term].name_kind
        return not (
            kind.broader in outline.withdrawn
            or (kind.term, kind.broader) in outline.rejected
            or (is_name and corpus.within[kind.term, kind.broader])
        )

    def _keys(self, label: str) -> list[Key]:
        return list(map(self._corpus.folding.key, heading_parts(label, self._corpus.language)))

    @cached_property
    def _candidates(self) -> Candidates:
        outline, guidance = self._outline, self._guidance
        barred = {self._corpus.folding.key(label) for label in guidance.withdrawn.values()}
        barred.update(*(self._keys(given.label) for given in guidance.headings.values()))
        taken = outline.withdrawn.union(outline.nodes[concept] for concept in guidance.headings)
        barred.update(self._corpus.keys[node] for node in taken if node < outline.size)
        return find_candidates(
            self._corpus, self._profiler, self._model, self._sources, self._kinds, barred
        )

    def _choose_tops(self) -> list[_Top]:
        corpus, guidance, outline = self._corpus, self._guidance, self._outline
        placed = np.isin(self._candidates.terms, [node for node, _ in outline.accepted])
        candidates = self._candidates.among(np.flatnonzero(~placed))
        given = [one for one in guidance.headings.values() if not one.broader]
        fixed = np.zeros((corpus.size, len(given)), np.float32)
        for column, one in enumerate(given):
            parts = self._profiler.headings(heading_parts(one.label, corpus.language))
            fixed[:, column] = coverage(self._model, parts).max(axis=1)
        supplied = fixed[:, [one.origin == "added" for one in given]]
        if not candidates.labels or is_whole_outline(candidates, supplied):
            return []
        previous = list(map(self._keys, guidance.previous))
        joinable = guidance.may_add and corpus.language.code in CONJUNCTIONS
        tops = {}
        for top in choose_top_concepts(candidates, fixed, previous, joinable=joinable):
            subjects = [candidates.labels[subject] for subject in top]
            for label in (heading_label(corpus, subjects), heading_label(corpus, subjects[:1])):
                concept = self._sources.identify(label)
                if concept not in guidance.withdrawn and concept not in guidance.headings:
                    tops[concept] = _Top(concept, label, int(candidates.titles[top[0]]))
                    break
        return list(tops.values())

    def _add_subject(self, candidate: int) -> int | None:
        outline, candidates = self._outline, self._candidates
        label = in_usual_number(self._corpus, candidates.labels[candidate])
        concept = self._sources.identify(label)
        if concept in outline.nodes or concept in self._guidance.withdrawn:
            return None
        outline.titles[node := outline.node(concept, label)] = int(candidates.titles[candidate])
        return node

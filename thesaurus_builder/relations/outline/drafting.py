"""Drafting the outline: its top concepts, a place for every term, and lower levels."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline import general, labels
from thesaurus_builder.relations.outline.assignment import HeadingProfiles, place_terms
from thesaurus_builder.relations.outline.candidates import SYNONYMOUS, Candidates, find_candidates
from thesaurus_builder.relations.outline.choosing import coverage
from thesaurus_builder.relations.outline.headings import (
    Settled,
    Top,
    choose_top_concepts,
    is_whole_outline,
    subheadings,
)
from thesaurus_builder.relations.outline.levels import FEWEST_BELOW, WIDE, Subdivider
from thesaurus_builder.relations.outline.model import FEWEST_TOPS, Kind, Outline, OutlineSources
from thesaurus_builder.relations.outline.names import class_keys, place_names
from thesaurus_builder.relations.outline.profiles import Profiler, heading_parts
from thesaurus_builder.relations.outline.subjects import SubjectModel
from thesaurus_builder.thesaurus.values import ConceptId

_LEEWAY = 1.7
_LEAST_SHARE, _FEWEST_TERMS = 0.014, 7  # under a top concept that is worth having


class _Heading(NamedTuple):
    concept: ConceptId
    label: str
    titles: int = 0
    narrower: tuple["_Heading", ...] = ()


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
        self._general = general.relevant_headings(model.features, profiler.encoder, corpus)
        self._proposes = self._guidance.proposes(corpus.size)

    def draft(self) -> Outline:
        tops = [*self._accepted_tops(), *self._choose_tops()] if self._proposes else []
        outline = self._filled(tops)
        while (kept := self._worth_having(tops)) != tops:
            outline = self._filled(tops := kept)
        if not outline.headings:
            return outline
        if max(map(len, outline.forest.narrower.values()), default=0) > WIDE:
            free = self._free & ~self._named_by([outline.labels[n] for n in outline.headings])
            Subdivider(outline, self._model, self._candidates, free, self._add_subject).run()
        return outline

    def _named_by(self, headings: Sequence[str]) -> Flags:
        """The candidates that are a part of one of these, or mean the same as one."""
        parts = [part for one in headings for part in general.subjects_of(one, self._corpus)]
        keys, vectors = set(map(self._corpus.folding.key, parts)), self._candidates.profiles.vectors
        named: Flags = np.array([key in keys for key in self._candidates.keys], bool)
        if self._profiler.encoder and vectors is not None:
            named |= (vectors @ self._profiler.encoder.vectors(parts).T > SYNONYMOUS).any(axis=1)
        return named

    def _may_hold(self, kind: Kind) -> bool:
        """A name is no instance of a word in it, unless it is a law: "Fifth Amendment"."""
        outline, corpus = self._outline, self._corpus
        name_kind = corpus.concordance.vocabulary.terms[kind.term].name_kind
        key, class_key = corpus.keys[kind.term], corpus.keys[kind.broader]
        is_law_of_class = name_kind == "law" and key[-len(class_key) :] == class_key
        return not (
            kind.broader in outline.withdrawn
            or outline.is_rejected(kind.term, kind.broader)
            or (name_kind and not is_law_of_class and corpus.within[kind.term, kind.broader])
        )

    def _keys(self, label: str) -> list[Key]:
        return list(map(self._corpus.folding.key, general.subjects_of(label, self._corpus)))

    def _general_parts(self, label: str) -> Top:
        """The candidates that are general headings and that the label names."""
        candidates, keys = self._candidates, self._keys(label)
        named = candidates.general & np.array([key in keys for key in candidates.keys], bool)
        return tuple(np.flatnonzero(named).tolist())

    @cached_property
    def _candidates(self) -> Candidates:
        return find_candidates(
            self._corpus, self._profiler, self._model, self._sources, self._kinds, self._general
        )

    @cached_property
    def _free(self) -> Flags:
        """The candidates that may become headings."""
        outline, guidance, candidates = self._outline, self._guidance, self._candidates
        barred = {
            keys[0] for keys in map(self._keys, guidance.withdrawn.values()) if len(keys) == 1
        }
        barred.update(*(self._keys(given.label) for given in guidance.headings.values()))
        taken = outline.withdrawn.union(outline.nodes[concept] for concept in guidance.headings)
        classes, folding = class_keys(self._corpus), self._corpus.folding
        keys = (general.respelled_key(label, folding) for label in candidates.labels)
        is_subject = np.array([key not in classes for key in keys], bool)
        free: Flags = (candidates.general | is_subject) & ~np.isin(candidates.terms, list(taken))
        free &= (candidates.terms >= 0) | guidance.may_add
        free &= np.array([key not in barred for key in candidates.keys], bool)
        return free

    def _accepted_tops(self) -> list[_Heading]:
        """They are divided as they were before a reviewer accepted them."""
        return [
            _Heading(concept, label, narrower=self._subheadings(self._general_parts(label)))
            for concept, (label, origin, broader) in self._guidance.headings.items()
            if origin == "accepted" and not broader
        ]

    def _choose_tops(self) -> list[_Heading]:
        corpus, guidance, candidates = self._corpus, self._guidance, self._candidates
        given = [one for one in guidance.headings.values() if not one.broader]
        named = [self._general_parts(one.label) for one in given]
        fixed = np.zeros((corpus.size, len(given)), np.float32)
        for column, one in enumerate(given):
            parts = self._profiler.headings(heading_parts(one.label, corpus.language))
            covered = [coverage(self._model, parts), candidates.covered[:, named[column]]]
            fixed[:, column] = np.hstack(covered).max(axis=1)
        if is_whole_outline(candidates, fixed[:, [one.origin == "added" for one in given]]):
            return []
        placed = [term for term in range(corpus.size) if self._outline.is_placed(term)]
        free = self._free & ~np.isin(candidates.terms, placed)
        previous = list(map(self._keys, guidance.previous))
        settled = Settled(fixed, [part for parts in named for part in parts], free, previous)
        tops = {}
        for top in choose_top_concepts(candidates, settled, self._profiler.terms):
            subjects = [candidates.labels[subject] for subject in top]
            for some in (subjects, subjects[:1]):
                concept = self._sources.identify(label := labels.top_label(corpus, some))
                if self._is_free(concept):
                    titles = int(candidates.titles[top[0]])
                    tops[concept] = _Heading(concept, label, titles, self._subheadings(top))
                    break
        return list(tops.values())

    def _is_free(self, concept: ConceptId) -> bool:
        return concept not in self._guidance.withdrawn and concept not in self._guidance.headings

    def _subheadings(self, top: Top) -> tuple[_Heading, ...]:
        found = (self._lower(n) for n in subheadings(self._candidates, top) if self._free[n])
        return tuple(heading for heading in found if self._is_free(heading.concept))

    def _lower(self, candidate: int) -> _Heading:
        """Below the top, a term keeps its label."""
        corpus, candidates = self._corpus, self._candidates
        term, label = candidates.terms[candidate], candidates.labels[candidate]
        label = corpus.labels[term] if term >= 0 else labels.in_usual_form(corpus, label)
        return _Heading(self._sources.identify(label), label, int(candidates.titles[candidate]))

    def _filled(self, tops: Sequence[_Heading]) -> Outline:
        self._outline = outline = Outline(self._ids, self._corpus.labels, self._guidance)
        outline.tops += (self._add(top) for top in tops if self._is_free(top.concept))
        outline.headings += outline.tops
        for top in tops:
            for heading in top.narrower:
                is_new = outline.nodes.get(heading.concept) not in outline.headings
                if is_new and self._guidance.allows(heading.concept, top.concept):
                    outline.add_subheading(self._add(heading), outline.nodes[top.concept])
        if outline.headings:
            place_terms(outline, self._corpus, self._model, self._profiles(), self._kinds)
            place_names(outline, self._corpus, self._add_class if tops else lambda _: None)
        else:
            for term, broader, _ in self._kinds:
                outline.forest.link(term, broader)
        return outline

    def _worth_having(self, tops: Sequence[_Heading]) -> list[_Heading]:
        """Less the headings that drew too few terms when they were last filled."""
        outline, previous = self._outline, self._guidance.previous

        def size(heading: _Heading) -> int:
            node = outline.nodes.get(heading.concept)
            return 0 if node is None else len(outline.forest.downwards([node]))

        enough = max(_LEAST_SHARE * outline.size, _FEWEST_TERMS)
        least = max(min([enough, *sorted(map(size, tops))[-FEWEST_TOPS:]]), 2)

        def needed(top: _Heading) -> float:
            """So that one on the edge does not come and go from build to build."""
            if top.label in previous:
                return max(least / _LEEWAY, 2)
            return least * _LEEWAY if len(previous) >= FEWEST_TOPS else least

        return [
            top._replace(narrower=tuple(one for one in top.narrower if size(one) > FEWEST_BELOW))
            for top in tops
            if size(top) >= needed(top) or not self._is_free(top.concept)
        ]

    def _profiles(self) -> HeadingProfiles:
        outline, corpus = self._outline, self._corpus
        texts = [outline.labels[node] for node in outline.headings]
        aspects = general.aspects(self._general, texts, corpus)
        shares: Floats = np.zeros((corpus.size, len(texts)), np.float32)
        barred, broader = np.zeros(shares.shape, bool), np.zeros(shares.shape, bool)
        classes = class_keys(corpus)
        for column, (node, text) in enumerate(zip(outline.headings, texts, strict=True)):
            given = self._guidance.headings.get(outline.ids[node])
            if self._proposes and (not given or given.origin == "accepted"):
                parts = self._general_parts(text)
                shares[:, column] = self._candidates.covered[:, parts].sum(axis=1)
                is_class = general.respelled_key(text, corpus.folding) in classes
                barred[:, column] = is_class and not parts
                broader[general.broader_terms(text, corpus), column] = True
        profiles = self._profiler.headings([*texts, *aspects])
        owners = np.array([*range(len(texts)), *aspects.values()])
        return HeadingProfiles(profiles, owners, shares, barred, broader)

    def _add(self, heading: _Heading) -> int:
        node = self._outline.node(heading.concept, heading.label)
        self._outline.titles[node] = heading.titles
        return node

    def _add_subject(self, candidate: int, broader: int) -> int | None:
        outline, heading = self._outline, self._lower(candidate)
        is_new = heading.concept not in outline.nodes and self._is_free(heading.concept)
        allowed = self._guidance.allows(heading.concept, outline.ids[broader])
        return self._add(heading) if is_new and allowed else None

    def _add_class(self, label: str) -> int | None:
        """A term of that name becomes the class."""
        outline = self._outline
        label = labels.capitalised(labels.as_spelled(self._corpus, label))
        concept = self._sources.identify(label)
        if not (self._guidance.may_add and self._is_free(concept)):
            return None
        node = outline.nodes.get(concept)
        if node is not None and outline.is_settled(node):
            return node
        if node is not None and node in outline.forest.broader:
            outline.forest.unlink(node)
            outline.by_subject.pop(node, None)
        outline.tops.append(node := self._add(_Heading(concept, label)))
        outline.headings.append(node)
        return node

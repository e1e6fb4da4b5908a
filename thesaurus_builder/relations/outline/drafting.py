"""Drafting the outline: the headings, a place for every term, and lower levels where it is wide.

A node is a term, by rank, or one of the headings that are no terms, which are numbered after them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.candidates import Candidates, find_candidates
from thesaurus_builder.relations.outline.choosing import choose_subjects, coverage
from thesaurus_builder.relations.outline.guidance import Guidance
from thesaurus_builder.relations.outline.headings import (
    HeadingNames,
    choose_top_concepts,
    is_whole_outline,
    nested,
)
from thesaurus_builder.relations.outline.hierarchy import NOWHERE, Forest, divide
from thesaurus_builder.relations.outline.profiles import Profiler, heading_parts
from thesaurus_builder.relations.outline.subjects import SubjectModel
from thesaurus_builder.thesaurus.values import ConceptId

WIDEST = 40
_WIDE, _FEWEST_BELOW = 28, 3
_TOP_CANDIDATES = 400
_LEAST_CONFIDENCE = 0.13
_COST_OF_LEAVING = 4.0  # for each unit of a link's confidence, in log-odds of the subject
_SETTLED = 1e4


class Kind(NamedTuple):
    """A term, and another that it is a kind or a part of."""

    term: int
    broader: int
    confidence: float


class Place(NamedTuple):
    """Under its subject."""

    broader: int
    confidence: float


class OutlineSources(NamedTuple):
    """What an outline is drafted from, besides the terms. `identify` gives a label its concept."""

    guidance: Guidance
    identify: Callable[[str], ConceptId]
    runners_up: Sequence[Term]
    documents: Sequence[Document]


@dataclass
class Outline:
    ids: list[ConceptId]
    labels: list[str]
    forest: Forest = field(default_factory=Forest)
    """With the links that hold already, as well as those that are proposed."""
    tops: list[int] = field(default_factory=list)
    """Those that the draft has chosen."""
    places: dict[int, Place] = field(default_factory=dict)
    titles: dict[int, int] = field(default_factory=dict)
    """How many documents' titles or folders name each heading that the draft has chosen."""
    second_broader: dict[int, int] = field(default_factory=dict)
    """Of a few leaves."""

    def is_above(self, node: int, other: int) -> bool:
        second = self.second_broader.get(other, other)
        return node in (*self.forest.ancestors(other), second, *self.forest.ancestors(second))


class Outliner:
    def __init__(
        self,
        corpus: CorpusIndex,
        ids: Sequence[ConceptId],
        profiler: Profiler,
        model: SubjectModel,
        sources: OutlineSources,
    ) -> None:
        self._corpus, self._profiler, self._model = corpus, profiler, model
        guidance, self._identify, self._runners_up, self._documents = sources
        self._guidance = guidance
        self._outline = Outline(list(ids), list(corpus.labels))
        self._nodes = {concept: node for node, concept in enumerate(ids)}
        self._headings = [self._node(c, given.label) for c, given in guidance.headings.items()]
        self._withdrawn = {self._nodes[c] for c in guidance.withdrawn if c in self._nodes}

    def draft(self, kinds: Sequence[Kind]) -> Outline:
        """`kinds` are the surest first."""
        outline, guidance, nodes = self._outline, self._guidance, self._nodes
        for concept, given in guidance.headings.items():
            if given.broader:
                outline.forest.link(nodes[concept], nodes[given.broader])
        kinds = [kind for kind in kinds if self._may_hold(kind)]
        if guidance.proposes(self._corpus.size):
            self._choose_tops(kinds)
        if self._headings:
            self._place_terms(kinds)
            self._narrow()
        return outline

    def _node(self, concept: ConceptId, label: str) -> int:
        outline = self._outline
        node = self._nodes.setdefault(concept, len(outline.ids))
        if node == len(outline.ids):
            outline.ids.append(concept)
            outline.labels.append(label)
        outline.labels[node] = label
        return node

    def _links(self, links: Iterable[tuple[ConceptId, str, ConceptId]]) -> list[tuple[int, int]]:
        nodes = self._nodes
        return [(nodes[a], nodes[b]) for a, _, b in links if a in nodes and b in nodes]

    def _may_hold(self, kind: Kind) -> bool:
        """A name is no kind of a word in it."""
        ids, corpus = self._outline.ids, self._corpus
        is_name = corpus.concordance.vocabulary.terms[kind.term].name_kind
        return not (
            kind.broader in self._withdrawn
            or (ids[kind.term], "BT", ids[kind.broader]) in self._guidance.rejected
            or (is_name and corpus.within[kind.term, kind.broader])
        )

    # The top concepts

    @cached_property
    def _candidates(self) -> Candidates:
        corpus, guidance = self._corpus, self._guidance
        parts = (part for top in guidance.previous for part in heading_parts(top, corpus.language))
        if not corpus.language.capitalises_nouns:
            parts = (part[0].lower() + part[1:] for part in parts)
        network = self._model.features.network
        runners_up = self._runners_up if guidance.may_add else ()
        found = find_candidates(corpus, self._profiler, network, runners_up, self._documents, parts)
        barred = {corpus.folding.key(label) for label in guidance.withdrawn.values()}
        barred.update(*map(self._part_keys, (given.label for given in guidance.headings.values())))
        usable = [
            key not in barred and term not in self._withdrawn and term not in self._headings
            for (key,), term in zip(found.profiles.parts, found.terms.tolist(), strict=True)
        ]
        return found.among(np.flatnonzero(usable))

    def _part_keys(self, label: str) -> list[tuple[str, ...]]:
        return list(map(self._corpus.folding.key, heading_parts(label, self._corpus.language)))

    def _choose_tops(self, kinds: Sequence[Kind]) -> None:
        corpus, guidance, outline = self._corpus, self._guidance, self._outline
        every, placed = self._candidates, [node for node, _ in self._links(guidance.accepted)]
        earlier = {key for top in guidance.previous for key in self._part_keys(top)}
        wanted = np.array([key in earlier for (key,) in every.profiles.parts], bool)
        wanted[np.argsort(-every.merits, kind="stable")[:_TOP_CANDIDATES]] = True
        candidates = every.among(np.flatnonzero(wanted & ~np.isin(every.terms, placed)))
        if not candidates.labels:
            return
        covered = coverage(self._model, candidates.profiles)
        given = [one for one in guidance.headings.values() if not one.broader]
        fixed = np.zeros((corpus.size, len(given)), np.float32)
        for column, one in enumerate(given):
            parts = self._profiler.headings(heading_parts(one.label, corpus.language))
            fixed[:, column] = coverage(self._model, parts).max(axis=1)
        if is_whole_outline(covered, fixed[:, [one.origin == "added" for one in given]]):
            return
        forest = Forest()
        for kind in kinds:
            forest.link(kind.term, kind.broader)
        rivals = self._nested(candidates, forest)
        tops = choose_top_concepts(corpus, candidates, covered, rivals, fixed, guidance.previous)
        names, barred = HeadingNames(corpus), set(guidance.withdrawn.values())
        for top in tops:
            label = names.of([candidates.labels[subject] for subject in top])
            apart = len(top) > 1 and (label in barred or not guidance.may_add)
            for subjects in [(subject,) for subject in top] if apart else [top]:
                label = names.of([candidates.labels[subject] for subject in subjects])
                if (concept := self._identify(label)) in guidance.headings:
                    continue
                node = self._node(concept, label)
                outline.tops.append(node)
                outline.titles[node] = int(candidates.titles[list(subjects)].max())
        self._headings += outline.tops

    def _nested(self, candidates: Candidates, forest: Forest) -> Flags:
        terms = candidates.terms.tolist()
        keys = [key for (key,) in candidates.profiles.parts]
        return nested(keys, terms, [set(forest.ancestors(term)) for term in terms])

    # A place for every term

    def _place_terms(self, kinds: Sequence[Kind]) -> None:
        outline, size, headings = self._outline, self._corpus.size, self._headings
        columns = {node: column for column, node in enumerate(headings)}
        settled, examples = self._settled(columns)
        branches = np.eye(len(headings))
        for node, column in columns.items():
            branches[column, [columns[above] for above in outline.forest.ancestors(node)]] = 1
        profiles = self._profiler.headings([outline.labels[node] for node in headings])
        scores = self._model.scores(profiles, examples)
        confidences = self._model.confidences(scores, branches)
        merits = _merits(scores, confidences, branches)
        for term, heading in self._links(self._guidance.rejected):
            if term < size and heading in columns:
                merits[term, columns[heading]] = -_SETTLED
        for term, column in examples.items():
            merits[term, column] += _SETTLED

        forest, costs = Forest(), {}
        for term, broader in settled:
            if max(term, broader) < size and term not in columns and forest.link(term, broader):
                costs[term] = 2 * _SETTLED
        placed = {term for term, _ in settled} | columns.keys()
        for term, broader, confidence in kinds:
            if term not in placed and forest.link(term, broader):
                costs[term] = _COST_OF_LEAVING * confidence
        division = divide(forest, merits, np.log(_LEAST_CONFIDENCE), costs)
        for term, broader in settled:
            outline.forest.link(term, broader)
        cut = set(division.cut)
        for term, column in enumerate(division.headings.tolist()):
            if term in placed:
                continue
            if term in forest.broader and term not in cut:
                outline.forest.link(term, forest.broader[term])
            elif column != NOWHERE and outline.forest.link(term, headings[column]):
                sure = examples.get(term) == column
                confidence = max(float(confidences[term, column]), 0.9 if sure else 0)
                outline.places[term] = Place(headings[column], confidence)

    def _settled(self, columns: dict[int, int]) -> tuple[list[tuple[int, int]], dict[int, int]]:
        """The accepted links, and the terms whose heading follows from those or from its name."""
        corpus, accepted = self._corpus, self._links(self._guidance.accepted)
        rejected, forest = set(self._links(self._guidance.rejected)), Forest()
        for node, broader in accepted:
            forest.link(node, broader)
        examples = {}
        for node, column in columns.items():
            for key in self._part_keys(self._outline.labels[node]):
                if (term := corpus.ranks.get(key)) is not None and (term, node) not in rejected:
                    examples[term] = column
        for term in range(corpus.size):
            above = (node for node in (term, *forest.ancestors(term)) if node in columns)
            if (nearest := next(above, None)) is not None:
                examples[term] = columns[nearest]
        return accepted, examples

    # Lower levels

    def _narrow(self) -> None:
        forest = self._outline.forest
        pending = [node for node in self._headings if node not in forest.broader]
        for node in pending:
            if len(forest.narrower[node]) > _WIDE:
                self._subdivide(node)
            pending += forest.narrower[node]

    def _subdivide(self, node: int) -> None:
        """Some of the node's narrower terms become the subjects of others."""
        outline, forest = self._outline, self._outline.forest
        settled = {term for term, _ in self._links(self._guidance.accepted)} | set(self._headings)
        below = [term for term in forest.narrower[node] if term < self._corpus.size]
        movable = [term for term in below if term in outline.places and term not in settled]
        if len(forest.narrower[node]) - len(movable) > _WIDE:  # the kinds alone are too many
            if len(forest.narrower[node]) <= WIDEST:
                return
            movable = [term for term in below if term not in settled]
        if len(movable) <= _FEWEST_BELOW:
            return
        rows, excess = np.array(movable), len(forest.narrower[node]) - WIDEST
        subjects = np.array([term for term in below if term not in self._withdrawn])
        merits = np.full(self._corpus.size + 1, -12.0)  # a name, if nothing else will do
        merits[self._candidates.terms] = self._candidates.merits
        subjects = subjects[np.argsort(-merits[subjects], kind="stable")[:_TOP_CANDIDATES]]
        covered = coverage(self._model.among(rows), self._model.features.terms[subjects])
        rejected = set(self._links(self._guidance.rejected))
        for row, column in np.argwhere(
            np.isin(rows, [a for a, _ in rejected])[:, None] & (covered > 0)
        ):
            if (rows[row], subjects[column]) in rejected:
                covered[row, column] = 0
        moves = _moves(covered, rows, subjects, merits[subjects], excess)
        for term, (subject, fit) in moves.items():
            before = outline.places.get(term, Place(node, 0.5)).confidence
            forest.unlink(term)
            forest.link(term, subject)
            outline.places[term] = Place(subject, before * (0.5 + fit / 2))


def _merits(scores: Floats, confidences: Floats, branches: Floats) -> Floats:
    """The log of the confidence in the top concept, less how far another heading in it leads."""
    merits = np.zeros(scores.shape)
    for top in np.flatnonzero(branches.sum(axis=1) == 1):
        branch = np.flatnonzero(branches[:, top])
        behind = scores[:, branch].max(axis=1, keepdims=True) - scores[:, branch]
        merits[:, branch] = np.log(confidences[:, [top]] + 1e-12) - behind
    return merits


def _moves(
    covered: Floats, terms: Integers, subjects: Integers, merits: Floats, excess: int
) -> dict[int, tuple[int, float]]:
    """Terms with their new subject and its fit: those that fit well, and at least `excess`."""
    covered = covered * (terms[:, None] != subjects)
    rivals, enough = np.zeros((len(subjects),) * 2, bool), 0.3
    counts = range(min(max(excess // 10 + 1, 0), 12), 16)
    costs = 0.5 * (1 - 0.25 * merits)
    weighed = covered * np.exp(0.1 * merits)
    chosen = choose_subjects(weighed, costs, rivals, counts, np.full(len(terms), 0.05))
    if not chosen:
        return {}
    fits = covered[:, chosen].max(axis=1) * ~np.isin(terms, subjects[chosen])
    best = subjects[chosen][covered[:, chosen].argmax(axis=1)]
    moving = fits >= enough
    moving &= np.bincount(best[moving], minlength=best.max() + 1)[best] >= _FEWEST_BELOW - 1
    if moving.sum() < excess:
        moving[np.argsort(-(fits + moving), kind="stable")[:excess]] = True
    moving &= fits > 0
    return {int(terms[n]): (int(best[n]), float(fits[n])) for n in np.flatnonzero(moving)}

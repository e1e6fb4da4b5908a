"""A place for every term: under what it is a kind of, or else under its subject."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.hierarchy import NOWHERE, Forest, divide
from thesaurus_builder.relations.outline.model import WIDEST, Kind, Outline
from thesaurus_builder.relations.outline.profiles import Profiles, heading_parts
from thesaurus_builder.relations.outline.subjects import Examples, SubjectModel

_LEAST_CONFIDENCE = 0.13
_NAMED_CONFIDENCE = 0.9  # of "leave" under "Leave and time"
_COST_OF_LEAVING = 3.0  # for each unit of a link's confidence, in log-odds of the subject
_SETTLED = 1e4


class RankedHeadings(NamedTuple):
    """A row for each term, and a column for each heading. The highest merit is the best place."""

    merits: Floats
    confidences: Floats


def rank_headings(
    model: SubjectModel, headings: Profiles, branches: Floats, examples: Examples
) -> RankedHeadings:
    """A column of `branches` has 1 for a heading and for those below it.

    The top concept is chosen with all its lower levels, and then the best heading within it.
    """
    scores = model.scores(headings, examples)
    confidences, merits = model.confidences(scores, branches), np.zeros(scores.shape)
    for top in np.flatnonzero(branches.sum(axis=1) == 1):
        branch = np.flatnonzero(branches[:, top])
        behind = scores[:, branch].max(axis=1, keepdims=True) - scores[:, branch]
        merits[:, branch] = np.log(confidences[:, [top]] + 1e-12) - behind
    return RankedHeadings(merits, confidences)


def place_terms(
    outline: Outline,
    corpus: CorpusIndex,
    model: SubjectModel,
    profiles: Profiles,
    kinds: Sequence[Kind],
) -> None:
    """`profiles` are those of the outline's headings, and `kinds` are the surest first."""
    columns = {node: column for column, node in enumerate(outline.headings)}
    branches = np.eye(len(columns))
    for node, column in columns.items():
        branches[column, [columns[above] for above in outline.forest.ancestors(node)]] = 1
    accepted = sorted(outline.accepted)
    for node, broader in accepted:
        outline.forest.link(node, broader)
    named = _named_terms(outline, corpus)
    examples = named | _placed_terms(outline, columns)
    merits, confidences = rank_headings(model, profiles, branches, examples)
    for term, heading in outline.rejected:
        if term < outline.size and heading in columns:
            merits[term, columns[heading]] = -_SETTLED
    for term, column in examples.items():
        merits[term, column] += _SETTLED

    forest, costs = Forest(), {}
    for term, broader in accepted:
        if max(term, broader) < outline.size and term not in columns and forest.link(term, broader):
            costs[term] = 2 * _SETTLED
    placed = {term for term, _ in accepted} | columns.keys()
    for term, broader, confidence in kinds:
        has_room = broader in columns or len(forest.narrower[broader]) < WIDEST
        if has_room and term not in placed and term not in named and forest.link(term, broader):
            costs[term] = _COST_OF_LEAVING * confidence
    headings, cut = divide(forest, merits, np.log(_LEAST_CONFIDENCE), costs)
    for term, column in enumerate(headings.tolist()):
        if term in placed:
            continue
        if term in forest.broader and term not in cut:
            outline.forest.link(term, forest.broader[term])
        elif column != NOWHERE and outline.forest.link(term, outline.headings[column]):
            least = _NAMED_CONFIDENCE if term in named else 0
            outline.by_subject[term] = max(float(confidences[term, column]), least)


def _named_terms(outline: Outline, corpus: CorpusIndex) -> dict[int, int]:
    """The terms that a part of a heading names, each with that heading's column."""
    found = {}
    for column, node in enumerate(outline.headings):
        for part in heading_parts(outline.labels[node], corpus.language):
            term = corpus.ranks.get(corpus.folding.key(part))
            if term is not None and (term, node) not in outline.rejected:
                found[term] = column
    return found


def _placed_terms(outline: Outline, columns: dict[int, int]) -> dict[int, int]:
    """The terms that are headings, or that reviewers have put below one."""
    found = {}
    for term in range(outline.size):
        above = [node for node in (term, *outline.forest.ancestors(term)) if node in columns]
        if above:
            found[term] = columns[above[0]]
    return found

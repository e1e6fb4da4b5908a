"""A place for every term: under what it is a kind of, or else under its subject."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.hierarchy import NOWHERE, BroaderForest, divide
from thesaurus_builder.relations.outline.model import WIDEST, Kind, Outline
from thesaurus_builder.relations.outline.profiles import Profiles, heading_parts
from thesaurus_builder.relations.outline.subjects import SubjectModel

_LEAST_CONFIDENCE, _DOUBTFUL, _MOST_DOUBTED = 0.08, 0.2, 0.065
_NAMED_CONFIDENCE = 0.9  # of "leave" under "Leave and time"
_COST_OF_LEAVING = 2.0  # for each unit of a link's confidence, in log-odds of the subject
_SCATTERED = 0.15  # of that cost
_CLEAR, _SHARE_WEIGHT, _DOUBT = 0.4, 2.0, 4.0
_SETTLED = 1e4


class HeadingProfiles(NamedTuple):
    profiles: Profiles
    """Of the outline's headings and then of their aspects, such as "cereals" for "Crops"."""
    owners: Integers
    """The heading of each."""
    shares: Floats
    """How far each term belongs under each general heading that the draft chose; else 0."""
    barred: Flags
    """Where a term may not go."""
    broader: Flags
    """Where the term is the broader of the two. If that heading fits it best, none will do."""


def _rank_headings(scores: Floats, confidences: Floats, branches: Floats) -> Floats:
    """Merits, of which a term's highest is its best place.

    A column of `branches` has 1 for a heading and for those below it. The top concept is chosen
    with all its lower levels, and then the best heading within it.
    """
    merits = np.zeros(scores.shape)
    for top in np.flatnonzero(branches.sum(axis=1) == 1):
        branch = np.flatnonzero(branches[:, top])
        behind = scores[:, branch].max(axis=1, keepdims=True) - scores[:, branch]
        merits[:, branch] = np.log(confidences[:, [top]] + 1e-12) - behind
    return merits


def place_terms(
    outline: Outline,
    corpus: CorpusIndex,
    model: SubjectModel,
    headings: HeadingProfiles,
    kinds: Sequence[Kind],
) -> None:
    """`kinds` are the surest first."""
    profiles, owners, shares, barred, is_broader = headings
    columns = {node: column for column, node in enumerate(outline.headings)}
    branches = np.eye(len(columns))
    for node, column in columns.items():
        branches[column, [columns[above] for above in outline.forest.ancestors(node)]] = 1
    accepted = outline.accepted()
    for node, broader in accepted:
        outline.forest.link(node, broader)
    named = outline.named = _named_terms(outline, corpus)
    examples = named | _placed_terms(outline, columns)
    clear = {int(term): int(column) for term, column in np.argwhere(shares > _CLEAR)}
    scores = model.scores(profiles, owners, clear | examples) + _SHARE_WEIGHT * shares
    # In doubt, a term stays above a level that the draft has added.
    added = [columns[node] for node in outline.subheadings]
    scores[:, added] -= _DOUBT * np.maximum(1 - shares[:, added] / _CLEAR, 0)
    confidences = model.confidences(scores, model.closeness(profiles, owners), branches)
    is_top = branches.sum(axis=1) == 1
    merits = _rank_headings(scores - _SETTLED * (is_broader & ~is_top), confidences, branches)
    least = _least_merit(merits, is_own=bool(outline.tops or shares.any()))
    # "security" is no broader than "Information security" where it is used in no other sense.
    is_broader = is_broader & (shares < _CLEAR)
    merits[is_broader[np.arange(outline.size), merits.argmax(axis=1)]] = -_SETTLED
    merits[barred] = -_SETTLED
    for term, heading in outline.rejected():
        if term < outline.size and heading in columns:
            merits[term, columns[heading]] = -_SETTLED
    for term, column in examples.items():
        merits[term, column] = _SETTLED

    forest, costs = BroaderForest(), {}
    for term, broader in accepted:
        if max(term, broader) < outline.size and term not in columns and forest.link(term, broader):
            costs[term] = 2 * _SETTLED
    placed = {*filter(outline.is_placed, range(outline.size)), *columns}
    for term, broader, confidence in kinds:
        has_room = broader in columns or len(forest.narrower[broader]) < WIDEST
        if has_room and term not in placed and term not in named and forest.link(term, broader):
            costs[term] = _COST_OF_LEAVING * confidence
    best, cut = divide(forest, merits, least, costs)
    if scattered := _scattered(forest, cut):
        costs |= {term: _SCATTERED * costs[term] for term in scattered if term not in placed}
        best, cut = divide(forest, merits, least, costs)
    for term, column in enumerate(best.tolist()):
        if term in placed:
            continue
        if term in forest.broader and term not in cut:
            outline.forest.link(term, forest.broader[term])
        elif column != NOWHERE and outline.forest.link(term, outline.headings[column]):
            least = _NAMED_CONFIDENCE if term in named else 0
            outline.by_subject[term] = max(float(confidences[term, column]), least)


def _least_merit(merits: Floats, *, is_own: bool) -> float:
    """Under headings of its own choice, a draft also leaves its few most doubtful terms."""
    least, most = np.log([_LEAST_CONFIDENCE, _DOUBTFUL if is_own else _LEAST_CONFIDENCE])
    return float(np.clip(np.quantile(merits.max(axis=1), _MOST_DOUBTED), least, most))


def _scattered(forest: BroaderForest, cut: set[int]) -> list[int]:
    """The kinds of each term, such as "disease", that has lost many of them to other subjects."""
    found = []
    for kinds in forest.narrower.values():
        if len(cut.intersection(kinds)) >= max(2, len(kinds) / 3):
            found += kinds
    return found


def _named_terms(outline: Outline, corpus: CorpusIndex) -> dict[int, int]:
    """The terms that a part of a heading names, each with that heading's column."""
    found = {}
    for column, node in enumerate(outline.headings):
        for part in heading_parts(outline.labels[node], corpus.language):
            term = corpus.ranks.get(corpus.folding.key(part))
            if term is not None and not outline.is_rejected(term, node):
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

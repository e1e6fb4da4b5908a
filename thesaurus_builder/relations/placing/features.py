"""Each term's likeliest places, and what speaks for and against each.

A thesaurus seldom puts a term under its dictionary class; it puts it beside terms like it. So a
place is judged by the terms that are there, and those that were not put there, as well as by the
broader term itself. No term is evidence for its own place.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers, firsts_of
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.relations.features.breadth import SHARPNESS
from thesaurus_builder.relations.placing.space import TermSpace
from thesaurus_builder.relations.placing.tree import BroaderLinks, TreeState

SHORTLIST = 32
_BLOCK_CELLS = 200_000
_CHANCES = ("broader", "above", "related", "siblings", "narrower", "below")
_LIKENESSES = ("meaning", "kin", "topic", "words", "letters", "same_head")
_OF_A_ROW = ("frequency", "length", "is_name", "has_pairs", "drawn")
# Only to make the shortlist; how much each counts in the end is fitted.
_SHORTLISTING = {
    "broader": 1.0,
    "above": 0.2,
    "sounds_broader": 0.3,
    "alike": 0.1,
    "votes": 0.5,
    "drafted_votes": 0.2,
    "likely_votes": 0.2,
    "votes_below": 0.15,
    "votes_above": 0.02,
    "broader_below": 0.2,
    "drafted": 10.0,
    "head": 0.1,
    "popular": 0.05,
}


class Shortlists(NamedTuple):
    """A row for each term, and a column for each of its places."""

    places: Integers
    possible: Flags
    """False where a term has fewer places than there are columns."""
    names: list[str]
    features: Floats
    """The last axis has one for each of the `names`."""

    def feature(self, name: str) -> Floats:
        return self.features[..., self.names.index(name)]


def closeness(likeness: Features, *, has_vectors: bool) -> Floats:
    """Roughly the log-odds that two terms have the same broader term."""
    linked = np.log1p(20 * (likeness["siblings"] + likeness["related"] / 2))
    if has_vectors:
        found = 7 * likeness["meaning"] + 7 * likeness["kin"] + 1.5 * likeness["topic"]
        return found + likeness["same_head"] + 0.7 * linked - 8
    found = 3 * likeness["letters"] + 2 * likeness["words"] + 3 * likeness["topic"]
    return found + 1.5 * likeness["same_head"] + 1.5 * linked - 5


def shortlists(
    space: TermSpace, tree: TreeState, terms: Integers, always: int | None = None
) -> Shortlists:
    """The place `always` is on every list where it is possible."""
    step = max(1, _BLOCK_CELLS // len(space))
    blocks = [_Block(space, tree, terms[n : n + step]) for n in range(0, len(terms), step)]
    places, possible, names, features = zip(
        *(one.shortlists(always) for one in blocks), strict=True
    )
    return Shortlists(
        np.concatenate(places), np.concatenate(possible), names[0], np.concatenate(features)
    )


class _Block:
    """A few terms against every row."""

    def __init__(self, space: TermSpace, tree: TreeState, terms: Integers) -> None:
        self._space, self._tree, self._terms = space, tree, terms
        self._own = np.arange(len(terms)), terms

    def shortlists(self, always: int | None) -> Shortlists:
        likeness, possible = self._space.likeness(self._terms), self._possible()
        likeness["close"] = closeness(likeness, has_vectors=self._space.has_vectors)
        shares = self._shares(likeness, possible)
        signs = likeness | shares
        merit = 1e-9 * self._space["tiebreak"] + sum(w * signs[k] for k, w in _SHORTLISTING.items())
        if always is not None:
            merit[:, always] += 100
        merit[~possible] = -1
        # Where there are too few rows, a term's own fills its list: that is never possible.
        count = min(SHORTLIST, len(self._space))
        places = np.repeat(self._terms[:, None], SHORTLIST, axis=1)
        best = np.argpartition(merit, -count, axis=1)[:, -count:]
        order = np.argsort(-np.take_along_axis(merit, best, 1), axis=1)
        places[:, :count] = np.take_along_axis(best, order, 1)
        possible = np.take_along_axis(possible, places, 1)
        found = dict(self._features(likeness, shares, places))
        for name in (
            "breadth",
            "close",
            "broader",
            "votes",
            "placed_close_most",
            "placed_kin_most",
        ):
            found[f"{name}_behind"] = found[name] - _most(found[name], possible)
        features = np.stack([np.broadcast_to(one, places.shape) for one in found.values()], axis=2)
        features = (features * possible[..., None]).astype(np.float32)
        return Shortlists(places, possible, list(found), features)

    def _possible(self) -> Flags:
        """Not the term, nor what has been put below it, nor what it has been refused."""
        tree = self._tree
        possible = np.zeros((len(self._terms), len(self._space)), bool)
        possible[:, tree.places] = True
        possible[self._own] = False
        for n in np.flatnonzero(np.isin(self._terms, tree.placed.broader)):
            possible[n, tree.placed.descendants(self._terms[n])] = False
        possible[self._own_links(tree.refused) > 0] = False
        return possible

    def _own_links(self, links: BroaderLinks) -> Floats:
        found = np.zeros((len(self._terms), len(self._space)), np.float32)
        terms, own = np.nonzero(self._terms[:, None] == links.narrower)
        found[terms, links.broader[own]] = links.weights[own]
        return found

    def _shares(self, likeness: Features, possible: Flags) -> Features:
        """Rough probabilities of each place, each from one way of looking at it."""
        space, tree = self._space, self._tree
        near = np.exp(likeness["close"])
        near[self._own] = 0
        others = np.ones_like(near)
        others[self._own] = 0
        found = {
            "alike": _share(near * possible),
            "sounds_broader": np.zeros_like(near),
            "votes": _share(tree.placed.upwards(near)),
            "drafted_votes": _share(tree.drafted.upwards(near)),
            "likely_votes": _share(space.to_likely_broader(near) * possible),
            "refusing_votes": _share(tree.refused.upwards(near)),
            "popular": _share(tree.placed.upwards(others)),
            "drafted": self._own_links(tree.drafted),
        }
        if space.has_vectors:
            odds = np.exp(SHARPNESS * likeness["breadth"] + space["aptness"])
            found["sounds_broader"] = _share(odds * possible)

        def up(values: Floats) -> Floats:
            values = values * others
            return tree.placed.upwards(values) + tree.drafted.upwards(values)

        def down(values: Floats) -> Floats:
            values = values * others
            return tree.placed.downwards(values) + tree.drafted.downwards(values)

        votes = found["votes"] + found["drafted_votes"] / 2
        broader = likeness["broader"] + found["sounds_broader"] / 3
        found |= {"votes_below": up(votes), "votes_above": down(votes)}
        found |= {"broader_below": up(broader), "broader_above": down(broader)}
        return found | {"votes_far_below": up(found["votes_below"] + found["broader_below"])}

    def _features(
        self, likeness: Features, shares: Features, places: Integers
    ) -> Iterator[tuple[str, Floats]]:
        space, tree, terms = self._space, self._tree, self._terms
        for name, values in (likeness | shares).items():
            values = np.take_along_axis(values, places, 1)
            yield name, _logged(values) if name in _CHANCES or name in shares else values
        for name in _OF_A_ROW:
            yield f"{name}_of_term", space[name][terms, None]
            yield f"{name}_of_place", space[name][places]
        aptness = space["aptness"] if space.has_vectors else np.zeros(len(space))
        yield "aptness_of_term", aptness[terms, None]
        yield "aptness_of_place", aptness[places]
        yield "has_vectors", np.array(float(space.has_vectors))
        of_placed = (*_LIKENESSES, "close", "siblings", "related", "broader", "narrower")
        yield from self._of_members("placed", tree.placed, places, likeness, of_placed)
        of_drafted = ("close", "meaning", "topic")
        yield from self._of_members("drafted", tree.drafted, places, likeness, of_drafted)
        yield from self._of_members("refused", tree.refused, places, likeness, ("close",))
        yield from self._of_the_tree(places)

    def _of_members(
        self,
        kind: str,
        links: BroaderLinks,
        places: Integers,
        likeness: Features,
        names: tuple[str, ...],
    ) -> Iterator[tuple[str, Floats]]:
        """How like the term is to the terms that these links put under each place."""
        members, cells = links.members(places.ravel())
        others = members != self._terms[cells // SHORTLIST]
        members, cells = members[others], cells[others]
        counts = np.bincount(cells, minlength=places.size).reshape(places.shape)
        yield f"{kind}_count", np.log1p(counts)
        yield f"{kind}_none", (counts == 0).astype(float)
        terms, firsts = cells // SHORTLIST, firsts_of(cells) if len(cells) else cells
        for name in names:
            values, most = likeness[name][terms, members], np.zeros(places.size)
            if name in _CHANCES:
                values = _logged(values)
            elif name == "close":
                values = np.logaddexp(0, values + 4)  # so that having no member is the least
            most[cells[firsts]] = np.maximum.reduceat(values, firsts)
            total = np.bincount(cells, values, places.size).reshape(places.shape)
            yield f"{kind}_{name}_most", most.reshape(places.shape)
            yield f"{kind}_{name}_mean", total / np.maximum(counts, 1)

    def _of_the_tree(self, places: Integers) -> Iterator[tuple[str, Floats]]:
        space, tree, placed = self._space, self._tree, self._tree.placed
        has_place = np.bincount(placed.narrower, minlength=len(space)) > 0
        children = np.bincount(placed.broader, minlength=len(space))
        yield "place_is_placed", has_place[places].astype(float)
        yield "children_of_term", np.log1p(children[self._terms, None])
        yield "done", np.array(has_place.sum() / max(len(tree.places), 1))
        yield "fan", np.array(np.log((len(placed) + 12) / (np.count_nonzero(children) + 10)))
        # How many of the placed terms the pairs' probabilities would have put there.
        pairs, by_rank = space.scores.pairs, np.zeros(space.term_count + 1)
        by_rank[space.ranks[has_place]] = 1
        chances = space.scores.probabilities.broader * by_rank[pairs.a]
        expected = np.append(np.bincount(pairs.b, chances, pairs.size), 0)[space.ranks[places]]
        yield "expected", np.log1p(2 * expected)
        yield "surprise", np.log((children[places] + 0.3) / (expected + 0.3))


def _share(odds: Floats) -> Floats:
    shares: Floats = odds / (0.05 + odds.sum(axis=1, keepdims=True, dtype=float))
    return shares.astype(np.float32)


def _logged(chances: Floats) -> Floats:
    """0 for none, and about 1 for certainty."""
    logged: Floats = np.log1p(500 * chances) / 6
    return logged


def _most(values: Floats, possible: Flags) -> Floats:
    most: Floats = np.where(possible, values, values.min()).max(axis=1, keepdims=True)
    return most

"""Choosing links from probabilities, checked with plain dense matrices."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import shortest_path

from thesaurus_builder.models.logistic import Logistic
from thesaurus_builder.relations.link_selection import (
    WITH_OUTLINE,
    WITHOUT_OUTLINE,
    Limits,
    LinkModel,
    choose_links,
)
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.scoring import Probabilities, ScoredPairs

SEEDS, SIZES = st.integers(0, 10**6), st.integers(2, 12)


def every_pair(size):
    return Pairs.of([np.triu_indices(size, 1)], size)


def chosen(pairs, probabilities, features=(), standard=WITHOUT_OUTLINE, barred=None, **options):
    """A reader believes a link as far as its feature "true" says."""
    none = np.zeros(len(pairs.a))
    usual = {
        "true": none + 9,
        "sentences": none + 5,
        "paragraphs": none + 5,
        "same_words": none,
        "same_head": none,
    }
    scored = ScoredPairs(pairs, usual | dict(features), probabilities)
    true, likely = Logistic(["true"], np.array([1, 0])), Logistic(["broader"], np.array([1, 0]))
    model = LinkModel(true, true, likely, likely, Limits(0.2, 0.25, 0.5))
    choices = choose_links(
        scored, model, standard, none > 0 if barred is None else barred, **options
    )
    return [(int(pairs.a[place]), kind, int(pairs.b[place])) for place, kind, _ in choices]


def of_pairs(pairs, values, usual=0.0):
    return np.array([values.get(ends, usual) for ends in zip(pairs.a, pairs.b, strict=True)])


def reachable(matrix):
    return np.isfinite(shortest_path(matrix)) & ~np.eye(len(matrix), dtype=bool)


@given(SEEDS, SIZES)
def test_whatever_the_chances_the_links_are_sound(seed, size):
    pairs = every_pair(size)
    probabilities = Probabilities(*np.random.default_rng(seed).random((4, len(pairs.a))))
    links = chosen(pairs, probabilities, clustered={*range(0, len(pairs.a), 5)}, inherited={0})
    up = np.zeros((size, size))
    for a, kind, b in links:
        up[a, b] = kind == "BT"
    above = reachable(up)
    assert len({frozenset((a, b)) for a, _, b in links}) == len(links)
    assert not (above & above.T).any(), "a cycle"
    assert not (up @ above * up).any(), "a BT that two others imply"
    assert not any(above[a, b] or above[b, a] for a, kind, b in links if kind == "RT")
    assert not up[0].any(), "an inherited term was moved"


def test_a_doubtful_kind_is_left_to_the_outline_if_there_is_one():
    manager, password_manager, tool = range(3)
    pairs = every_pair(3)
    broader = of_pairs(pairs, {(password_manager, manager): 0.6, (password_manager, tool): 0.22})
    probabilities = Probabilities(broader, broader, 0 * broader, 0 * broader)
    doubtful = {"true": of_pairs(pairs, {(password_manager, manager): 0.1}, 9)}

    def broader_terms(**options):
        return [b for _, kind, b in chosen(pairs, probabilities, **options) if kind == "BT"]

    assert broader_terms(features=doubtful) == [manager]
    assert broader_terms(features=doubtful, standard=WITH_OUTLINE) == [tool]
    assert broader_terms(barred=pairs.b == manager) == [tool]


def test_a_shared_head_is_no_bt_unless_something_says_so():
    pairs, both = every_pair(2), np.ones(2)
    broader = of_pairs(pairs, {(1, 0): 0.5})
    probabilities = Probabilities(broader, broader, 0 * broader, 0 * broader)
    assert (1, "BT", 0) not in chosen(pairs, probabilities, {"same_head": both})
    assert chosen(pairs, probabilities, {"same_head": both, "is_a": both}) == [(1, "BT", 0)]


def test_a_shared_word_is_no_rt():
    pairs = every_pair(2)
    related = np.full(2, 0.5)
    probabilities = Probabilities(0 * related, 0 * related, related, 0 * related)
    assert chosen(pairs, probabilities, {"same_words": related}) == [(1, "RT", 0)]
    assert chosen(pairs, probabilities, {"same_words": related, "paragraphs": 0 * related}) == []

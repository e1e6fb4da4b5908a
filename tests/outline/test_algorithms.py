"""The outline's searches, against trying everything."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.relations.outline import general
from thesaurus_builder.relations.outline.candidates import _mean_of_nearest
from thesaurus_builder.relations.outline.choosing import choose_subjects
from thesaurus_builder.relations.outline.hierarchy import NOWHERE, BroaderForest, divide

SEEDS = st.integers(0, 10**6)


@given(SEEDS)
def test_terms_are_divided_as_well_as_by_trying_every_way(seed):
    random, forest, least = np.random.default_rng(seed), BroaderForest(), -1.0
    for term, broader in random.integers(5, size=(5, 2)).tolist():
        forest.link(term, broader)
    merits = random.normal(-1, 1.5, (5, 2))
    costs = {term: random.uniform(0, 2) for term in forest.broader}

    def leaving(headings):
        links = forest.broader.items()
        return {a for a, b in links if headings[a] != headings[b] or headings[b] == NOWHERE}

    def worth(headings):
        earned = sum(least if h == NOWHERE else merits[t, h] for t, h in enumerate(headings))
        return earned - sum(costs[term] for term in leaving(headings))

    headings, cut = divide(forest, merits, least, costs)
    assert cut == leaving(headings)
    assert worth(headings) == pytest.approx(max(map(worth, product((0, 1, NOWHERE), repeat=5))))


@given(SEEDS)
def test_no_swap_improves_the_chosen_subjects_and_none_are_rivals(seed):
    random = np.random.default_rng(seed)
    covered, costs, already = random.random((30, 9)) ** 4, random.random(9), random.random(30) / 9
    rivals = np.triu(random.random((9, 9)) < 0.1, 1)
    rivals |= rivals.T

    def worth(some):
        if rivals[np.ix_(some, some)].any():
            return -np.inf
        return np.maximum(covered[:, some].max(axis=1), already).sum() - costs[some].sum()

    chosen = choose_subjects(covered, costs, rivals, range(2, 5), already)
    swaps = ([*set(chosen) - {old}, new] for old in chosen for new in set(range(9)) - set(chosen))
    assert 2 <= len(chosen) <= 4
    assert max(map(worth, swaps)) <= worth(chosen) + 1e-9 and worth(chosen) > 0


def test_every_general_heading_has_one_place():
    lines = (
        Path(general.__file__).with_name("subject-headings-en.txt").read_text("utf-8").splitlines()
    )
    written = sum(1 + line.count(":") + line.count(";") for line in lines if line[0] != "#")
    keys = set(map(Folding(language_for("en")).key, general.broader_headings("en")))
    assert len(keys) == written > 1_000


@given(st.integers(0, 10**6), st.integers(1, 40))
def test_the_nearest_terms_are_those_that_sorting_all_would_give(seed, size):
    random = np.random.default_rng(seed)
    scores, topics = random.integers(5, size=(size, 3)) / 4, random.random((size, 2))
    nearest = np.argsort(-scores.T, axis=1, kind="stable")[:, :12]
    assert (_mean_of_nearest(scores, topics) == topics[nearest].mean(axis=1)).all()

"""Choosing links from probabilities, checked with plain dense matrices."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from thesaurus_builder.relations.links import choose_links
from thesaurus_builder.relations.pairs import Pairs, strongest
from thesaurus_builder.relations.scoring import Probabilities

SEEDS, SIZES = st.integers(0, 10**6), st.integers(2, 12)


def every_pair(size):
    return Pairs.of([np.triu_indices(size, 1)], size)


def chosen(pairs, probabilities, **options):
    choices = choose_links(
        pairs, dict.fromkeys(["head", "same_head"], 0 * pairs.a), probabilities, **options
    )
    return [(int(pairs.a[place]), kind, int(pairs.b[place])) for place, kind, _ in choices]


def reachable(matrix):
    return np.isfinite(shortest_path(matrix)) & ~np.eye(len(matrix), dtype=bool)


@given(SEEDS, SIZES)
def test_whatever_the_chances_the_links_are_sound(seed, size):
    pairs = every_pair(size)
    probabilities = Probabilities(*np.random.default_rng(seed).random((3, len(pairs.a))))
    links = chosen(pairs, probabilities, clustered=range(0, len(pairs.a), 5), inherited={0})
    up = np.zeros((size, size))
    for a, kind, b in links:
        up[a, b] = kind == "BT"
    above = reachable(up)
    assert len({frozenset((a, b)) for a, _, b in links}) == len(links)
    assert not (above & above.T).any(), "a cycle"
    assert not (up @ above * up).any(), "a BT that two others imply"
    assert not any(above[a, b] or above[b, a] for a, kind, b in links if kind == "RT")
    assert not up[0].any(), "an inherited term was moved"


def test_the_nearer_of_two_likely_broader_terms_is_chosen():
    gland, endocrine_gland, thyroid = range(3)
    broader = np.zeros((3, 3))
    broader[endocrine_gland, gland] = 0.9
    broader[thyroid, [gland, endocrine_gland]] = 0.5, 0.3
    pairs = every_pair(3)
    probabilities = broader[pairs.a, pairs.b]
    expected = [(endocrine_gland, "BT", gland), (thyroid, "BT", endocrine_gland)]
    assert chosen(pairs, Probabilities(probabilities, probabilities, 0 * probabilities)) == expected


@given(SEEDS, SIZES)
def test_pairs_agree_with_dense_matrices(seed, size):
    random = np.random.default_rng(seed)
    left, right = random.random((2, size, size), np.float32) * (random.random((size, size)) < 0.6)
    pairs = Pairs.of([([0], [1]), random.integers(size, size=(2, size))], size)
    a, b = pairs.a, pairs.b
    assert (a[pairs.back] == b).all() and (b[pairs.back] == a).all()
    assert np.allclose(pairs.product(csr_array(left), csr_array(right)), (left @ right)[a, b])
    assert np.allclose(pairs.dot(left, right), (left @ right.T)[a, b])
    values = random.random(len(a))
    higher = [((a == a[n]) & (values > values[n])).sum() for n in range(len(a))]
    assert pairs.rank(values).tolist() == higher

    others = left * (1 - np.eye(size))
    best = {(n, int(row.argmax())) for n, row in enumerate(others) if row.any()}
    assert set(zip(*strongest(lambda rows: left[rows].copy(), size, 1), strict=True)) == best

"""The tree of merges and the order of clusters, against going through the merges one by one."""

from itertools import product
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus_builder.affinity.clusters import Edge, merges
from thesaurus_builder.affinity.merge_tree import MergeTree
from thesaurus_builder.relations.cluster_order import cluster_chances
from thesaurus_builder.relations.pairs import Pairs


@st.composite
def forests(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    size = draw(st.integers(1, 20))
    terms = random.permutation(size).tolist()
    links = [(terms[n], terms[random.integers(n)]) for n in range(1, size) if random.random() < 0.9]
    edges = [Edge(*links[n], 1 / (1 + at)) for at, n in enumerate(random.permutation(len(links)))]
    return edges, [str(term) for term in range(size)]


@given(forests())
def test_any_cluster_is_the_one_that_merging_in_turn_gives(forest):
    tree, expected = MergeTree(*forest), list(merges(*forest))
    assert [tree.cluster(merge) for merge in range(len(tree))] == expected
    for merge, cluster in enumerate(expected):
        terms = {*cluster.first_group, *cluster.second_group}
        within = [earlier for earlier in expected[:merge] if earlier.pair[0] in terms]
        assert tree.latest_within(cluster, 3) == within[-3:]


@given(forests())
def test_a_clusters_chance_is_the_mean_of_its_pairs(forest):
    subjects = len(forest[1])
    size = subjects + 2  # terms that are not clustered
    random = np.random.default_rng(size)
    table = np.triu(random.random((size, size)) * (random.random((size, size)) < 0.6), 1)
    table += table.T
    pairs = Pairs.of([table.nonzero()], size)
    expected = [
        mean(table[int(a), int(b)] for a, b in product(cluster.first_group, cluster.second_group))
        for cluster in merges(*forest)
    ]
    found = cluster_chances(MergeTree(*forest), pairs, table[pairs.a, pairs.b], subjects)
    assert found.tolist() == pytest.approx(expected)

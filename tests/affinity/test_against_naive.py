from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from tests.affinity import naive
from thesaurus_builder.affinity import counts
from thesaurus_builder.affinity.clusters import MAX_DENSE_TERMS, merges, merging_pairs
from thesaurus_builder.affinity.counts import PairCounter, affinities
from thesaurus_builder.affinity.merging_kernels import agglomerate
from thesaurus_builder.affinity.schemes import DEFAULT_SCHEME, SCHEMES, UNITS, parse_scheme
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.index.stream import TermStream

subject_lists = st.none() | st.sets(st.sampled_from(naive.TERMS))
block_sizes = st.sampled_from([1, 10, counts.BLOCK_PAIRS])


def clusters(stream, labels, scheme, *options):
    edges = merging_pairs(PairCounter(stream, scheme.unit, len(labels)), [scheme], *options)[scheme]
    return list(merges(edges, labels))


@given(naive.corpora, naive.term_lists, subject_lists, block_sizes)
def test_affinities_in_every_scheme(corpus, terms, subjects, block):
    vocabulary, stream = naive.counted(corpus, terms, subjects)
    corpus = naive.terms_only(corpus, terms)
    labels = [term for term in naive.rank(corpus, terms) if subjects is None or term in subjects]
    assert vocabulary.labels[: vocabulary.subjects] == labels
    with patch.object(counts, "BLOCK_PAIRS", block):
        for scheme in SCHEMES:
            expected = naive.affinities(corpus, labels, scheme)
            assert list(affinities(stream, labels, scheme)) == [
                (*pair, *figures) for pair, figures in expected.items()
            ]


@pytest.mark.parametrize("linkage", ["single", "average", "complete"])
@settings(max_examples=25)
@given(naive.corpora, naive.term_lists, subject_lists, block_sizes, st.sampled_from([1, 1, 2, 3]))
def test_clusters_in_every_scheme(linkage, corpus, terms, subjects, block, support):
    vocabulary, stream = naive.counted(corpus, terms, subjects)
    corpus, labels = naive.terms_only(corpus, terms), vocabulary.labels[: vocabulary.subjects]
    with patch.object(counts, "BLOCK_PAIRS", block):
        for scheme in SCHEMES:
            pairs = naive.affinities(corpus, labels, scheme)
            assert clusters(stream, labels, scheme, linkage, support) == [
                (*groups, pytest.approx(float(1 - affinity)), pair)
                for *groups, affinity, pair in naive.clusters(pairs, labels, linkage, support)
            ]


@settings(max_examples=25)
@given(naive.corpora, block_sizes, st.integers(1, 15), st.sampled_from([1, 2]))
def test_the_top_merges_alone_are_the_first_of_them_all(corpus, block, top, support):
    vocabulary, stream = naive.counted(corpus, naive.TERMS)
    with patch.object(counts, "BLOCK_PAIRS", block):
        for scheme in SCHEMES:
            arguments = stream, vocabulary.labels, scheme, "single", support
            assert clusters(*arguments, top) == clusters(*arguments)[:top]


@given(naive.corpora, naive.corpora)
def test_counts_over_shards_add_up(first, second):
    def counted(corpus, unit):
        counter = PairCounter(naive.unranked(corpus, naive.TERMS)[1], unit, len(naive.TERMS))
        before, after = np.zeros((2, counter.size, counter.size))
        for a, b, a_before_b, b_before_a in counter.blocks():
            before[a, b], after[a, b] = a_before_b, b_before_a
        return np.vstack([counter.containing, before, after])

    for unit in UNITS:
        parts = counted(first, unit) + counted(second, unit)
        assert np.array_equal(parts, counted(first + second, unit))


@settings(max_examples=25)
@given(naive.corpora, subject_lists, block_sizes, st.integers(1, 60))
def test_a_long_stream_gives_the_same_in_parts(corpus, subjects, block, part):
    def results():
        vocabulary, stream = naive.counted(corpus * 4, naive.TERMS, subjects)
        labels = vocabulary.labels[: vocabulary.subjects]
        found = [list(affinities(stream, labels, scheme)) for scheme in SCHEMES]
        return vocabulary, found, clusters(stream, labels, DEFAULT_SCHEME)

    whole = results()
    with (
        patch.multiple(counts, PART_OCCURRENCES=part, BLOCK_PAIRS=block),
        patch("thesaurus_builder.index.stream.PART_OCCURRENCES", part),
    ):
        assert results() == whole


@pytest.mark.parametrize("seed", range(3))
def test_single_linkage_joins_every_pair_at_scipys_height(seed, monkeypatch):
    monkeypatch.setattr(counts, "BLOCK_PAIRS", 200)
    random = np.random.default_rng(seed)
    terms = [f"term{n}x" for n in range(120)]
    corpus = np.array(terms)[random.zipf(1.3, (15, 3, 3, 9)) % len(terms)].tolist()
    vocabulary, stream = naive.counted(corpus, terms)
    place = {label: n for n, label in enumerate(vocabulary.labels)}
    for scheme in SCHEMES:
        distances, heights = np.ones((2, len(terms), len(terms)))
        for pair in affinities(stream, vocabulary.labels, scheme):
            distances[place[pair.a], place[pair.b]] = 1 - pair.affinity
        for _, first, second, distance, _ in clusters(stream, vocabulary.labels, scheme):
            heights[np.ix_([place[t] for t in first], [place[t] for t in second])] = distance
        expected = hierarchy.linkage(squareform(distances, checks=False), "single")
        found = squareform(np.minimum(heights, heights.T), checks=False)
        assert np.array_equal(found, hierarchy.cophenet(expected))
        arguments = stream, vocabulary.labels, scheme, "single", 1
        assert clusters(*arguments, 20) == clusters(*arguments)[:20]


@pytest.mark.parametrize("linkage", ["average", "complete"])
@pytest.mark.parametrize("seed", range(3))
def test_other_linkages_merge_as_scipy_does_where_nothing_ties(linkage, seed):
    size = 80
    distances = np.random.default_rng(seed).random(size * (size - 1) // 2)
    found = merges(agglomerate(1 - squareform(distances), linkage == "average"), range(size))
    groups = [{term} for term in range(size)]
    for cluster, (x, y, distance, _) in zip(
        found, hierarchy.linkage(distances, linkage), strict=True
    ):
        groups.append(groups[int(x)] | groups[int(y)])
        assert {*cluster.first_group, *cluster.second_group} == groups[-1]
        assert cluster.distance == pytest.approx(distance)


def test_pairs_are_found_among_more_terms_than_a_matrix_could_hold():
    """Each sentence has two terms of its own, in reverse order of rank."""
    size, places = 70_000, np.arange(70_000, dtype=np.int32)
    units = np.arange(size // 2 + 1)
    extents, sentences = (places % 2, places % 2 + 1), (0 * units[1:], 0 * units[1:] + 2)
    stream = TermStream(places ^ 1, places // 2, *extents, *extents, *sentences, units, units)
    backwards, forwards = parse_scheme("window:BA_A"), parse_scheme("window:AB_A")
    found = merging_pairs(PairCounter(stream, "window", size), [backwards, forwards])
    assert found == {backwards: [(a, a + 1, 1) for a in range(0, size, 2)], forwards: []}


def test_a_minimum_support_keeps_a_rare_pair_from_the_top():
    corpus = [[[["ash", "elm"]] * 4 + [["ash"]] + [["fir", "yew"]] * 2]]
    vocabulary, stream = naive.counted(corpus, naive.WORDS)
    pairs = [
        [c.pair for c in clusters(stream, vocabulary.labels, DEFAULT_SCHEME, "single", support)]
        for support in (1, 3)
    ]
    assert pairs == [[("fir", "yew"), ("ash", "elm")], [("ash", "elm")]]


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        (MAX_DENSE_TERMS + 1, ("average",), "at most 15,000 terms"),
        (1, ("ward",), "no linkage “ward”"),
        (1, ("single", 0), "1 or more"),
    ],
)
def test_what_cannot_be_clustered_is_refused(size, options, message):
    _, stream = naive.counted([[[["ash"]]]], ["ash"])
    with pytest.raises(ThesaurusBuilderError, match=message):
        merging_pairs(PairCounter(stream, "sentence", size), [DEFAULT_SCHEME], *options)


@pytest.mark.parametrize("typed", ["window:BA_B", "WINDOW: ba_b", "SentenceUpTo5tdBA_B"])
def test_a_scheme_is_known_by_either_name(typed):
    assert parse_scheme(typed) == ("window", "BA_B")

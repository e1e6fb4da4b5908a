"""The models, trees and measures as the manual defines them, with no thought for speed."""

from itertools import combinations, pairwise
from math import log
from statistics import fmean, pstdev
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import minimum_spanning_tree

from tests.affinity import naive
from thesaurus_builder.cohesion import space
from thesaurus_builder.cohesion.evaluation import score_trees
from thesaurus_builder.cohesion.models import TextModels
from thesaurus_builder.cohesion.names import KINDS, MODELS, TREES
from thesaurus_builder.cohesion.trees import build_tree, cohesion


def cosine(one, other):
    lengths = np.linalg.norm(one) * np.linalg.norm(other)
    return one @ other / lengths if lengths > 1e-9 else 0


def points(corpus, terms, most):
    sentences = [set(sentence) for text in corpus for p in text for sentence in p]

    def count(*wanted):
        return sum(set(wanted) <= sentence for sentence in sentences)

    def profile(x):
        values = [
            max(0, log(count(x, y) * len(sentences) / count(x) / count(y))) if count(x, y) else 0
            for y in dimensions
        ]
        return np.array(values) - fmean(values or [0])

    dimensions = sorted(filter(count, terms), key=lambda term: -count(term))[:most]
    profiles = {term: profile(term) for term in terms}
    return {x: np.array([cosine(profiles[x], profiles[y]) for y in dimensions]) for x in terms}


def vectors(model, corpus, terms, most):
    texts = [[term for p in text for sentence in p for term in sentence] for text in corpus]
    idf = {t: log((1 + len(texts)) / max(1, sum(t in text for text in texts))) for t in terms}
    if model == "VS":
        return [np.array([text.count(t) * idf[t] for t in terms]) for text in texts]
    point = points(corpus, terms, most)

    def mean(parts, weights=None):
        return np.average(parts, axis=0, weights=weights) if parts else 0 * point[terms[0]]

    def weighted(occurrences):
        return mean([point[t] for t in occurrences], [idf[t] for t in occurrences])

    if model == "M1":
        return [mean([point[t] for t in set(text)]) for text in texts]
    if model == "M2":
        return list(map(weighted, texts))
    return [mean([mean([weighted(s) for s in p if s]) for p in text if any(p)]) for text in corpus]


@pytest.mark.parametrize("model", MODELS)
@given(naive.corpora, naive.term_lists, st.sampled_from([5, 3000]))
def test_text_models(model, corpus, terms, most):
    corpus = [*corpus, corpus[0], [[["the"]]]]  # a copy, and a text with no terms
    vocabulary, stream = naive.counted(corpus, terms)
    found = vectors(model, naive.terms_only(corpus, terms), vocabulary.labels, most)
    expected = np.array([[cosine(one, other) for other in found] for one in found])
    with patch.multiple(space, MAX_DIMENSIONS=most, _BLOCK=4):
        models = TextModels(stream, len(terms))
        similarities = models.similarities(model, np.arange(len(corpus)))
        to_first = models.similarities_to(model, 0)
    assert np.isfinite(similarities).all()
    assert not similarities[-1].any()
    # Points that cancel leave a vector whose direction is only rounding.
    sure = np.array([np.linalg.norm(vector) > 1e-2 for vector in found])
    assert similarities[sure][:, sure] == pytest.approx(expected[sure][:, sure], abs=1e-3)
    assert to_first[sure & sure[0]] == pytest.approx(expected[0, sure & sure[0]], abs=1e-3)


def test_texts_with_no_word_in_common_are_close_in_the_semantic_space():
    sentences = [["ash", "elm", "oak"]] * 3 + [["fir", "pine", "yew"]] * 3
    corpus = [[[["ash"]]], [[["elm"]]], [[["fir"]]], [sentences]]
    _, stream = naive.counted(corpus, naive.WORDS)
    models = TextModels(stream, len(naive.WORDS))
    assert models.similarities_to("VS", 0)[1] == 0
    for model in ("M1", "M2", "M3"):
        _, elm, fir, _ = models.similarities_to(model, 0)
        assert elm > 0.9 > 0 > fir


def matrix(size, seed, levels=None):
    """With few `levels`, many similarities tie."""
    values = np.random.default_rng(seed).random((size, size))
    values = np.triu(np.floor(values * levels) / levels if levels else values, 1)
    return (values + values.T + np.eye(size)).astype(np.float32)


matrices = st.builds(matrix, st.integers(2, 14), st.integers(0, 999), st.sampled_from([None, 1, 4]))


def path_to(node, parents):
    return [*path_to(parents[node], parents), node] if node >= 0 else []


def naive_tree(kind, similarities, root):
    others = [node for node in range(len(similarities)) if node != root]
    parents = {root: -1}

    def fit(new, end):
        path = path_to(end, parents)[::-1][: 1 if kind == "ST" else None]
        weights = [0.5**steps for steps in range(len(path))]
        return round(np.average([float(similarities[new, n]) for n in path], weights=weights), 10)

    for new in sorted(others, key=lambda node: -similarities[root, node]):
        if kind in ("ST", "CT"):
            parents[new] = max(parents, key=lambda end: fit(new, end))
        else:
            parents[new] = root if kind == "MDT" else list(parents)[-1]
    return [parents[node] for node in sorted(parents)]


def naive_cohesion(parents, similarities, categories):
    paths = [path_to(node, parents) for node in range(len(parents)) if node not in parents]
    shared = [[categories[a] == categories[b] for a, b in pairwise(path)] for path in paths]
    pairs = [fmean(similarities[pair] for pair in combinations(path, 2)) for path in paths]
    return fmean(map(sum, shared)), fmean(map(fmean, shared)), fmean(pairs)


@pytest.mark.parametrize("kind", ["ST", "CT", "MDT", "MHT"])
@given(matrices)
def test_trees(kind, similarities):
    for root in range(len(similarities)):
        assert build_tree(kind, similarities, root).parents.tolist() == naive_tree(
            kind, similarities, root
        )


def test_a_cohesion_tree_keeps_a_text_off_a_path_that_has_drifted():
    similarities = np.array(
        [[1, 0.9, 0.5, 0.4], [0.9, 1, 0.8, 0.5], [0.5, 0.8, 1, 0.55], [0.4, 0.5, 0.55, 1]],
        np.float32,
    )
    similarities[[1, 3], [3, 1]] = 0.0
    assert build_tree("ST", similarities, 0).parents.tolist() == [-1, 0, 1, 2]
    assert build_tree("CT", similarities, 0).parents.tolist() == [-1, 0, 1, 0]


@given(matrices)
def test_the_spanning_tree_weighs_what_scipys_does(similarities):
    distances = 2 - similarities.astype(float)
    for root in range(len(similarities)):
        order, parents = build_tree("MST", similarities, root)
        length = distances[order[1:], parents[order[1:]]].sum()
        assert length == pytest.approx(minimum_spanning_tree(distances).sum())


def test_the_spanning_tree_is_scipys_and_kruskals_where_nothing_ties():
    similarities = matrix(120, 1)
    scipys = zip(*minimum_spanning_tree(2 - similarities.astype(float)).nonzero(), strict=True)
    groups, kruskals = list(range(120)), set()
    for a, b in sorted(combinations(range(120), 2), key=lambda pair: -similarities[pair]):
        if groups[a] != groups[b]:
            groups = [groups[a] if group == groups[b] else group for group in groups]
            kruskals.add(frozenset((a, b)))
    parents = build_tree("MST", similarities, 7).parents
    found = {frozenset(link) for link in enumerate(parents.tolist()) if link[1] >= 0}
    assert found == set(map(frozenset, scipys)) == kruskals


def test_a_random_tree_follows_its_seed():
    first, again, other = (build_tree("RST", matrix(40, 0), 3, seed).parents for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize("kind", KINDS)
@given(matrices)
def test_every_tree_spans_its_texts_and_has_the_naive_cohesion(kind, similarities):
    size = len(similarities)
    shape, categories = build_tree(kind, similarities, size // 2), np.arange(size) % 3
    order, parents = shape.order.tolist(), shape.parents.tolist()
    assert (order[0], parents[size // 2], sorted(order)) == (size // 2, -1, list(range(size)))
    assert all(order.index(parents[node]) < order.index(node) for node in order[1:])
    expected = naive_cohesion(parents, similarities, categories)
    assert cohesion(shape, similarities, categories) == pytest.approx(expected)


@pytest.mark.parametrize("levels", [None, 1])
def test_scores_over_all_roots(levels):
    similarities, categories = matrix(12, 5, levels), np.arange(12) % 3
    measured = {
        kind: [
            naive_cohesion(
                build_tree(kind, similarities, n).parents.tolist(), similarities, categories
            )
            for n in range(12)
        ]
        for kind in KINDS
    }
    scores = iter(score_trees("VS", similarities, categories))
    for kind in KINDS:
        for column, name in enumerate(["category_cohesion", "category_share", "path_cohesion"]):
            own = [row[column] for row in measured[kind]]
            wins = sum(
                all(own[n] > measured[rival][n][column] + 1e-9 for rival in TREES if rival != kind)
                for n in range(12)
            )
            figures = pytest.approx(fmean(own)), pytest.approx(pstdev(own), abs=1e-9), wins
            assert next(scores) == ("VS", kind, name, *figures)

"""Finding pairs and working with them, checked with plain dense matrices."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from thesaurus_builder.arrays import unit
from thesaurus_builder.models import neighbours
from thesaurus_builder.models.encoder import DIMENSIONS
from thesaurus_builder.relations import occurrences
from thesaurus_builder.relations.features import meaning
from thesaurus_builder.relations.features.breadth import read_breadth_network
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.search import strongest_cells, strongest_products
from thesaurus_builder.terms.acceptance import vector_features

SEEDS, SIZES, COUNTS = st.integers(0, 10**6), st.integers(2, 30), st.integers(1, 4)


def sparse(random, *shape):
    """In quarters, so that many products are equal. Some columns are far commoner than others."""
    filled = random.random(shape) < random.random(shape[-1]) ** 2
    return (random.integers(1, 5, shape) / 4 * filled).astype(np.float32)


@given(SEEDS, SIZES)
def test_pairs_agree_with_dense_matrices(seed, size):
    random = np.random.default_rng(seed)
    left, right = sparse(random, 2, size, 9)
    pairs = Pairs.of([([0], [1]), random.integers(size, size=(2, size))], size)
    a, b = pairs.a, pairs.b
    assert (a[pairs.back] == b).all() and (b[pairs.back] == a).all()
    assert (pairs.dot(left, right) == (left @ right.T)[a, b]).all()
    assert (pairs.sparse_dot(own := csr_array(left), own) == (left @ left.T)[a, b]).all()
    assert (pairs.sparse_dot(own, csr_array(right)) == (left @ right.T)[a, b]).all()
    values = random.integers(4, size=len(a))
    before = [
        sum((-values[m], m) < (-values[n], n) for m in np.flatnonzero(a == a[n]))
        for n in range(len(a))
    ]
    assert pairs.rank(values).tolist() == before


def assert_strongest(search, scores, count):
    """Among many terms the commonest wins a tie; among few, any may."""
    np.fill_diagonal(scores, 0)
    orders = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    best = [(a, b) for a, order in enumerate(orders) for b in order if scores[a, b] > 0]
    found = zip(*search(), strict=True)
    assert sorted((a, scores[a, b]) for a, b in found) == sorted((a, scores[a, b]) for a, b in best)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbours, "MOST_EXACT", 0)
        assert list(zip(*search(), strict=True)) == best


@given(SEEDS, SIZES, COUNTS, st.sampled_from([0, 0.5, 1.25]))
def test_pruning_loses_no_product(seed, size, count, least):
    left, right = sparse(np.random.default_rng(seed), 2, size, 12)
    assert_strongest(
        lambda: strongest_products(csr_array(left), csr_array(right), count, least),
        left @ right.T - least,
        count,
    )


@given(SEEDS, SIZES, COUNTS)
def test_the_strongest_cells_are_found_in_any_band(seed, size, count):
    random = np.random.default_rng(seed)
    cells, cut = sparse(random, size, size), random.integers(1, size)
    weights = random.integers(1, 3, size).astype(np.float32)
    bands = csr_array(cells[:cut]), csr_array(cells[cut:])
    assert_strongest(
        lambda: strongest_cells(bands, size, count, lambda some, b: (some - 0.25) * weights[b]),
        (cells - 0.25) * weights,
        count,
    )


@given(SEEDS, SIZES)
def test_shared_units_add_up_over_parts_and_bands(seed, size):
    parts = sparse(np.random.default_rng(seed), 3, size, 7) > 0
    found = [SimpleNamespace(terms=a, sentences=b) for a, b in map(np.nonzero, parts)]
    stream, within = SimpleNamespace(parts=lambda _: found), csr_array(np.eye(size, dtype="f"))
    units = occurrences.Occurrences(stream, within, "sentences")
    shared = np.hstack(parts, dtype=int) @ np.hstack(parts).T
    pairs = Pairs.of([np.triu_indices(size, 1)], size)
    assert (units.shared(pairs) == shared[pairs.a, pairs.b]).all()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(occurrences, "_BAND_CELLS", 40)
        assert (np.vstack([band.toarray() for band in units.all_shared()]) == shared).all()


@pytest.fixture(scope="module")
def vectors():
    """Like terms of two words, each word with a vector of its own. A few are the same."""
    random = np.random.default_rng(0)
    words = random.standard_normal((150, DIMENSIONS), np.float32)
    found = words[random.integers(150, size=(2, 1500))].sum(axis=0)
    found += random.standard_normal(found.shape, np.float32) * 0.7
    found[-3:] = found[0]
    return unit(found)


def test_a_search_among_many_vectors_finds_nearly_all_pairs(vectors, monkeypatch):
    def extractor():
        return meaning.Meaning(vectors, read_breadth_network(None), [""] * len(vectors))

    def found():
        return [set(zip(*ends, strict=True)) for ends in extractor().candidates()]

    exact, pairs = found(), Pairs.of(extractor().candidates(), len(vectors))
    shares = extractor().features(pairs)["breadth_share"]
    monkeypatch.setattr(neighbours, "MOST_EXACT", 1000)
    monkeypatch.setattr(meaning, "_SAMPLE", 300)
    for every, searched in zip(exact, found(), strict=True):
        assert len(searched) == len(every) and len(searched & every) > 0.95 * len(every)
        assert all(a != b for a, b in searched)
    errors = extractor().features(pairs)["breadth_share"] - shares
    assert np.abs(errors).mean() < 0.1  # of a logarithm


def test_the_search_does_not_depend_on_how_products_are_added_up(vectors):
    assert (neighbours.nearest(vectors, 8) == neighbours.nearest(vectors[:, ::-1], 8)).all()


def test_many_candidates_are_judged_by_nearly_the_same_neighbours(vectors, monkeypatch):
    features = {"forest": 20 * vectors[:, 0], "name": np.zeros(len(vectors))}
    exact = vector_features(features, vectors)["neighbours"]
    monkeypatch.setattr(neighbours, "MOST_EXACT", 500)
    assert np.corrcoef(vector_features(features, vectors)["neighbours"], exact)[0, 1] > 0.99

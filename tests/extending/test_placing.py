"""A place is found by the terms that are there, in the way that this thesaurus has it."""

from types import SimpleNamespace

import numpy as np
import pytest

from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.relations.pairs import Pairs, from_cells, unit
from thesaurus_builder.relations.placing import find_places
from thesaurus_builder.relations.scoring import Probabilities

PARENTS, LEAVES, NEW = 6, 120, 12
SIZE = PARENTS + LEAVES + NEW


def places_by(vectors, topics, within=()):
    vocabulary = SimpleNamespace(terms=[Term(str(n), frequency=5) for n in range(SIZE)])
    corpus = SimpleNamespace(
        size=SIZE,
        keys=[(str(n),) for n in range(SIZE)],
        topics=topics,
        within=from_cells(within, SIZE),
        concordance=SimpleNamespace(vocabulary=vocabulary),
    )
    inherited = {n: [n % PARENTS] * (n >= PARENTS) for n in range(SIZE - NEW)}
    pairs = Pairs.of([(np.array([0]), np.array([1]))], SIZE)
    return find_places(corpus, vectors, inherited, pairs, Probabilities(*np.zeros((3, 2))))


def test_a_term_like_nothing_there_gets_no_place():
    kinds = np.arange(SIZE) % PARENTS
    kinds[-1] = PARENTS
    vectors = np.eye(PARENTS + 1, dtype=np.float32)[kinds]
    assert places_by(vectors, vectors).keys() == set(range(SIZE - NEW, SIZE - 1))


def test_a_term_is_not_placed_under_a_phrase_that_contains_it():
    vectors = np.eye(PARENTS, dtype=np.float32)[np.arange(SIZE) % PARENTS]
    term, phrase = SIZE - 1, (SIZE - 1) % PARENTS
    assert places_by(vectors, vectors)[term].broader == phrase
    assert term not in places_by(vectors, vectors, [(phrase, term, 1)])


@pytest.mark.parametrize("telling", ["meaning", "topic"])
def test_it_learns_which_sign_this_thesaurus_goes_by(telling):
    """One sign follows the hierarchy, and the other sorts the terms just as neatly across it."""
    random = np.random.default_rng(0)
    home = np.arange(SIZE) % PARENTS
    along, across = (
        unit(np.eye(PARENTS)[kinds] + random.normal(0, 0.05, (SIZE, PARENTS))).astype(np.float32)
        for kinds in (home, random.integers(PARENTS, size=SIZE))
    )
    vectors, topics = (along, across) if telling == "meaning" else (across, along)
    places = places_by(vectors, topics)
    assert {n: place.broader for n, place in places.items()} == {
        n: n % PARENTS for n in range(SIZE - NEW, SIZE)
    }
    assert all(home[other] == place.broader for place in places.values() for other in place.beside)

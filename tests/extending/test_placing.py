"""A place is found by the terms that are there, in the way that this thesaurus has it."""

import numpy as np
import pytest

from thesaurus_builder.arrays import unit
from thesaurus_builder.index.vocabulary import Term, Vocabulary
from thesaurus_builder.models.encoder import DIMENSIONS
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.placing.inherited import find_places
from thesaurus_builder.relations.scoring import Probabilities
from thesaurus_builder.relations.term_scores import TermScores

PARENTS, LEAVES, NEW = 6, 120, 12
SIZE = PARENTS + LEAVES + NEW


def places_by(vectors, topics, labels=None):
    terms = (Term((labels or {}).get(n, f"w{n}"), frequency=5) for n in range(SIZE))
    inherited = {n: [n % PARENTS] * (n >= PARENTS) for n in range(SIZE - NEW)}
    pairs = Pairs.of([(np.array([0]), np.array([1]))], SIZE)
    nothing = Probabilities(*np.zeros((len(Probabilities._fields), 2)))
    vectors = np.pad(vectors, [(0, 0), (0, DIMENSIONS - vectors.shape[1])])
    scores = TermScores(pairs, nothing, {}, vectors, topics)
    return find_places(Vocabulary("en", tuple(terms), SIZE), scores, inherited, None)


def test_a_term_like_nothing_there_gets_no_place():
    kinds = np.arange(SIZE) % PARENTS
    kinds[-1] = PARENTS
    vectors = np.eye(PARENTS + 1, dtype=np.float32)[kinds]
    assert places_by(vectors, vectors).keys() == set(range(SIZE - NEW, SIZE - 1))


def test_a_term_is_not_placed_under_a_phrase_that_contains_it():
    vectors = np.eye(PARENTS, dtype=np.float32)[np.arange(SIZE) % PARENTS]
    term, phrase = SIZE - 1, (SIZE - 1) % PARENTS
    assert places_by(vectors, vectors)[term].broader == phrase
    assert term not in places_by(vectors, vectors, {term: "density", phrase: "density limit"})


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

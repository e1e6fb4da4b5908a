import pytest
from hypothesis import given

from tests.affinity import naive
from thesaurus_builder.affinity.clusters import merging_pairs
from thesaurus_builder.affinity.counts import PairCounter
from thesaurus_builder.affinity.phrases import (
    KnownPhrases,
    PhraseMatch,
    phrase_merges,
    score_phrases,
)
from thesaurus_builder.affinity.schemes import DIRECTIONS, Scheme


@pytest.mark.parametrize("direction", DIRECTIONS)
@given(naive.corpora)
def test_a_merge_joins_its_groups_phrases_in_the_schemes_order(direction, corpus):
    scheme = Scheme("adjacent", direction)
    vocabulary, stream = naive.counted(corpus, naive.WORDS)
    labels = vocabulary.labels
    counts = naive.affinities(naive.terms_only(corpus, labels), labels, scheme)
    phrases = {(label,): [label] for label in labels}
    expected = []
    for _, first, second, *_ in naive.clusters(counts, labels):
        one, other = (first, second) if direction.startswith("AB") else (second, first)
        expected.append(phrases[one] + phrases[other])
        phrases[tuple(sorted(first + second, key=labels.index))] = expected[-1]
    edges = merging_pairs(PairCounter(stream, "adjacent", len(labels)), [scheme])[scheme]
    found = phrase_merges(edges, labels, scheme)
    assert [[labels[word] for word in merge.words] for merge in found] == expected


@pytest.mark.parametrize(
    ("proposed", "match"),
    [
        ("health care", ("health care providers", 2 / 3, True)),
        ("care health", ("health care providers", 2 / 3, False)),
        ("cash flow", ("cash flow", 1, True)),
        ("flow cash", ("cash flow", 1, False)),
        ("free flow", ("free cash flow", 2 / 3, True)),
        ("cash flow risk", ("", 0, False)),
    ],
)
def test_the_best_match_is_the_phrase_that_is_most_covered(proposed, match):
    listed = "health care providers", "free cash flow", "cash flow"
    known = KnownPhrases((phrase, tuple(phrase.split())) for phrase in listed)
    assert known.match(tuple(proposed.split())) == match


def test_a_valid_phrase_counts_as_complete():
    matches = [PhraseMatch("x", 1, True), PhraseMatch("x", 0.5), PhraseMatch(), PhraseMatch()]
    assert score_phrases("AB_A", matches, [False] * 4)[1:] == (4, 0.375, 0.25, 0, 0.25, 0.5)
    valid = [True, False, True, False]
    assert score_phrases("AB_A", matches, valid)[1:] == (4, 0.625, 0.5, 0.25, 0.5, 0.25)

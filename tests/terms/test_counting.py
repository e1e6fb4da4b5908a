"""Which words of a text count as which term."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.index.stream import term_stream
from thesaurus_builder.index.vocabulary import Term, Vocabulary

WORDS = st.sampled_from(["cost", "fixed", "asset", "of", "tax"])


def found(paragraphs, labels, **lists):
    document = Document("d", tuple(map(Paragraph, paragraphs)))
    vocabulary = Vocabulary("en", tuple(map(Term, labels)), len(labels), **lists)
    stream = term_stream(list(make_shards([document], "en")), vocabulary)
    return [labels[term] for term in stream.terms]


def naive(words, labels):
    while words:
        fitting = [label for label in labels if words[: len(label.split())] == label.split()]
        longest = max(fitting, key=len, default=None)
        yield from filter(None, [longest])
        words = words[len(longest.split()) if longest else 1 :]


@given(
    st.lists(st.lists(WORDS, min_size=1, max_size=12), min_size=1, max_size=4),
    st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), min_size=1, unique=True),
)
def test_the_longest_match_from_the_left_wins(paragraphs, labels):
    expected = [label for words in paragraphs for label in naive(words, labels)]
    assert found(map(" ".join, paragraphs), labels) == expected


@pytest.mark.parametrize(
    ("text", "labels", "expected"),
    [
        ("Fixed-Costs rose.", ["fixed cost"], ["fixed cost"]),
        ("An accountant does accounting.", ["account"], []),
        ("Shipping by ships.", ["ship"], ["ship"]),
        ("Securities need security.", ["security", "securities"], ["securities", "security"]),
        ("It is IT.", ["IT"], ["IT"]),
        ("The vertebrae and analyses.", ["analysis", "vertebra"], ["vertebra", "analysis"]),
        ("Two syndesmoses.", ["syndesmosis"], ["syndesmosis"]),
        ("Smooth muscles.", ["Muscle, Smooth"], ["Muscle, Smooth"]),
        ("It is fixed. Cost is not.", ["fixed cost"], []),
        ("The firm’s owners’ equity.", ["owner's equity"], ["owner's equity"]),
    ],
)
def test_inflections_fold_and_nothing_is_stemmed(text, labels, expected):
    assert found([text], labels) == expected


def test_an_abbreviation_counts_as_its_long_form():
    labels = ["value added tax rate", "value added tax"]
    abbreviations = {"VAT": "value added tax"}
    assert found(["The VAT rate, and VAT."], labels, abbreviations=abbreviations) == labels

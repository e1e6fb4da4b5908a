"""The method as it is defined, with no thought for speed, and corpora to try it on.

A corpus is documents of paragraphs of sentences of words.
"""

from fractions import Fraction
from itertools import combinations

from hypothesis import strategies as st

from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.shards import make_shard
from thesaurus_builder.index.stream import ranked, term_stream
from thesaurus_builder.index.vocabulary import Term, Vocabulary

WORDS = ["ash", "beech", "cedar", "elm", "fir", "oak", "pine", "yew"]
PHRASES = ["ash beech", "ash beech cedar", "beech oak", "oak oak"]
TERMS = [*WORDS, *PHRASES, "larch", "silver birch"]  # the last two never occur

sentences = st.lists(
    st.sampled_from([*WORDS, "ash beech", "the", "grows"]), min_size=1, max_size=14
)
paragraphs = st.lists(sentences.map(lambda words: " ".join(words).split()), min_size=1, max_size=4)
corpora = st.lists(st.lists(paragraphs, min_size=1, max_size=4), min_size=1, max_size=5)
term_lists = st.lists(st.sampled_from(TERMS), min_size=1, unique=True) | st.just(TERMS)


def text_of(paragraph):
    return " ".join(" ".join(sentence).capitalize() + "." for sentence in paragraph)


def unranked(corpus, terms):
    """The product's vocabulary and stream, from a shard for each document."""
    documents = [Document("", tuple(Paragraph(text_of(p)) for p in text)) for text in corpus]
    vocabulary = Vocabulary("en", tuple(map(Term, terms)), len(terms))
    stream = term_stream([make_shard([document], "en") for document in documents], vocabulary)
    return vocabulary, stream


def counted(corpus, terms, subjects=None):
    return ranked(*unranked(corpus, terms), subjects)


def terms_only(corpus, terms):
    def match(words):
        if not words:
            return []
        length = next((n for n in (3, 2, 1) if " ".join(words[:n]) in terms), 0)
        return [" ".join(words[:length])] * bool(length) + match(words[length or 1 :])

    return [[[match(sentence) for sentence in p] for p in document] for document in corpus]


def rank(corpus, terms):
    texts = [[t for p in document for sentence in p for t in sentence] for document in corpus]
    return sorted(
        terms,
        key=lambda t: (-sum(text.count(t) for text in texts), -sum(t in text for text in texts), t),
    )


def units(corpus, unit):
    """Each unit as a list of its next smaller parts, each a list of terms."""
    if unit == "document":
        return [[[t for sentence in p for t in sentence] for p in document] for document in corpus]
    if unit == "paragraph":
        return [p for document in corpus for p in document]
    return [[[t] for t in sentence] for document in corpus for p in document for sentence in p]


def affinities(corpus, labels, scheme):
    """(together, given) by pair, for a corpus of terms only."""
    reach = {"adjacent": 1, "window": 6}.get(scheme.unit, 1000)
    terms, orders = [], []
    for parts in units(corpus, scheme.unit):
        terms.append({term for part in parts for term in part})
        near = [(x, y) for i, x in enumerate(parts) for y in parts[i + 1 : i + 1 + reach]]
        orders.append({(x, y) for xs, ys in near for x in xs for y in ys})
    found = {}
    for a, b in combinations(labels, 2):
        order = (a, b) if scheme.direction[:2] == "AB" else (b, a)
        if together := sum(order in unit for unit in orders):
            given = a if scheme.direction[-1] == "A" else b
            found[a, b] = together, sum(given in unit for unit in terms)
    return found


def clusters(counts, labels, linkage="single", min_support=1):
    """(number, first group, second group, affinity, strongest pair) for each merge."""
    strength = {
        (labels.index(a), labels.index(b)): Fraction(together, given)
        for (a, b), (together, given) in counts.items()
        if together >= min_support
    }

    def option(first, second):
        pairs = [(min(x, y), max(x, y)) for x in first for y in second]
        values = [strength.get(pair, 0) for pair in pairs]
        pair = min(pairs, key=lambda pair: (-strength.get(pair, 0), pair))
        if linkage == "single":
            return -max(values), pair, first, second, pair
        affinity = min(values) if linkage == "complete" else Fraction(sum(values), len(values))
        return -affinity, (first[0], second[0]), first, second, pair

    groups, found = [[term] for term in range(len(labels))], []
    while len(groups) > 1:
        affinity, _, first, second, pair = min(option(*two) for two in combinations(groups, 2))
        if not affinity:
            break
        groups = sorted([g for g in groups if g not in (first, second)] + [sorted(first + second)])
        pair = sorted(pair, key=lambda term: term in second)
        first, second, pair = (tuple(labels[t] for t in terms) for terms in (first, second, pair))
        found.append((len(labels) + len(found) + 1, first, second, -affinity, pair))
    return found

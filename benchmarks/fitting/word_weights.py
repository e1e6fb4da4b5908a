"""Fit the weights of everyday English words, on textbooks, YSO's labels and examples.

python -m benchmarks.fitting.word_weights

No thesaurus that a draft is scored against is used, so one table serves every fold.
"""

import gzip
import json
import re
from collections import Counter, defaultdict

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.data_sets import DATA, WORK, judge
from benchmarks.fitting import word_examples
from thesaurus_builder.corpus.word_frequencies import word_frequencies
from thesaurus_builder.language import language_for, wordnet
from thesaurus_builder.models.encoder import open_encoder
from thesaurus_builder.terms.word_weights import WORD_WEIGHTS

ENGLISH = language_for("en")
NOT_TEXTBOOKS = ("astro-ph", "medquad")
LEAST_FREQUENCY, FEWEST_BOOKS = 2e-6, 3


def textbooks():
    """The records of each textbook in the large corpus."""
    books = defaultdict(list)
    for path in sorted((DATA / "large" / "corpus").iterdir()):
        for record in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            books[record["id"].partition("/")[0]].append(record)
    return {name: books[name] for name in sorted(books) if name not in NOT_TEXTBOOKS}


def rates(words):
    """Uses per million words, with a row for each book."""
    rows = []
    for records in textbooks().values():
        text = " ".join(record["text"] for record in records).lower()
        folded = Counter()
        for word, count in Counter(re.findall("[a-z]+", text)).items():
            folded[ENGLISH.fold(word)] += count
        rows.append(np.array([folded[word] for word in words]) * 1e6 / folded.total())
    return np.array(rows)


def chances(words, features, examples, counterexamples, likely_counterexamples):
    """A logistic regression's; for an example, halfway between that and what it was given as."""
    weights = dict.fromkeys(likely_counterexamples, 0.2)
    weights |= dict.fromkeys([*examples, *counterexamples], 1)
    weight = np.array([weights.get(word, 0) for word in words])
    target, known = np.isin(words, examples), weight > 0
    model = LogisticRegression(max_iter=500).fit(features[known], target[known], weight[known])
    fitted = model.predict_proba(features)[:, 1]
    return np.where(weight == 1, (fitted + target) / 2, fitted)


def main():
    common = (word for word, share in word_frequencies("en").items() if share > LEAST_FREQUENCY)
    words = {ENGLISH.fold(word) for word in common if re.fullmatch("[a-z]{3,}", word)}
    words = sorted(words - ENGLISH.function_words.keys())
    by_book = rates(words)
    widespread = (by_book > 0).sum(axis=0) >= FEWEST_BOOKS
    words, by_book = np.array(words)[widespread].tolist(), by_book[:, widespread]
    shares = (by_book + 0.01) / (by_book + 0.01).sum(axis=0)
    evenness = -(shares * np.log(shares)).sum(axis=0) / np.log(len(by_book))
    usual_rate = np.log10(np.median(by_book, axis=0) + 1)

    yso = judge().read_reference(DATA / "indexed" / "yso-labels.ttl.gz", "en")
    labels = [
        [ENGLISH.fold(word) for word in judge().unqualified(label).lower().split()]
        for label in yso.preferred.values()
    ]
    subjects = {label[0] for label in labels if len(label) == 1}
    modifiers, heads = (Counter(one[end] for one in labels if len(one) == 2) for end in (0, 1))
    WORK.mkdir(exist_ok=True)
    # The factors put the features on like scales.
    features = np.column_stack(
        [
            4 * open_encoder(None, WORK).vectors(words),
            4 * evenness,
            usual_rate,
            [0.7 * (word in subjects) for word in words],
            np.log1p([modifiers[word] for word in words]) / 2,
            np.log1p([heads[word] for word in words]) / 2,
            [word in wordnet.links().nouns_of_adjectives for word in words],
        ]
    )
    vague = chances(
        words, features, word_examples.VAGUE_NOUNS, word_examples.SUBJECT_NOUNS, subjects
    )
    passing = chances(
        words,
        features,
        word_examples.PASSING_MODIFIERS,
        word_examples.CLASSIFYING_MODIFIERS + word_examples.SUBJECT_NOUNS,
        [word for word, count in modifiers.items() if count > 1],
    )
    hundredths = np.rint(100 * np.column_stack([evenness, usual_rate, vague, passing])).astype(int)
    text = json.dumps(dict(zip(words, hundredths.tolist(), strict=True)), separators=(",", ":"))
    WORD_WEIGHTS.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()

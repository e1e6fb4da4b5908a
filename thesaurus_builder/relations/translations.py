"""How likely a term of one language and a term of another are to name the same concept."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.language.word_classes import WordClass
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.models.logistic import read_logistic
from thesaurus_builder.relations.matrices import Matrix, incidence, unit_rows

_NEAREST = 8  # of the other language's terms, for each term
_LETTERS = 0.25  # what spelling counts for in a shortlist, beside meaning
# Set by hand. In documents, unlike thesauri, the nearest term is often just another rare word.
_CLOSE, _DOUBT, _QUOTED = 0.82, 8, 0.3
_ROWS = 500  # compared at once
_LINKING = WordClass.D, WordClass.K, WordClass.P, WordClass.T, WordClass.C
# So that "Elektrizität" is spelled like "electricity".
_ALIKE = str.maketrans("kzy", "cci")


class Terms(NamedTuple):
    labels: Sequence[str]
    language: str


class Equivalents(NamedTuple):
    """Pairs of one of our terms and one of theirs, by number, likeliest first."""

    ours: Integers
    theirs: Integers
    probabilities: Floats


def find_equivalents(ours: Terms, theirs: Terms, encoder: Encoder | None) -> Equivalents:
    """The `encoder` is the multilingual one. Without it, only spelling tells."""
    if not (ours.labels and theirs.labels):
        return Equivalents(np.zeros(0, int), np.zeros(0, int), np.zeros(0))
    rows, columns, features = pair_features(ours, theirs, encoder)
    part = "with_model" if encoder else "without_model"
    probabilities = read_logistic(None, "translations", part).predict(features)
    if encoder:
        closeness = features["meaning"] + _LETTERS * features["letters"] ** 2
        probabilities *= np.exp(-_DOUBT * np.maximum(_CLOSE - closeness, 0))
    doubtful = _quoted(ours, theirs.language)[rows] | _quoted(theirs, ours.language)[columns]
    probabilities = (probabilities * np.where(doubtful, _QUOTED, 1)).round(4)
    order = np.argsort(-probabilities, kind="stable")
    return Equivalents(rows[order], columns[order], probabilities[order])


def is_quoted(label: str, language: str, other: str) -> bool:
    """Whether it is in the `other` language, as "wind energy" in a French list of references."""
    own, foreign = language_for(language).commonness, language_for(other).commonness
    return all(foreign(word) > own(word) + 1 for word in label.split())


def _quoted(terms: Terms, other: str) -> Flags:
    return np.array([is_quoted(label, terms.language, other) for label in terms.labels], bool)


def pair_features(
    ours: Terms, theirs: Terms, encoder: Encoder | None
) -> tuple[Integers, Integers, Features]:
    """Each term with those of the other language that are most like it."""
    texts = [in_running_text(label) for side in (ours, theirs) for label in side.labels]
    words = [*_content_words(ours), *_content_words(theirs)]
    every = list(dict.fromkeys([*texts, *(word for some in words for word in some)]))
    numbers = {text: number for number, text in enumerate(every)}
    likeness = _Likeness(every, encoder)
    one, other = np.split(np.array([numbers[text] for text in texts]), [len(ours.labels)])

    of_ours, our_best = likeness.nearest(one, other)
    of_theirs, their_best = likeness.nearest(other, one)
    forth = np.arange(len(one))[:, None] * len(other) + of_ours
    back = of_theirs * len(other) + np.arange(len(other))[:, None]
    rows, columns = np.divmod(np.union1d(forth, back), len(other))
    meaning, letters = likeness.of_pairs(one[rows], other[columns])
    whole = meaning + _LETTERS * letters
    features = {"meaning": meaning, "letters": letters}
    for side, best in (("our", our_best[rows]), ("their", their_best[columns])):
        rival = np.where(whole > best[:, 0] - 1e-5, best[:, 1], best[:, 0])
        features[f"{side}_lead"] = np.clip(whole - rival, 0, 0.2)
        features[f"{side}_lag"] = np.sqrt(np.maximum(rival - whole, 0))
        features[f"{side}_crowd"] = best.mean(axis=1)

    # "Rotor blade" is close to "pale", but nothing there stands for "rotor".
    counts = np.array(list(map(len, words)))
    parts = [[numbers[word] for word in some] for some in words]
    wholes = [[*some, numbers[text]] for some, text in zip(parts, texts, strict=True)]
    a, b = rows.tolist(), (columns + len(one)).tolist()
    least = [
        likeness.least_matched([parts[n] for n in these], [wholes[n] for n in those])
        for these, those in ((a, b), (b, a))
    ]
    compounds = any(language_for(side.language).compounds for side in (ours, theirs))
    uneven = np.minimum(np.abs(counts[a] - counts[b]), 2).astype(np.float32)
    features |= {
        "least_matched": np.minimum(*least),
        "better_matched": np.maximum(*least),
        "uneven": uneven * (not compounds),
        "uneven_compounds": uneven * compounds,
    }
    return rows, columns, features


def _content_words(terms: Terms) -> list[list[str]]:
    language = language_for(terms.language)
    folding, found = Folding(language), []
    for text in map(in_running_text, terms.labels):
        words = [w for w in folding.key(text) if language.function_words.get(w) not in _LINKING]
        if language.capitalises_nouns:
            words = list(map(str.capitalize, words))
        found.append(words if len(words) > 1 else [text])
    return found


class _Likeness:
    """Of texts, by number."""

    def __init__(self, texts: Sequence[str], encoder: Encoder | None) -> None:
        self._vectors = encoder.vectors(texts) if encoder else np.zeros((len(texts), 1), "f")
        runs = incidence(map(_letter_runs, texts))
        self._letters: Matrix = unit_rows(runs)

    def nearest(self, these: Integers, those: Integers) -> tuple[Integers, Floats]:
        """For each of `these`, the places in `those` of the most alike; and how alike, in order."""
        vectors, letters = self._vectors[those].T, self._letters[those].T
        count, places, values = min(_NEAREST, len(those)), [], []
        for block in np.array_split(these, 1 + len(these) // _ROWS):
            alike = self._vectors[block] @ vectors
            alike += _LETTERS * (self._letters[block] @ letters).toarray()
            places.append(best := np.argpartition(-alike, count - 1, axis=1)[:, :count])
            values.append(-np.sort(-np.take_along_axis(alike, best, axis=1), axis=1))
        padded = np.pad(np.concatenate(values), ((0, 0), (0, _NEAREST - count)))
        return np.concatenate(places), padded

    def of_pairs(self, these: Integers, those: Integers) -> tuple[Floats, Floats]:
        meaning = [
            np.einsum("ij,ij->i", self._vectors[these[rows]], self._vectors[those[rows]])
            for rows in (slice(n, n + 20 * _ROWS) for n in range(0, len(these), 20 * _ROWS))
        ]
        return np.concatenate(meaning), (self._letters[these] * self._letters[those]).sum(axis=1)

    def least_matched(self, words: list[list[int]], others: list[list[int]]) -> Floats:
        """For each list of words, how well the other list matches its worst matched one."""
        lists = list(zip(words, others, strict=True))
        pairs = np.array([(word, x) for some, other in lists for word in some for x in other])
        meaning, letters = self.of_pairs(*pairs.T)
        by_word = np.cumsum([0, *(len(other) for some, other in lists for _ in some)])[:-1]
        best = np.maximum.reduceat(np.maximum(meaning, letters), by_word)
        least: Floats = np.minimum.reduceat(best, np.cumsum([0, *map(len, words)])[:-1])
        return least


def _letter_runs(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(one for one in letters if not unicodedata.combining(one)).translate(_ALIKE)
    return [f" {word} "[n : n + 3] for word in plain.split() for n in range(len(word))]

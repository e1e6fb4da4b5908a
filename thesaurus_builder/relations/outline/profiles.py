"""What is known of a term or a heading: its words, its meaning, and where it is used."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats, Integers, unit
from thesaurus_builder.index.vocabulary import Term, in_running_text
from thesaurus_builder.language.base import Key, Language
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.matrices import Matrix, tally, unit_rows
from thesaurus_builder.relations.outline.passages import Passages

_TOPICS, _LETTERS, _HASHES = 48, 4, 2**16
_CONTEXT = 0.35  # what its passages count for in a term's vector, beside its label
_TITLES = 0.6  # beside the other terms
_LONE_WORD = 0.3  # what a word of a heading counts for, beside the whole phrase


def heading_parts(label: str, language: Language) -> list[str]:
    """
    >>> from thesaurus_builder.language import language_for
    >>> heading_parts("Pay, leave & benefits", language_for("en"))
    ['Pay', 'leave', 'benefits']
    """
    parts = re.split(rf"(?i)[,;/&]| (?:{language.both}) ", label)
    return [part.strip() for part in parts if re.search(r"\w", part)] or [label]


@dataclass(frozen=True)
class Profiles:
    """A row for each label. Vectors, letters and topics are of length one."""

    parts: list[tuple[Key, ...]]
    """“Pay and benefits” has two."""
    letters: Matrix
    passages: Matrix
    topics: Floats
    vectors: Floats | None

    def __len__(self) -> int:
        return len(self.parts)

    def __getitem__(self, rows: Integers) -> "Profiles":
        vectors = None if self.vectors is None else self.vectors[rows]
        parts = [self.parts[row] for row in rows]
        return Profiles(parts, self.letters[rows], self.passages[rows], self.topics[rows], vectors)


class Profiler:
    """Any thread may make one, since the encoder is not used until `terms` are."""

    def __init__(self, corpus: CorpusIndex, encoder: Encoder | None) -> None:
        self._corpus, self.encoder = corpus, encoder
        self.passages = Passages(corpus)
        self._counts = self.passages.counts(np.arange(corpus.size))
        runs = _letter_runs(corpus.keys)
        self._rarity = np.log1p(corpus.size / (1 + runs.count_nonzero(axis=0))).astype(np.float32)
        used = unit_rows(self._counts.log1p())
        self._usual: Floats = used.sum(axis=0) / np.float32(max(corpus.size, 1))
        self._axes = corpus.cached(_main_axes, used, self._usual)

    @cached_property
    def terms(self) -> Profiles:
        corpus = self._corpus
        terms = self.profiles(corpus.labels, [(key,) for key in corpus.keys], self._counts)
        if terms.vectors is None:
            return terms
        vectors = terms.vectors + _pulls(corpus) * self._contexts(terms.vectors)
        return replace(terms, vectors=unit(vectors))

    def _contexts(self, vectors: Floats) -> Floats:
        """For each term, what its passages are about: their other terms, and their titles."""
        used = self._counts.log1p()
        found = self._corpus.cached(_company, used, vectors)
        titles, titled = self.passages.titles()
        if self.encoder and len(titles) > 1:
            named = _centred(self.encoder.vectors(titles))
            found += _TITLES * _centred(unit(used @ titled @ named))
        return unit(found)

    def headings(self, labels: Sequence[str]) -> Profiles:
        """A heading is used wherever one of its parts is and, a little, where their words are."""
        language, key = self._corpus.language, self._corpus.folding.key
        parts = [heading_parts(label, language) for label in labels]
        shares = [
            (row, phrase, 1.0 if phrase == part else _LONE_WORD)
            for row, some in enumerate(parts)
            for part in some
            for phrase in dict.fromkeys([part, *part.split()])
            if phrase.lower() not in language.function_words
        ]
        rows = np.array([row for row, _, _ in shares], int)
        found = self.passages.counts(self.passages.rows([phrase for _, phrase, _ in shares]))
        weights = np.array([weight for _, _, weight in shares])
        # Each phrase has the same say, however common it is.
        weights /= 1 + np.sqrt(found.count_nonzero(axis=1))
        weights /= np.bincount(rows, weights, len(labels))[rows]
        counts = tally(rows, np.arange(len(rows)), (len(labels), len(rows)), weights) @ found
        return self.profiles(labels, [tuple(map(key, some)) for some in parts], counts)

    def profiles(
        self, labels: Sequence[str], parts: list[tuple[Key, ...]], counts: Matrix
    ) -> Profiles:
        letters = _letter_runs([sum(keys, ()) for keys in parts]) * self._rarity
        used = unit_rows(counts.log1p())
        occurs = (counts.count_nonzero(axis=1) > 0)[:, None]
        topics = unit((used @ self._axes - self._usual @ self._axes) * occurs)
        texts = list(map(in_running_text, labels))
        vectors = self.encoder.vectors(texts) if self.encoder else None
        return Profiles(parts, unit_rows(csr_array(letters)), counts, topics, vectors)


def _company(used: Matrix, vectors: Floats) -> Floats:
    """For each term, the direction of the other terms in its passages."""
    rarity: Floats = np.log(used.shape[1] / (1 + used.count_nonzero(axis=1)), dtype=np.float32)
    telling = csr_array(used * np.maximum(rarity, 0)[:, None])
    lengths: Floats = np.sqrt((telling * telling).sum(axis=0))
    telling = csr_array(telling * np.reciprocal(3 + lengths))
    centred = vectors - vectors.mean(axis=0)
    others = used @ (telling.T @ centred) - (used * telling).sum(axis=1)[:, None] * centred
    return _centred(unit(others))


def _centred(vectors: Floats) -> Floats:
    return unit(vectors - vectors.mean(axis=0))


def _pulls(corpus: CorpusIndex) -> Floats:
    """A column of how far each term's vector is drawn towards its context."""
    terms = corpus.concordance.vocabulary.terms
    return np.array([[_CONTEXT * _opacity(term) * bool(term.frequency)] for term in terms], "f")


def _opacity(term: Term) -> float:
    """The fewer words a label has, the less it says of its subject; and a name, less again."""
    short = len(term.label.split()) == 1
    if term.name_kind in ("product", "other", "person") or (short and term.label.isupper()):
        return 3 if short else 2
    return 1.6 if short else 1


def _letter_runs(keys: Sequence[Key]) -> Matrix:
    """So that a word is like its compounds and derivatives, in any language."""
    cells = [
        (row, zlib.crc32(f" {word} "[start : start + _LETTERS].encode()) % _HASHES)
        for row, key in enumerate(keys)
        for word in key
        for start in range(max(len(word) + 3 - _LETTERS, 1))
    ]
    rows, columns = np.array(cells, int).reshape(-1, 2).T
    return tally(rows, columns, (len(keys), _HASHES))


def _main_axes(rows: Matrix, mean: Floats) -> Floats:
    """The rows' principal components, by a randomised decomposition (Halko and others, 2011)."""
    axes = np.random.default_rng(0).standard_normal((rows.shape[1], _TOPICS), np.float32)
    for _ in range(4):
        by_row = rows @ axes - mean @ axes
        by_row = np.linalg.qr(by_row)[0]
        axes = rows.T @ by_row - np.outer(mean, by_row.sum(axis=0))
    orthogonal: Floats = np.linalg.qr(axes)[0]
    return orthogonal

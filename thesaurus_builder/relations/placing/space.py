"""Terms and other labels as rows of arrays, and how alike any of them are.

Rows are added as they are needed, so their order differs from one process to the next. No result
may depend on it.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats, Integers, on_grid, spans, unit
from thesaurus_builder.index.vocabulary import Term, Vocabulary
from thesaurus_builder.language.base import Key
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.relations.features.base import content_words, whole_key
from thesaurus_builder.relations.features.breadth import SHARPNESS, read_breadth_network
from thesaurus_builder.relations.matrices import Matrix
from thesaurus_builder.relations.placing.bags import Bags, checksum
from thesaurus_builder.relations.term_scores import TermScores

NO_RANK = -1
_STEM, _LETTERS = 5, 4
_GRID, _NEGLIGIBLE = 1024, 0.01
_LENDERS, _SPARE_ROWS = 8, 256


class NewLabel(NamedTuple):
    """A label to be added. It shares the pairs of the term of that `rank`, if it has one."""

    term: Term
    rank: int = NO_RANK
    topic: Floats | None = None


class TermSpace:
    """The first rows are the vocabulary's terms, by rank."""

    def __init__(self, vocabulary: Vocabulary, scores: TermScores, weights: Path | None) -> None:
        self._folding, self.scores = vocabulary.folding(), scores
        self._network = read_breadth_network(weights) if self.has_vectors else None
        self._language, self.term_count = self._folding.language, len(vocabulary.terms)
        self._known = {whole_key(label, self._folding) for label in vocabulary.labels}
        self.terms: list[Term] = []
        self.keys: list[Key] = []
        self._with_key: dict[Key, list[int]] = defaultdict(list)
        self._columns: dict[str, Floats] = {}
        self._latest: tuple[object, Features] = None, {}
        keys = list(map(self._key, vocabulary.labels))
        self._words = Bags(list(map(self._stems, keys)))
        self._letters = Bags(list(map(self._runs, keys)))
        pairs, chances = scores.pairs, scores.probabilities
        self._chances = chances._asdict() | {
            "narrower": chances.broader[pairs.back],
            "below": chances.above[pairs.back],
        }
        self._broader = pairs.matrix(chances.broader * (chances.broader > _NEGLIGIBLE))
        self._drawn = np.append(np.bincount(pairs.b, chances.broader, pairs.size), 0)
        self.ranks: Integers = np.zeros(0, int)
        self._append(vocabulary.terms, keys, np.arange(len(keys)), scores.vectors, scores.topics)

    def __len__(self) -> int:
        return len(self.terms)

    def __getitem__(self, name: str) -> Floats:
        """A number or a vector for each row: see `_append`."""
        return self._columns[name][: len(self)]

    @property
    def has_vectors(self) -> bool:
        return self.scores.vectors is not None

    def add(self, entries: Sequence[NewLabel], vectors: Floats | None) -> range:
        """What an entry lacks, it borrows from the terms that are spelled most like it."""
        first, keys = len(self), [self._key(entry.term.label) for entry in entries]
        ranks = np.array([entry.rank for entry in entries], int)
        lenders = self._lenders(keys)
        topics = unit(lenders @ self.scores.topics)
        for row, (_, rank, topic) in enumerate(entries):
            if rank != NO_RANK or topic is not None:
                topics[row] = self.scores.topics[rank] if topic is None else topic
        if self.scores.vectors is None:
            vectors = None
        elif vectors is None:
            vectors = unit(lenders @ self.scores.vectors)
        self._append([entry.term for entry in entries], keys, ranks, vectors, topics)
        return range(first, len(self))

    def _lenders(self, keys: Sequence[Key]) -> Matrix:
        alike = csr_array(
            self._letters.cosines_of(list(map(self._runs, keys)))[:, : self.term_count]
        )
        alike.sort_indices()
        for start, end in zip(alike.indptr[:-1], alike.indptr[1:], strict=True):
            row = alike.data[start:end]
            row[np.argsort(-row, kind="stable")[_LENDERS:]] = 0
        alike.eliminate_zeros()
        return csr_array(alike * alike)

    def _append(
        self,
        terms: Sequence[Term],
        keys: Sequence[Key],
        ranks: Integers,
        vectors: Floats | None,
        topics: Floats,
    ) -> None:
        for row, key in enumerate(keys, len(self)):
            self._with_key[key].append(row)
        self.terms += terms
        self.keys += keys
        self.ranks = np.append(self.ranks, ranks)
        self._words.add(list(map(self._stems, keys)))
        self._letters.add(list(map(self._runs, keys)))
        new: dict[str, Floats] = {
            "topics": on_grid(topics, _GRID),
            "frequency": np.log1p([term.frequency for term in terms]),
            "length": np.log([len(key) for key in keys]),
            "is_name": np.array([bool(term.name_kind) for term in terms], float),
            "has_pairs": (ranks != NO_RANK).astype(float),
            "drawn": np.log(0.1 + self._drawn[ranks]),
            "head_code": np.array([checksum(self.head(key)) for key in keys], float),
            "tiebreak": np.array([checksum(term.label) for term in terms]) / 2**32,
        }
        if vectors is not None and self._network:
            # In doubles, so that a row comes out the same whatever is computed along with it.
            below, above, aptness = self._network.roles(vectors.astype(np.float64))
            roles = {"vectors": vectors, "below": below / SHARPNESS, "above": above}
            new |= {
                name: on_grid(one, _GRID) for name, one in (roles | {"aptness": aptness}).items()
            }
        for name, values in new.items():
            self._store(name, values)

    def _store(self, name: str, values: Floats) -> None:
        """With room to spare, so that adding one label does not copy all vectors."""
        first, column = len(self) - len(values), self._columns.get(name, values[:0])
        if len(column) < len(self):
            spare = np.zeros((len(values) + _SPARE_ROWS, *values.shape[1:]), values.dtype)
            self._columns[name] = column = np.concatenate([column[:first], spare])
        column[first : len(self)] = values

    def likeness(self, rows: Integers) -> Features:
        """Each has a row for each of these, and a column for every row of the space."""
        key = len(self), rows.tolist()
        if key != self._latest[0]:  # a card asks about one term several times
            self._latest = key, self._likeness(rows)
        return dict(self._latest[1])

    def _likeness(self, rows: Integers) -> Features:
        found = self._pair_chances(rows)
        found["topic"] = self["topics"][rows] @ self["topics"].T
        found["words"], found["letters"] = self._words.cosines(rows), self._letters.cosines(rows)
        found["covers"], found["covered"] = self._words.coverage(rows)
        found["same_head"] = (self["head_code"][rows, None] == self["head_code"]).astype(np.float32)
        found["head"] = np.zeros_like(found["topic"])
        for n, row in enumerate(rows.tolist()):
            for head in self._language.heads(self.keys[row]):
                found["head"][n, self._with_key.get(head, [])] = 1
        if self.has_vectors:
            found["meaning"] = self["vectors"][rows] @ self["vectors"].T
            found["kin"] = self["below"][rows] @ self["below"].T
            found["breadth"] = self["below"][rows] @ self["above"].T
        else:
            found |= {name: np.zeros_like(found["topic"]) for name in ("meaning", "kin", "breadth")}
        for values in found.values():
            values[np.arange(len(rows)), rows] = 0
        return found

    def to_likely_broader(self, values: Floats) -> Floats:
        """Each row's values for terms, passed on to those terms' broader ones by probability."""
        passed = np.zeros((len(values), self.term_count + 1), np.float32)
        passed[:, :-1] = values[:, : self.term_count] @ self._broader
        return passed[:, self.ranks]

    def _pair_chances(self, rows: Integers) -> Features:
        pairs, ranks = self.scores.pairs, self.ranks[rows]
        sizes = np.where(ranks == NO_RANK, 0, pairs.starts[ranks + 1] - pairs.starts[ranks])
        places, owners = spans(pairs.starts[ranks], sizes), np.repeat(np.arange(len(rows)), sizes)
        found = np.zeros((len(self._chances), len(rows), len(self)), np.float32)
        found[:, owners, pairs.b[places]] = [values[places] for values in self._chances.values()]
        renamed = self.term_count + np.flatnonzero(self.ranks[self.term_count :] != NO_RANK)
        found[:, :, renamed] = found[:, :, self.ranks[renamed]]
        return dict(zip(self._chances, found, strict=True))

    def resemblance(self, rows: Integers, others: Integers) -> Floats:
        """A plain cosine between each of these and each of those: by meaning, or else by words."""
        if self.has_vectors:
            return self["vectors"][rows] @ self["vectors"][others].T
        return (self._words[rows] @ self._words[others].T).toarray()

    def words(self, rows: Integers) -> Matrix:
        """A column for each stem, and rows of length one."""
        return self._words[rows]

    def head(self, key: Key) -> str:
        """The word that says what kind of thing it is."""
        heads = [] if self._language.compounds else list(self._language.heads(key))
        return (heads[-1] if heads else key)[-1]

    def _key(self, label: str) -> Key:
        return self._language.parted(whole_key(label, self._folding), self._known)

    def _stems(self, key: Key) -> list[str]:
        return [word[:_STEM] for word in content_words(key, self._language)]

    def _runs(self, key: Key) -> list[str]:
        text = f" {' '.join(content_words(key, self._language))} "
        return [text[n : n + _LETTERS] for n in range(max(len(text) + 1 - _LETTERS, 1))]

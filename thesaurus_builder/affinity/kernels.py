"""The compiled loops. Importing this module loads numba, so callers import it late."""

import numpy as np
from numba import njit

from thesaurus_builder.arrays import Floats, Integers


@njit(cache=True, nogil=True)
def count_spans(
    first_row: int,
    row_starts: Integers,
    row_entries: Integers,
    unit_ends: Integers,
    terms: Integers,
    first: Integers,
    last: Integers,
    before: Integers,
    after: Integers,
) -> None:
    """Entries are a unit's distinct terms by rank, each with its first and last place in it."""
    for row in range(len(before)):
        ahead, behind = before[row], after[row]
        for i in row_entries[row_starts[first_row + row] : row_starts[first_row + row + 1]]:
            opens, closes = first[i], last[i]
            for j in range(i + 1, unit_ends[i]):
                ahead[terms[j]] += opens < last[j]
                behind[terms[j]] += first[j] < closes


@njit(cache=True, nogil=True)
def count_windows(
    first_row: int,
    row_starts: Integers,
    row_places: Integers,
    terms: Integers,
    sentences: Integers,
    reach: int,
    counts: Integers,
) -> None:
    """Count sentences with a lower-ranked term within `reach` places; backwards if negative."""
    step = 1 if reach > 0 else -1
    for row in range(len(counts)):
        a = first_row + row
        counted_in = np.full(counts.shape[1], -1)
        for i in row_places[row_starts[a] : row_starts[a + 1]]:
            for j in range(i + step, i + reach + step, step):
                if j < 0 or j >= len(terms) or sentences[j] != sentences[i]:
                    break
                b = terms[j]
                if b > a and counted_in[b] != sentences[i]:
                    counted_in[b] = sentences[i]
                    counts[row, b] += 1


@njit(cache=True, nogil=True)
def insert_rows(
    first_row: int,
    together: Integers,
    containing: Integers,
    given_a: bool,
    joins: Integers,
    affinities: Floats,
    pairs: Integers,
) -> None:
    """Add terms to a single-linkage forest, last rank first (SLINK; Sibson, 1973).

    Term b's group joins that of `joins[b]` at `affinities[b]`, through the pair numbered
    `pairs[b]`. The pair's number, a * size + b, settles equal affinities. O(size) memory.
    """
    size = len(containing)
    new_affinities, new_pairs = np.zeros(size), np.zeros(size, np.int64)
    for a in range(first_row + len(together) - 1, first_row - 1, -1):
        joins[a], affinities[a] = a, -1.0
        for b in range(a + 1, size):
            given = containing[a] if given_a else containing[b]
            new_affinities[b] = together[a - first_row, b] / max(given, 1)
            new_pairs[b] = a * size + b
        for b in range(size - 1, a, -1):
            affinity, pair, parent = new_affinities[b], new_pairs[b], joins[b]
            if affinity > affinities[b] or (affinity == affinities[b] and pair < pairs[b]):
                affinity, affinities[b] = affinities[b], affinity
                pair, pairs[b] = pairs[b], pair
                joins[b] = a
            if affinity > new_affinities[parent] or (
                affinity == new_affinities[parent] and pair < new_pairs[parent]
            ):
                new_affinities[parent], new_pairs[parent] = affinity, pair
        for b in range(size - 1, a, -1):
            parent = joins[b]
            if affinities[parent] > affinities[b] or (
                affinities[parent] == affinities[b] and pairs[parent] <= pairs[b]
            ):
                joins[b] = a

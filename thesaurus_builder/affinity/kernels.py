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
    min_support: int,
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
            count = together[a - first_row, b]
            new_affinities[b] = count / given if count >= min_support else 0.0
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


@njit(cache=True, nogil=True)
def agglomerate(matrix: Floats, average: bool) -> list[tuple[int, int, float]]:
    """Average or complete linkage: each merge's strongest pair, and its groups' affinity.

    The matrix is symmetric. Above the diagonal it comes to hold the affinities of groups, each
    at its first term; below, it keeps those of terms. A merge never raises an affinity, so each
    row's best is a bound that is only checked once it leads (Müllner, 2011).
    """
    size = len(matrix)
    bounds, sizes = np.ones(size), np.ones(size)
    following = np.full(size, -1)  # the next term of the same group
    found = []
    while size and bounds.max() > 0:
        first = int(np.argmax(bounds))
        second, best = _nearest_group(matrix[first], sizes, first)
        if best < bounds[first]:
            bounds[first] = best
            continue
        a, b = _strongest_pair(matrix, following, first, second)
        found.append((a, b, best))

        share = sizes[second] / (sizes[first] + sizes[second])
        for other in range(size):
            if sizes[other] and other != first and other != second:
                kept = min(first, other), max(first, other)
                one, two = matrix[kept], matrix[min(second, other), max(second, other)]
                matrix[kept] = one + share * (two - one) if average else min(one, two)
        last = first
        while following[last] >= 0:
            last = following[last]
        sizes[first] += sizes[second]
        following[last], sizes[second], bounds[second] = second, 0, 0
    return found


@njit(cache=True, nogil=True)
def _nearest_group(row: Floats, sizes: Floats, first: int) -> tuple[int, float]:
    nearest, best = first, 0.0
    for other in range(first + 1, len(row)):
        # Rounded, so that equal fractions tie however they were summed.
        affinity = np.rint(row[other] * 1e13) / 1e13
        if sizes[other] and affinity > best:
            nearest, best = other, affinity
    return nearest, best


@njit(cache=True, nogil=True)
def _strongest_pair(
    matrix: Floats, following: Integers, first: int, second: int
) -> tuple[int, int]:
    strongest, pair, i = 0.0, (0, 0), first
    while i >= 0:
        j = second
        while j >= 0:
            a, b = min(i, j), max(i, j)
            if matrix[b, a] > strongest or (matrix[b, a] == strongest and (a, b) < pair):
                strongest, pair = matrix[b, a], (a, b)
            j = following[j]
        i = following[i]
    return pair

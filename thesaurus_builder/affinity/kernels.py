"""The compiled loops. Importing this module loads numba, so callers import it late."""

import numpy as np
from numba import njit

from thesaurus_builder.arrays import Floats, Integers


@njit(cache=True, nogil=True)
def index_places(terms: Integers, free: Integers, places: Integers) -> None:
    """List each term's places from `free[term]` on. Later terms are not counted."""
    for place in range(len(terms)):
        term = terms[place]
        if term < len(free):
            places[free[term]] = place
            free[term] += 1


@njit(cache=True, nogil=True)
def gather_spans(
    starts: Integers,
    places: Integers,
    units: Integers,
    parts: Integers,
    free: Integers,
    spans: Integers,
    containing: Integers,
) -> None:
    """List each unit's distinct terms by rank from `free[unit]` on, with first and last part.

    Each term's places become its rows in `spans`, of which there are `containing[term]`.
    """
    for term in range(len(containing)):
        previous = row = -1
        for n in range(starts[term], starts[term + 1]):
            unit, part = units[places[n]], parts[places[n]]
            if unit != previous:
                previous, row = unit, free[unit]
                free[unit] += 1
                spans[row, 0], spans[row, 1] = term, part
                places[starts[term] + containing[term]] = row
                containing[term] += 1
            spans[row, 2] = part


@njit(cache=True, nogil=True)
def count_spans(
    first_row: int,
    starts: Integers,
    rows: Integers,
    containing: Integers,
    spans: Integers,
    counts: Integers,
) -> None:
    """A unit's spans rise by term, and a row of zeros follows them."""
    for a in range(first_row, first_row + counts.shape[1]):
        before, after = counts[0, a - first_row], counts[1, a - first_row]
        for n in range(starts[a], starts[a] + containing[a]):
            # Unsigned, so that no index is tested for being negative.
            row = np.uint64(rows[n])
            first, last = spans[row, 1], spans[row, 2]
            row += np.uint64(1)
            while spans[row, 0]:
                b = np.uint32(spans[row, 0])
                before[b] += first < spans[row, 2]
                after[b] += spans[row, 1] < last
                row += np.uint64(1)


@njit(cache=True, nogil=True)
def count_windows(
    first_row: int,
    starts: Integers,
    places: Integers,
    terms: Integers,
    sentences: Integers,
    reach: int,
    counts: Integers,
    counted_in: Integers,
) -> None:
    """Count sentences with a lower-ranked term within `reach` places, on each side."""
    size = counts.shape[2]
    for a in range(first_row, first_row + counts.shape[1]):
        opening = previous = -1  # A's first place in the sentence, which no other row shares
        for n in range(starts[a], starts[a + 1]):
            place = places[n]
            if sentences[place] != previous:
                opening, previous = place, sentences[place]
            for side in range(2):
                other = place
                for _ in range(reach):
                    other += 1 - 2 * side
                    if other < 0 or other >= len(terms) or sentences[other] != previous:
                        break
                    b = terms[other]
                    if a < b < size and counted_in[side, b] != opening:
                        counted_in[side, b] = opening
                        counts[side, a - first_row, b] += 1


@njit(cache=True, nogil=True)
def insert_rows(
    first_row: int,
    together: Integers,
    containing: Integers,
    given_a: bool,
    fewest: Integers,
    links: Integers,
    strengths: Floats,
) -> None:
    """Add terms to a single-linkage forest, last rank first (SLINK; Sibson, 1973).

    Term b's group joins that of `joins[b]` at `affinities[b]`, through the pair numbered
    `pairs[b]`. The pair's number, a * size + b, settles equal affinities. A pair is left out if
    it is together less often than `fewest` of its given term. O(size) memory.
    """
    size = len(containing)
    joins, pairs, new_pairs = links[0], links[1], links[2]
    affinities, new_affinities = strengths[0], strengths[1]
    for a in range(first_row + len(together) - 1, first_row - 1, -1):
        counts, linked = together[a - first_row], False
        for b in range(a + 1, size):
            given = a if given_a else b
            if counts[b] >= fewest[given]:
                new_affinities[b], new_pairs[b] = counts[b] / containing[given], a * size + b
                linked = True
        if not linked:
            continue
        for b in range(size - 1, a, -1):
            affinity, pair, parent = new_affinities[b], new_pairs[b], joins[b]
            if not affinity:
                continue
            new_affinities[b] = 0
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
            if affinities[b] and (
                affinities[parent] > affinities[b]
                or (affinities[parent] == affinities[b] and pairs[parent] <= pairs[b])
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

"""The compiled loops that merge groups. Importing this loads numba, so callers import it late."""

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.compiling import compiled


@compiled
def filter_pairs(
    a: Integers,
    b: Integers,
    together: Integers,
    given: Integers,
    containing: Integers,
    least: int,
    floor: float,
    parents: Integers,
    joined_at: Floats,
    kept: Integers,
) -> int:
    """List the pairs above `floor` whose terms are not yet joined as strongly. Returns how many."""
    filled = 0
    for n in range(len(a)):
        units = containing[np.uint32(given[n])]
        if together[n] < max(least, floor * units - 0.5):  # spares most of the divisions
            continue
        affinity = together[n] / units
        if affinity > floor:
            one, other = a[n], b[n]
            while joined_at[one] >= affinity:
                one = parents[one]
            while joined_at[other] >= affinity:
                other = parents[other]
            kept[filled] = n
            filled += one != other
    return filled


@compiled
def mark_merging_pairs(
    a: Integers,
    b: Integers,
    affinities: Floats,
    parents: Integers,
    joined_at: Floats,
    merging: Flags,
) -> None:
    """Mark the pairs that join two groups (Kruskal, 1956).

    A group's head has its size, negated, for a parent. The smaller group hangs under the larger
    and no path is shortened, so that `joined_at` tells the groups at any affinity.
    """
    for n in range(len(a)):
        one, other = a[n], b[n]
        while parents[one] >= 0:
            one = parents[one]
        while parents[other] >= 0:
            other = parents[other]
        merging[n] = one != other
        if one != other:
            if parents[other] < parents[one]:
                one, other = other, one
            parents[one] += parents[other]
            parents[other], joined_at[other] = one, affinities[n]


@compiled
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


@compiled
def _nearest_group(row: Floats, sizes: Floats, first: int) -> tuple[int, float]:
    nearest, best = first, 0.0
    for other in range(first + 1, len(row)):
        # Rounded, so that equal fractions tie however they were summed.
        affinity = np.rint(row[other] * 1e13) / 1e13
        if sizes[other] and affinity > best:
            nearest, best = other, affinity
    return nearest, best


@compiled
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

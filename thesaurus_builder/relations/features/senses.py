"""Weighted paths among WordNet's senses: to their classes, to their wholes, and between terms."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from math import log1p

from scipy.sparse import csr_array

from thesaurus_builder.language import wordnet
from thesaurus_builder.relations.matrices import Matrix, from_cells

Senses = dict[int, float]
"""Senses, each with a weight of at most 1."""
_PER_STEP = 0.75


def best_steps(
    sources: list[Senses],
    step: Callable[[int], Senses],
    targets: list[Senses],
    *,
    diagonal: bool = False,
) -> Matrix:
    """For each source and target, the weight of the best step from a sense of one to the other."""
    meant_by = defaultdict(list)
    for target, senses in enumerate(targets):
        for sense, weight in senses.items():
            meant_by[sense].append((target, weight))
    best: dict[tuple[int, int], float] = defaultdict(float)
    for source, senses in enumerate(sources):
        for sense, weight in senses.items():
            for reached, nearness in step(sense).items():
                for target, likely in meant_by.get(reached, ()):
                    best[source, target] = max(best[source, target], weight * nearness * likely)
    cells = ((a, b, value) for (a, b), value in best.items() if diagonal or a != b)
    return csr_array(from_cells(cells, len(sources))[:, : len(targets)])


def by_domain(terms: list[Senses]) -> list[Senses]:
    """Each term's senses, weighted also by how near the other terms' senses are.

    Among "star" and "planet", "Mercury" is no metal.
    """
    near = [[{s: 1.0} | classes_of(s) | wholes_of(s) for s in senses] for senses in terms]
    own: list[Senses] = []
    totals: Senses = defaultdict(float)
    for senses, around in zip(terms, near, strict=True):
        shares: Senses = defaultdict(float)
        own.append(shares)
        for weight, reached in zip(senses.values(), around, strict=True):
            for sense, nearness in reached.items():
                shares[sense] += nearness * weight / sum(senses.values())
        for sense, share in shares.items():
            totals[sense] += share
    found = []
    for senses, around, shares in zip(terms, near, own, strict=True):
        support = [
            weight
            * (0.1 + sum(n**3 * log1p(max(totals[s] - shares[s], 0)) for s, n in one.items())) ** 2
            for weight, one in zip(senses.values(), around, strict=True)
        ]
        found.append({s: value / max(support) for s, value in zip(senses, support, strict=True)})
    return found


@cache
def implied_by(sense: int) -> Senses:
    """The sense itself, its wholes, and all that they are kinds of."""
    found: Senses = {}
    for start, weight in ({sense: 1.0} | wholes_of(sense)).items():
        for above, nearness in ({start: 1.0} | classes_of(start)).items():
            found[above] = max(found.get(above, 0), weight * nearness**0.5)
    return found


@cache
def classes_of(sense: int) -> Senses:
    """All that a sense is a kind of; the further up, the less weight."""
    found: Senses = {}
    for parent in wordnet.links().broader[sense]:
        for above, weight in {**classes_of(parent), parent: 1 / _PER_STEP}.items():
            found[above] = max(found.get(above, 0), weight * _PER_STEP)
    return found


@cache
def wholes_of(sense: int) -> Senses:
    wholes = wordnet.links().wholes
    inherited = {
        w: 0.5 * weight for above, weight in classes_of(sense).items() for w in wholes[above]
    }
    further = {far: _PER_STEP for near in wholes[sense] for far in wholes[near]}
    return inherited | further | dict.fromkeys(wholes[sense], 1.0)

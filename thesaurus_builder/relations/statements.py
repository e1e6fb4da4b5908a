"""The pairs of occurrences that a sentence's wording joins, as in "a bond is a liability"."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from thesaurus_builder.arrays import Flags, Integers
from thesaurus_builder.index.stream import TermStream
from thesaurus_builder.relations.pairs import Ends
from thesaurus_builder.relations.wordings import Wordings

_REACH = 5  # terms further on in the sentence
_AT_ONCE = 500_000  # occurrences


def find_statements(stream: TermStream, said: Wordings) -> dict[str, Ends]:
    """By kind, and then with the nearer pairs first."""
    found: dict[tuple[str, int], list[Integers]] = defaultdict(list)
    start = 0
    for part in stream.parts(_AT_ONCE):
        own = Wordings._make(flags[start : start + len(part.terms)] for flags in said)
        for number, (name, a, b, kept) in enumerate(_statements(part, own)):
            found[name, number].append(np.array([a[kept], b[kept]], np.int32) + start)
        start += len(part.terms)
    by_kind: dict[str, list[Integers]] = defaultdict(list)
    for (name, _), parts in found.items():
        by_kind[name] += parts
    joined = {name: np.concatenate(parts, axis=1) for name, parts in by_kind.items()}
    return {name: (ends[0], ends[1]) for name, ends in joined.items()}


def _statements(
    stream: TermStream, said: Wordings
) -> Iterator[tuple[str, Integers, Integers, Flags]]:
    member = np.ones(len(stream.terms), bool)
    for step in range(1, _REACH + 1):
        first = np.flatnonzero(stream.sentences[:-step] == stream.sentences[step:])
        later = first + step
        gap = stream.starts[later] - stream.ends[first]
        near = gap <= 4 + step
        whole = said.opens[later] & said.closes[later]
        goes_on = said.listed[later] & (stream.starts[later] - stream.ends[later - 1] <= 3)
        member[first] &= near if step == 1 else goes_on
        defines = said.defined[first] & said.subject[first]
        yield "is_a", first, later, defines & near & said.closes[later] & (step < 3)
        yield "such_as", later, first, said.exemplified[first] & member[first] & whole
        yield "called", later, first, said.named[later] & said.closes[first] & (gap <= 4)
        yield "in_definition", first, later, defines
        yield "in_definition", later, first, said.named[later]
        if step == 1:
            yield "listed_with", first, later, goes_on & whole & said.opens[first]
            yield "of_the", first, later, said.possessing[later] & (gap <= 2) & whole

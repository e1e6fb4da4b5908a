"""What sentences say outright: "a bond is a liability", "assets such as cash and inventory"."""

from collections.abc import Iterator, Mapping

import numpy as np

from thesaurus_builder.arrays import Flags, Integers
from thesaurus_builder.proposals.evidence.base import Material, both_ways
from thesaurus_builder.proposals.pairs import Ends, Pairs, tally
from thesaurus_builder.terms.fitted import Signs

_REACH = 5  # terms further on in the sentence


class Patterns:
    def __init__(self, material: Material) -> None:
        self._material = material
        self._found: dict[str, list[Ends]] = {}
        stream, said = material.concordance.stream, material.wordings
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
            self._add("is_a", first, later, defines & near & said.closes[later] & (step < 3))
            self._add("such_as", later, first, said.exemplified[first] & member[first] & whole)
            self._add("called", later, first, said.named[later] & said.closes[first] & (gap <= 4))
            self._add("in_definition", first, later, defines)
            self._add("in_definition", later, first, said.named[later])
            if step == 1:
                self._add("listed_with", first, later, goes_on & whole & said.opens[first])
                self._add("of_the", first, later, said.possessing[later] & (gap <= 2) & whole)

    def _add(self, name: str, a: Integers, b: Integers, kept: Flags) -> None:
        self._found.setdefault(name, []).append((a[kept], b[kept]))

    def _occurrences(self, name: str) -> Ends:
        a, b = map(np.concatenate, zip(*self._found[name], strict=True))
        return a, b

    def sentences(self) -> dict[tuple[int, int], int]:
        """For each pair of terms that a pattern joins, the first sentence of the plainest one."""
        stream = self._material.concordance.stream
        found: dict[tuple[int, int], int] = {}
        for name in ("of_the", "listed_with", "in_definition", "called", "such_as", "is_a"):
            a, b = (places[::-1] for places in self._occurrences(name))
            ends = zip(stream.terms[a].tolist(), stream.terms[b].tolist(), strict=True)
            found |= zip(ends, stream.sentences[a].tolist(), strict=True)
        return found

    def candidates(self) -> Iterator[Ends]:
        terms = self._material.concordance.stream.terms
        for name in ("is_a", "such_as", "called"):
            a, b = self._occurrences(name)
            yield terms[a], terms[b]

    def signs(self, pairs: Pairs) -> Signs:
        terms, shape = self._material.concordance.stream.terms, (pairs.size, pairs.size)
        counts: Signs = {}
        for name in self._found:
            a, b = self._occurrences(name)
            counts[name] = pairs.look_up(tally(terms[a], terms[b], shape))
        listed = counts.pop("listed_with")
        return both_ways(pairs, **counts) | {"listed_with": listed + listed[pairs.back]}

    def reasons(self, a: int, b: int, signs: Mapping[str, float]) -> Iterator[str]:
        one, other = self._material.labels[a], self._material.labels[b]
        if signs["is_a"] or signs["called"]:
            yield f"A sentence explains “{one}” as “{other}”."
        elif signs["such_as"]:
            yield f"A sentence gives “{one}” as an example of “{other}”."
        elif signs["in_definition"] or signs["in_definition_back"]:
            yield "One is used in defining the other."
        elif signs["listed_with"]:
            yield "They are listed side by side."

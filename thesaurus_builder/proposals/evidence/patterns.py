"""What sentences say outright: "a bond is a liability", "assets such as cash and inventory"."""

from collections.abc import Iterator, Mapping

from thesaurus_builder.proposals.evidence.base import Material, both_ways
from thesaurus_builder.proposals.pairs import Ends, Pairs, tally
from thesaurus_builder.terms.fitted import Signs


class Patterns:
    def __init__(self, material: Material) -> None:
        self._material, self._found = material, material.statements

    def sentences(self) -> dict[tuple[int, int], int]:
        """For each pair of terms that a pattern joins, the first sentence of the plainest one."""
        stream = self._material.concordance.stream
        found: dict[tuple[int, int], int] = {}
        for name in ("of_the", "listed_with", "in_definition", "called", "such_as", "is_a"):
            a, b = (places[::-1] for places in self._found[name])
            ends = zip(stream.terms[a].tolist(), stream.terms[b].tolist(), strict=True)
            found |= zip(ends, stream.sentences[a].tolist(), strict=True)
        return found

    def candidates(self) -> Iterator[Ends]:
        terms = self._material.concordance.stream.terms
        for name in ("is_a", "such_as", "called"):
            a, b = self._found[name]
            yield terms[a], terms[b]

    def signs(self, pairs: Pairs) -> Signs:
        terms, shape = self._material.concordance.stream.terms, (pairs.size, pairs.size)
        counts: Signs = {}
        for name in self._found:
            a, b = self._found[name]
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

"""A tree at one moment of a review, in rows of a `TermSpace`."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np

from thesaurus_builder.arrays import Floats, Integers, spans
from thesaurus_builder.relations.pairs import Ends


@dataclass(frozen=True)
class BroaderLinks:
    """Sorted by their broader ends."""

    narrower: Integers
    broader: Integers
    weights: Floats

    @classmethod
    def of(cls, links: Collection[tuple[int, int]], weights: Collection[float] = ()) -> Self:
        """Each link has its narrower end first, and by default the weight 1."""
        narrower, broader = np.fromiter(links, (int, 2), len(links)).T
        order = np.argsort(broader, kind="stable")
        weighing = np.fromiter(weights, float) if len(weights) else np.ones(len(links))
        return cls(narrower[order], broader[order], weighing[order])

    def __len__(self) -> int:
        return len(self.broader)

    def members(self, places: Integers) -> Ends:
        """All that is directly under these, each with the index of its place, in that order."""
        starts = self.broader.searchsorted(places)
        sizes = self.broader.searchsorted(places, "right") - starts
        return self.narrower[spans(starts, sizes)], np.repeat(np.arange(len(places)), sizes)

    def descendants(self, row: int) -> Integers:
        found, level = {row}, np.array([row])
        while new := set(self.members(level)[0].tolist()) - found:
            found |= new
            level = np.array(list(new))
        return np.array(list(found - {row}), int)

    def upwards(self, values: Floats) -> Floats:
        """Each row's values, passed from the narrower ends to the broader."""
        return _passed(values, self.narrower, self.broader, self.weights)

    def downwards(self, values: Floats) -> Floats:
        return _passed(values, self.broader, self.narrower, self.weights)


def _passed(values: Floats, sources: Integers, targets: Integers, weights: Floats) -> Floats:
    # Summed in doubles and then rounded, so that the order of the links leaves no trace.
    sums = [np.bincount(targets, row[sources] * weights, len(row)) for row in values]
    return np.array(sums, np.float32)


@dataclass(frozen=True)
class TreeState:
    """`places` are the rows that a term may go under."""

    places: Integers
    placed: BroaderLinks
    """Accepted or inherited."""
    drafted: BroaderLinks
    """Suggested and not yet reviewed, weighted by their confidence."""
    refused: BroaderLinks

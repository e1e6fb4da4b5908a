"""What a build worked out about its terms and their pairs, in a form that can be kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.scoring import Probabilities, ScoredPairs

_OF_REVERSE_PAIR = ("_back", "_b", "_rise")
_FEATURE = "feature_"


class PairScores(NamedTuple):
    """One pair's `Probabilities` and features."""

    broader: float
    above: float
    related: float
    siblings: float
    features: dict[str, float]


@dataclass(frozen=True)
class TermScores:
    """Terms are by rank. Each is in a pair with the few that are likeliest to be linked to it."""

    pairs: Pairs
    probabilities: Probabilities
    features: Features
    """Without those that the reverse pair gives: `head_back` is `features["head"][pairs.back]`."""
    vectors: Floats | None
    """The model's unit vector for each term; None if the draft was made without the model."""
    topics: Floats
    """A unit vector for each term, alike for terms of the same paragraphs."""

    @classmethod
    def of(cls, scored: ScoredPairs, vectors: Floats | None, topics: Floats) -> Self:
        """Rounded as it will be when it has been kept."""
        pairs, features, probabilities = scored
        features = {k: v for k, v in features.items() if not k.endswith(_OF_REVERSE_PAIR)}
        return cls.from_arrays(cls(pairs, probabilities, features, vectors, topics).arrays())

    def pair(self, a: int, b: int) -> PairScores | None:
        """None for a pair that is too unlikely to have been kept."""
        if (place := self.pairs.find(a, b)) is None:
            return None
        broader, above, related, siblings = (float(one[place]) for one in self.probabilities)
        features = {name: float(values[place]) for name, values in self.features.items()}
        return PairScores(broader, above, related, siblings, features)

    def arrays(self) -> dict[str, Any]:
        halved = {_FEATURE + name: values for name, values in self.features.items()}
        halved["topics"] = self.topics
        if self.vectors is not None:
            halved["vectors"] = self.vectors
        largest = np.finfo(np.float16).max  # which a count of shared sentences can pass
        return {
            "pairs": np.array([self.pairs.a, self.pairs.b], np.int32),
            "probabilities": np.array(self.probabilities, np.float32),
            **{name: np.minimum(one, largest).astype(np.float16) for name, one in halved.items()},
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        a, b = arrays["pairs"].astype(np.int64)
        topics = arrays["topics"].astype(np.float32)
        features = {
            name.removeprefix(_FEATURE): values.astype(np.float32)
            for name, values in arrays.items()
            if name.startswith(_FEATURE)
        }
        vectors = arrays["vectors"].astype(np.float32) if "vectors" in arrays else None
        probabilities = Probabilities(*arrays["probabilities"])
        return cls(Pairs(a, b, len(topics)), probabilities, features, vectors, topics)

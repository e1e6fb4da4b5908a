"""Fitted weights: where they are, how they are read, and boosted decision trees."""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import read_bytes

SHIPPED = Path(__file__).with_name("weights")
Features = dict[str, Floats]
"""Named numbers, one of each per thing that is judged."""
DecisionTree = float | list[Any]
"""A leaf's log-odds, or `[feature, threshold, tree up to it, tree above it]`."""


@dataclass(frozen=True)
class Forest:
    trees: list[DecisionTree]

    def log_odds(self, features: Mapping[str, Floats]) -> Floats:
        """
        >>> Forest([["words", 1.5, -1.0, 2.0], 0.5]).log_odds({"words": np.array([1, 2])}).tolist()
        [-0.5, 2.5]
        """
        total = np.zeros(len(next(iter(features.values()))), np.float32)
        for tree in self.trees:
            total += _leaves(tree, features)
        return total


def _leaves(tree: DecisionTree, features: Mapping[str, Floats]) -> Any:
    if not isinstance(tree, list):
        return np.float32(tree)
    feature, threshold, low, high = tree
    below = _leaves(low, features)
    # Arithmetic, because np.where is several times slower on conditions with no pattern.
    return below + (features[feature] > threshold) * (_leaves(high, features) - below)


def read_arrays(folder: Path | None, name: str, fields: Iterable[str]) -> list[Any]:
    path = (folder or SHIPPED) / f"{name}.npz"
    try:
        with np.load(io.BytesIO(read_bytes(path))) as stored:
            return [stored[field] for field in fields]
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise FileError(path, "is not a file of fitted weights.") from error


def read_forest(folder: Path | None, name: str) -> Forest:
    path = (folder or SHIPPED) / f"{name}.json.gz"
    try:
        return Forest(json.loads(read_bytes(path)))
    except ValueError as error:
        raise FileError(path, "is not a file of fitted weights.") from error

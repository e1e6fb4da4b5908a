"""All the evidence on each likely pair of terms, weighed into the chances of each kind of link."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from thesaurus_builder.arrays import Floats
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.proposals.evidence.base import Material, Witness
from thesaurus_builder.proposals.evidence.dictionary import Dictionary
from thesaurus_builder.proposals.evidence.meaning import Meaning, read_network
from thesaurus_builder.proposals.evidence.patterns import Patterns
from thesaurus_builder.proposals.evidence.proximity import Proximity
from thesaurus_builder.proposals.evidence.structure import Structure
from thesaurus_builder.proposals.pairs import Ends, Pairs
from thesaurus_builder.terms.fitted import Signs, read_arrays

SCALES: dict[type, str] = {
    Meaning: "links",
    Dictionary: "links-without-model",
    Proximity: "links-other-languages",
}
"""The file of weights for all the witnesses up to each of these."""
_ROWS = 20_000  # weighed at once


class Chances(NamedTuple):
    """For each pair, that a professional's thesaurus of these terms would have such a link."""

    broader: Floats
    """`b` is the nearest broader term of `a`."""
    above: Floats
    """`b` is a broader term of `a`, at any distance."""
    related: Floats


class Scales(NamedTuple):
    """A fitted network with one hidden layer, from the named signs to the three chances."""

    names: list[str]
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def weigh(self, signs: Mapping[str, Floats]) -> Chances:
        columns = [signs[name] for name in self.names]
        odds = np.zeros((3, len(columns[0])), np.float32)
        for rows in (slice(n, n + _ROWS) for n in range(0, len(columns[0]), _ROWS)):
            inputs = compressed(np.stack([column[rows] for column in columns]))
            inner = np.maximum(self.hidden @ inputs + self.hidden_bias[:, None], 0)
            odds[:, rows] = self.output @ inner + self.output_bias[:, None]
        return Chances(*expit(odds))


def compressed(signs: Floats) -> Floats:
    """So that counts and ranks are of a size with shares and cosines."""
    values: Floats = np.copysign(np.log1p(np.abs(signs)), signs)
    return values


def read_scales(folder: Path | None, witnesses: list[Witness]) -> Scales:
    """Those that were fitted to these witnesses."""
    names, *layers = read_arrays(folder, SCALES[type(witnesses[-1])], Scales._fields)
    return Scales(names.tolist(), *(layer.astype(np.float32) for layer in layers))


def call_witnesses(
    material: Material, vectors: Floats | None, weights: Path | None
) -> list[Witness]:
    """In the order in which a reviewer is given their reasons."""
    witnesses: list[Witness] = [Structure(material), Patterns(material), Proximity(material)]
    if material.language.code == "en":  # as are WordNet and the model
        witnesses.append(Dictionary(material))
        if vectors is not None:
            witnesses.append(Meaning(vectors, read_network(weights), material.labels))
    return witnesses


def hear(
    witnesses: list[Witness], size: int, also: Iterable[Ends] = (), progress: Progress = SILENT
) -> tuple[Pairs, Signs]:
    """The pairs that any witness puts forward, and `also`; and what all of them say of each."""
    pairs = Pairs.of([*also, *(ends for one in witnesses for ends in one.candidates())], size)
    signs: Signs = {}
    for done, witness in enumerate(witnesses):
        progress.step("Weighing links", done, len(witnesses))
        found = witness.signs(pairs) if len(pairs.a) else {}
        signs |= {name: values.astype(np.float32) for name, values in found.items()}
    return pairs, signs

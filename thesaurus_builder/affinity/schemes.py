"""The twenty ways to measure affinity (Yin, 2004): five units in four directions."""

import re
from typing import Literal, NamedTuple, get_args

from thesaurus_builder.errors import ThesaurusBuilderError

Unit = Literal["adjacent", "window", "sentence", "paragraph", "document"]
Direction = Literal["AB_A", "BA_A", "AB_B", "BA_B"]
UNITS: tuple[Unit, ...] = get_args(Unit)
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)

_THESIS_NAMES: dict[Unit, str] = {
    "adjacent": "Sentence0td",
    "window": "SentenceUpTo5td",
    "sentence": "SentenceNoRestriction",
    "paragraph": "ParagraphNoRestriction",
    "document": "DocumentNoRestriction",
}


class Scheme(NamedTuple):
    """`AB_A` is the units with A before B over the units that contain A, the higher-ranked term."""

    unit: Unit
    direction: Direction

    def __str__(self) -> str:
        return f"{self.unit}:{self.direction}"

    @property
    def a_first(self) -> bool:
        return self.direction.startswith("AB")

    @property
    def given_a(self) -> bool:
        return self.direction.endswith("_A")


SCHEMES = tuple(Scheme(unit, direction) for unit in UNITS for direction in DIRECTIONS)
DEFAULT_SCHEME = Scheme("sentence", "AB_A")


def parse_scheme(name: str) -> Scheme:
    """
    >>> str(parse_scheme("SentenceUpTo5tdAB_A"))
    'window:AB_A'
    """
    typed = re.sub(r"[\s:]", "", name).lower()
    for scheme in SCHEMES:
        units = scheme.unit, _THESIS_NAMES[scheme.unit]
        if typed in ((unit + scheme.direction).lower() for unit in units):
            return scheme
    raise ThesaurusBuilderError(
        f"There is no scheme “{name}”. Give a unit ({', '.join(UNITS)}) and a direction "
        f"({', '.join(DIRECTIONS)}), such as {DEFAULT_SCHEME}."
    )

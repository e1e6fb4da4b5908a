"""A noun phrase that could be a term."""

from collections import Counter
from dataclasses import dataclass

from thesaurus_builder.language.base import Key


@dataclass(frozen=True)
class Candidate:
    label: str
    key: Key
    pattern: str
    """Its usual word classes, as letters."""
    counts: dict[str, float]
    """Its uses of each kind; see `usage.py` and `contexts.py`."""
    spellings: Counter[str]
    abbreviated: bool
    nested: float = 0
    """The uses of the commonest candidate that contains it."""


def parts_of(key: Key) -> set[Key]:
    """
    >>> sorted(parts_of(("net", "cash", "flow")))
    [('cash',), ('cash', 'flow'), ('flow',), ('net',), ('net', 'cash')]
    """
    ends = range(len(key) + 1)
    return {key[start:end] for end in ends for start in range(end)} - {key}

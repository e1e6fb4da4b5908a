"""English word classes and noun links from WordNet 3.0 (see data/WORDNET-NOTICE.txt)."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).with_name("data")

# Lexicographer files, by the lexnames(5) manual page.
COMMUNICATION, GROUP, LOCATION, NATURAL_OBJECT, PERSON, TIME = 10, 14, 15, 17, 18, 28
ABSTRACT = (3, 7, 9, 16, 23, 24, 28)
"""Tops, attribute, cognition, motive, quantity, relation and time."""


@dataclass(frozen=True)
class WordClasses:
    uses: dict[str, list[int]]
    """How often a word is a noun, a verb, an adjective and an adverb."""
    irregular: dict[str, dict[str, str]]
    """For `noun`, `verb` and `adj`: irregular forms and their base forms."""


@dataclass(frozen=True)
class SenseLinks:
    """Senses are numbered; the lists are indexed by those numbers."""

    senses: dict[str, list[int]]
    """A lower-case noun's senses, commonest first."""
    kinds: list[int]
    names: list[int]
    """The senses that are written with a capital."""
    individuals: list[int]
    """The senses that are one place, person or organisation, and not a class of them."""
    broader: list[list[int]]
    wholes: list[list[int]]
    opposites: dict[str, list[str]]
    nouns_of_adjectives: dict[str, list[str]]


@cache
def words() -> WordClasses:
    return WordClasses(**_table("words"))


@cache
def links() -> SenseLinks:
    return SenseLinks(**_table("links"))


def senses(key: tuple[str, ...], language: str) -> list[int]:
    return links().senses.get(" ".join(key), []) if language == "en" else []


def is_individual(sense: int) -> bool:
    return sense in _individuals()


def is_capitalised(sense: int) -> bool:
    return sense in _names()


@cache
def _names() -> frozenset[int]:
    return frozenset(links().names)


@cache
def _individuals() -> frozenset[int]:
    return frozenset(links().individuals)


def _table(name: str) -> Any:
    return json.loads(gzip.decompress((DATA / f"wordnet-{name}.json.gz").read_bytes()))

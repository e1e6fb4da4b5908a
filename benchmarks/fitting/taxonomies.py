"""WordNet and the four references as labelled graphs, to fit the network on."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.data_sets import REFERENCES, WORK, reference
from benchmarks.fitting.wordnet_tables import synsets
from thesaurus_builder.terms import wordnet
from thesaurus_builder.terms.vectors import open_encoder
from thesaurus_builder.terms.vocabulary import in_running_text

WORDNET = Path("/usr/share/wordnet")
_ANIMALS, _PLANTS = 5, 20


@dataclass
class Taxonomy:
    """Concepts are numbered; each has its labels, the preferred one first."""

    labels: list[list[str]]
    broader: list[list[int]]
    related: list[list[int]]


@cache
def encoder():
    return open_encoder(cache=WORK / "cache")


@cache
def taxonomy(name):
    if name not in REFERENCES:
        return _wordnet()
    source = reference(name)
    numbers = {concept: n for n, concept in enumerate(sorted(source.preferred))}

    def numbered(links):
        return [sorted(numbers[to] for to in links[c] if to in numbers) for c in numbers]

    labels = [[in_running_text(source.preferred[c].lstrip("~ "))] for c in numbers]
    return Taxonomy(labels, numbered(source.broader), numbered(source.related))


def _wordnet():
    """A sense is labelled by the words that usually mean it. Names and Latin taxa are left out."""
    links = wordnet.links()
    labels = []
    for number, (kind, lemmas, _) in enumerate(synsets(WORDNET / "data.noun").values()):
        usual = [w for w in lemmas if w.islower() and number in links.senses[w][:2]]
        labels.append([] if kind in (_ANIMALS, _PLANTS) and number % 4 else usual[:1])
    wholes = [a + b for a, b in zip(links.broader, links.wholes, strict=True)]
    return Taxonomy(labels, wholes, [[] for _ in labels])

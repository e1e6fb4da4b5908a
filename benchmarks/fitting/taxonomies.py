"""WordNet and the four references as labelled hierarchies, to fit the network on."""

from functools import cache
from pathlib import Path

from benchmarks.data_sets import REFERENCES, WORK, reference
from benchmarks.fitting.wordnet_tables import synsets
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language import wordnet
from thesaurus_builder.models.encoder import open_encoder

WORDNET = Path("/usr/share/wordnet")
ANIMALS, PLANTS = 5, 20  # lexicographer files


@cache
def encoder():
    (WORK / "cache").mkdir(parents=True, exist_ok=True)
    return open_encoder(cache=WORK / "cache")


def taxonomy(name):
    """Labels, and for each the numbers of the nearest labelled concepts above it."""
    labels, broader = _reference(name) if name in REFERENCES else _wordnet()
    numbers = {concept: n for n, concept in enumerate(labels)}

    def above(concept, reach=6):
        for parent in sorted(broader[concept]) if reach else ():
            yield from [numbers[parent]] if parent in numbers else above(parent, reach - 1)

    return list(labels.values()), [list(above(concept)) for concept in labels]


def _reference(name):
    source = reference(name)
    labels = sorted(source.preferred.items())
    return {c: in_running_text(label.lstrip("~ ")) for c, label in labels}, source.broader


def _wordnet():
    """A sense is labelled by a word that usually means it. Names and most species are left out."""
    links = wordnet.links()
    labels = {}
    for number, (kind, lemmas, _) in enumerate(synsets(WORDNET / "data.noun").values()):
        usual = [word for word in lemmas if word.islower() and number in links.senses[word][:2]]
        if usual and not (kind in (ANIMALS, PLANTS) and number % 4):
            labels[number] = usual[0]
    return labels, [a + b for a, b in zip(links.broader, links.wholes, strict=True)]

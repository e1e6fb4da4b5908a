"""WordNet and the thesauri as labelled hierarchies, to fit the breadth network on."""

import re
from functools import cache
from pathlib import Path

from benchmarks.data_sets import WORK, reference
from benchmarks.fitting.wordnet_tables import synsets
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language import language_for, wordnet
from thesaurus_builder.models.encoder import open_encoder

WORDNET = Path("/usr/share/wordnet")
UNSCORED = ("wordnet", "dyas", "idai", "gsq-lithology", "oefos")
"""The hierarchies that no draft is scored against."""
ANIMALS, PLANTS = 5, 20  # lexicographer files
MOST_WORDS, LEAST_ZIPF = 3, 1.8


@cache
def encoder():
    (WORK / "cache").mkdir(parents=True, exist_ok=True)
    return open_encoder(cache=WORK / "cache")


def taxonomy(name):
    """Labels, and for each the numbers of the nearest labelled concepts above it."""
    labels, broader = _wordnet() if name == "wordnet" else _reference(name)
    numbers = {concept: n for n, concept in enumerate(labels)}

    def above(concept, reach=6):
        for parent in sorted(broader[concept]) if reach else ():
            yield from [numbers[parent]] if parent in numbers else above(parent, reach - 1)

    return list(labels.values()), [list(above(concept)) for concept in labels]


def noun_classes():
    """WordNet's labels, and the lexicographer file of each: person, act, artifact and so on."""
    labels, _ = _wordnet()
    return list(labels.values()), [wordnet.links().kinds[sense] for sense in labels]


def _is_likely_in_text(label):
    """Most of a large thesaurus is too rare to be in any draft, and unknown to the encoder."""
    words = re.findall(r"\w+", label.lower())
    commonness = language_for("en").commonness
    return 0 < len(words) <= MOST_WORDS and min(map(commonness, words)) >= LEAST_ZIPF


def _reference(name):
    source = reference(name)
    labels = {c: in_running_text(label.lstrip("~ ")) for c, label in source.preferred.items()}
    return {c: labels[c] for c in sorted(labels) if _is_likely_in_text(labels[c])}, source.broader


@cache
def _wordnet():
    """A sense is labelled by a word that usually means it. Names and most species are left out."""
    links = wordnet.links()
    labels = {}
    for number, (kind, lemmas, _) in enumerate(synsets(WORDNET / "data.noun").values()):
        usual = [word for word in lemmas if word.islower() and number in links.senses[word][:2]]
        usual = list(filter(_is_likely_in_text, usual))
        if usual and not (kind in (ANIMALS, PLANTS) and number % 4):
            labels[number] = usual[0]
    return labels, [a + b for a, b in zip(links.broader, links.wholes, strict=True)]

"""Subjects that the documents need not name: WordNet's fields of study, and the terms' classes."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key, Language

_FEWEST_TERMS, _STEPS, _MOST_CLASSES = 4, 3, 100
_KNOWN_WORD = 2.2  # Zipf frequency
_COGNITION = 9  # the lexicographer file that has the fields of study


def dictionary_subjects(keys: Iterable[Key], language: Language) -> list[str]:
    """For these terms: "eye disease" and "digestive system" as well as "neurology"."""
    links, below = wordnet.links(), Counter[int]()
    for key in keys:
        above = set(wordnet.senses(key, language.code)[:1])
        for _ in range(_STEPS):
            above |= {s for sense in above for s in (*links.broader[sense], *links.wholes[sense])}
        below.update(sorted(above))
    classes = [sense for sense, count in below.most_common(_MOST_CLASSES) if count >= _FEWEST_TERMS]
    narrower = defaultdict(list)
    for sense, broader in enumerate(links.broader):
        if broader and links.kinds[sense] == _COGNITION:
            narrower[broader[0]].append(sense)
    fields = links.senses["discipline"][:1]
    for field in fields:
        fields += narrower[field]
    wanted = {*classes, *fields}.difference(links.names)
    return sorted(
        word
        for word, senses in links.senses.items()
        if senses[0] in wanted
        and len(word.split()) <= (2 if senses[0] in classes else 1)
        and min(map(language.commonness, word.split())) >= _KNOWN_WORD
    )

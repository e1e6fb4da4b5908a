"""Telling opposites by their wording."""

from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key, Language


def are_opposites(one: Key, other: Key, language: Language) -> bool:
    """The same words but for one that is negated, or is the dictionary's opposite of its match."""
    first = "".join(word for word in one if word not in other)
    second = "".join(word for word in other if word not in one)
    shorter, longer = sorted((first, second), key=len)
    if not shorter:
        return longer in language.opposite_prefixes[:1]  # "non current asset"
    if len(shorter) > 3 and longer in (start + shorter for start in language.opposite_prefixes):
        return True
    return language.code == "en" and second in wordnet.links().opposites.get(first, ())

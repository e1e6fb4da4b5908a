"""Writing a term as a person would, from the ways that the documents spell it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Language

_USUAL_PLURAL = 0.9
_ENOUGH_LOWER_CASE = 0.12
_ENOUGH_FOR_A_NAME = 0.7


class Spelling(NamedTuple):
    text: str
    telling: bool
    """Its capitals mean something: it is not in a heading or at the start of a sentence."""
    whole: bool
    """It is a whole noun phrase, so its number is its own, unlike that in "sales tax"."""


def joined(words: Iterable[str]) -> str:
    return re.sub(r" (?=,)|(?<=\b[^\Ws]['’]) ", "", " ".join(words)).replace("’", "'")


def best_label(spellings: Mapping[Spelling, int], language: Language) -> str:
    """The commonest wording: in the singular unless the plural is the rule, in its least case."""
    wordings: dict[str, int] = defaultdict(int)
    for spelling, count in spellings.items():
        wordings[spelling.text.lower()] += count * (20 if spelling.whole else 1)

    def weight(wording: str) -> float:
        words = re.split("[ -]", wording)
        inflected = sum((language.fold(w) != w) + language.is_irregular(w) for w in words)
        return wordings[wording] * ((1 - _USUAL_PLURAL) / _USUAL_PLURAL) ** inflected

    wording = max(sorted(wordings), key=weight) if len(wordings) > 1 else min(wordings)
    return cased(wording, spellings, language)


def cased(wording: str, spellings: Mapping[Spelling, int], language: Language) -> str:
    """Textbooks capitalise "Accounts Payable", so a little lower case outweighs many capitals."""
    if all(spelling.text.islower() for spelling in spellings):
        return wording
    own = sorted(s.text for s in spellings if s.text.lower() == wording)
    seen: dict[str, int] = defaultdict(int)
    # Inside a name, as in "Financial Accounting Standards Board", capitals tell nothing.
    alone = any(spelling.whole for spelling in spellings)
    for (text, telling, whole), count in spellings.items():
        if telling and whole == alone and text.count(" ") == wording.count(" "):
            seen[text] += count
    senses = wordnet.senses(tuple(wording.split()), language.code)
    is_known_name = bool(senses) and wordnet.is_individual(senses[0])
    if not seen:
        least = min(own, key=_capitals)
        if language.capitalises_nouns or is_known_name:
            return least
        return " ".join(_lowered(word, language) for word in least.split(" "))
    enough = _ENOUGH_LOWER_CASE * sum(seen.values())
    usual = [text for text in sorted(seen) if seen[text] >= enough] or sorted(seen)
    model = min(usual, key=lambda text: (_capitals(text), -seen[text]))
    commonest = max(usual, key=seen.__getitem__)
    capitalised = sum(count for text, count in seen.items() if not text.islower())
    mostly_capitalised = capitalised > _ENOUGH_FOR_A_NAME * sum(seen.values())
    if is_known_name or (" " not in wording and mostly_capitalised):
        model = commonest
    # Nobody capitalises "CVP" or "Colfax" for emphasis, so lower case there is carelessness.
    words = zip(model.split(" "), commonest.split(" "), strict=True)
    models = (least if language.is_word(least.lower()) else most for least, most in words)
    return " ".join(map(_cased_like, wording.split(" "), models))


def _capitals(text: str) -> int:
    return sum(map(str.isupper, text))


def _lowered(word: str, language: Language) -> str:
    shouted = word.isupper() and len(word) > 3 and language.commonness(word) > 3
    return (
        word.lower()
        if shouted or (len(word) > 1 and (word.istitle() or word[1:].islower()))
        else word
    )


def _cased_like(word: str, model: str) -> str:
    """`model` may be another inflection of `word`."""
    pairs = zip(word, model.ljust(len(word)), strict=False)
    return "".join(letter.upper() if like.isupper() else letter for letter, like in pairs)

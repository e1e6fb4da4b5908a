"""The contexts that a phrase can occur in: after "the", in a heading, before a definition."""

from collections.abc import Container

import numpy as np

from thesaurus_builder.arrays import (
    Flags,
    Integers,
)
from thesaurus_builder.language.base import Language
from thesaurus_builder.language.cues import Cue
from thesaurus_builder.language.word_classes import WordClass, among
from thesaurus_builder.terms.noun_phrases import NounPhrases

_SYMBOLS = frozenset("=+×*^<>|_~−")


def contexts_of(
    phrases: NounPhrases, sentences: Integers, in_heading: Flags, language: Language
) -> dict[str, Flags]:
    """By name, whether each occurrence is in such a context."""
    shard, classes = phrases.shard, phrases.shard.classes
    before, after = classes[phrases.starts - 1], classes[phrases.ends]
    previous = shard.words[phrases.starts - 1].astype(np.intp)
    following = shard.words[phrases.ends].astype(np.intp)
    place = phrases.starts - shard.sentence_starts[sentences]
    opens, closes = phrases.opens, phrases.closes
    whole = opens & closes
    subject = (place == 0) | ((place == 1) & (before == WordClass.D))
    defined = opens & phrases.before(Cue.DEFINING)
    numbers_before = np.cumsum(classes == WordClass.Q, dtype=np.int32)[shard.sentence_starts - 1]
    # A capital after a colon, a bullet or a table's figure says as little as a sentence's first.
    inside = shard.is_among(",", "(").take(previous)
    telling = (place > 0) & ~in_heading & (~among(before, "ZQ") | inside)
    capital = np.array([not spelling[:3].islower() for spelling in shard.spellings])
    articles = language.indefinite_articles, language.definite_articles
    sought = _SYMBOLS.union(*articles, *language.name_cues.values())
    lowered = [pair for pair in enumerate(map(str.lower, shard.spellings)) if pair[1] in sought]

    def beside(neighbours: Integers, words: Container[str]) -> Flags:
        flags = np.zeros(len(shard.spellings), bool)
        flags[[number for number, word in lowered if word in words]] = True
        return flags.take(neighbours)

    in_name = _inside_longer_name(phrases, capital[shard.words])
    if language.capitalises_nouns:
        in_name[:] = False
    running = telling & whole & ~in_name & ~among(before, "ZQ")
    cues = language.name_cues.items()
    return {f"as_{kind}": closes & beside(previous, words) for kind, words in cues} | {
        "in_name": in_name,
        "running": running,
        "running_capitalised": running & capital[shard.words[phrases.starts]],
        "as_noun": phrases.as_noun,
        "after_indefinite": closes & beside(previous, language.indefinite_articles),
        "after_definite": closes & beside(previous, language.definite_articles),
        "bare": whole & among(before, "KPTV") & (classes[phrases.ends - 1] != WordClass.L),
        "after_of": whole & (before == WordClass.K),
        "before_preposition": among(after, "PT"),
        "before_clause": after == WordClass.W,
        "before_number": after == WordClass.Q,
        "beside_symbol": beside(previous, _SYMBOLS) | beside(following, _SYMBOLS),
        "whole_plural": whole & (classes[phrases.ends - 1] == WordClass.L),
        "frequency": np.ones(len(place), bool),
        "opens": opens,
        "closes": closes,
        "whole": whole,
        "telling": telling,
        "capitalised": telling & capital[shard.words[phrases.starts]],
        "plural": classes[phrases.ends - 1] == WordClass.L,
        "after_determiner": before == WordClass.D,
        "after_preposition": among(before, "KP"),
        "after_verb_cue": among(before, "TMRBW"),
        "before_determiner": after == WordClass.D,
        "before_of": after == WordClass.K,
        "before_verb": among(after, "BMV"),
        "before_stop": after == WordClass.Z,
        "coordinated": (before == WordClass.C) | (after == WordClass.C),
        "beside_number": (before == WordClass.Q) | (after == WordClass.Q),
        "among_numbers": np.diff(numbers_before)[sentences] > 1,
        "in_heading": in_heading & whole,
        "is_heading": in_heading & subject & (shard.words[phrases.ends] == 0),
        "subject": subject & closes & ~in_heading,
        "defined": defined,
        "defined_first": defined & subject,
        "named": closes & phrases.after(Cue.NAMING),
        "glossed": opens & phrases.before(Cue.GLOSSING),
    }


def _inside_longer_name(phrases: NounPhrases, capital: Flags) -> Flags:
    """As "York" is in "New York", and "Excellence" in "Centers of Excellence"."""
    classes = phrases.shard.classes
    named = capital & among(classes, "NLAJEG") & (np.roll(phrases.shard.words, 1) != 0)
    linked = among(classes, "K") & np.roll(capital, 1) & np.roll(named, -1)
    left, right = (named | linked)[phrases.starts - 1], (named | linked)[phrases.ends]
    inside: Flags = capital[phrases.starts] & capital[phrases.ends - 1] & (left | right)
    return inside

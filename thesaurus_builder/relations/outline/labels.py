"""How headings are written."""

from collections.abc import Sequence

import numpy as np

from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.general import broader_headings

_PLURAL_SHARE, _FEWEST_USES = 0.18, 5


def top_label(corpus: CorpusIndex, subjects: Sequence[str]) -> str:
    """As subject headings are written: "Elections and political parties"."""
    label = f" {corpus.language.conjunction} ".join(
        in_usual_form(corpus, subject) for subject in subjects
    )
    return capitalised(label)


def capitalised(label: str) -> str:
    return label[0].upper() + label[1:]


def in_usual_form(corpus: CorpusIndex, label: str) -> str:
    """Plural if the documents count the thing or, where they never name it, if it can be."""
    language = corpus.language
    if label in broader_headings(language.code):
        return as_spelled(corpus, label)
    plural = language.plural(label, countable=True)
    if plural == label or corpus.folding.key(plural) != corpus.folding.key(label):
        return label
    one, many = (sum(_uses(shard, text) for shard in corpus.shards) for text in (label, plural))
    if one + many < _FEWEST_USES:
        return language.plural(label)
    return plural if many > _PLURAL_SHARE * (one + many) else label


def as_spelled(corpus: CorpusIndex, label: str) -> str:
    """With the documents' "labour" for a general heading's "labor"."""
    return " ".join(_usual_spelling(corpus, word) for word in label.split())


def _usual_spelling(corpus: CorpusIndex, word: str) -> str:
    respelled, opening = corpus.language.respelled, word[:3]
    alike = {
        spelling
        for shard in corpus.shards
        for spelling in shard.spellings
        if opening in spelling
        and spelling[:3] == opening
        and respelled(spelling) == respelled(word)
    }
    if len(alike) < 2:
        return min(alike, default=word)
    return max(sorted(alike), key=lambda one: sum(_uses(shard, one) for shard in corpus.shards))


def _uses(shard: Shard, phrase: str) -> int:
    """As it is spelled, in lower case."""
    if not all(word in shard.spellings for word in phrase.split()):
        return 0
    first, *others = map(shard.spellings.index, phrase.split())
    places = np.flatnonzero(shard.words == first)
    for word in others:  # a boundary ends the shard, so no place runs past it
        places = places[shard.words[places + 1] == word] + 1
    return len(places)

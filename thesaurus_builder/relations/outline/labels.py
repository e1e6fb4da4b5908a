"""How headings are written."""

from collections.abc import Sequence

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
    one, many = map(corpus.spellings.uses, (label, plural))
    if one + many < _FEWEST_USES:
        return language.plural(label)
    return plural if many > _PLURAL_SHARE * (one + many) else label


def as_spelled(corpus: CorpusIndex, label: str) -> str:
    """With the documents' "labour" for a general heading's "labor"."""
    return " ".join(_usual_spelling(corpus, word) for word in label.split())


def _usual_spelling(corpus: CorpusIndex, word: str) -> str:
    respelled, spellings = corpus.language.respelled, corpus.spellings
    alike = [one for one in spellings.opening_like(word) if respelled(one) == respelled(word)]
    return max(sorted(alike), key=spellings.uses, default=word)

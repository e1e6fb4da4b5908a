"""The sentences worth quoting: those that show two terms together, and those that define one."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from thesaurus_builder.arrays import Integers
from thesaurus_builder.index.concordance import Sentence
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.thesaurus.values import Evidence

_LONGEST = 400  # characters
_MOST_READ = 40  # sentences, in search of one spelling
_EASIEST_DEFINITION = 0.5


class Quotations:
    def __init__(self, corpus: CorpusIndex) -> None:
        self._corpus, self._concordance = corpus, corpus.concordance

    def of(self, *terms: int) -> Sentence | None:
        """The most readable sentence that has all these terms."""
        return next(self._easiest_first(self._concordance.sentences_with(*terms)), None)

    def spelling(self, term: int, label: str) -> Sentence | None:
        """A sentence that has this other name for a term: with both names, if one has."""
        names = (self._corpus.labels[term], label)
        own, other = (re.compile(rf"\b{re.escape(name)}", re.IGNORECASE) for name in names)
        every = self._concordance.occurrences(term)
        twice = every[1:][every[1:] == every[:-1]]
        both = (s for s in self._easiest_first(twice[:_MOST_READ]) if own.search(s.text))
        others = self._easiest_first(every[:: 1 + len(every) // _MOST_READ])
        return next((s for s in chain(both, others) if other.search(s.text)), None)

    def definitions(self) -> dict[int, Sentence]:
        """For each term that a sentence defines, the plainest and then first such sentence."""
        said, stream = self._corpus.wordings, self._concordance.stream
        ease = said.ease[stream.sentences]
        merit = np.maximum(3 * said.declared, 2 * (said.subject & said.defined))
        merit = np.maximum(merit, 1 * said.concluded) * (ease >= _EASIEST_DEFINITION)
        places = np.flatnonzero(merit * said.standalone[stream.sentences])
        places = places[np.argsort(-merit[places], kind="stable")]
        terms, first = np.unique(stream.terms[places], return_index=True)
        sentences = map(self._concordance.sentence, stream.sentences[places[first]].tolist())
        found = zip(terms.tolist(), sentences, strict=True)
        return {term: sentence for term, sentence in found if len(sentence.text) <= _LONGEST}

    def _easiest_first(self, numbers: Integers) -> Iterator[Sentence]:
        ease = self._corpus.wordings.ease[numbers]
        for number in numbers[np.argsort(-ease, kind="stable")][: 2 * _MOST_READ].tolist():
            if len((sentence := self._concordance.sentence(number)).text) <= _LONGEST:
                yield sentence


def as_evidence(reasons: Sequence[str], sentence: Sentence | None) -> tuple[Evidence, ...]:
    """The sentence goes with the first reason."""
    first = Evidence(reasons[0], *(sentence[:2] if sentence else ()))
    return (first, *map(Evidence, reasons[1:]))

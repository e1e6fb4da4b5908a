"""Writing count nouns in the plural, and leaving names and mass nouns alone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.terms.candidates import Candidate

_ENOUGH_TO_TELL = 3  # uses
_WARINESS = 5


class Plurals:
    """A count noun is plural or has "a"; a mass noun stands bare, as in "entitled to leave"."""

    def __init__(self, candidates: Iterable[Candidate], folding: Folding) -> None:
        self._folding = folding
        self._counted: Counter[str] = Counter()
        self._bare: Counter[str] = Counter()
        for candidate in candidates:
            head = self._head(candidate)
            self._counted[head] += _counted_uses(candidate)
            self._bare[head] += int(candidate.counts["bare"])

    def applied_to(self, term: Term, candidate: Candidate) -> Term:
        if term.name_kind:
            return term
        counted, bare = _counted_uses(candidate), int(candidate.counts["bare"])
        if not counted and candidate.counts["after_definite"] >= _ENOUGH_TO_TELL + bare:
            return term  # there is only one: "the private sector"
        if counted + bare < _ENOUGH_TO_TELL:
            head = self._head(candidate)
            # A head such as "service" may be a count noun in some phrases only.
            counted, bare = self._counted[head], self._bare[head] * (1 if counted else _WARINESS)
        if bare > counted:
            return term
        label = self._folding.language.plural(term.label, countable=counted >= _ENOUGH_TO_TELL)
        if self._folding.key(label) != self._folding.key(term.label):
            return term
        swapped = (v._replace(label=term.label) if v.label == label else v for v in term.variants)
        return replace(term, label=label, variants=tuple(swapped))

    def _head(self, candidate: Candidate) -> str:
        language = self._folding.language
        return language.fold(language.head_word(candidate.label).lower())


def _counted_uses(candidate: Candidate) -> int:
    return int(candidate.counts["whole_plural"] + candidate.counts["after_indefinite"])

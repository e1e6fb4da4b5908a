"""The top concepts that a draft proposes, and their names."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.candidates import Candidates
from thesaurus_builder.relations.outline.choosing import choose_subjects, join_subjects
from thesaurus_builder.relations.outline.profiles import heading_parts

FEWEST_TOPS, MOST_TOPS = 8, 20
_USUAL_TOPS, _MOST_SUBJECTS = 18, 24
_TERMS_PER_TOP = 10  # at the least, in a small draft
_WHOLE_OUTLINE, _ENOUGH_COVERED = 5, 0.55
_CONJUNCTIONS = {"en": "and", "de": "und", "fr": "et"}
_PLURAL_SHARE = 0.2


def choose_top_concepts(
    corpus: CorpusIndex,
    candidates: Candidates,
    covered: Floats,
    rivals: Flags,
    fixed: Floats,
    previous: Sequence[str],
) -> list[tuple[int, ...]]:
    """One or two candidates for each new top concept.

    `fixed` has the coverage of the top concepts that people have chosen, and `previous` the
    labels of the last draft's others, which give way only to much better ones.
    """
    size, count = fixed.shape
    costs = max(0.005 * size, 1) * (1 - 0.25 * candidates.merits)
    covered = covered * np.exp(0.15 * candidates.merits)
    already = fixed.max(axis=1, initial=0)
    fewest = max(min(FEWEST_TOPS, size // _TERMS_PER_TOP) - count, 0)
    most = max(
        min(_USUAL_TOPS, size // _TERMS_PER_TOP) - count, FEWEST_TOPS if count > MOST_TOPS else 0
    )
    joinable = corpus.language.code in _CONJUNCTIONS
    subjects = range(fewest, 1 + (most * _MOST_SUBJECTS // _USUAL_TOPS if joinable else most))

    def chosen_after(tops: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
        start = sorted({subject for top in tops for subject in top})
        dearer = costs * (1.5 if start else 1)
        dearer[start] = -0.3 * covered[:, start].sum(axis=0)
        chosen = choose_subjects(covered, dearer, rivals, subjects, already, start)
        if not joinable:
            return [(subject,) for subject in chosen]
        joined = join_subjects(covered, chosen, range(fewest, most + 1), set(map(frozenset, tops)))
        order = {frozenset(top): top for top in tops}
        return sorted(order.get(frozenset(top), top) for top in joined)

    numbers = {key: number for number, (key,) in enumerate(candidates.profiles.parts)}
    keys = (map(corpus.folding.key, heading_parts(label, corpus.language)) for label in previous)
    tops = sorted(filter(None, (tuple(numbers[k] for k in some if k in numbers) for some in keys)))
    for _ in range(5):  # until it would keep itself, so that building again changes nothing
        tops, before = chosen_after(tops), tops
        if tops == before:
            break
    return tops


def is_whole_outline(covered: Floats, own: Floats) -> bool:
    """Whether these top concepts take in enough to need no others beside them."""
    if own.shape[1] < _WHOLE_OUTLINE:
        return False
    costs, rivals = np.zeros(covered.shape[1]), np.zeros((covered.shape[1],) * 2, bool)
    counts = range(own.shape[1], own.shape[1] + 1)
    best = covered[:, choose_subjects(covered, costs, rivals, counts, np.zeros(len(covered)))]
    return bool(own.max(axis=1).sum() >= _ENOUGH_COVERED * best.max(axis=1, initial=0).sum())


def nested(keys: Sequence[Key], terms: Sequence[int], ancestors: Sequence[set[int]]) -> Flags:
    """Which subjects are within one another: by their words, or as one is a kind of the other."""
    by_key, by_term = ({x: n for n, x in enumerate(each)} for each in (keys, terms))
    found = np.zeros((len(keys), len(keys)), bool)
    for number, key in enumerate(keys):
        parts = (key[start:end] for end in range(len(key) + 1) for start in range(end))
        found[number, [by_key[part] for part in parts if part in by_key]] = True
        found[number, [by_term[term] for term in ancestors[number] if term in by_term]] = True
    return found | found.T


class HeadingNames:
    """As subject headings are written: "Elections and political parties"."""

    def __init__(self, corpus: CorpusIndex) -> None:
        self._corpus = corpus

    def of(self, subjects: Sequence[str]) -> str:
        conjunction = _CONJUNCTIONS.get(self._corpus.language.code)
        label = f" {conjunction} ".join(map(self._in_usual_number, subjects))
        return label[0].upper() + label[1:]

    def _in_usual_number(self, label: str) -> str:
        """Plural if the documents count the thing."""
        plural = self._corpus.language.plural(label, countable=True)
        words = [
            pair for pair in zip(label.split(), plural.split(), strict=True) if len(set(pair)) > 1
        ]
        if not words or self._corpus.folding.key(plural) != self._corpus.folding.key(label):
            return label
        (one, many), uses = words[0], Counter[str]()
        for shard in self._corpus.shards:
            for word in {one, many}.intersection(shard.spellings):
                uses[word] += int(np.count_nonzero(shard.words == shard.spellings.index(word)))
        return plural if uses[many] > _PLURAL_SHARE * uses.total() else label

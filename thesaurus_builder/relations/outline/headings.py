"""The top concepts that a draft proposes, and their names."""

from collections.abc import Sequence

import numpy as np

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.candidates import Candidates
from thesaurus_builder.relations.outline.choosing import choose_subjects

FEWEST_TOPS, MOST_TOPS = 8, 20
CONJUNCTIONS = {"en": "and", "de": "und", "fr": "et"}
_TERMS_PER_TOP = 12  # at the least, in a small draft
_LEAST_GAIN = 0.006  # as a share of the terms, for a subject to be worth a top concept
_SECOND_GAIN, _MOSTLY_WITHIN, _MOST_WORDS = 0.14, 0.3, 3
_WHOLE_OUTLINE, _ENOUGH_COVERED = 5, 0.55
_PLURAL_SHARE, _FEWEST_USES = 0.18, 5
Top = tuple[int, ...]
"""One candidate, or two that share a heading."""


def choose_top_concepts(
    candidates: Candidates, fixed: Floats, previous: Sequence[Sequence[Key]], *, joinable: bool
) -> list[Top]:
    """`fixed` has the coverage of the top concepts that people have chosen.

    `previous` are the subjects of the last draft's others, which give way only to much better ones.
    """
    size, count = fixed.shape
    costs = max(_LEAST_GAIN * size, 1) * (1 - 0.1 * candidates.merits)
    covered = candidates.covered * np.exp(0.18 * candidates.merits)
    room = min(MOST_TOPS, size // _TERMS_PER_TOP)
    counts = range(max(min(FEWEST_TOPS, room) - count, 0), max(room - count, 0) + 1)

    numbers = {key: number for number, (key,) in enumerate(candidates.profiles.parts)}
    known = [[numbers[key] for key in keys if key in numbers] for keys in previous]
    before = {top[0]: tuple(top) for top in known if top}
    chosen, already = sorted(before), fixed.max(axis=1, initial=0)
    for _ in range(5):  # until it would keep itself, so that building again changes nothing
        dearer = costs * (1.5 if chosen else 1)
        dearer[chosen] = 0.5 * costs[chosen] - 0.25 * covered[:, chosen].sum(axis=0)
        start = chosen
        chosen = choose_subjects(covered, dearer, candidates.rivals, counts, already, start)
        if chosen == start:
            break
    if not chosen:
        return []
    tops = {subject: before[subject] for subject in chosen if subject in before}
    tops = {s: top[:1] if top[-1] in chosen or not joinable else top for s, top in tops.items()}
    nearest = np.hstack([covered[:, chosen], already[:, None]]).argmax(axis=1)
    for column, subject in enumerate(chosen):
        if subject not in tops:
            taken = [*chosen, *(top[-1] for top in tops.values())]
            second = _second_subject(candidates, subject, nearest == column, taken)
            tops[subject] = (subject, second) if joinable and second is not None else (subject,)
    return sorted(tops.values())


def _second_subject(
    candidates: Candidates, first: int, members: Flags, taken: list[int]
) -> int | None:
    """One that takes in many of the first one's members better, as in "Travel and expenses"."""
    covered, own = candidates.covered[members], candidates.covered[members, first]
    gains = np.maximum(covered - own[:, None], 0).sum(axis=0) * np.exp(0.3 * candidates.merits)
    words = np.array([len(label.split()) for label in candidates.labels])
    gains *= words + words[first] <= _MOST_WORDS
    gains *= covered.sum(axis=0) >= _MOSTLY_WITHIN * candidates.covered.sum(axis=0)
    gains *= ~candidates.rivals[taken].any(axis=0)
    return int(gains.argmax()) if gains.max() > _SECOND_GAIN * own.sum() else None


def is_whole_outline(candidates: Candidates, supplied: Floats) -> bool:
    """Whether top concepts with this coverage take in enough to need no others beside them."""
    size, count = supplied.shape
    if count < _WHOLE_OUTLINE:
        return False
    covered, free = candidates.covered, np.zeros(len(candidates.labels))
    counts = range(min(count, MOST_TOPS) + 1)
    best = covered[:, choose_subjects(covered, free, candidates.rivals, counts, np.zeros(size))]
    return bool(supplied.max(axis=1).sum() >= _ENOUGH_COVERED * best.max(axis=1, initial=0).sum())


def heading_label(corpus: CorpusIndex, subjects: Sequence[str]) -> str:
    """As subject headings are written: "Elections and political parties"."""
    conjunction = f" {CONJUNCTIONS.get(corpus.language.code)} "
    label = conjunction.join(in_usual_number(corpus, subject) for subject in subjects)
    return label[0].upper() + label[1:]


def in_usual_number(corpus: CorpusIndex, label: str) -> str:
    """Plural if the documents count the thing or, where they never name it, if it can be."""
    language = corpus.language
    plural = language.plural(label, countable=True)
    if plural == label or corpus.folding.key(plural) != corpus.folding.key(label):
        return label
    one, many = (sum(_uses(shard, text) for shard in corpus.shards) for text in (label, plural))
    if one + many < _FEWEST_USES:
        return language.plural(label)
    return plural if many > _PLURAL_SHARE * (one + many) else label


def _uses(shard: Shard, phrase: str) -> int:
    """As it is spelled, in lower case."""
    if not all(word in shard.spellings for word in phrase.split()):
        return 0
    first, *others = map(shard.spellings.index, phrase.split())
    places = np.flatnonzero(shard.words == first)
    for word in others:  # a boundary ends the shard, so no place runs past it
        places = places[shard.words[places + 1] == word] + 1
    return len(places)

"""Which of the ranked candidates make the draft."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key, Language, NameKind
from thesaurus_builder.terms.candidates import Candidate, parts_of

_FEWEST_USES, _FEWEST_USES_OF_A_WORD = 4, 10
_ORDINARY, _EVERYDAY = 2.4, 3.3  # Zipf frequencies
_MANY_DOCUMENTS = 30
_PEOPLE = 0.02  # of a draft, at most


class Ranked(NamedTuple):
    candidate: Candidate
    uses: float
    """With those of its synonyms."""
    name_kind: NameKind | None


def default_size(words: int, inherited: int = 0) -> int:
    """How many terms to draft from so many words, beside so many inherited concepts.

    A vocabulary grows with about the square root of its text (Heaps' law). A reviewer's day does
    not, so beyond 6,000 words the draft grows with the fourth root.

    >>> [default_size(words) for words in (2_500, 50_000, 200_000, 800_000, 10_000_000)]
    [115, 299, 423, 598, 1125]

    A large thesaurus has the commonest terms already. What it lacks lies further down the ranking,
    so it is offered up to twice as many.

    >>> [default_size(200_000, inherited) for inherited in (12, 600, 30_000)]
    [423, 600, 846]
    """
    size = round(min(2.3 * math.sqrt(words), 20 * words**0.25))
    return min(max(size, inherited), 2 * size)


def fewest_uses(uses: Sequence[float], size: int) -> int:
    """What a drafted term needs: four uses, or fewer where that would leave too little choice."""
    if len(uses) < 2 * size:
        return 0
    return int(min(_FEWEST_USES, sorted(uses, reverse=True)[2 * size - 1]))


def choose_core(candidates: Sequence[Ranked], size: int, language: Language) -> list[int]:
    """The first `size` that the documents dwell on, with few people among them."""
    keys, uses = [one.candidate.key for one in candidates], [one.uses for one in candidates]
    fewest = fewest_uses(uses, size)
    people = [n for n, one in enumerate(candidates) if one.name_kind == "person"]
    passed_over = set(people[math.ceil(_PEOPLE * size) :])
    passed_over.update(n for n, count in enumerate(uses) if count < fewest)
    passed_over.update(n for n, one in enumerate(candidates) if _is_description(one, language))
    passed_over.update(_shortened_names(candidates, language), _with_their_owner(candidates))
    if fewest_uses(uses, 2 * size) == _FEWEST_USES:  # there is plenty to choose from
        many = max(one.candidate.counts["documents"] for one in candidates) >= _MANY_DOCUMENTS
        passed_over.update(
            n for n, one in enumerate(candidates) if _is_in_passing(one, many, language)
        )
    while True:
        core = [n for n in range(len(keys)) if n not in passed_over][:size]
        own = _own_uses({keys[n]: uses[n] for n in core})
        seldom_alone = {n for n in core if own[keys[n]] < fewest}
        if not seldom_alone:
            break
        passed_over |= seldom_alone
    return sorted(core + sorted(passed_over)[: size - len(core)])


def _shortened_names(candidates: Sequence[Ranked], language: Language) -> list[int]:
    """Such as "the Scheme", where the documents also have a "Staff Pension Scheme"."""
    names = {n: one.candidate for n, one in enumerate(candidates) if one.name_kind}
    ends = {name.key[-1:] for name in names.values() if len(name.key) > 1}
    return [
        n
        for n, name in names.items()
        if candidates[n].name_kind == "other"
        and name.key in ends
        and language.commonness(name.label) > _EVERYDAY
    ]


def _with_their_owner(candidates: Sequence[Ranked]) -> list[int]:
    """Such as "UNESCO staff": one organisation's share of another term."""
    owners = {one.candidate.key for one in candidates if one.name_kind == "organisation"}
    keys = {one.candidate.key for one in candidates}
    return [
        n
        for n, (candidate, _, name_kind) in enumerate(candidates)
        if not (name_kind or _is_explained(candidate) or candidate.label[0].islower())
        and any(
            candidate.key[:end] in owners and candidate.key[end:] in keys
            for end in range(1, len(candidate.key))
        )
    ]


def _is_description(ranked: Ranked, language: Language) -> bool:
    """Worded as part of a sentence: "the firm's price", "for issuing bonds"."""
    candidate, counts = ranked.candidate, ranked.candidate.counts
    owned = "S" in candidate.pattern and candidate.label[0].islower()
    acting = re.fullmatch("G.*L", candidate.pattern) and not counts["after_determiner"]
    if not (owned or acting) or _is_explained(candidate) or counts["is_heading"]:
        return False
    return not wordnet.senses(candidate.key, language.code)


def _is_explained(candidate: Candidate) -> bool:
    counts = candidate.counts
    return candidate.abbreviated or bool(counts["named"] or counts["defined_first"])


def _is_in_passing(ranked: Ranked, many_documents: bool, language: Language) -> bool:
    """Never explained, and either in just one document or an ordinary word that is seldom used."""
    candidate, counts = ranked.candidate, ranked.candidate.counts
    if _is_explained(candidate):
        return False
    if many_documents and counts["documents"] == 1:
        return True
    ordinary = len(candidate.key) == 1 and language.commonness(candidate.label) > _ORDINARY
    return ordinary and not ranked.name_kind and counts["whole"] < _FEWEST_USES_OF_A_WORD


def _own_uses(uses: dict[Key, float]) -> dict[Key, float]:
    """Those that are not inside a longer one of these terms, which is the one that gets counted.

    >>> _own_uses({("cost",): 9, ("fixed", "cost"): 7, ("average", "fixed", "cost"): 2})
    {('average', 'fixed', 'cost'): 2, ('fixed', 'cost'): 5, ('cost',): 2}
    """
    own: dict[Key, float] = {}
    inside: Counter[Key] = Counter()
    for key in sorted(uses, key=len, reverse=True):
        own[key] = max(uses[key] - inside[key], 0)
        inside.update(dict.fromkeys(parts_of(key), own[key]))
    return own

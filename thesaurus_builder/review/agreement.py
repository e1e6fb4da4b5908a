"""How far reviewers agree, beyond what chance would give."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from thesaurus_builder.review.decisions import ACCEPT, REJECT, UNSURE, Assessment, kind_of
from thesaurus_builder.review.state import ReviewState


class Agreement(NamedTuple):
    """Of the `shared` subjects of one kind that both reviewers answered, `same` alike."""

    first: str
    second: str
    kind: str
    shared: int
    same: int
    kappa: float | None


def cohen_kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """(observed − chance) ÷ (1 − chance), up to 1 (Cohen, 1960); None if all answers are one.

    >>> cohen_kappa([("yes", "yes"), ("yes", "no"), ("no", "no"), ("no", "no")])
    0.5
    """
    first, second = (Counter(answers) for answers in zip(*pairs, strict=True))
    chance = sum(first[answer] * second[answer] for answer in first) / len(pairs) ** 2
    observed = sum(one == other for one, other in pairs) / len(pairs)
    return (observed - chance) / (1 - chance) if chance < 1 else None


def agreement(state: ReviewState) -> list[Agreement]:
    """For each two reviewers. Settlements and "unsure" are left out; a cluster counts by type."""
    pairs = defaultdict(list)
    for subject, history in state.histories.items():
        answers = {
            reviewer: _category(position.assessment)
            for reviewer, position in history.answers().items()
            if position.assessment.answer != UNSURE
        }
        if (kind := kind_of(subject)) != "other":
            for first, second in combinations(sorted(answers), 2):
                pairs[first, second, kind].append((answers[first], answers[second]))
    return [
        Agreement(*key, len(both), sum(a == b for a, b in both), cohen_kappa(both))
        for key, both in sorted(pairs.items())
    ]


def _category(assessment: Assessment) -> str:
    if assessment.judgement:
        return assessment.judgement.type
    return assessment.answer if assessment.answer in (ACCEPT, REJECT) else "change"

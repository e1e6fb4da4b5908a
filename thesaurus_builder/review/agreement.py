"""How far reviewers agree, beyond what chance would give."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from thesaurus_builder.review.decisions import Assessment, Groups, kind_of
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
    """For each two reviewers. Settlements and "unsure" are left out."""
    pairs = defaultdict(list)
    for subject, history in state.histories.items():
        answers = {
            reviewer: _category(state, position.assessment)
            for reviewer, position in history.answers().items()
            if not position.assessment.is_unsure
        }
        kind = kind_of(subject)
        if kind != "other":
            for first, second in combinations(sorted(answers), 2):
                pairs[first, second, kind].append((answers[first], answers[second]))
    return [
        Agreement(*key, len(both), sum(a == b for a, b in both), cohen_kappa(both))
        for key, both in sorted(pairs.items())
    ]


def _category(state: ReviewState, assessment: Assessment) -> str:
    """Each correction is a category of its own, so that UF does not agree with USE.

    A cluster counts by type and, for synonyms and broader terms, by which of its terms is named.
    """
    judgement, groups = assessment.judgement, assessment.subject
    if not (judgement and isinstance(groups, Groups)):
        return assessment.answer.casefold()
    if judgement.type not in ("a", "c"):
        return judgement.type
    key, members = state.names.folding.key, sorted(groups.members)
    named = [n for n, member in enumerate(members) if key(member.term) == key(judgement.concept)]
    if not named:  # by a label that it was given in review
        concept = state.names.find(judgement.concept)
        named = [n for n, member in enumerate(members) if member.concept == concept]
    return f"{judgement.type} {named[0] if named else judgement.concept.casefold()}"

"""Recommending one of the twenty schemes."""

from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Literal, NamedTuple

from thesaurus_builder.affinity.schemes import DEFAULT_SCHEME, SCHEMES, Scheme
from thesaurus_builder.affinity.study import SchemeResult

_ENOUGH_JUDGED = 10
_ENOUGH_MATCHED = 5
_UNDECIDED_SCORE = 3
_THESIS_BEST = [s for s in SCHEMES if s.given_a and s.unit in ("adjacent", "window", "sentence")]


class Recommendation(NamedTuple):
    scheme: Scheme
    basis: Literal["reviewers", "reference", "agreement"]
    reason: str


def recommend(results: Mapping[Scheme, SchemeResult]) -> Recommendation:
    """By the best evidence at hand: the reviewers', the reference's, or the schemes' own."""
    having = [result for result in results.values() if result.findings]
    scored = [r for r in having if len(r.scores) >= min(_ENOUGH_JUDGED, len(r.findings) / 2)]
    if liked := [result for result in scored if fmean(result.scores) > _UNDECIDED_SCORE]:
        best = _best(liked, lambda r: (fmean(r.scores), len(r.scores)))
        rank = f"the highest of the {len(scored)} schemes" if scored[1:] else "the only scheme"
        return Recommendation(
            best.scheme,
            "reviewers",
            f"Your reviewers scored {len(best.scores)} of its {len(best.findings)} top clusters, "
            f"with a mean of {best.mean_score:.2f} out of 5: {rank} with enough scores.",
        )

    # What reviewers found poor is not recommended on weaker evidence.
    others = [result for result in having if result not in scored] or having
    matching = [r for r in others if _pairs_matched(r) >= min(_ENOUGH_MATCHED, len(r.findings) / 2)]
    if matching:
        best = _best(matching, lambda r: (_pairs_matched(r), r.reference_match or 0))
        return Recommendation(
            best.scheme,
            "reference",
            f"In {_pairs_matched(best)} of its {len(best.findings)} top clusters, the reference "
            "relates the two terms that caused the merge. No scheme has more"
            + (", but for those that your reviewers scored low." if others != having else "."),
        )

    def agreement(result: SchemeResult) -> float:
        return fmean(result.overlap(r) or 0 for r in results.values() if r is not result)

    favoured = [result for result in others if result.scheme in _THESIS_BEST]
    best = _best(favoured or others, lambda r: (agreement(r) * len(r.findings),))
    among = "the sentence schemes that did best in Yin's study" if favoured else "those left"
    return Recommendation(
        best.scheme,
        "agreement",
        "There are too few good scores from reviewers, and too few matches with a reference, so "
        f"this is a first guess. Among {among}, it agrees most with the other schemes, which on "
        f"average share {agreement(best):.0%} of its top clusters.",
    )


def _pairs_matched(result: SchemeResult) -> int:
    return sum(bool(finding.pair_relation) for finding in result.findings)


def _best(
    results: list[SchemeResult], merit: Callable[[SchemeResult], tuple[float, ...]]
) -> SchemeResult:
    """Equals go to the default scheme, and then to the first."""
    return max(results, key=lambda result: (merit(result), result.scheme == DEFAULT_SCHEME))

"""Comparing the twenty schemes by their top clusters, and recommending one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from thesaurus_builder.affinity.clusters import Cluster, Edge, merges, merging_pairs
from thesaurus_builder.affinity.counts import Counter
from thesaurus_builder.affinity.schemes import DEFAULT_SCHEME, SCHEMES, UNITS, Scheme, Unit
from thesaurus_builder.index.stream import TermStream
from thesaurus_builder.progress import SILENT, Progress

RARE = 5  # occurrences
_ENOUGH_JUDGED = 10
_ENOUGH_MATCHED = 5
_UNDECIDED_SCORE = 3
_THESIS_BEST = [s for s in SCHEMES if s.given_a and s.unit in ("adjacent", "window", "sentence")]


def top_clusters(
    stream: TermStream,
    labels: Sequence[str],
    top: int,
    linkage: str = "single",
    min_support: int = 1,
    progress: Progress = SILENT,
) -> dict[Scheme, list[Cluster]]:
    """Of every scheme. Each unit is counted once for its four directions."""

    def of_unit(unit: Unit) -> dict[Scheme, list[Edge]]:
        schemes = [scheme for scheme in SCHEMES if scheme.unit == unit]
        counter = Counter(stream, unit, len(labels))
        return merging_pairs(counter, schemes, linkage, min_support, top)

    edges: dict[Scheme, list[Edge]] = {}
    progress.step("Clustering under twenty schemes", 0, len(UNITS))
    # Other linkages hold a whole matrix, so they go one at a time.
    with ThreadPoolExecutor(2 if linkage == "single" else 1) as pool:
        for done, found in enumerate(pool.map(of_unit, reversed(UNITS)), 1):
            progress.step("Clustering under twenty schemes", done, len(UNITS))
            edges |= found
    return {scheme: list(merges(edges[scheme], labels)) for scheme in SCHEMES}


class RatedCluster(NamedTuple):
    """A top cluster, with what reviewers and the reference say of it."""

    cluster: Cluster
    rare: bool
    """A term of the merging pair occurs fewer than `RARE` times."""
    type: str = ""
    score: float | None = None
    relation: str = ""
    """How the reference relates any term of one group to any of the other."""
    pair_relation: str = ""


@dataclass(frozen=True)
class SchemeResult:
    """A share is None where there is nothing for it to be a share of."""

    scheme: Scheme
    findings: tuple[RatedCluster, ...]

    @property
    def judged(self) -> int:
        return sum(bool(finding.type or finding.score) for finding in self.findings)

    @property
    def scores(self) -> list[float]:
        return [finding.score for finding in self.findings if finding.score is not None]

    @property
    def mean_score(self) -> float | None:
        return _mean(self.scores)

    def type_share(self, type: str) -> float | None:
        """Of the clusters to which reviewers gave a type."""
        return _mean(finding.type == type for finding in self.findings if finding.type)

    @property
    def reference_match(self) -> float | None:
        return _mean(bool(finding.relation) for finding in self.findings)

    @property
    def pair_match(self) -> float | None:
        return _mean(bool(finding.pair_relation) for finding in self.findings)

    @property
    def rare_share(self) -> float | None:
        return _mean(finding.rare for finding in self.findings)

    @property
    def largest_cluster(self) -> int:
        clusters = (finding.cluster for finding in self.findings)
        return max((len(c.first_group) + len(c.second_group) for c in clusters), default=0)

    def overlap(self, other: "SchemeResult") -> float | None:
        """The share of its top clusters whose same two groups the other scheme has too."""
        theirs = {finding.cluster[1:3] for finding in other.findings}
        return _mean(finding.cluster[1:3] in theirs for finding in self.findings)


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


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

"""Comparing the twenty schemes by their top clusters."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from thesaurus_builder.affinity.clusters import Cluster, Edge, merges, merging_pairs
from thesaurus_builder.affinity.counts import PairCounter
from thesaurus_builder.affinity.schemes import SCHEMES, UNITS, Scheme, Unit
from thesaurus_builder.index.stream import TermStream
from thesaurus_builder.progress import SILENT, Progress

RARE = 5  # occurrences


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
        counter = PairCounter(stream, unit, len(labels))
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

"""A scheme's clusters, in the order in which a reviewer is asked about them."""

from collections.abc import Iterator
from functools import cached_property

from thesaurus_builder.affinity.clusters import Cluster, merging_pairs
from thesaurus_builder.affinity.counts import PairCounter
from thesaurus_builder.affinity.merge_tree import MergeTree
from thesaurus_builder.affinity.schemes import Scheme
from thesaurus_builder.project.project import Project
from thesaurus_builder.review.decisions import Groups
from thesaurus_builder.review.judging import groups_of
from thesaurus_builder.review.state import ReviewState


class ClusterQueue:
    """Each cluster is worked out once, and only when it is asked for."""

    def __init__(self, project: Project, state: ReviewState, scheme: Scheme) -> None:
        self._project, self._state = project, state
        subjects, settings = project.subjects, project.settings
        counter = PairCounter(project.stream, scheme.unit, len(subjects))
        edges = merging_pairs(counter, [scheme], settings.linkage, settings.min_support)[scheme]
        self.tree = MergeTree(edges, subjects)
        self._seen: dict[int, tuple[Cluster, Groups]] = {}

    def clusters(self, *, by_distance: bool = False) -> Iterator[tuple[Cluster, Groups]]:
        """The likeliest to be a real relation first, or else the closest, as in the method."""
        for merge in range(len(self.tree)) if by_distance else self._likeliest_first:
            if merge not in self._seen:
                cluster = self.tree.cluster(merge)
                self._seen[merge] = cluster, groups_of(self._state, cluster)
            yield self._seen[merge]

    def find(self, key: str) -> tuple[Cluster, Groups] | None:
        """By the key of its groups. It is looked for from the top of both orders."""
        for both in zip(self.clusters(), self.clusters(by_distance=True), strict=True):
            for cluster, groups in both:
                if groups.key == key:
                    return cluster, groups
        return None

    @cached_property
    def _likeliest_first(self) -> list[int]:
        from thesaurus_builder.relations.cluster_order import likeliest_first  # loads much of scipy

        scores, subjects = self._project.term_scores, self._project.vocabulary.subjects
        return likeliest_first(self.tree, scores.pairs, scores.probabilities, subjects)

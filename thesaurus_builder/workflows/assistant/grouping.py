"""Groups of like terms within a wide level, for the model to name."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from thesaurus_builder.project.project import Project
from thesaurus_builder.thesaurus.values import ConceptId

SMALLEST_GROUP = 3
_FURTHEST = 0.62  # the cosine distance of any two terms of a group
_MEANING = 0.7  # the share of the model's vectors; the rest is what the terms are discussed with


def like_terms(project: Project, level: Sequence[ConceptId]) -> list[tuple[ConceptId, ...]]:
    """By complete linkage, in the order of the `level`. A draft without vectors has none."""
    ranks = {concept: rank for rank, concept in enumerate(project.term_concepts)}
    terms = [concept for concept in level if concept in ranks]
    if len(terms) <= SMALLEST_GROUP or (vectors := project.term_scores.vectors) is None:
        return []
    rows, topics = [ranks[term] for term in terms], project.term_scores.topics
    points = np.hstack([vectors[rows] * _MEANING**0.5, topics[rows] * (1 - _MEANING) ** 0.5])
    numbers = fcluster(linkage(points, "complete", "cosine"), _FURTHEST, "distance")
    groups = defaultdict(list)
    for term, number in zip(terms, numbers, strict=True):
        groups[number].append(term)
    return [tuple(group) for group in groups.values() if SMALLEST_GROUP <= len(group) < len(level)]

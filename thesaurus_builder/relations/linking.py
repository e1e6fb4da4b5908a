"""The BT and RT among a draft's terms, each with the evidence that a reviewer is shown."""

from collections.abc import Sequence, Set
from functools import cached_property
from pathlib import Path

from thesaurus_builder.affinity.clusters import Edge
from thesaurus_builder.arrays import Floats
from thesaurus_builder.index.concordance import Sentence
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.features.patterns import Patterns
from thesaurus_builder.relations.links import Choice, choose_links
from thesaurus_builder.relations.quotations import Quotations
from thesaurus_builder.relations.scoring import (
    ScoredPairs,
    extract_features,
    feature_extractors,
    read_relation_model,
    scorer_for,
)
from thesaurus_builder.relations.term_scores import TermScores
from thesaurus_builder.thesaurus.values import Evidence

TERMS_PER_CLUSTER = 50
"""So many terms earn the draft one RT from the top clusters."""
_FEWEST_SHARED = 3  # sentences, for a cluster to be more than chance


class Linker:
    """Terms are by rank, and so are their `vectors`."""

    def __init__(
        self,
        corpus: CorpusIndex,
        vectors: Floats | None,
        weights: Path | None,
        progress: Progress = SILENT,
    ) -> None:
        progress.step("Weighing links")
        self._corpus, self.vectors = corpus, vectors
        self._quotations = Quotations(corpus)
        self._clustered: list[int] = []
        scorer = scorer_for(corpus.language.code, has_vectors=vectors is not None)
        self._extractors = feature_extractors(scorer, corpus, vectors, weights).values()
        pairs, features = extract_features(self._extractors, corpus.size, progress=progress)
        probabilities = read_relation_model(weights, scorer).predict(features)
        self.scored = ScoredPairs(pairs, features, probabilities)

    def term_scores(self) -> TermScores:
        return TermScores.of(self.scored, self.vectors, self._corpus.topics)

    def choices(
        self, clusters: Sequence[Edge] = (), inherited: Set[int] = frozenset()
    ) -> list[Choice]:
        """Links that are sound together. A term that is no kind or part of another has no BT.

        `clusters` are the merges, closest first. The `inherited` terms are in a thesaurus already:
        they get no BT, and RT only with new ones.
        """
        pairs, features, probabilities = self.scored
        if not features:
            return []
        self._clustered = self._strongest(clusters, inherited)
        return choose_links(pairs, features, probabilities, self._clustered, inherited)

    def explain(self, choice: Choice) -> tuple[int, int, tuple[Evidence, ...]]:
        """The link's two terms, the narrower first, and its evidence."""
        (pairs, features, probabilities), place = self.scored, choice.place
        if probabilities.broader[place] < probabilities.broader[pairs.back[place]]:
            place = int(pairs.back[place])  # the reasons of an RT read best this way round
        one, other = int(pairs.a[place]), int(pairs.b[place])
        own = {name: float(values[place]) for name, values in features.items()}
        reasons = [reason for each in self._extractors for reason in each.reasons(one, other, own)]
        if place in self._clustered or pairs.back[place] in self._clustered:
            reasons.append("They are joined in one of the top clusters.")
        sentence = self._sentence(one, other)
        if not sentence and (own["within"] or own["within_back"]):
            sentence = self._quotations.of(one if own["within"] else other)
        return one, other, as_evidence(reasons or ["Several weak signs agree."], sentence)

    def _sentence(self, one: int, other: int) -> Sentence | None:
        said = self._stated.get((one, other), self._stated.get((other, one)))
        if said is None:
            return self._quotations.of(one, other)
        return self._corpus.concordance.sentence(said)

    @cached_property
    def _stated(self) -> dict[tuple[int, int], int]:
        return Patterns(self._corpus).sentences()

    def _strongest(self, clusters: Sequence[Edge], inherited: Set[int]) -> list[int]:
        """Where the pairs of the first clusters are that are more than chance."""
        found: list[int] = []
        for a, b, _ in clusters:
            if len(found) > (self._corpus.size - len(inherited)) / TERMS_PER_CLUSTER:
                break
            place = self.scored.pairs.find(min(a, b), max(a, b))
            if place is None or {a, b} <= inherited:
                continue
            if self.scored.features["sentences"][place] >= _FEWEST_SHARED:
                found.append(place)
        return found


def as_evidence(reasons: Sequence[str], sentence: Sentence | None) -> tuple[Evidence, ...]:
    """The sentence goes with the first reason."""
    first = Evidence(reasons[0], *(sentence[:2] if sentence else ()))
    return (first, *map(Evidence, reasons[1:]))

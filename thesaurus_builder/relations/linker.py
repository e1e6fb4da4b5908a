"""The BT and RT among a draft's terms, each with the evidence that a reviewer is shown."""

from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from pathlib import Path

import numpy as np

from thesaurus_builder.affinity.clusters import Edge
from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.index.concordance import Sentence
from thesaurus_builder.language.opposites import are_opposites
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.features.patterns import Patterns
from thesaurus_builder.relations.link_selection import (
    WITH_OUTLINE,
    WITHOUT_OUTLINE,
    Choice,
    choose_links,
    read_link_model,
)
from thesaurus_builder.relations.quotations import Quotations, as_evidence
from thesaurus_builder.relations.scoring import (
    ScoredPairs,
    extract_features,
    feature_extractors,
    find_pairs,
    read_relation_model,
    scorer_for,
)
from thesaurus_builder.relations.term_scores import TermScores
from thesaurus_builder.thesaurus.values import BroaderKind, Suggestion

TERMS_PER_CLUSTER = 50
"""So many terms earn one of the top clusters a hearing as RT."""
_SIGNS_OF_KIND = ("head", "ending", "is_a", "such_as", "kind")
_CLAIMS: dict[BroaderKind, str] = {
    "generic": "A kind",
    "partitive": "A part",
    "instance": "An instance",
    "": "A kind or a part",
}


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
        self._clustered: set[int] = set()
        scorer = scorer_for(corpus.language.code, has_vectors=vectors is not None)
        self._model = read_link_model(weights, scorer)
        self._extractors = feature_extractors(scorer, corpus, vectors, weights).values()
        pairs = find_pairs(self._extractors, corpus.size)
        features = extract_features(self._extractors, pairs, progress)
        self.scored = read_relation_model(weights, scorer).predict(pairs, features)

    def term_scores(self) -> TermScores:
        return TermScores.of(self.scored, self.vectors, self._corpus.topics)

    def choices(
        self,
        clusters: Sequence[Edge] = (),
        inherited: Set[int] = frozenset(),
        *,
        has_outline: bool = False,
    ) -> list[Choice]:
        """Links that are sound together. A term that is no kind or part of another has no BT.

        `clusters` are the merges, closest first. The `inherited` terms are in a thesaurus already:
        they get no BT, and RT only with new ones.
        """
        pairs = self.scored.pairs
        if not len(pairs.a):
            return []
        new = [(a, b) for a, b, _ in clusters if not {a, b} <= inherited]
        top = new[: 1 + (pairs.size - len(inherited)) // TERMS_PER_CLUSTER]
        places = (pairs.find(*ends) for a, b in top for ends in ((a, b), (b, a)))
        self._clustered = {place for place in places if place is not None}
        standard = WITH_OUTLINE if has_outline else WITHOUT_OUTLINE
        barred = never_broader(self._corpus, self.scored)
        return choose_links(self.scored, self._model, standard, barred, self._clustered, inherited)

    def explain(self, choice: Choice) -> tuple[int, int, Suggestion]:
        """The link's two terms, the narrower first, and its confidence and evidence."""
        (pairs, features, _), place = self.scored, choice.place
        one, other = int(pairs.a[place]), int(pairs.b[place])
        own = {name: float(values[place]) for name, values in features.items()}
        reasons = [reason for each in self._extractors for reason in each.reasons(one, other, own)]
        if place in self._clustered:
            reasons.append("They are joined in one of the top clusters.")
        reasons = reasons or ["Several weak signs agree."]
        kind: BroaderKind = ""
        if choice.relation == "BT":
            kind = self._kind_of_bt(one, other, own)
            reasons[0] = f"{_CLAIMS[kind]} of “{self._corpus.labels[other]}”. {reasons[0]}"
        sentence = self._sentence(one, other)
        if not sentence and (own["within"] or own["within_back"]):
            sentence = self._quotations.of(one if own["within"] else other)
        return one, other, Suggestion(choice.confidence, as_evidence(reasons, sentence), kind)

    def _kind_of_bt(self, term: int, broader: int, features: Mapping[str, float]) -> BroaderKind:
        """Nothing, unless the wording, a sentence or the dictionary says which."""
        terms = self._corpus.concordance.vocabulary.terms
        is_kind = any(features.get(name) for name in _SIGNS_OF_KIND)
        if terms[broader].name_kind:  # a name has parts, but no kinds or instances
            return "partitive" if features.get("part") else ""
        if terms[term].name_kind:
            return "instance"
        if is_kind == bool(features.get("part")):
            return ""
        return "generic" if is_kind else "partitive"

    def _sentence(self, one: int, other: int) -> Sentence | None:
        said = self._stated.get((one, other), self._stated.get((other, one)))
        if said is None:
            return self._quotations.of(one, other)
        return self._corpus.concordance.sentence(said)

    @cached_property
    def _stated(self) -> dict[tuple[int, int], int]:
        return Patterns(self._corpus).sentences()


def never_broader(corpus: CorpusIndex, scored: ScoredPairs) -> Flags:
    """A name is not under a mere word of it, unless the dictionary has it so, as "Black Sea".

    Nor is "non-billable work" a kind of "billable work".
    """
    (pairs, features, _), keys, language = scored, corpus.keys, corpus.language
    names = np.array([bool(term.name_kind) for term in corpus.concordance.vocabulary.terms])
    spelled_in = (features["within"] + features["head"] + features["ending"]) > 0
    words = ~names & np.array([len(key) == 1 for key in keys])
    barred: Flags = spelled_in & names[pairs.a] & words[pairs.b] & (features.get("kind", 0) == 0)
    alike = np.flatnonzero(spelled_in | (features["same_head"] > 0))
    ends = zip(pairs.a[alike].tolist(), pairs.b[alike].tolist(), strict=True)
    barred[alike] |= np.array([are_opposites(keys[a], keys[b], language) for a, b in ends], bool)
    return barred

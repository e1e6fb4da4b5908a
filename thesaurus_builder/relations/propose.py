"""From counted terms to proposals: concepts, links, synonyms, definitions and groups."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from thesaurus_builder.affinity.clusters import Edge
from thesaurus_builder.arrays import Floats
from thesaurus_builder.index.concordance import Sentence
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.features.patterns import Patterns
from thesaurus_builder.relations.groups import gather
from thesaurus_builder.relations.links import choose_links
from thesaurus_builder.relations.placing import BroaderTerms, Placement, find_places, reconciled
from thesaurus_builder.relations.quotations import Quotations
from thesaurus_builder.relations.scoring import (
    extract_features,
    feature_extractors,
    read_relation_model,
)
from thesaurus_builder.thesaurus.identifiers import new_identifier
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import (
    Annotation,
    ConceptId,
    Evidence,
    Group,
    Item,
    Label,
    Link,
    Note,
    Suggestion,
    Synonym,
)
from thesaurus_builder.wording import counted, quoted

TERMS_PER_CLUSTER = 50
"""So many terms earn the draft one RT from the top clusters."""
_FEWEST_SHARED = 3  # sentences, for a cluster to be more than chance
_DEFINITION_CONFIDENCE = 0.6
Suggested = Iterator[tuple[Item, Suggestion]]


def propose(
    corpus: CorpusIndex,
    ids: Sequence[ConceptId],
    clusters: Sequence[Edge],
    encoder: Encoder | None = None,
    weights: Path | None = None,
    progress: Progress = SILENT,
    inherited: BroaderTerms | None = None,
) -> Proposals:
    """`clusters` are the merges, closest first.

    The `inherited` terms, by rank, are in a thesaurus already. They may get synonyms, and new terms
    are linked to them, but nothing else is proposed of them.
    """
    vectors = encoder.vectors(list(map(in_running_text, corpus.labels))) if encoder else None
    progress.step("Weighing links")
    proposer = _Proposer(corpus, ids, inherited or {}, vectors, weights)
    parts = [*proposer.links(clusters, progress)]
    progress.step("Quoting the documents")
    parts += [*proposer.synonyms(), *proposer.definitions()]
    parts.sort(key=lambda part: -part[1].confidence)
    labels = {id: proposer.label(text) for id, text in zip(ids, corpus.labels, strict=True)}
    return Proposals(labels, dict([*proposer.concepts(), *parts]), tuple(proposer.groups()))


class _Proposer:
    def __init__(
        self,
        corpus: CorpusIndex,
        ids: Sequence[ConceptId],
        inherited: BroaderTerms,
        vectors: Floats | None,
        weights: Path | None,
    ) -> None:
        self._corpus, self._ids, self._inherited = corpus, ids, inherited
        self._vocabulary = corpus.concordance.vocabulary
        self._new = [term for term in range(corpus.size) if term not in inherited]
        self._vectors, self._weights = vectors, weights
        self._quotations = Quotations(corpus)
        self._broader: dict[int, int] = {}

    def label(self, text: str) -> Label:
        return Label(text, self._vocabulary.language)

    def concepts(self) -> Suggested:
        for rank in self._new:
            term = self._vocabulary.terms[rank]
            times = counted(term.frequency, "time")
            documents = counted(term.documents, "document")
            reason = f"Occurs {times}, in {documents}." if term.frequency else "Does not occur."
            yield self._ids[rank], Suggestion(term.score, (Evidence(reason),))

    def links(self, clusters: Sequence[Edge], progress: Progress) -> Suggested:
        corpus, concordance = self._corpus, self._corpus.concordance
        strongest = self._strongest(clusters)
        a, b = np.array(strongest, int).reshape(-1, 2).T
        extractors = feature_extractors(corpus, self._vectors, self._weights)
        pairs, features = extract_features(extractors, corpus.size, [(a, b)], progress)
        if not features:
            return
        probabilities = read_relation_model(self._weights, extractors).predict(features)
        clustered = [pairs.place(*ends) for ends in strongest]
        worded = Patterns(corpus).sentences()
        choices = choose_links(pairs, features, probabilities, clustered, self._inherited.keys())
        if places := find_places(corpus, self._vectors, self._inherited, pairs, probabilities):
            choices, places = reconciled(choices, places, corpus, pairs, probabilities)
            yield from (self._placed(term, place) for term, place in places.items())
        for place, relation, confidence in choices:
            if probabilities.broader[place] < probabilities.broader[pairs.back[place]]:
                place = int(pairs.back[place])  # the reasons of an RT read best this way round
            ends = one, other = int(pairs.a[place]), int(pairs.b[place])
            own = {name: float(values[place]) for name, values in features.items()}
            reasons = [reason for each in extractors for reason in each.reasons(one, other, own)]
            if (min(ends), max(ends)) in strongest:
                reasons.append("They are joined in one of the top clusters.")
            said = worded.get(ends, worded.get((other, one)))
            sentence = self._quotations.of(*ends) if said is None else concordance.sentence(said)
            if not sentence and (own["within"] or own["within_back"]):
                sentence = self._quotations.of(one if own["within"] else other)
            if relation == "BT":
                self._broader[one] = other
            evidence = _evidence(reasons or ["Several weak signs agree."], sentence)
            link = Link.of(self._ids[one], relation, self._ids[other])
            yield link, Suggestion(confidence, evidence)

    def _placed(self, term: int, place: Placement) -> tuple[Item, Suggestion]:
        labels = self._corpus.labels
        beside = " and ".join(quoted(labels[other] for other in place.beside))
        reason = f"Of the thesaurus's terms, “{labels[place.broader]}” fits it best."
        if beside:
            reason = f"It would stand beside {beside}, which the thesaurus puts there."
        evidence = _evidence([reason], self._quotations.of(term, place.broader))
        link = Link.broader(self._ids[term], self._ids[place.broader])
        return link, Suggestion(round(place.probability, 3), evidence)

    def _strongest(self, clusters: Sequence[Edge]) -> list[tuple[int, int]]:
        """The pairs of the first clusters that are more than chance."""
        found: list[tuple[int, int]] = []
        for a, b, _ in clusters:
            if len(found) > len(self._new) / TERMS_PER_CLUSTER:
                break
            shared = self._corpus.concordance.sentences_with(a, b)
            if len(shared) >= _FEWEST_SHARED and not {a, b} <= self._inherited.keys():
                found.append((min(a, b), max(a, b)))
        return found

    def synonyms(self) -> Suggested:
        for rank, term in enumerate(self._vocabulary.terms):
            for label, reason, confidence in term.variants:
                if not reason:  # an inherited UF
                    continue
                evidence = _evidence([reason], self._quotations.spelling(rank, label))
                yield Synonym(self._ids[rank], self.label(label)), Suggestion(confidence, evidence)

    def definitions(self) -> Suggested:
        for rank, sentence in self._quotations.definitions().items():
            if rank not in self._inherited:
                note = Note("definition", sentence.text, self._vocabulary.language, sentence.source)
                evidence = _evidence(["The sentence is worded as a definition."], None)
                yield (
                    Annotation(self._ids[rank], note),
                    Suggestion(_DEFINITION_CONFIDENCE, evidence),
                )

    def groups(self) -> Iterator[Group]:
        if self._inherited:  # that thesaurus has a shape of its own
            return
        corpus, taken = self._corpus, set(self._ids)
        topics = corpus.topics
        vectors = topics if self._vectors is None else np.hstack([topics, self._vectors])
        for members, namesakes in gather(corpus, self._broader, vectors):
            names = [corpus.labels[term] for term in namesakes]
            # By the first name alone, so that a group more often keeps its IRI in a redraft.
            taken.add(id := new_identifier(self.label(names[0]), taken, "g"))
            yield Group(id, (self.label("; ".join(names)),), tuple(self._ids[n] for n in members))


def _evidence(reasons: Sequence[str], sentence: Sentence | None) -> tuple[Evidence, ...]:
    first = Evidence(reasons[0], *(sentence[:2] if sentence else ()))
    return (first, *map(Evidence, reasons[1:]))

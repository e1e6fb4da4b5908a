"""From counted terms to proposals: concepts, links, synonyms, definitions and groups."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from thesaurus_builder.affinity.clusters import Edge
from thesaurus_builder.arrays import Floats
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.groups import gather
from thesaurus_builder.relations.linking import Linker, as_evidence
from thesaurus_builder.relations.placing import BroaderTerms, Placement, find_places, reconciled
from thesaurus_builder.relations.quotations import Quotations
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
    linker = Linker(corpus, vectors, weights, clusters, (inherited or {}).keys(), progress)
    proposer = _Proposer(corpus, ids, inherited or {}, vectors)
    parts = [*proposer.links(linker)]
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
    ) -> None:
        self._corpus, self._ids, self._inherited = corpus, ids, inherited
        self._vocabulary = corpus.concordance.vocabulary
        self._new = [term for term in range(corpus.size) if term not in inherited]
        self._vectors = vectors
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

    def links(self, linker: Linker) -> Suggested:
        corpus, pairs, probabilities = (
            self._corpus,
            linker.scored.pairs,
            linker.scored.probabilities,
        )
        if not len(pairs.a):
            return
        choices = linker.choices()
        if places := find_places(corpus, self._vectors, self._inherited, pairs, probabilities):
            choices, places = reconciled(choices, places, corpus, pairs, probabilities)
            yield from (self._placed(term, place) for term, place in places.items())
        for choice in choices:
            one, other, evidence = linker.explain(choice)
            if choice.relation == "BT":
                self._broader[one] = other
            link = Link.of(self._ids[one], choice.relation, self._ids[other])
            yield link, Suggestion(choice.confidence, evidence)

    def _placed(self, term: int, place: Placement) -> tuple[Item, Suggestion]:
        labels = self._corpus.labels
        beside = " and ".join(quoted(labels[other] for other in place.beside))
        reason = f"Of the thesaurus's terms, “{labels[place.broader]}” fits it best."
        if beside:
            reason = f"It would stand beside {beside}, which the thesaurus puts there."
        evidence = as_evidence([reason], self._quotations.of(term, place.broader))
        link = Link.broader(self._ids[term], self._ids[place.broader])
        return link, Suggestion(round(place.probability, 3), evidence)

    def synonyms(self) -> Suggested:
        for rank, term in enumerate(self._vocabulary.terms):
            for label, reason, confidence in term.variants:
                if not reason:  # an inherited UF
                    continue
                evidence = as_evidence([reason], self._quotations.spelling(rank, label))
                yield Synonym(self._ids[rank], self.label(label)), Suggestion(confidence, evidence)

    def definitions(self) -> Suggested:
        for rank, sentence in self._quotations.definitions().items():
            if rank not in self._inherited:
                note = Note("definition", sentence.text, self._vocabulary.language, sentence.source)
                evidence = as_evidence(["The sentence is worded as a definition."], None)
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

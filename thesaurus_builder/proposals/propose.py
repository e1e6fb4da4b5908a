"""From counted terms to proposals: concepts, links, synonyms, definitions and groups."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from thesaurus_builder.affinity.clusters import Edge
from thesaurus_builder.arrays import Floats
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.proposals.draft import Proposals
from thesaurus_builder.proposals.evidence.base import Material
from thesaurus_builder.proposals.evidence.patterns import Patterns
from thesaurus_builder.proposals.groups import gather
from thesaurus_builder.proposals.links import choose_links
from thesaurus_builder.proposals.placing import Hierarchy, Place, find_places, reconciled
from thesaurus_builder.proposals.quotations import Quotations
from thesaurus_builder.proposals.weighing import call_witnesses, hear, read_scales
from thesaurus_builder.terms.concordance import Sentence
from thesaurus_builder.terms.vectors import Encoder
from thesaurus_builder.terms.vocabulary import in_running_text
from thesaurus_builder.thesaurus.identifiers import new_identifier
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
    material: Material,
    ids: Sequence[ConceptId],
    clusters: Sequence[Edge],
    encoder: Encoder | None = None,
    weights: Path | None = None,
    progress: Progress = SILENT,
    inherited: Hierarchy | None = None,
) -> Proposals:
    """`clusters` are the merges, closest first.

    The `inherited` terms, by rank, are in a thesaurus already. They may get synonyms, and new terms
    are linked to them, but nothing else is proposed of them.
    """
    vectors = encoder.vectors(list(map(in_running_text, material.labels))) if encoder else None
    progress.step("Weighing links")
    proposer = _Proposer(material, ids, inherited or {}, vectors, weights)
    parts = [*proposer.links(clusters, progress)]
    progress.step("Quoting the documents")
    parts += [*proposer.synonyms(), *proposer.definitions()]
    parts.sort(key=lambda part: -part[1].confidence)
    labels = {id: proposer.label(text) for id, text in zip(ids, material.labels, strict=True)}
    return Proposals(labels, dict([*proposer.concepts(), *parts]), tuple(proposer.groups()))


class _Proposer:
    def __init__(
        self,
        material: Material,
        ids: Sequence[ConceptId],
        inherited: Hierarchy,
        vectors: Floats | None,
        weights: Path | None,
    ) -> None:
        self._material, self._ids, self._inherited = material, ids, inherited
        self._vocabulary = material.concordance.vocabulary
        self._new = [term for term in range(material.size) if term not in inherited]
        self._vectors, self._weights = vectors, weights
        self._quotations = Quotations(material)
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
        material, concordance = self._material, self._material.concordance
        strongest = self._strongest(clusters)
        a, b = np.array(strongest, int).reshape(-1, 2).T
        witnesses = call_witnesses(material, self._vectors, self._weights)
        pairs, signs = hear(witnesses, material.size, [(a, b)], progress)
        if not signs:
            return
        chances = read_scales(self._weights, witnesses).weigh(signs)
        clustered = [pairs.place(*ends) for ends in strongest]
        worded = Patterns(material).sentences()
        choices = choose_links(pairs, signs, chances, clustered, self._inherited.keys())
        if places := find_places(material, self._vectors, self._inherited, pairs, chances):
            choices, places = reconciled(choices, places, material, pairs, chances)
            yield from (self._placed(term, place) for term, place in places.items())
        for place, relation, confidence in choices:
            if chances.broader[place] < chances.broader[pairs.back[place]]:
                place = int(pairs.back[place])  # the reasons of an RT read best this way round
            ends = one, other = int(pairs.a[place]), int(pairs.b[place])
            own = {name: float(values[place]) for name, values in signs.items()}
            reasons = [reason for each in witnesses for reason in each.reasons(one, other, own)]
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

    def _placed(self, term: int, place: Place) -> tuple[Item, Suggestion]:
        labels = self._material.labels
        beside = " and ".join(quoted(labels[other] for other in place.beside))
        reason = f"Of the thesaurus's terms, “{labels[place.broader]}” fits it best."
        if beside:
            reason = f"It would stand beside {beside}, which the thesaurus puts there."
        evidence = _evidence([reason], self._quotations.of(term, place.broader))
        link = Link.broader(self._ids[term], self._ids[place.broader])
        return link, Suggestion(round(place.chance, 3), evidence)

    def _strongest(self, clusters: Sequence[Edge]) -> list[tuple[int, int]]:
        """The pairs of the first clusters that are more than chance."""
        found: list[tuple[int, int]] = []
        for a, b, _ in clusters:
            if len(found) > len(self._new) / TERMS_PER_CLUSTER:
                break
            shared = self._material.concordance.sentences_with(a, b)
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
        material, taken = self._material, set(self._ids)
        topics = material.topics
        vectors = topics if self._vectors is None else np.hstack([topics, self._vectors])
        for members, namesakes in gather(material, self._broader, vectors):
            names = [material.labels[term] for term in namesakes]
            # By the first name alone, so that a group more often keeps its IRI in a redraft.
            taken.add(id := new_identifier(self.label(names[0]), taken, "g"))
            yield Group(id, (self.label("; ".join(names)),), tuple(self._ids[n] for n in members))


def _evidence(reasons: Sequence[str], sentence: Sentence | None) -> tuple[Evidence, ...]:
    first = Evidence(reasons[0], *(sentence[:2] if sentence else ()))
    return (first, *map(Evidence, reasons[1:]))

"""From counted terms to proposals: concepts, their outline and links, synonyms and definitions."""

from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path

from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.index.vocabulary import Variant
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline import evidence
from thesaurus_builder.relations.outline.calibration import Calibration, read_calibration
from thesaurus_builder.relations.outline.drafting import Outliner
from thesaurus_builder.relations.outline.guidance import Guidance
from thesaurus_builder.relations.outline.model import Kind, Outline, OutlineSources
from thesaurus_builder.relations.outline.profiles import Profiler, Profiles
from thesaurus_builder.relations.outline.subjects import subject_model
from thesaurus_builder.relations.quotations import Quotations, as_evidence
from thesaurus_builder.relations.term_links import Links, TermLinks
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import (
    Annotation,
    ConceptId,
    Evidence,
    Item,
    Label,
    Link,
    Note,
    Suggestion,
    Synonym,
)
from thesaurus_builder.wording import counted

_DEFINITION_CONFIDENCE = 0.6
_HEADING_CONFIDENCE = 0.9
Suggested = Iterator[tuple[Item, Suggestion]]


def propose(
    corpus: CorpusIndex,
    ids: Sequence[ConceptId],
    linked: TermLinks,
    profiler: Profiler | None = None,
    weights: Path | None = None,
    progress: Progress = SILENT,
    inherited: Container[int] = (),
    sources: OutlineSources | None = None,
) -> Proposals:
    """Without a `profiler` and `sources` there is no outline.

    The `inherited` terms, by rank, are in a thesaurus already. They may get synonyms, but nothing
    else is proposed of them.
    """
    links, pairs, probabilities, clusters = linked
    proposer = _Proposer(corpus, ids, inherited)
    if profiler and sources:
        progress.step("Drafting the outline")
        model = subject_model(profiler.terms, pairs, probabilities, clusters, weights)
        kinds = [Kind(a, b, s.confidence) for (a, link, b), s in links.items() if link == "BT"]
        outline = Outliner(corpus, ids, profiler, model, sources, kinds).draft()
        proposer.follow(outline, sources)
        calibration = read_calibration(weights, has_vectors=profiler.terms.vectors is not None)
        parts = [*proposer.outlined(links, profiler.terms, sources, calibration)]
    else:
        parts = [*proposer.linked(links)]
    progress.step("Quoting the documents")
    parts += [*proposer.synonyms(), *proposer.definitions()]
    parts.sort(key=lambda part: -part[1].confidence)
    return proposer.proposals(parts)


class _Proposer:
    def __init__(
        self, corpus: CorpusIndex, ids: Sequence[ConceptId], inherited: Container[int]
    ) -> None:
        self._corpus, self._inherited = corpus, inherited
        self._vocabulary = corpus.concordance.vocabulary
        self._quotations = Quotations(corpus)
        self._outline = Outline(ids, corpus.labels, Guidance())
        self._labels, self._tops = list(corpus.labels), list[ConceptId]()
        self._listed: list[ConceptId] = []
        self._concepts = {
            rank: self._occurring(rank) for rank in range(corpus.size) if rank not in inherited
        }

    def proposals(self, parts: Iterable[tuple[Item, Suggestion]]) -> Proposals:
        ids, texts = self._outline.ids, self._labels
        return Proposals(
            dict(zip(ids, map(self._label, texts), strict=True)),
            dict([*((ids[node], why) for node, why in self._concepts.items()), *parts]),
            top_concepts=tuple(self._tops),
            listed=tuple(self._listed),
        )

    def _label(self, text: str) -> Label:
        return Label(text, self._vocabulary.language)

    def _occurring(self, rank: int) -> Suggestion:
        term = self._vocabulary.terms[rank]
        times = counted(term.frequency, "time")
        documents = counted(term.documents, "document")
        reason = f"Occurs {times}, in {documents}." if term.frequency else "Does not occur."
        return Suggestion(term.score, (Evidence(reason),))

    def follow(self, outline: Outline, sources: OutlineSources) -> None:
        """Take its headings for concepts, with their labels."""
        self._outline, given = outline, sources.guidance.headings
        self._tops = [concept for concept, one in given.items() if one.origin == "accepted"]
        self._tops += [outline.ids[node] for node in outline.tops]
        self._listed = [concept for concept, one in given.items() if one.origin == "listed"]
        self._labels += outline.labels[self._corpus.size :]
        for node, concept in enumerate(outline.ids):
            if node not in self._inherited and (concept in given or node in outline.titles):
                if concept not in given or given[concept].origin == "listed":
                    self._labels[node] = outline.labels[node]  # a reviewer's label is in the log
                reasons = evidence.heading_reasons(outline, node)
                confidence = _HEADING_CONFIDENCE
                if concept in given:
                    reasons, confidence = [evidence.GIVEN[given[concept].origin], *reasons], 1.0
                counts = self._concepts[node].evidence if node in self._concepts else ()
                self._concepts[node] = Suggestion(confidence, (*map(Evidence, reasons), *counts))

    def linked(self, links: Links) -> Suggested:
        ids = self._outline.ids
        for (one, relation, other), suggestion in links.items():
            yield Link.of(ids[one], relation, ids[other]), suggestion

    def outlined(
        self, links: Links, profiles: Profiles, sources: OutlineSources, calibration: Calibration
    ) -> Suggested:
        """The outline's links, and those of the others that agree with it."""
        outline, guidance = self._outline, sources.guidance
        forest, kept = outline.forest, Links()
        for node in outline.by_subject:
            broader = forest.broader[node]
            why = self._subject_evidence(node, broader, profiles)
            kept[node, "BT", broader] = Suggestion(calibration.of_subject(outline, node), why)
        for node in outline.by_class:
            broader = forest.broader[node]
            reason = evidence.instance_reason(outline.labels[broader])
            why = as_evidence([reason], self._quotations.of(node))
            kept[node, "BT", broader] = Suggestion(calibration.instance, why, "instance")
        for (node, subject), score in outline.related_subjects.items():
            if not outline.in_one_line(node, subject):
                reason = evidence.related_subject_reason(outline.labels[subject])
                why = as_evidence([reason], self._quotations.of(node))
                kept[node, "RT", subject] = Suggestion(calibration.of_score(score), why)
        for (one, relation, other), suggestion in links.items():
            # One that was rejected is still proposed, so that it is there if that is undone.
            if relation == "BT" and (
                forest.broader.get(one) == other
                or outline.is_rejected(one, other)
                or outline.add_second_broader(one, other)
            ):
                kept[one, relation, other] = suggestion
        for (one, relation, other), suggestion in links.items():
            if relation == "RT" and not outline.in_one_line(one, other):
                kept[one, relation, other] = suggestion
        yield from self.linked(kept)
        for concept, (_, origin, above) in guidance.headings.items():
            if above and origin == "listed":
                why = (Evidence("Your list of top concepts has it there."),)
                yield Link.broader(concept, above), Suggestion(1.0, why)

    def _subject_evidence(
        self, node: int, broader: int, profiles: Profiles
    ) -> tuple[Evidence, ...]:
        outline, quotations = self._outline, self._quotations
        if node >= outline.size or node in outline.subheadings:
            return (Evidence(evidence.subheading_reason(outline, node)),)
        reasons = evidence.subject_reasons(outline, profiles, node, self._vocabulary.terms[node])
        together = quotations.of(node, broader) if broader < outline.size else None
        return as_evidence(reasons, together or quotations.of(node))

    def synonyms(self) -> Suggested:
        outline, key = self._outline, self._corpus.folding.key
        for rank, term in enumerate(self._vocabulary.terms):
            variants = list(term.variants)
            if key(self._labels[rank]) != key(term.label):  # a heading has one of its other names
                variants.append(Variant(term.label, "The documents mostly call it so.", 0.95))
            for label, reason, confidence in variants:
                if not reason:  # an inherited UF
                    continue
                why = as_evidence([reason], self._quotations.spelling(rank, label))
                yield Synonym(outline.ids[rank], self._label(label)), Suggestion(confidence, why)

    def definitions(self) -> Suggested:
        for rank, sentence in self._quotations.definitions().items():
            if rank not in self._inherited:
                source = citation(sentence.source)
                note = Note("definition", sentence.text, self._vocabulary.language, source)
                why = as_evidence(["The sentence is worded as a definition."], None)
                yield (
                    Annotation(self._outline.ids[rank], note),
                    Suggestion(_DEFINITION_CONFIDENCE, why),
                )

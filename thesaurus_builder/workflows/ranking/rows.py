"""A row of the term space for each concept, candidate and typed label."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from thesaurus_builder.arrays import Floats, Integers, spans, unit
from thesaurus_builder.errors import FileError
from thesaurus_builder.index.vocabulary import Term, in_running_text
from thesaurus_builder.models.download import ENGLISH, model_for
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.scores import available_encoder
from thesaurus_builder.relations.placing.space import NO_RANK, NewLabel, TermSpace
from thesaurus_builder.thesaurus.values import ConceptId

LabelledConcept = tuple[ConceptId, str]
"""A concept with one of the labels that it has had. A mere label has no identifier."""
_OCCURRENCES_READ = 200


class Rows:
    """A row follows from the build and the label alone, and so never changes."""

    def __init__(self, project: Project) -> None:
        self._project, vocabulary = project, project.vocabulary
        self.space = TermSpace(vocabulary, project.term_scores, project.settings.weights)
        concepts = project.term_concepts
        labels, main = project.proposals.labels.values(), vocabulary.language
        self._foreign = {one.text: one.language for one in labels if _is_unread(one.language, main)}
        """The labels that were drafted in a language that the main one's model lacks."""
        self._ranks = {concept: rank for rank, concept in enumerate(concepts)}
        drafted = [(concept, label.text) for concept, label in project.proposals.labels.items()]
        self._rows: dict[LabelledConcept, int] = {
            one: rank for rank, one in enumerate(drafted[: len(concepts)])
        }
        headings = drafted[len(concepts) :]
        added = self._add([NewLabel(Term(label)) for _, label in headings], keep=True)
        self._rows |= zip(headings, added, strict=True)
        self.drafted = {concept: self._rows[concept, label] for concept, label in drafted}

    def of(self, names: Iterable[LabelledConcept]) -> list[int]:
        names = list(names)
        if new := [one for one in dict.fromkeys(names) if one not in self._rows]:
            self._rows |= zip(new, self._add([self._entry(*one) for one in new]), strict=True)
        return [self._rows[one] for one in names]

    @cached_property
    def runners_up(self) -> range:
        """They are too many to be looked for in the documents."""
        return self._add(list(map(NewLabel, self._project.runners_up)), keep=True)

    def _add(self, entries: Sequence[NewLabel], *, keep: bool = False) -> range:
        if not entries:
            return range(0)
        # A reviewer's qualifier is all that tells two senses apart.
        labels = (entry.term.label for entry in entries)
        texts = [label if "(" in label else in_running_text(label) for label in labels]
        try:
            vectors = self._vectors(texts, keep=keep)
        except FileError:  # a project on a read-only disk can still be read
            return self._add(entries)
        return self.space.add(entries, vectors)

    def _vectors(self, texts: Sequence[str], *, keep: bool) -> Floats | None:
        if not self._encoder:
            return None
        vectors = self._encoder.vectors(texts, keep=keep)
        foreign = [number for number, text in enumerate(texts) if text in self._foreign]
        if foreign and self._foreign_encoder:
            vectors[foreign] = self._foreign_encoder.vectors([texts[n] for n in foreign], keep=keep)
        return vectors

    def _entry(self, concept: ConceptId, label: str) -> NewLabel:
        """A term that was renamed is still used where it was."""
        if (rank := self._ranks.get(concept)) is not None:
            return NewLabel(replace(self.space.terms[rank], label=label), rank)
        paragraphs = self._project.phrase_search.paragraphs(
            in_running_text(label), _OCCURRENCES_READ
        )
        term = self._counted.get(label) or Term(label, frequency=len(paragraphs))
        return NewLabel(term, NO_RANK, self._topic(paragraphs))

    @cached_property
    def _counted(self) -> dict[str, Term]:
        return {term.label: term for term in self._project.runners_up}

    def _topic(self, paragraphs: Integers) -> Floats | None:
        """That of the terms in these paragraphs. The commonest say least."""
        stream = self._project.stream
        bounds = stream.paragraph_starts[[paragraphs, paragraphs + 1]]
        starts, ends = stream.sentences.searchsorted(bounds.astype(stream.sentences.dtype))
        terms = stream.terms[spans(starts, ends - starts)]
        if not len(terms):
            return None
        weights = np.exp(-self.space["frequency"][terms] / 2)
        topic: Floats = unit((weights @ self.space["topics"][terms])[None])[0]
        return topic

    @cached_property
    def _encoder(self) -> Encoder | None:
        """Without the model, a label borrows its vector."""
        project = self._project
        if not self.space.has_vectors:
            return None
        return available_encoder(project.folder, project.settings, project.vocabulary.language)

    @cached_property
    def _foreign_encoder(self) -> Encoder | None:
        project = self._project
        return available_encoder(project.folder, project.settings, max(self._foreign.values()))


def _is_unread(language: str, main: str) -> bool:
    return model_for(main) == ENGLISH != model_for(language)

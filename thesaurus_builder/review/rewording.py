"""Noticing that a reviewer has retyped what a row asks, where only the answer counts."""

import re
from collections import defaultdict
from functools import cached_property

from thesaurus_builder.review.decisions import Groups, RefusedError
from thesaurus_builder.review.effects import Add, Keep, Prefer
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.queues import relation_of
from thesaurus_builder.review.rows import Cells
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Link

# What a spreadsheet takes for a number, date or formula, and what it then shows: 7, 2-Jan, #NAME?
_CALCULABLE = re.compile(r"\d|^[=+\-@]")
_CALCULATED = re.compile(r"#.+|(?=.*\d)[\W\d]*(?:[^\W\d]{1,4}[\W\d]*)?")


class Rewordings:
    """A sheet may be older than a renaming or a rebuild, so any earlier label will do."""

    def __init__(self, state: ReviewState) -> None:
        self._state = state

    def check(self, subject: Item | Groups, cells: Cells) -> None:
        """Refuse a row whose term, relation or other is not that of its id."""
        if isinstance(subject, Groups):
            return
        names = self._state.names
        other = (
            self._labels(subject.target) if isinstance(subject, Link) else {names.other(subject)}
        )
        asked = {"term": self._labels(ends(subject)[0]), "relation": {relation_of(subject)}}
        for column, texts in (asked | {"other": other}).items():
            shown = cells.get(column)
            if shown and texts and not any(_reads_as(shown, text) for text in texts):
                raise RefusedError(
                    f"Its column “{column}” was changed to “{shown}”, but its id stands for "
                    f"“{names.title(subject)}”. Change it back, and put the correction in the "
                    "answer or the comment."
                )

    def note(self, cells: Cells) -> str:
        """Only a warning, since a rebuild may have dropped the definition that a sheet shows."""
        for line in cells.get("definition", "").splitlines():
            readings = {_letters(line[at.end() :]) for at in re.finditer("^|: ", line)}
            if _letters(line) and readings.isdisjoint(self._definitions):
                return (
                    "Its definition is not the project's, and is not recorded. Add it on the page."
                )
        return ""

    def _labels(self, concept: ConceptId) -> set[str]:
        return self._ever_called.get(self._state.derivation.survivor(concept), set())

    @cached_property
    def _ever_called(self) -> dict[ConceptId, set[str]]:
        state = self._state
        labels = [(concept, label) for label, concept in state.names.register.items()]
        for thesaurus in (state.derivation.base, state.thesaurus):
            labels += ((c.id, label) for c in thesaurus.concepts.values() for label in c.labels)
        effects = (
            effect
            for d in state.log
            for assessment in d.assessments
            for effect in assessment.effects
        )
        labels += ((e.concept, e.label) for e in effects if isinstance(e, Add | Keep | Prefer))
        called = defaultdict(set)
        for concept, label in labels:
            called[state.derivation.survivor(concept)].add(label.text)
        return called

    @cached_property
    def _definitions(self) -> set[str]:
        state = self._state
        items = (*state.derivation.proposals.suggestions, *state.histories)
        notes = [item.note for item in items if isinstance(item, Annotation)]
        notes += (note for concept in state.thesaurus.concepts.values() for note in concept.notes)
        return {_letters(line) for note in notes for line in note.text.splitlines()}


def _reads_as(shown: str, text: str) -> bool:
    """
    >>> [_reads_as(shown, "Form 1-2") for shown in ("form 1–2", "Sheet 1-2")]
    [True, False]
    >>> [_reads_as(shown, "1-2") for shown in ("02-Jan", "2025-01-02", "ledger")]
    [True, True, False]
    """
    rewritten = _CALCULABLE.search(text) and _CALCULATED.fullmatch(shown)
    return _letters(shown) == _letters(text) or bool(rewritten)


def _letters(text: str) -> str:
    """Those that survive a spreadsheet's corrections, and saving in any encoding."""
    return re.sub("[^A-Za-z0-9]", "", text).lower()

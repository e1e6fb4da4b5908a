"""Noticing that a reviewer has retyped what a row asks, or the definition that it shows."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from thesaurus_builder.review.decisions import Groups, RefusedError, effects_in, short_key
from thesaurus_builder.review.effects import Accept, Add, Keep, Prefer
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.queues import relation_of
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Link
from thesaurus_builder.workflows.sheets.layout import Cells
from thesaurus_builder.workflows.sheets.questions.rows import row_relation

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
        relations = {row_relation(subject), relation_of(subject)}  # any note may be called DEF
        asked = {"term": self._labels(ends(subject)[0]), "relation": relations}
        for column, texts in (asked | {"other": other}).items():
            shown = cells.get(column)
            if shown and texts and not any(reads_as(shown, text) for text in texts):
                raise RefusedError(
                    f"Its column “{column}” was changed to “{shown}”, but its id stands for "
                    f"“{names.title(subject)}”. Change it back, and put the correction in the "
                    "answer or the comment."
                )

    def has_new_definition(self, cells: Cells, was_shown: Callable[[str], object]) -> bool:
        """`was_shown` knows the `definition_keys` of sheets, which outlive a rebuild."""
        for line in filter(str.strip, cells.get("definition", "").splitlines()):
            # In a row with two terms, each definition follows its term and a colon.
            keys = {
                k for at in re.finditer("^|: ", line) for k in definition_keys(line[at.end() :])
            }
            if keys.isdisjoint(self._definitions) and not any(map(was_shown, keys)):
                return True
        return False

    def _labels(self, concept: ConceptId) -> set[str]:
        return self._ever_called.get(self._state.derivation.survivor(concept), set())

    @cached_property
    def _ever_called(self) -> dict[ConceptId, set[str]]:
        state = self._state
        labels = [(concept, label) for label, concept in state.names.register.items()]
        for thesaurus in (state.derivation.base, state.thesaurus):
            labels += ((c.id, label) for c in thesaurus.concepts.values() for label in c.labels)
        named = (e for e in effects_in(state.log) if isinstance(e, Add | Keep | Prefer))
        labels += ((effect.concept, effect.label) for effect in named)
        called = defaultdict(set)
        for concept, label in labels:
            called[state.derivation.survivor(concept)].add(label.text)
        return called

    @cached_property
    def _definitions(self) -> set[str]:
        state = self._state
        items = (*state.derivation.proposals.suggestions, *state.histories)
        standing = (d for d in state.log if d.number not in state.undone)
        items += tuple(e.part for e in effects_in(standing) if isinstance(e, Accept))
        notes = [item.note for item in items if isinstance(item, Annotation)]
        notes += (note for concept in state.thesaurus.concepts.values() for note in concept.notes)
        return {key for note in notes for key in definition_keys(note.text)}


def definition_keys(text: str) -> list[str]:
    """One for each line, which is the same however a spreadsheet has saved it."""
    lines = filter(str.strip, text.splitlines())
    return [short_key("n", _letters(line) or line.strip()) for line in lines]


def reads_as(shown: str, text: str) -> bool:
    """
    >>> [reads_as(shown, "Form 1-2") for shown in ("form 1–2", "Sheet 1-2")]
    [True, False]
    >>> [reads_as(shown, "1-2") for shown in ("02-Jan", "2025-01-02", "ledger")]
    [True, True, False]
    """
    rewritten = _CALCULABLE.search(text) and _CALCULATED.fullmatch(shown)
    return _letters(shown) == _letters(text) or bool(rewritten)


def _letters(text: str) -> str:
    """Those that survive a spreadsheet's corrections, and saving in any encoding."""
    return re.sub("[^A-Za-z0-9]", "", text).lower()

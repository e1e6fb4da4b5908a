"""A translator's sheet: a row for each concept that lacks a label in a language."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.review import edits, translating
from thesaurus_builder.review.decisions import Assessment, Edit, Naming, RefusedError, short_key
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.store.staging import staging
from thesaurus_builder.tables import Cell
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.thesaurus.translations import preferred_in
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.wording import counted
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.sheets.layout import Cells, RowRange, SheetLayout, write_layout
from thesaurus_builder.workflows.sheets.parts import parts_after, rows_of_part
from thesaurus_builder.workflows.sheets.reading import (
    OFFERED_LABELS,
    TRANSLATION_COLUMNS,
    FilledSheet,
    RowNumber,
)
from thesaurus_builder.workflows.sheets.report import RowsRefusedError, SheetReport, record_rows
from thesaurus_builder.workflows.translations import (
    SuggestedLabel,
    Translations,
    explanations,
    languages_of,
)

_WIDTHS = {"translation": 36, "comment": 32, "reviewer": 16}
_LAYOUT = SheetLayout(
    "Translations",
    TRANSLATION_COLUMNS,
    (
        "In the translation column, choose one of the row's suggestions or type the term's name "
        "in the row's language. A suggestion counts only if you choose it.",
        "To translate a term is to accept it. A comment alone counts as unsure.",
        "Put your name in the reviewer column, once. Leave a row empty to skip it. Sort and filter "
        "the rows or add columns as you like, but keep the headings and the id column.",
    ),
    _WIDTHS,
    {"translation": RowRange(OFFERED_LABELS[0], OFFERED_LABELS[-1])},
    _WIDTHS,
    OFFERED_LABELS,
)


def _row_id(concept: ConceptId, language: str) -> str:
    return short_key("r", ["translation", concept, language])


def export_translations(
    path: Path,
    project: Project,
    language: str,
    branch: str,
    size: int | None,
    part: int,
    progress: Progress,
) -> int:
    state, file = project.state, project.settings.reference
    thesaurus, main, reference = state.thesaurus, state.names.language, None
    language = state.names.typed_language(language)
    if file and file.exists():
        columns = project.settings.columns_for(file)
        reference = Reference(read_thesaurus(file, language=main, columns=columns), main)

    def row(concept: ConceptId, offered: list[SuggestedLabel]) -> list[Cell]:
        quoted = (one for label in offered[:1] for one in label.evidence if one.sentence)
        example = [f"{one.sentence} ({citation(one.document)})" for one in quoted][:1]
        example += (label.evidence[0].reason for label in offered if label.model)
        cells: dict[str, Cell] = {
            "id": _row_id(concept, language),
            "term": thesaurus.name(concept),
            "language": language,
            **{column: one.label for column, one in zip(OFFERED_LABELS, offered, strict=False)},
            "confidence": round(offered[0].confidence, 2) if offered else None,
            "broader": "; ".join(sorted(map(thesaurus.name, thesaurus.broader(concept)))),
            "definition": "\n".join(explanations(thesaurus, concept)),
            "example": "\n".join(example),
        }
        return [cells.get(column, "") for column in TRANSLATION_COLUMNS]

    queue = Translations(state, reference).queue(language, "all", branch=branch)
    series = json.dumps(["translations", language, branch.strip().casefold()])
    with project.store.reading() as transaction:
        earlier = transaction.sheet_parts(series)
    row_id = partial(_row_id, language=language)
    if not (concepts := list(rows_of_part(queue, row_id, part, size, earlier))):
        raise ThesaurusBuilderError("There is nothing left to translate there.")
    with staging(project.folder, path.parent, progress) as stage:
        write_layout(stage / path.name, _LAYOUT, [row(one, queue[one]) for one in concepts])
    if size:
        with project.store.writing() as transaction:
            transaction.replace_sheet_parts(
                series, parts_after(earlier, part, map(row_id, concepts))
            )
    return len(concepts)


class TranslationImport:
    def __init__(self, recorder: Recorder, sheet: FilledSheet, report: SheetReport) -> None:
        self._recorder, self._state = recorder, recorder.state
        self._sheet, self._report = sheet, report
        self._edits: dict[RowNumber, Edit] = {}
        self._made: list[tuple[RowNumber, Assessment]] = []
        questions, first_rows = self._questions(), dict[Naming, RowNumber]()
        for number, cells in sheet.rows.items():
            if not (cells["translation"] or cells.get("comment")):
                continue
            try:
                question = self._question(cells, questions)
                first = first_rows.setdefault(question, number)
                if sheet.rows[first]["translation"] != cells["translation"]:
                    report.bad_rows[first] = f"Row {number} translates the same term differently."
                    raise RefusedError(f"Row {first} translates the same term differently.")
                if first != number or self._was_said(question, cells):
                    report.repeated += 1
                else:
                    self._edits[number] = self._edit(question, cells)
            except RefusedError as error:
                report.bad_rows[number] = str(error)

    def _questions(self) -> dict[str, Naming]:
        """By row id, every one that a sheet in these languages could have asked."""
        state = self._state
        typed = {cells.get("language", "") for cells in self._sheet.rows.values()} - {""}
        languages = languages_of(self._recorder.project.settings, state)
        languages += map(state.tags.spelled, typed)
        concepts = {*state.thesaurus.concepts, *state.names.register.values()}
        return {_row_id(c, tag): Naming(c, tag) for c in concepts for tag in set(languages)}

    def _question(self, cells: Cells, questions: Mapping[str, Naming]) -> Naming:
        state, term = self._state, cells["term"]
        survivor, named = state.derivation.survivor, term and state.names.find(term)
        if question := questions.get(cells.get("id", "").lower()):
            concept = survivor(question.named)
            if not state.thesaurus.in_use(concept):  # It may have been joined with its twin.
                concept = state.names.holder(state.names.label(concept)) or concept
            labels = state.thesaurus.concepts[concept].labels if named else ()
            if named and named != concept and all(label.text != term for label in labels):
                raise RefusedError(
                    f"Its id belongs to another row than “{term}”. Was that retyped, or were only "
                    "some columns sorted?"
                )
            typed = cells.get("language", "")
            if typed and state.names.typed_language(typed) != question.language:
                raise RefusedError(f"It was handed out for “{question.language}”, not “{typed}”.")
            return Naming(concept, question.language)
        if not named:
            raise RefusedError(f"It has no id that this project gave out, and no term “{term}”.")
        if not cells.get("language"):
            raise RefusedError("It has no id that this project gave out, and no language.")
        return Naming(named, state.names.typed_language(cells["language"]))

    def _was_said(self, question: Naming, cells: Cells) -> bool:
        """Also by their last sheet, so that an old sheet undoes nothing since."""
        state, text = self._state, cells["translation"]
        own = state.own_positions(question, self._report.reviewer)
        said = [position.assessment for position in own if position.decision.sheet][-1:]
        if not text:
            return any(one.is_unsure and one.comment == cells["comment"] for one in said)
        label = state.names.typed(text, question.language)
        is_there = preferred_in(state.thesaurus, question.named, question.language) == label
        return is_there or any(one.answer == label.text for one in said)

    def _edit(self, question: Naming, cells: Cells) -> Edit:
        state, concept, language = self._state, question.named, question.language
        present = preferred_in(state.thesaurus, concept, language)
        if cells["translation"]:
            edit = translating.translate(state, concept, cells["translation"], language)
        elif present:
            raise RefusedError(f"It has only a comment, but the translation is “{present.text}”.")
        else:
            edit = translating.doubt(state, concept, language)
        return edits.with_comment(edit, cells.get("comment", ""))

    def record(self) -> Outcome | None:
        """Translations that cannot hold become bad rows."""
        report, name = self._report, self._sheet.name
        while rows := [number for number in self._edits if number not in report.bad_rows]:
            self._made = [(n, one) for n in rows for one in self._edits[n].assessments]
            summary = f"Took in {counted(len(rows), 'translation')} from {name}"
            try:
                return record_rows(self._recorder, report.reviewer, name, summary, self._made)
            except RowsRefusedError as error:
                report.bad_rows |= error.reasons
        return None

    def describe(self, outcome: Outcome) -> None:
        self._report.answers |= {number: self._edits[number].summary for number, _ in self._made}
        for index, note in outcome.notes().items():
            self._report.note(self._made[index][0], note)

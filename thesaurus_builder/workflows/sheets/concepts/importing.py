"""Recording what was changed in a concept sheet, as one decision."""

from collections import defaultdict
from collections.abc import Sequence

from thesaurus_builder.review.decisions import Assessment, Edit, RefusedError
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.store.transaction import Transaction
from thesaurus_builder.wording import counted
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.sheets.concepts.columns import (
    BT,
    STATUS,
    ConceptCells,
    Content,
    SheetColumn,
)
from thesaurus_builder.workflows.sheets.concepts.differences import (
    NEW_ROW,
    ConceptRow,
    RowComparison,
)
from thesaurus_builder.workflows.sheets.concepts.handouts import Handout
from thesaurus_builder.workflows.sheets.concepts.stages import EditStage, EditStages, top_down
from thesaurus_builder.workflows.sheets.reading import FilledSheet, RowNumber
from thesaurus_builder.workflows.sheets.report import RowsRefusedError, SheetReport, record_rows


class ConceptImport:
    def __init__(
        self, recorder: Recorder, sheet: FilledSheet, report: SheetReport, transaction: Transaction
    ) -> None:
        self._recorder, self._state, self._sheet = recorder, recorder.state, sheet
        self._report, self._transaction = report, transaction
        stored = transaction.concept_row
        self._rows = RowComparison(self._state, sheet, report, stored, self._taken).changed_rows()
        self._stages = EditStages(self._state)
        self._summaries: dict[RowNumber, list[str]] = {}
        self._made: list[tuple[RowNumber, Assessment]] = []

    def _taken_key(self, row: ConceptRow, concept: str) -> str:
        return f"{row.id or concept} {self._report.reviewer} {self._sheet.name}"

    def _taken(self, row: ConceptRow) -> Content:
        """What this reviewer's earlier imports of this file made of its cells."""
        stored = self._transaction.concept_row(self._taken_key(row, row.key))
        return Handout.of(stored).content if stored else {}

    def record(self) -> Outcome | None:
        """A row counts whole or not at all, so the stages begin again without any that fails."""
        while True:
            self._drop_impossible_rows()
            try:
                self._rehearse()
                if not self._made:
                    return None
                summary = f"Edited {counted(len(self._summaries), 'concept')} in {self._sheet.name}"
                return self._record(summary, self._made)
            except RowsRefusedError as error:
                self._report.bad_rows |= error.reasons

    def _record(self, summary: str, made: Sequence[tuple[RowNumber, Assessment]]) -> Outcome:
        return record_rows(self._recorder, self._report.reviewer, self._sheet.name, summary, made)

    def _drop_impossible_rows(self) -> None:
        """Those that are bad, that close a loop, or that link to a new row which is bad."""
        bad_rows = self._report.bad_rows
        while True:
            rows = [row for row in self._rows if row.number not in bad_rows]
            self._rows, looping = top_down(self._state, rows)
            for row in looping:
                bad_rows[row.number] = f"Its BT would put “{row.term}” under itself."
            coming = {row.key for row in self._rows if row.is_new}
            for row in self._rows:  # From the top down, so that one pass takes a whole branch.
                changes = (row.changes.get(column) for column in (BT, SheetColumn("RT")))
                for value in (value for change in changes if change for value in change.added):
                    if value.key.startswith(NEW_ROW) and value.key not in coming:
                        bad_rows[row.number] = f"It needs the new row “{value.text}”, which is bad."
                        coming.discard(row.key)
            if not any(row.number in bad_rows for row in rows):
                return

    def _rehearse(self) -> None:
        """Go through the stages, each on the state that the one before leaves; take them back."""
        state, start = self._state, len(self._state.log)
        self._stages, self._summaries, self._made = EditStages(state), defaultdict(list), []
        try:
            for stage in self._stages:
                if made := self._assessments(stage):
                    self._record("", made)
                    self._made += made
        finally:
            while len(state.log) > start:
                state.retract()

    def _assessments(self, stage: EditStage) -> list[tuple[RowNumber, Assessment]]:
        made: dict[Assessment, RowNumber] = {}  # Two rows may say the same of one RT.
        refused = {}
        for row in self._rows:
            try:
                found: list[Edit] = list(stage(row))
            except RefusedError as error:
                refused[row.number] = str(error)
                continue
            for summary, assessments in found:
                self._summaries[row.number].append(summary)
                for assessment in assessments:
                    made.setdefault(assessment, row.number)
        if refused:
            raise RowsRefusedError(refused)
        return [(number, assessment) for assessment, number in made.items()]

    def describe(self, outcome: Outcome) -> None:
        for number, summaries in self._summaries.items():
            self._report.answers[number] = ". ".join(summaries) + "."
        for index, note in outcome.notes().items():
            number, assessment = self._made[index]
            self._report.note(number, f"{assessment.title}: {assessment.answer}. {note}")

    def remember(self) -> None:
        """So that the same file can be edited further and come again, with no conflict."""
        contents, taken = ConceptCells(self._state), {}
        for row in self._rows:
            concept = self._stages.concept(row.key)
            now = contents.of(concept)
            content = self._taken(row) | {x: now.get(x, ()) for x in (STATUS, *row.changes)}
            taken[self._taken_key(row, concept)] = Handout(concept, content).stored()
        self._transaction.add_concept_rows(taken)

"""Reading the answers in a sheet of questions, and recording them as one decision."""

from functools import cache, cached_property

from thesaurus_builder import advice
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.review import edits
from thesaurus_builder.review.assisted import AssistantSuggestion
from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    UNSURE,
    Assessment,
    Edit,
    Groups,
    Naming,
    RefusedError,
    Subject,
)
from thesaurus_builder.review.effects import Accept
from thesaurus_builder.review.names import typed_lines
from thesaurus_builder.review.state import (
    Outcome,
)
from thesaurus_builder.store.transaction import Transaction
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Link, Synonym
from thesaurus_builder.wording import counted
from thesaurus_builder.workflows.evidence import CorpusEvidence
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.sheets.layout import Cells
from thesaurus_builder.workflows.sheets.questions import rows
from thesaurus_builder.workflows.sheets.questions.assisted import AssistedRows
from thesaurus_builder.workflows.sheets.questions.places import chosen_place, term_to_place
from thesaurus_builder.workflows.sheets.questions.rewording import Rewordings
from thesaurus_builder.workflows.sheets.reading import FilledSheet, RowNumber
from thesaurus_builder.workflows.sheets.report import (
    RowsRefusedError,
    SheetReport,
    record_rows,
)


class QuestionImport:
    def __init__(self, recorder: Recorder, sheet: FilledSheet, report: SheetReport) -> None:
        self._recorder, self._state, self._sheet = recorder, recorder.state, sheet
        self._report = report
        self._given: dict[Subject, tuple[RowNumber, Assessment]] = {}
        """Every answer in the sheet, with the first row that gives it."""
        self._definitions: dict[RowNumber, Assessment] = {}
        self._places: dict[ConceptId, tuple[RowNumber, ConceptId]] = {}
        """Where each term is to go, with the first row that says so."""
        self._new: dict[RowNumber, Assessment] = {}
        self._moves: dict[RowNumber, Edit] = {}
        self._comments: dict[RowNumber, str] = {}
        self._assisted = AssistedRows(self._state, report)

    def read_answers(self, transaction: Transaction) -> None:
        """In an order that does not depend on how the sheet was sorted."""
        subjects, bad_rows = self._subjects(transaction), self._report.bad_rows
        for number in sorted(subjects, key=lambda number: _order(subjects[number])):
            try:
                assessment = self._assessment(number, subjects[number])
            except RefusedError as error:
                bad_rows[number] = str(error)
                continue
            if self._is_settled_by_place(number, assessment):
                continue
            if isinstance(assessment.subject, Link) and self._assisted.replace(assessment.subject):
                row = self._assisted.moved[assessment.subject.source]
                self._report.note(
                    number, f"Row {row} puts a level in between, so this is not read."
                )
                continue
            first, earlier = self._given.setdefault(assessment.subject, (number, assessment))
            if _said(earlier) != _said(assessment):
                bad_rows[first] = f"Row {number} answers the same question differently."
                bad_rows[number] = f"Row {first} answers the same question differently."
                self._new.pop(first, None)
            elif first != number or self._was_said(assessment):
                self._report.repeated += 1
            else:
                self._new[number] = assessment
        for number, definition in self._definitions.items():
            if number not in bad_rows:
                self._new[definition_row(number)] = definition
        self._read_assisted_moves()
        self._read_moves()
        # Rejections come first, to make room for the rest.
        self._new = dict(sorted(self._new.items(), key=lambda row: row[1].answer != REJECT))

    def _read_place(self, number: RowNumber, subject: Item | Groups, cells: Cells) -> None:
        if (concept := term_to_place(subject)) is None:
            raise RefusedError("It has a place. Give that in the row of the term, or of its BT.")
        place = chosen_place(self._state, cells)
        first, other = self._places.setdefault(
            self._state.derivation.survivor(concept), (number, place)
        )
        if other != place:
            self._report.bad_rows[first] = f"Row {number} gives the term another place."
            raise RefusedError(f"Row {first} gives the term another place.")

    def _is_settled_by_place(self, number: RowNumber, assessment: Assessment) -> bool:
        """The place that a sheet gives a term answers for its BT too."""
        subject, answer = assessment.subject, assessment.answer
        if not isinstance(subject, str | Link) or term_to_place(subject) not in self._places:
            return False
        row, place = self._places[str(term_to_place(subject))]
        is_left = isinstance(subject, Link) and subject.target != place
        if answer != (REJECT if is_left else ACCEPT):
            why = f"Its answer “{answer}” is at odds with the place in row {row}."
            self._report.bad_rows[number] = why
            self._report.bad_rows.setdefault(row, f"Its place is at odds with row {number}.")
            return True
        if is_left and assessment.comment:
            self._comments[row] = assessment.comment
        return is_left

    def _read_assisted_moves(self) -> None:
        bad_rows = self._report.bad_rows
        for concept, number in self._assisted.moved.items():
            if concept in self._places:
                other, _ = self._places[concept]
                bad_rows[other] = f"Row {number} gives the term another place."
                bad_rows[number] = f"Row {other} gives the term another place."
        self._moves |= {n: edit for n, edit in self._assisted.edits.items() if n not in bad_rows}

    def _read_moves(self) -> None:
        state, reviewer = self._state, self._report.reviewer
        for concept, (number, place) in sorted(self._places.items()):
            link = Link.broader(concept, place)
            said = state.histories[link].positions if link in state.histories else ()
            own = [p.assessment.answer for p in said if p.decision.sheet and p.reviewer == reviewer]
            if number in self._report.bad_rows:
                self._new.pop(number, None)
            elif own[-1:] == [ACCEPT]:
                self._report.repeated += 1  # and an old sheet undoes no later move
            else:
                try:
                    move = edits.move(state, [concept], place)
                except RefusedError as error:
                    self._report.bad_rows[place_row(number)] = str(error)
                    continue
                self._moves[place_row(number)] = edits.with_comment(
                    move, self._comments.get(number, "")
                )

    def _subjects(self, transaction: Transaction) -> dict[RowNumber, Item | Groups]:
        """What each row that is filled in asks about."""
        state, rewordings = self._state, Rewordings(self._state)

        @cache
        def merges() -> dict[Groups, Groups]:
            clusters = CorpusEvidence(self._recorder.project, state).clusters(by_distance=True)
            return {groups: groups for _, groups in clusters}

        subjects: dict[RowNumber, Item | Groups] = {}
        for number, cells in self._sheet.rows.items():
            filled, placed = rows.is_filled(cells), bool(cells.get("place"))
            defines = rewordings.has_new_definition(cells, transaction.sheet_row)
            subject = state.tags.current(transaction.sheet_row(cells.get("id", "").lower()))
            if defines and subject and "reviewer" not in cells:
                # The first release kept no record of the definitions that its sheets showed.
                self._report.note(
                    number, "Its definition is not the project's, and is not recorded."
                )
                defines = False
            try:
                if isinstance(subject, AssistantSuggestion):
                    self._assisted.read(number, subject, cells)
                    continue
                if subject:
                    if filled or placed:
                        rows.check_alignment(state, subject, cells)
                    rewordings.check(subject, cells)
                elif filled or placed or defines:
                    subject = rows.subject_by_terms(state, cells, lambda g: merges().get(g, g))
                if subject and placed:
                    self._read_place(number, subject, cells)
                if subject and defines:
                    self._definitions[number] = rows.definition_in(state, subject, cells)
            except RefusedError as error:
                self._report.bad_rows[number] = str(error)
                continue
            if subject and filled:
                subjects[number] = subject
        return subjects

    def _assessment(self, number: RowNumber, subject: Item | Groups) -> Assessment:
        cells = self._sheet.rows[number]
        if cells.get("place") and not rows.has_answer(cells):  # The comment is on the place.
            is_left = isinstance(subject, Link) and subject.target != chosen_place(
                self._state, cells
            )
            cells = cells | {"answer": REJECT if is_left else ACCEPT}
        assessment = rows.assessment_in(self._state, subject, cells)
        if assessment.judgement:
            self._report.note(number, rows.unused_in(assessment.judgement, cells))
        if not assessment.is_unsure:
            return assessment
        if isinstance(subject, Synonym):  # "reverse" on this row was recorded as a renaming
            naming = Naming(subject.concept, subject.label.language)
            renamings = self._state.own_positions(naming, self._report.reviewer)
            labels = {p.assessment.answer for p in renamings} - {UNSURE}
            is_retraction = renamings and not renamings[-1].assessment.is_unsure
            if labels == {subject.label.text} and (is_retraction or not self._answers(subject)):
                assessment = Assessment(naming, assessment.title, UNSURE, (), assessment.comment)
        last = self._answers(assessment.subject)[-1:]
        replaces = last not in ([], [UNSURE]) and not self._was_said(assessment)
        if replaces and not rows.has_answer(cells):
            raise RefusedError(
                f"It has a comment but no answer, and {self._report.reviewer} has answered "
                f"“{last[0]}” before. Give that answer again, or unsure."
            )
        return assessment

    def _answers(self, subject: Subject) -> list[str]:
        own = self._state.own_positions(subject, self._report.reviewer)
        return [position.assessment.answer for position in own]

    def _was_said(self, assessment: Assessment) -> bool:
        """In their last answer, or their last in a sheet: an old sheet undoes nothing since."""
        own = self._state.own_positions(assessment.subject, self._report.reviewer)
        latest = own[-1:] + [position for position in own if position.decision.sheet][-1:]
        return any(_said(position.assessment) == _said(assessment) for position in latest)

    def check_login_name(self) -> None:
        """It serves for one sheet, which may come again with more rows filled in."""
        state, login = self._state, self._report.reviewer
        if not (made := self._made()):
            return
        replaces = any(self._answers(assessment.subject) for _, assessment in made)
        has_another_sheet = any(
            not self._is_in_sheet(assessment)
            for decision in state.log
            if decision.sheet and decision.reviewer == login and decision.number not in state.undone
            for assessment in decision.assessments
        )
        if replaces or has_another_sheet:
            raise ThesaurusBuilderError(
                f"{self._sheet.path}: nothing was recorded. It does not say who filled it in, and "
                f"your login name, {login}, has other answers already. " + advice.NAME_REVIEWER
            )

    def _is_in_sheet(self, earlier: Assessment) -> bool:
        if earlier.subject in self._given or self._assisted.account_for(earlier):
            return True
        if isinstance(earlier.subject, Link) and earlier.subject.source in self._places:
            return True
        written = (e.part for e in earlier.effects if isinstance(e, Accept))
        return any(isinstance(p, Annotation) and p.note.text in self._shown for p in written)

    @cached_property
    def _shown(self) -> set[str]:
        return {typed_lines(cells.get("definition", "")) for cells in self._sheet.rows.values()}

    def record(self) -> Outcome | None:
        """Answers that cannot hold become bad rows."""
        while made := self._made():
            count = counted(len(self._new) + len(self._moves), "answer")
            summary = f"Imported {count} from {self._sheet.name}"
            try:
                reviewer = self._report.reviewer
                return record_rows(self._recorder, reviewer, self._sheet.name, summary, made)
            except RowsRefusedError as error:
                self._report.bad_rows |= error.reasons
                for number in error.reasons:
                    self._new.pop(number, None)
                    self._moves.pop(number, None)
        return None

    def _made(self) -> list[tuple[RowNumber, Assessment]]:
        moves = ((n, each) for n, move in self._moves.items() for each in move.assessments)
        return [*self._new.items(), *moves]

    def describe(self, outcome: Outcome) -> None:
        report, notes = self._report, outcome.notes()
        for index, (number, assessment) in enumerate(self._made()):
            move = self._moves.get(number)
            report.answers[number] = (
                move.summary if move else f"{assessment.title}: {assessment.answer}"
            )
            previous = self._answers(assessment.subject)[-2:-1]
            if index not in notes and previous not in ([], [assessment.answer]):
                notes[index] = f"It replaces “{previous[0]}”."
            if index in notes:
                report.note(number, f"{report.answers[number]}. {notes[index]}")


def place_row(number: RowNumber) -> str:
    return f"{number} (place)"


def definition_row(number: RowNumber) -> str:
    """A definition that is written in a row is an answer of its own."""
    return f"{number} (definition)"


def _order(subject: Item | Groups) -> tuple[int, str]:
    """Terms before links, and a cluster before the larger ones that hold it."""
    size = len(subject.members) if isinstance(subject, Groups) else not isinstance(subject, str)
    return size, rows.row_id(subject)


def _said(assessment: Assessment) -> object:
    return assessment.judgement or (assessment.answer, assessment.comment)

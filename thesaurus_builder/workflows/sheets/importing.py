"""Recording the answers in a filled-in sheet, as one decision."""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.review import rows
from thesaurus_builder.review.decisions import (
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
from thesaurus_builder.review.items import parts_of
from thesaurus_builder.review.names import typed_lines
from thesaurus_builder.review.rewording import Rewordings
from thesaurus_builder.review.state import (
    AssessmentsRefusedError,
    DependencyError,
    Outcome,
    ReviewState,
)
from thesaurus_builder.store.transaction import Transaction
from thesaurus_builder.thesaurus.values import Annotation, Item, Synonym
from thesaurus_builder.wording import counted, cut_short, quoted
from thesaurus_builder.workflows.evidence import CorpusEvidence
from thesaurus_builder.workflows.recorder import Recorder, default_reviewer
from thesaurus_builder.workflows.sheets.reading import FilledSheet, RowNumber, read_sheet


@dataclass
class SheetReport:
    """The mappings are by row number. `decision` is None if nothing was recorded."""

    reviewer: str
    decision: int | None = None
    answers: dict[RowNumber, str] = field(default_factory=dict)
    """The new answers."""
    repeated: int = 0
    """How many rows say what the reviewer had said already."""
    bad_rows: dict[RowNumber, str] = field(default_factory=dict)
    notes: dict[RowNumber, str] = field(default_factory=dict)
    accepted: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """On the sheet as a whole, such as a column that is not read."""


class BadRowsError(ThesaurusBuilderError):
    def __init__(self, path: Path, bad_rows: dict[RowNumber, str]) -> None:
        super().__init__(path, bad_rows)
        self.path, self.bad_rows = path, bad_rows

    def __str__(self) -> str:
        listed = "".join(f"\n  row {number}: {why}" for number, why in self.bad_rows.items())
        return f"{self.path}: nothing was recorded. " + advice.SKIP_BAD_ROWS + listed


def record_sheet(
    recorder: Recorder, path: Path, reviewer: str | None, dry_run: bool, skip_bad_rows: bool
) -> SheetReport:
    """Record a sheet's new answers; with `dry_run`, only report on it.

    The `reviewer` is by default the one that the sheet names. If it names none, the login name
    serves, unless that could put two people's answers under one name.
    """
    sheet = read_sheet(path)
    named = reviewer or sheet.reviewer()
    with recorder.deciding() as transaction:
        state = recorder.state
        job = _Import(recorder, sheet, recorder.known_as(named or default_reviewer()))
        report = job.report
        job.read_answers(transaction)
        if not named:
            job.check_login_name()
        before = _contents(state)
        outcome = job.record()
        report.bad_rows = job.in_order(report.bad_rows)
        if report.bad_rows and not skip_bad_rows:
            raise BadRowsError(sheet.path, report.bad_rows)
        if outcome:
            job.describe(outcome, before)
            if dry_run:
                state.retract()
            else:
                report.decision = outcome.decision.number
    return report


class _Import:
    def __init__(self, recorder: Recorder, sheet: FilledSheet, reviewer: str) -> None:
        self._recorder, self._state, self._sheet = recorder, recorder.state, sheet
        self.report = SheetReport(reviewer, remarks=list(sheet.remarks))
        self._given: dict[Subject, tuple[RowNumber, Assessment]] = {}
        """Every answer in the sheet, with the first row that gives it."""
        self._definitions: dict[RowNumber, Assessment] = {}
        self._new: dict[RowNumber, Assessment] = {}
        others = [name for name in sheet.names() if name.casefold() != reviewer.casefold()]
        if others:
            self.report.remarks.append(
                f"The sheet names {cut_short(quoted(others), 3)}, but counts as by {reviewer}."
            )

    def in_order(self, by_row: dict[RowNumber, str]) -> dict[RowNumber, str]:
        numbers = (n for row in self._sheet.rows for n in (row, _definition_row(row)))
        return {number: by_row[number] for number in numbers if number in by_row}

    def read_answers(self, transaction: Transaction) -> None:
        """In an order that does not depend on how the sheet was sorted."""
        subjects, bad_rows = self._subjects(transaction), self.report.bad_rows
        for number in sorted(subjects, key=lambda number: _order(subjects[number])):
            try:
                assessment = self._assessment(number, subjects[number])
            except RefusedError as error:
                bad_rows[number] = str(error)
                continue
            first, earlier = self._given.setdefault(assessment.subject, (number, assessment))
            if _said(earlier) != _said(assessment):
                bad_rows[first] = f"Row {number} answers the same question differently."
                bad_rows[number] = f"Row {first} answers the same question differently."
                self._new.pop(first, None)
            elif first != number or self._was_said(assessment):
                self.report.repeated += 1
            else:
                self._new[number] = assessment
        for number, definition in self._definitions.items():
            if number not in bad_rows:
                self._new[_definition_row(number)] = definition
        # Rejections come first, to make room for the rest.
        self._new = dict(sorted(self._new.items(), key=lambda row: row[1].answer != REJECT))

    def _subjects(self, transaction: Transaction) -> dict[RowNumber, Item | Groups]:
        """What each row that is filled in asks about."""
        state, rewordings = self._state, Rewordings(self._state)

        @cache
        def merges() -> dict[Groups, Groups]:
            clusters = CorpusEvidence(self._recorder.project, state).clusters()
            return {groups: groups for _, groups in clusters}

        subjects: dict[RowNumber, Item | Groups] = {}
        for number, cells in self._sheet.rows.items():
            filled = rows.is_filled(cells)
            defines = rewordings.has_new_definition(cells, transaction.sheet_row)
            subject = state.tags.current(transaction.sheet_row(cells.get("id", "").lower()))
            if defines and subject and "reviewer" not in cells:
                # The first release kept no record of the definitions that its sheets showed.
                self._note(number, "Its definition is not the project's, and is not recorded.")
                defines = False
            try:
                if subject:
                    if filled:
                        rows.check_alignment(state, subject, cells)
                    rewordings.check(subject, cells)
                elif filled or defines:
                    subject = rows.subject_by_terms(state, cells, lambda g: merges().get(g, g))
                if subject and defines:
                    self._definitions[number] = rows.definition_in(state, subject, cells)
            except RefusedError as error:
                self.report.bad_rows[number] = str(error)
                continue
            if subject and filled:
                subjects[number] = subject
        return subjects

    def _assessment(self, number: RowNumber, subject: Item | Groups) -> Assessment:
        cells = self._sheet.rows[number]
        assessment = rows.assessment_in(self._state, subject, cells)
        if assessment.judgement:
            self._note(number, rows.unused_in(assessment.judgement, cells))
        if not assessment.is_unsure:
            return assessment
        if isinstance(subject, Synonym):  # "reverse" on this row was recorded as a renaming
            naming = Naming(subject.concept, subject.label.language)
            renamings = self._state.own_positions(naming, self.report.reviewer)
            labels = {p.assessment.answer for p in renamings} - {UNSURE}
            is_retraction = renamings and not renamings[-1].assessment.is_unsure
            if labels == {subject.label.text} and (is_retraction or not self._answers(subject)):
                assessment = Assessment(naming, assessment.title, UNSURE, (), assessment.comment)
        last = self._answers(assessment.subject)[-1:]
        replaces = last not in ([], [UNSURE]) and not self._was_said(assessment)
        if replaces and not rows.has_answer(cells):
            raise RefusedError(
                f"It has a comment but no answer, and {self.report.reviewer} has answered "
                f"“{last[0]}” before. Give that answer again, or unsure."
            )
        return assessment

    def _note(self, number: RowNumber, note: str) -> None:
        if note:
            self.report.notes[number] = f"{note} {self.report.notes.get(number, '')}".rstrip()

    def _answers(self, subject: Subject) -> list[str]:
        own = self._state.own_positions(subject, self.report.reviewer)
        return [position.assessment.answer for position in own]

    def _was_said(self, assessment: Assessment) -> bool:
        """In their last answer, or their last in a sheet: an old sheet undoes nothing since."""
        own = self._state.own_positions(assessment.subject, self.report.reviewer)
        latest = own[-1:] + [position for position in own if position.decision.sheet][-1:]
        return any(_said(position.assessment) == _said(assessment) for position in latest)

    def check_login_name(self) -> None:
        """It serves for one sheet, which may come again with more rows filled in."""
        state, login = self._state, self.report.reviewer
        if not self._new:
            return
        replaces = any(self._answers(assessment.subject) for assessment in self._new.values())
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
        self.report.remarks.append(f"The sheet names no reviewer, so it counts as by {login}.")

    def _is_in_sheet(self, earlier: Assessment) -> bool:
        if earlier.subject in self._given:
            return True
        written = (e.part for e in earlier.effects if isinstance(e, Accept))
        return any(isinstance(p, Annotation) and p.note.text in self._shown for p in written)

    @cached_property
    def _shown(self) -> set[str]:
        return {typed_lines(cells.get("definition", "")) for cells in self._sheet.rows.values()}

    def record(self) -> Outcome | None:
        """Answers that cannot hold become bad rows."""
        while self._new:
            numbers = list(self._new)
            try:
                return self._record(numbers)
            except AssessmentsRefusedError as error:
                refused = {numbers[index]: why for index, why in error.reasons.items()}
            except DependencyError as error:
                refused = {self._first_to_break(numbers): str(error)}
            self.report.bad_rows |= refused
            self._new = {n: new for n, new in self._new.items() if n not in refused}
        return None

    def _record(self, numbers: list[RowNumber]) -> Outcome:
        name = self._sheet.path.name.encode(errors="replace").decode()
        summary = f"Imported {counted(len(numbers), 'answer')} from {name}"
        change = Edit(summary, tuple(self._new[number] for number in numbers))
        return self._state.record(self._recorder.entry(self.report.reviewer, change, sheet=name))

    def _first_to_break(self, numbers: list[RowNumber]) -> RowNumber:
        """The row from which on these answers keep an earlier decision from holding."""

        def breaks(last: int) -> bool:
            try:
                self._record(numbers[: last + 1])
            except RefusedError as error:
                return isinstance(error, DependencyError)
            self._state.retract()
            return False

        return numbers[bisect_left(range(len(numbers) - 1), True, key=breaks)]

    def describe(self, outcome: Outcome, before: dict[Item, bool]) -> None:
        report, notes = self.report, outcome.notes()
        for index, (number, assessment) in enumerate(self._new.items()):
            report.answers[number] = f"{assessment.title}: {assessment.answer}"
            previous = self._answers(assessment.subject)[-2:-1]
            if index not in notes and previous not in ([], [assessment.answer]):
                notes[index] = f"It replaces “{previous[0]}”."
            if index in notes:
                self._note(number, f"{report.answers[number]}. {notes[index]}")
        report.answers, report.notes = self.in_order(report.answers), self.in_order(report.notes)
        after, title = _contents(self._state), self._state.names.title
        report.accepted = sorted(title(x) for x in after if after[x] and not before.get(x))
        # What is no longer accepted leaves the release, even if it is suggested again.
        removed = (x for x in before if x not in after or (before[x] and not after[x]))
        report.removed = sorted(map(title, removed))


def _definition_row(number: RowNumber) -> str:
    """A definition that is written in a row is an answer of its own."""
    return f"{number} (definition)"


def _order(subject: Item | Groups) -> tuple[int, str]:
    """Terms before links, and a cluster before the larger ones that hold it."""
    size = len(subject.members) if isinstance(subject, Groups) else not isinstance(subject, str)
    return size, rows.row_id(subject)


def _said(assessment: Assessment) -> object:
    return assessment.judgement or (assessment.answer, assessment.comment)


def _contents(state: ReviewState) -> dict[Item, bool]:
    """Every item in use, and whether it is accepted."""
    thesaurus = state.thesaurus
    return {
        item: item not in thesaurus.suggestions
        for concept in thesaurus.concepts
        if thesaurus.in_use(concept)
        for item in (concept, *parts_of(thesaurus, concept))
    }

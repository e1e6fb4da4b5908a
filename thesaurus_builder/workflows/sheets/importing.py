"""Recording the answers in a filled-in sheet, as one decision."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import read_bytes
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.review import rows
from thesaurus_builder.review.decisions import (
    REJECT,
    Assessment,
    Edit,
    Groups,
    RefusedError,
    Subject,
)
from thesaurus_builder.review.items import parts_of
from thesaurus_builder.review.positions import Position
from thesaurus_builder.review.rewording import Rewordings
from thesaurus_builder.review.state import AssessmentsRefusedError, Outcome, ReviewState
from thesaurus_builder.store.transaction import Transaction
from thesaurus_builder.tables import MAX_TABLE_BYTES, Row, column_name, find_table, read_grids
from thesaurus_builder.thesaurus.values import Item
from thesaurus_builder.wording import counted
from thesaurus_builder.workflows.evidence import CorpusEvidence
from thesaurus_builder.workflows.review import Review, default_reviewer


@dataclass
class SheetReport:
    """The mappings are by row number. `decision` is None if nothing was recorded."""

    reviewer: str
    decision: int | None = None
    answers: dict[int, str] = field(default_factory=dict)
    """The new answers."""
    repeated: int = 0
    """How many rows say what the reviewer had said already."""
    bad_rows: dict[int, str] = field(default_factory=dict)
    notes: dict[int, str] = field(default_factory=dict)
    accepted: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


class BadRowsError(ThesaurusBuilderError):
    def __init__(self, path: Path, bad_rows: dict[int, str]) -> None:
        super().__init__(path, bad_rows)
        self.path, self.bad_rows = path, bad_rows

    def __str__(self) -> str:
        listed = "".join(f"\n  row {number}: {why}" for number, why in self.bad_rows.items())
        advice = "Correct these rows, or take the others with --skip-bad-rows."
        return f"{self.path}: nothing was recorded. {advice}{listed}"


def import_sheet(
    path: Path | str,
    project: Path | str,
    *,
    reviewer: str | None = None,
    dry_run: bool = False,
    skip_bad_rows: bool = False,
    progress: Progress = SILENT,
) -> SheetReport:
    """Record a sheet's new answers and refresh the exports; with `dry_run`, only report on it."""
    path, review = Path(path), Review(project)
    table = _read(path)
    with review.deciding() as transaction:
        state = review.state
        report = SheetReport(review.known_as(reviewer or default_reviewer()))
        subjects = _subjects(review, table, transaction, report)
        assessments = _new_assessments(state, subjects, dict(table), report)
        before = _contents(state)
        outcome = _record(review, path, assessments, report)
        report.bad_rows = dict(sorted(report.bad_rows.items()))
        if report.bad_rows and not skip_bad_rows:
            raise BadRowsError(path, report.bad_rows)
        if outcome:
            _describe(state, outcome, list(assessments), before, report)
            if dry_run:
                state.retract()
            else:
                report.decision = outcome.decision.number
    if not dry_run:
        review.refresh_exports(progress)
    return report


def _read(path: Path) -> list[Row]:
    def is_header(cells: list[str]) -> bool:
        names = set(map(column_name, cells))
        return any(
            names >= set(needed.split())
            for needed in ("id type", "first_group second_group type", "id answer", "term answer")
        )

    table = find_table(read_grids(read_bytes(path, MAX_TABLE_BYTES), path), is_header)
    if table is None:
        wanted = "id and answer or, for clusters, id and type"
        raise FileError(path, f"is not a review sheet: it has no header row with {wanted}.")
    header = list(map(column_name, table.header))
    of_clusters = "first_group" in header or "answer" not in header
    ours = rows.CLUSTER_COLUMNS if of_clusters else rows.ITEM_COLUMNS
    if twice := [name for name in ours if header.count(name) > 1]:
        raise FileError(path, f"has two columns named “{twice[0]}”.", table.number)
    places = {name: header.index(name) for name in ours if name in header}
    return [
        Row(number, {name: "".join(cells[at : at + 1]) for name, at in places.items()})
        for number, cells in table.rows
        if not is_header(cells)  # two sheets pasted together
    ]


def _subjects(
    review: Review, table: list[Row], transaction: Transaction, report: SheetReport
) -> dict[int, Item | Groups]:
    """What each row that is filled in asks about, by row number."""
    state, rewordings = review.state, Rewordings(review.state)

    @cache
    def merges() -> dict[Groups, Groups]:
        return {groups: groups for _, groups in CorpusEvidence(review.project, state).clusters()}

    subjects: dict[int, Item | Groups] = {}
    for number, cells in table:
        filled = rows.is_filled(cells)
        handed_out = transaction.sheet_row(cells.get("id", "").lower())
        try:
            if handed_out:
                subject = handed_out
                if filled:
                    rows.check_alignment(state, subject, cells)
                rewordings.check(subject, cells)
                if note := rewordings.note(cells):
                    report.notes[number] = note
            elif filled:
                subject = rows.subject_by_terms(state, cells, lambda g: merges().get(g, g))
            if filled:
                subjects[number] = subject
        except RefusedError as error:
            report.bad_rows[number] = str(error)
    return subjects


def _new_assessments(
    state: ReviewState,
    subjects: dict[int, Item | Groups],
    cells_of: dict[int, dict[str, str]],
    report: SheetReport,
) -> dict[int, Assessment]:
    """By row number, in an order that does not depend on how the sheet was sorted."""
    assessments: dict[int, Assessment] = {}
    first_rows: dict[Subject, tuple[int, Assessment]] = {}
    for number in sorted(subjects, key=lambda number: _order(subjects[number])):
        try:
            assessment = rows.assessment_in(state, subjects[number], cells_of[number])
        except RefusedError as error:
            report.bad_rows[number] = str(error)
            continue
        first, twin = first_rows.setdefault(assessment.subject, (number, assessment))
        if _said(twin) != _said(assessment):
            report.bad_rows[first] = f"Row {number} answers the same question differently."
            report.bad_rows[number] = f"Row {first} answers the same question differently."
            assessments.pop(first, None)
        elif first != number or _was_said(state, report.reviewer, assessment):
            report.repeated += 1
        else:
            assessments[number] = assessment
    # Rejections come first, to make room for the rest.
    return dict(sorted(assessments.items(), key=lambda row: row[1].answer != REJECT))


def _order(subject: Item | Groups) -> tuple[int, str]:
    """Terms before links, and a cluster before the larger ones that hold it."""
    size = len(subject.members) if isinstance(subject, Groups) else not isinstance(subject, str)
    return size, rows.row_id(subject)


def _said(assessment: Assessment) -> object:
    return assessment.judgement or (assessment.answer, assessment.comment)


def _was_said(state: ReviewState, reviewer: str, assessment: Assessment) -> bool:
    """In their last answer, or their last in a sheet: an old sheet undoes nothing done since."""
    own = _positions(state, reviewer, assessment.subject)
    latest = own[-1:] + [position for position in own if position.decision.sheet][-1:]
    return any(_said(position.assessment) == _said(assessment) for position in latest)


def _positions(state: ReviewState, reviewer: str, subject: Subject) -> list[Position]:
    said = state.histories[subject].positions if subject in state.histories else ()
    return [p for p in said if p.reviewer == reviewer and not p.implied]


def _record(
    review: Review, path: Path, assessments: dict[int, Assessment], report: SheetReport
) -> Outcome | None:
    """Those that cannot hold move from `assessments` to the report's bad rows."""
    name = path.name.encode(errors="replace").decode()
    while assessments:
        count = counted(len(assessments), "answer")
        change = Edit(f"Imported {count} from {name}", tuple(assessments.values()))
        try:
            return review.state.record(review.entry(report.reviewer, change, sheet=name))
        except AssessmentsRefusedError as error:
            numbers = list(assessments)
            for index, reason in error.reasons.items():
                report.bad_rows[numbers[index]] = reason
                del assessments[numbers[index]]
    return None


def _contents(state: ReviewState) -> dict[Item, bool]:
    """Every item in use, and whether it is accepted."""
    thesaurus = state.thesaurus
    return {
        item: item not in thesaurus.suggestions
        for concept in thesaurus.concepts
        if thesaurus.in_use(concept)
        for item in (concept, *parts_of(thesaurus, concept))
    }


def _describe(
    state: ReviewState,
    outcome: Outcome,
    numbers: list[int],
    before: dict[Item, bool],
    report: SheetReport,
) -> None:
    notes = outcome.notes()
    for number, index in sorted((number, index) for index, number in enumerate(numbers)):
        assessment = outcome.decision.assessments[index]
        report.answers[number] = f"{assessment.title}: {assessment.answer}"
        own = [p.assessment.answer for p in _positions(state, report.reviewer, assessment.subject)]
        if index not in notes and own[-2:-1] not in ([], [assessment.answer]):
            notes[index] = f"It replaces “{own[-2]}”."
        if index in notes:
            earlier = report.notes.get(number, "")
            report.notes[number] = f"{report.answers[number]}. {notes[index]} {earlier}".rstrip()
    after, title = _contents(state), state.names.title
    report.accepted = sorted(title(item) for item in after if after[item] and not before.get(item))
    report.removed = sorted(title(item) for item in before if item not in after)

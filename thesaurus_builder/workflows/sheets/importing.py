"""Recording a filled-in sheet of any kind, and reporting what it changed."""

from pathlib import Path

from thesaurus_builder.review.items import parts_of
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import Item
from thesaurus_builder.wording import cut_short, quoted
from thesaurus_builder.workflows.recorder import Recorder, default_reviewer
from thesaurus_builder.workflows.sheets.concepts.importing import ConceptImport
from thesaurus_builder.workflows.sheets.questions.importing import (
    QuestionImport,
    definition_row,
    place_row,
)
from thesaurus_builder.workflows.sheets.reading import FilledSheet, RowNumber, read_sheet
from thesaurus_builder.workflows.sheets.report import BadRowsError, SheetReport
from thesaurus_builder.workflows.sheets.translations import TranslationImport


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
        report = _blank_report(sheet, recorder.known_as(named or default_reviewer()))
        job: QuestionImport | ConceptImport | TranslationImport
        if sheet.of_translations:
            job = TranslationImport(recorder, sheet, report)
        elif sheet.of_concepts:
            job = ConceptImport(recorder, sheet, report, transaction)
        else:
            job = QuestionImport(recorder, sheet, report)
            job.read_answers(transaction)
            if not named:
                job.check_login_name()
        before = _contents(state)
        outcome = job.record()
        report.bad_rows = _in_order(sheet, report.bad_rows)
        if report.bad_rows and not skip_bad_rows:
            raise BadRowsError(sheet.path, report.bad_rows)
        if outcome:
            job.describe(outcome)
            _list_differences(report, state, before)
            if not named:
                login = report.reviewer
                report.remarks.append(f"The sheet names no reviewer, so it counts as by {login}.")
            if dry_run:
                state.retract()
            else:
                report.decision = outcome.decision.number
                if isinstance(job, ConceptImport):
                    job.remember()
    report.answers, report.notes = _in_order(sheet, report.answers), _in_order(sheet, report.notes)
    return report


def _blank_report(sheet: FilledSheet, reviewer: str) -> SheetReport:
    report = SheetReport(reviewer, remarks=list(sheet.remarks), of_concepts=sheet.of_concepts)
    if others := [name for name in sheet.names() if name.casefold() != reviewer.casefold()]:
        report.remarks.append(
            f"The sheet names {cut_short(quoted(others), 3)}, but counts as by {reviewer}."
        )
    return report


def _in_order(sheet: FilledSheet, by_row: dict[RowNumber, str]) -> dict[RowNumber, str]:
    numbers = (n for row in sheet.rows for n in (row, place_row(row), definition_row(row)))
    return {number: by_row[number] for number in numbers if number in by_row}


def _list_differences(report: SheetReport, state: ReviewState, before: dict[Item, bool]) -> None:
    after, title = _contents(state), state.names.title
    report.accepted = sorted(title(x) for x in after if after[x] and not before.get(x))
    # What is no longer accepted leaves the release, even if it is suggested again.
    removed = (x for x in before if x not in after or (before[x] and not after[x]))
    report.removed = sorted(map(title, removed))


def _contents(state: ReviewState) -> dict[Item, bool]:
    """Every item in use, and whether it is accepted."""
    thesaurus = state.thesaurus
    return {
        item: item not in thesaurus.suggestions
        for concept in thesaurus.concepts
        if thesaurus.in_use(concept)
        for item in (concept, *parts_of(thesaurus, concept))
    }

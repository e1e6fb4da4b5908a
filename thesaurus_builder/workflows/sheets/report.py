"""What came of a sheet, and recording its rows so that a refusal names the row at fault."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.review.decisions import Assessment, Edit, RefusedError
from thesaurus_builder.review.state import AssessmentsRefusedError, DependencyError, Outcome
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.sheets.reading import RowNumber


@dataclass
class SheetReport:
    """The mappings are by row number. `decision` is None if nothing was recorded."""

    reviewer: str
    decision: int | None = None
    answers: dict[RowNumber, str] = field(default_factory=dict)
    """The new answers or, for a concept sheet, what each changed row does."""
    repeated: int = 0
    """How many rows say what the reviewer had said already."""
    bad_rows: dict[RowNumber, str] = field(default_factory=dict)
    """Among them the conflicts of a concept sheet, which begin with that word."""
    notes: dict[RowNumber, str] = field(default_factory=dict)
    accepted: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """On the sheet as a whole, such as a column that is not read."""
    of_concepts: bool = False

    def note(self, number: RowNumber, note: str) -> None:
        if note:
            self.notes[number] = f"{note} {self.notes.get(number, '')}".rstrip()


class BadRowsError(ThesaurusBuilderError):
    def __init__(self, path: Path, bad_rows: dict[RowNumber, str]) -> None:
        super().__init__(path, bad_rows)
        self.path, self.bad_rows = path, bad_rows

    def __str__(self) -> str:
        listed = "".join(f"\n  row {number}: {why}" for number, why in self.bad_rows.items())
        return f"{self.path}: nothing was recorded. " + advice.SKIP_BAD_ROWS + listed


class RowsRefusedError(RefusedError):
    def __init__(self, reasons: dict[RowNumber, str]) -> None:
        super().__init__(reasons)
        self.reasons = reasons


def record_rows(
    recorder: Recorder,
    reviewer: str,
    sheet: str,
    summary: str,
    made: Sequence[tuple[RowNumber, Assessment]],
) -> Outcome:
    """All as one decision or, with a `RowsRefusedError`, none."""
    state = recorder.state

    def record(count: int) -> Outcome:
        change = Edit(summary, tuple(assessment for _, assessment in made[:count]))
        return state.record(recorder.entry(reviewer, change, sheet=sheet))

    def breaks(last: int) -> bool:
        """Whether the assessments up to this one keep an earlier decision from holding."""
        try:
            record(last + 1)
        except RefusedError as error:
            return isinstance(error, DependencyError)
        state.retract()
        return False

    try:
        return record(len(made))
    except AssessmentsRefusedError as error:
        raise RowsRefusedError({made[at][0]: why for at, why in error.reasons.items()}) from error
    except DependencyError as error:
        first = bisect_left(range(len(made) - 1), True, key=breaks)
        raise RowsRefusedError({made[first][0]: str(error)}) from error

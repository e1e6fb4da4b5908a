"""The rows that ask about a broader concept from the assistant, which may be for several terms."""

from thesaurus_builder.review import assisted, edits
from thesaurus_builder.review.assisted import AssistantSuggestion
from thesaurus_builder.review.decisions import ACCEPT, Assessment, Edit, RefusedError
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import ConceptId, Link
from thesaurus_builder.workflows.sheets.layout import Cells
from thesaurus_builder.workflows.sheets.questions.rewording import reads_as
from thesaurus_builder.workflows.sheets.questions.rows import answer_in
from thesaurus_builder.workflows.sheets.reading import RowNumber
from thesaurus_builder.workflows.sheets.report import SheetReport


def asked_cells(one: AssistantSuggestion) -> dict[str, str]:
    return {"term": "; ".join(one.terms), "relation": "BT", "other": one.text}


class AssistedRows:
    """Those of one sheet that are filled in."""

    def __init__(self, state: ReviewState, report: SheetReport) -> None:
        self._state, self._report = state, report
        self._given: dict[AssistantSuggestion, tuple[RowNumber, str]] = {}
        self.edits: dict[RowNumber, Edit] = {}
        self.moved: dict[ConceptId, RowNumber] = {}
        """The terms that the sheet moves, now or when it was taken in before."""

    def read(self, number: RowNumber, one: AssistantSuggestion, cells: Cells) -> None:
        _check_unchanged(one, cells)
        if not (cells.get("answer") or cells.get("comment")):
            return None
        state, report, answer = self._state, self._report, answer_in(cells)
        first, earlier = self._given.setdefault(one, (number, answer))
        if earlier != answer:
            report.bad_rows[first] = f"Row {number} answers the same question differently."
            raise RefusedError(f"Row {first} answers the same question differently.")
        own = state.own_positions(one.question, report.reviewer)
        if first != number or any(position.assessment.answer == answer for position in own):
            report.repeated += 1
        elif assisted.is_open(state, one):
            edit = assisted.answer(state, one, answer)
            self.edits[number] = edits.with_comment(edit, cells.get("comment", ""))
        else:
            return report.note(number, f"{assisted.CLOSED} This row is not recorded.")
        if answer == ACCEPT:
            self.moved |= dict.fromkeys(one.concepts, first)
        return None

    def replace(self, link: Link) -> bool:
        """Whether the sheet puts a level between its ends, and so answers for it."""
        accepted = (one for one, (_, answer) in self._given.items() if answer == ACCEPT)
        return link.source in self.moved and any(
            link == Link.broader(concept, one.under) for one in accepted for concept in one.concepts
        )

    def account_for(self, earlier: Assessment) -> bool:
        """Whether it may have come from one of these rows."""
        subject = earlier.subject
        if isinstance(subject, Link):
            return subject.source in self.moved
        return any(subject == one.question or earlier.title == one.text for one in self._given)


def _check_unchanged(one: AssistantSuggestion, cells: Cells) -> None:
    for column, text in (asked_cells(one) | {"place": "", "definition": ""}).items():
        if (shown := cells.get(column)) and not reads_as(shown, text):
            raise RefusedError(
                f"Its column “{column}” was changed to “{shown}”, but its id stands for: "
                f"{one.title}. Change it back, and put the correction in the comment."
            )

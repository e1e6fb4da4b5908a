"""The places that a review sheet offers for a term, and the one that its reviewer chose."""

from collections.abc import Iterable

from thesaurus_builder.review.decisions import Groups, RefusedError
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import ConceptId, Item, Link
from thesaurus_builder.workflows.ranking import SuggestedPlace
from thesaurus_builder.workflows.sheets.layout import Cells
from thesaurus_builder.workflows.sheets.questions.rows import OFFERED_PLACES

_STEP = " > "
_SHOWN_STEPS = 3


def term_to_place(subject: Item | Groups) -> ConceptId | None:
    """For the row of a term or of its BT."""
    if isinstance(subject, Link):
        return subject.source if subject.relation == "BT" else None
    return subject if isinstance(subject, str) else None


def place_cells(places: Iterable[SuggestedPlace]) -> dict[str, str]:
    paths = (_STEP.join(place.path[-_SHOWN_STEPS:]) for place in places)
    return dict(zip(OFFERED_PLACES, paths, strict=False))


def chosen_place(state: ReviewState, cells: Cells) -> ConceptId:
    """It is given as one of the paths, as the number of one, or as any term."""
    typed = cells["place"]
    if typed not in map(cells.get, OFFERED_PLACES):
        typed = cells.get(f"place_{typed}") or typed
    steps = typed.split(_STEP)
    for first in range(len(steps)):  # A term may have the sign in it.
        if concept := state.names.find(_STEP.join(steps[first:])):
            return concept
    raise RefusedError(f"Its place “{typed}” is no term in use. Choose one, or add it first.")

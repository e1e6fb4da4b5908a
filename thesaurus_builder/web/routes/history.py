"""The log, and where reviewers stand with one another."""

from pydantic import Field

from thesaurus_builder.review.agreement import agreement
from thesaurus_builder.review.consequences import consequences
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.positions import AnswerHistory
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.thesaurus.values import Item
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Count, EditParams, MalformedRequestError, Params
from thesaurus_builder.web.views import Action
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.history import disagreement_in
from thesaurus_builder.workflows.review import Review


class HistoryParams(Params):
    text: str = ""
    limit: Count = 100


def history(context: ReviewContext, params: HistoryParams) -> Json:
    state, text = context.state, params.text.strip().casefold()
    conflicts = {number: why for (number, _), why in state.conflicts.items()}
    found = [
        entry
        for entry in reversed(state.log)
        if text in f"{entry.reviewer} {entry.summary}".casefold()
        or any(text in assessment.title.casefold() for assessment in entry.assessments)
    ]
    rows = [
        {
            "number": entry.number,
            "time": entry.time,
            "reviewer": entry.reviewer,
            "summary": entry.summary,
            "size": len(entry.assessments),
            "comment": next((each.comment for each in entry.assessments if each.comment), ""),
            "undone": entry.number in state.undone,
            "conflict": conflicts.get(entry.number),
        }
        for entry in found[: params.limit]
    ]
    return {"count": len(found), "rows": rows}


class DecisionNumberParams(Params):
    number: Count


def decision(context: ReviewContext, params: DecisionNumberParams) -> list[Json]:
    """Every answer of one decision."""
    if not 1 <= params.number <= len(context.state.log):
        raise MalformedRequestError("number")
    return [
        {
            "title": each.title,
            "answer": each.answer,
            "comment": each.comment,
            "concept": ends(each.subject)[0] if isinstance(each.subject, Item) else None,
        }
        for each in context.state.log[params.number - 1].assessments
    ]


def reviewers(context: ReviewContext, params: Params) -> Json:
    histories = context.state.disagreements()
    return {
        "count": len(histories),
        "agreement": [row._asdict() for row in agreement(context.state)],
        "disagreements": [_disagreement(context, history) for history in histories[:100]],
    }


def _disagreement(context: ReviewContext, history: AnswerHistory) -> Json:
    found = disagreement_in(history)
    answers = [
        answer._asdict()
        | {"consequences": consequences(context.state, history.current[answer.reviewer].assessment)}
        for answer in found.answers
    ]
    return found._asdict() | {"answers": answers}


class SettleParams(EditParams):
    disagreement: str
    in_favour_of: str = Field(alias="for")


def _settle(review: Review, context: ReviewContext, params: SettleParams) -> Outcome:
    return review.settle(params.disagreement, params.in_favour_of, comment=params.comment)


ACTIONS: dict[str, Action] = {
    "settle": _settle,
}
ROUTES = [
    route("/api/history", history),
    route("/api/decision", decision),
    route("/api/reviewers", reviewers),
]

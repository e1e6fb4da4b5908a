"""The log, and where reviewers stand with one another."""

from thesaurus_builder.review.agreement import agreement
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Count, Params
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.history import disagreement_in

_DETAILS = 20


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
            "details": [
                {
                    "title": assessment.title,
                    "answer": assessment.answer,
                    "comment": assessment.comment,
                }
                for assessment in entry.assessments[:_DETAILS]
            ],
            "undone": entry.number in state.undone,
            "conflict": conflicts.get(entry.number),
        }
        for entry in found[: params.limit]
    ]
    return {"count": len(found), "rows": rows}


def reviewers(context: ReviewContext, params: Params) -> Json:
    histories = context.state.disagreements()
    return {
        "count": len(histories),
        "agreement": [row._asdict() for row in agreement(context.state)],
        "disagreements": [
            one._asdict() | {"answers": [answer._asdict() for answer in one.answers]}
            for one in map(disagreement_in, histories[:100])
        ],
    }


ROUTES = [route("/api/history", history), route("/api/reviewers", reviewers)]

"""The log, and where reviewers stand with one another."""

from thesaurus_builder.project.history import disagreement_in
from thesaurus_builder.review.agreement import agreement
from thesaurus_builder.web.api import Fields, Json, route
from thesaurus_builder.web.workspace import Desk

_DETAILS = 20


def history(desk: Desk, fields: Fields) -> Json:
    state, text = desk.state, fields.text("text").strip().casefold()
    conflicts = {number: why for (number, _), why in state.conflicts.items()}
    found = [
        entry
        for entry in reversed(state.log)
        if text in f"{entry.reviewer} {entry.summary}".casefold()
        or any(text in ruling.title.casefold() for ruling in entry.rulings)
    ]
    rows = [
        {
            "number": entry.number,
            "time": entry.time,
            "reviewer": entry.reviewer,
            "summary": entry.summary,
            "size": len(entry.rulings),
            "details": [
                {"title": ruling.title, "answer": ruling.answer, "comment": ruling.comment}
                for ruling in entry.rulings[:_DETAILS]
            ],
            "undone": entry.number in state.undone,
            "conflict": conflicts.get(entry.number),
        }
        for entry in found[: fields.number("limit", 100)]
    ]
    return {"count": len(found), "rows": rows}


def reviewers(desk: Desk, fields: Fields) -> Json:
    debates = desk.state.disagreements()
    return {
        "count": len(debates),
        "agreement": [row._asdict() for row in agreement(desk.state)],
        "disagreements": [
            one._asdict() | {"answers": [answer._asdict() for answer in one.answers]}
            for one in map(disagreement_in, debates[:100])
        ],
    }


ROUTES = [route("/api/history", history), route("/api/reviewers", reviewers)]

"""The queues of terms, links and definitions."""

from typing import get_args

from thesaurus_builder.review.items import ends
from thesaurus_builder.review.queues import Filter, Showing
from thesaurus_builder.thesaurus.values import Synonym
from thesaurus_builder.web.api import Fields, Json, malformed, route
from thesaurus_builder.web.routes.concepts import concept_view
from thesaurus_builder.web.views import answers_view, item_at, item_view, quotes_view
from thesaurus_builder.web.workspace import ReviewContext


def showing_in(fields: Fields) -> Showing:
    choices: tuple[Showing, ...] = get_args(Showing)
    for choice in choices:
        if choice == (fields.text("showing") or "new"):
            return choice
    raise malformed("showing")


def filter_in(fields: Fields) -> Filter:
    return Filter(
        fields.text("kind"),
        showing_in(fields),
        fields.text("text"),
        fields.text("branch").strip(),
        fields.text("relation"),
        fields.number("at_least") / 100,
        fields.number("at_most", 100) / 100,
    )


def queue(context: ReviewContext, fields: Fields) -> Json:
    items = context.queues.items(
        filter_in(fields), context.review.known_as(fields.text("reviewer"))
    )
    shown = items[: fields.number("limit", 100)]
    return {"count": len(items), "rows": [item_view(context, item) for item in shown]}


def card(context: ReviewContext, fields: Fields) -> Json:
    item = item_at(context, fields.text("key"))
    suggestion, concepts = context.queues.suggestion(item), ends(item)
    together = context.evidence.quotes(concepts, 3) if len(concepts) > 1 else []
    if isinstance(item, Synonym):
        together = context.evidence.spelled(item.concept, item.label.text, 2)
    return item_view(context, item) | {
        "evidence": [one._asdict() for one in suggestion.evidence] if suggestion else [],
        "together": quotes_view(together),
        "entries": [concept_view(context, concept, 4 // len(concepts)) for concept in concepts],
        "answers": answers_view(context, item),
    }


ROUTES = [route("/api/queue", queue), route("/api/card", card)]

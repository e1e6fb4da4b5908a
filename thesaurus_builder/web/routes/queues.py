"""Terms, links and definitions that fit a filter, and the evidence for one of them."""

from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.queues import Filter, Showing
from thesaurus_builder.thesaurus.values import Item, Synonym
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.concept_view import concept_view
from thesaurus_builder.web.parameters import Count, Params
from thesaurus_builder.web.views import answers_view, evidence_view, item_at, item_view, quotes_view
from thesaurus_builder.web.workspace import ReviewContext


class FilterParams(Params):
    """Confidence is in per cent."""

    kind: str = ""
    showing: Showing = "new"
    text: str = ""
    branch: str = ""
    relation: str = ""
    at_least: Count = 0
    at_most: Count = 100

    def filter(self) -> Filter:
        branch, confidence = self.branch.strip(), (self.at_least / 100, self.at_most / 100)
        return Filter(self.kind, self.showing, self.text, branch, self.relation, *confidence)


class ItemsParams(FilterParams):
    """Items by `key` or `keys`, or all that a filter finds, if they are the `count` shown."""

    key: str = ""
    keys: tuple[str, ...] = ()
    count: Count = 0

    def items(self, context: ReviewContext) -> list[Item]:
        if keys := (self.key,) if self.key else self.keys:
            return [item_at(context, key) for key in keys]
        items = context.queues.items(self.filter(), context.recorder.known_as(self.reviewer))
        if len(items) != self.count:
            raise RefusedError("The list has changed since it was shown. Look at it again.")
        return items

    def terms(self, context: ReviewContext) -> list[str]:
        return [item for item in self.items(context) if isinstance(item, str)]


class QueueParams(FilterParams):
    limit: Count = 100


def queue(context: ReviewContext, params: QueueParams) -> Json:
    items = context.queues.items(params.filter(), context.recorder.known_as(params.reviewer))
    shown = items[: params.limit]
    return {"count": len(items), "rows": [item_view(context, item) for item in shown]}


class ItemParams(Params):
    key: str


def item_card(context: ReviewContext, params: ItemParams) -> Json:
    item = item_at(context, params.key)
    suggestion, concepts = context.queues.suggestion(item), ends(item)
    together = context.evidence.quotes(concepts, 3) if len(concepts) > 1 else []
    if isinstance(item, Synonym):
        together = context.evidence.spelled(item.concept, item.label.text, 2)
    return item_view(context, item) | {
        "evidence": evidence_view(suggestion.evidence if suggestion else ()),
        "together": quotes_view(together),
        "entries": [concept_view(context, concept, 4 // len(concepts)) for concept in concepts],
        "answers": answers_view(context, item),
    }


ROUTES = [route("/api/queue", queue), route("/api/item", item_card)]

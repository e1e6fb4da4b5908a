"""The concepts that lack a label in a language, and the decisions on them."""

from pydantic import Field

from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.review.queues import Showing
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.review.translating import twin_named
from thesaurus_builder.thesaurus.values import ConceptId, Label
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Count, Params
from thesaurus_builder.web.views import Action, brief
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.review import Review
from thesaurus_builder.workflows.translations import SuggestedLabel, explanations


class TranslationQueueParams(Params):
    language: str
    showing: Showing = "new"
    text: str = ""
    branch: str = ""
    limit: Count = 100


def queue(context: ReviewContext, params: TranslationQueueParams) -> Json:
    found = context.translations.queue(
        context.state.names.typed_language(params.language),
        params.showing,
        context.recorder.known_as(params.reviewer),
        text=params.text,
        branch=params.branch,
    )
    rows = [
        brief(context, concept) | {"key": concept, "first": offered[0].label if offered else ""}
        for concept, offered in list(found.items())[: params.limit]
    ]
    return {"count": len(found), "rows": rows}


class TranslationCardParams(Params):
    language: str
    key: ConceptId


def card(context: ReviewContext, params: TranslationCardParams) -> Json | None:
    state, concept = context.state, params.key
    thesaurus, language = state.thesaurus, state.names.typed_language(params.language)
    if not thesaurus.in_use(concept):
        return None

    def offer(one: SuggestedLabel) -> Json:
        quoted = next((each for each in one.evidence if each.sentence), None)
        return {
            "label": one.label,
            "confidence": one.confidence,
            "reasons": [each.reason for each in one.evidence],
            "sentence": quoted and quoted.sentence,
            "document": quoted and citation(quoted.document),
            "joins": twin_named(state, concept, Label(one.label, language)) is not None,
        }

    entry = thesaurus.concepts[concept]
    return brief(context, concept) | {
        "language": language,
        "names": entry.preferred,
        "broader": sorted(map(thesaurus.name, thesaurus.broader(concept))),
        "notes": explanations(thesaurus, concept),
        "offers": list(map(offer, context.translations.suggestions(concept, language))),
    }


class TranslationParams(Params):
    concept: ConceptId
    language: str
    comment: str = ""


class TranslatedLabelParams(TranslationParams):
    label: str = ""


def _translate(review: Review, context: ReviewContext, params: TranslatedLabelParams) -> Outcome:
    return review.translate(params.concept, params.label, params.language, comment=params.comment)


class RefusalParams(TranslationParams):
    labels: tuple[str, ...] = Field(min_length=1)


def _refuse(review: Review, context: ReviewContext, params: RefusalParams) -> Outcome:
    return review.reject_translations(
        params.concept, params.labels, params.language, comment=params.comment
    )


def _doubt(review: Review, context: ReviewContext, params: TranslationParams) -> Outcome:
    return review.translate(params.concept, None, params.language, comment=params.comment)


ACTIONS: dict[str, Action] = {
    "translate": _translate,
    "reject-translations": _refuse,
    "doubt-translation": _doubt,
}
ROUTES = [route("/api/translations", queue), route("/api/translation", card)]

"""Making or undoing any decision, which is on disk before it is confirmed."""

from starlette.responses import Response

from thesaurus_builder.review.state import AssessmentsRefusedError, Outcome
from thesaurus_builder.web.api import Json, json_response, route
from thesaurus_builder.web.parameters import Count, MalformedRequestError, Params, params_for
from thesaurus_builder.web.routes import (
    assistant,
    clusters,
    concept_edits,
    history,
    mappings,
    record,
    translations,
    tree_edits,
)
from thesaurus_builder.web.views import Action, item_key, part_at
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.wording import cut_short, quoted
from thesaurus_builder.workflows.review import Review

_ACTIONS: dict[str, Action] = {
    "assistant": assistant.answer,
    **tree_edits.ACTIONS,
    **concept_edits.ACTIONS,
    **record.ACTIONS,
    **clusters.ACTIONS,
    **translations.ACTIONS,
    **mappings.ACTIONS,
    **history.ACTIONS,
}


class DecisionParams(Params, extra="allow"):
    """`remove` has links that are in the way. The rest is for the action's own model."""

    action: str
    remove: tuple[str, ...] = ()


def decide(context: ReviewContext, params: DecisionParams) -> Json | Response:
    if params.action not in _ACTIONS:
        raise MalformedRequestError("action")
    action = _ACTIONS[params.action]
    review = Review(context.recorder, params.reviewer)
    try:
        with review.removing(*(part_at(context, key) for key in params.remove)):
            return _told(context, action(review, context, params_for(action, params.model_dump())))
    except AssessmentsRefusedError as refusal:
        return json_response(_refused(context, refusal, params), 400)


def _refused(
    context: ReviewContext, refusal: AssessmentsRefusedError, params: DecisionParams
) -> Json:
    """With the links whose removal may let the decision hold."""
    links = {item_key(link): context.state.names.title(link) for link in refusal.in_the_way}
    error = str(refusal)
    if held := [title for key, title in links.items() if key in params.remove]:
        error += f" Another reviewer accepted “{held[0]}”. Remove it by itself, and settle that."
    offers = [{"key": key, "title": links[key]} for key in links if key not in params.remove]
    return {"error": error, "in_the_way": offers}


class UndoParams(Params):
    number: Count | None = None


def undo(context: ReviewContext, params: UndoParams) -> Json:
    return _told(context, Review(context.recorder, params.reviewer).undo(params.number))


def _told(context: ReviewContext, outcome: Outcome) -> Json:
    decision, notes = outcome.decision, list(dict.fromkeys(outcome.notes().values()))
    if displaced := quoted(map(context.state.names.title, outcome.displaced)):
        notes.append(f"It takes the place of the suggested {cut_short(displaced, 3)}.")
    subjects = (assessment.subject for assessment in decision.assessments)
    waiting = outcome.opposed and len(outcome.opposed) == len(decision.assessments)
    return {
        "number": decision.number,
        "summary": f"Not yet in effect: {decision.summary}" if waiting else decision.summary,
        "notes": notes[:4],
        "opposed": bool(outcome.opposed),
        "concept": next((subject for subject in subjects if isinstance(subject, str)), None),
        "undoes": decision.undoes,
    }


ROUTES = [route("/api/decide", decide, "POST"), route("/api/undo", undo, "POST")]

"""Every change that the page can ask for. It is on disk before it is confirmed."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field
from starlette.responses import Response

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.review.decisions import Pairing, RefusedError
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.lookup import concept_in_use
from thesaurus_builder.review.state import AssessmentsRefusedError, Outcome
from thesaurus_builder.review.tree import branch_links
from thesaurus_builder.thesaurus.values import ConceptId, NoteKind
from thesaurus_builder.web.api import Json, json_response, route
from thesaurus_builder.web.parameters import Count, MalformedRequestError, Params, params_for
from thesaurus_builder.web.routes import assistant, mappings, record, translations
from thesaurus_builder.web.routes.queues import ItemsParams
from thesaurus_builder.web.views import concept_named, item_at, item_key
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.wording import cut_short, quoted
from thesaurus_builder.workflows.review import Review


class EditParams(Params):
    comment: str = ""


class AnswerParams(ItemsParams, EditParams):
    answer: str


def _answer(review: Review, context: ReviewContext, params: AnswerParams) -> Outcome:
    return review.answer(params.items(context), params.answer, comment=params.comment)


class PlaceParams(EditParams):
    """The place is `other`, or `new` under `other`. Without `other`, that is at the top."""

    other: str = ""
    new: str = ""

    def place(self, context: ReviewContext) -> str | list[str] | None:
        if not self.new:
            return self.other.strip() or None
        return [concept_in_use(context.state, self.other), self.new] if self.other else [self.new]


class MoveParams(ItemsParams, PlaceParams):
    pass


def _move(review: Review, context: ReviewContext, params: MoveParams) -> Outcome:
    return review.move(*params.terms(context), under=params.place(context), comment=params.comment)


class TickParams(EditParams):
    concept: ConceptId
    accept: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()


class KeepParams(TickParams, PlaceParams):
    stays: bool = False


def _keep(review: Review, context: ReviewContext, params: KeepParams) -> Outcome:
    return review.keep(
        params.concept,
        under=... if params.stays else params.place(context),
        accept=[_part(context, key) for key in params.accept],
        reject=[_part(context, key) for key in params.reject],
        comment=params.comment,
    )


class BranchParams(TickParams):
    """`shown` has the suggested BT of the branch as the reviewer saw it."""

    shown: frozenset[str] = frozenset()
    strays: tuple[ConceptId, ...] = ()


def _accept_branch(review: Review, context: ReviewContext, params: BranchParams) -> Outcome:
    thesaurus = context.state.thesaurus
    links = (link for _, link in branch_links(thesaurus, params.concept))
    if {item_key(link) for link in links if link in thesaurus.suggestions} != params.shown:
        raise RefusedError("The branch has changed since it was shown. Look at it again.")
    return review.accept_branch(
        params.concept,
        strays=params.strays,
        accept=[_part(context, key) for key in params.accept],
        reject=[_part(context, key) for key in params.reject],
        comment=params.comment,
    )


class OutlineParams(EditParams):
    concepts: tuple[ConceptId, ...] = Field(min_length=1)


def _accept_outline(review: Review, context: ReviewContext, params: OutlineParams) -> Outcome:
    return review.accept_outline(*params.concepts, comment=params.comment)


class WithdrawParams(ItemsParams, EditParams):
    move_up: bool = False


def _withdraw(review: Review, context: ReviewContext, params: WithdrawParams) -> Outcome:
    return review.withdraw(*params.terms(context), move_up=params.move_up, comment=params.comment)


def _concept_if_named(context: ReviewContext, term: str) -> ConceptId | None:
    return concept_named(context, term) if term.strip() else None


class JudgementParams(Params):
    first_group: tuple[str, ...]
    second_group: tuple[str, ...]
    pair: tuple[str, str]
    type: str
    concept: str = ""
    score: Count | None = None
    explanation: str = ""
    links: tuple[Pairing, ...] = ()


def _judge(review: Review, context: ReviewContext, params: JudgementParams) -> Outcome:
    first, second, pair = params.first_group, params.second_group, params.pair
    if pair[0] not in first or pair[1] not in second or {*first} & {*second}:
        raise MalformedRequestError("pair")
    if not all(map(context.state.names.drafted, first + second)):
        raise MalformedRequestError("first_group")
    return review.judge(
        Cluster(0, first, second, 0, pair),
        params.type,
        params.concept,
        score=params.score,
        explanation=params.explanation,
        links=params.links,
    )


class LinkChange(EditParams):
    key: str
    relation: str


def _change_link(review: Review, context: ReviewContext, params: LinkChange) -> Outcome:
    return review.change_link(_part(context, params.key), params.relation, comment=params.comment)


class NewConcept(EditParams):
    text: str = ""
    other: str = ""


def _add_concept(review: Review, context: ReviewContext, params: NewConcept) -> Outcome:
    return review.add(
        params.text, under=_concept_if_named(context, params.other), comment=params.comment
    )


class ConceptEdit(EditParams):
    concept: ConceptId


def _restore(review: Review, context: ReviewContext, params: ConceptEdit) -> Outcome:
    return review.restore(params.concept, comment=params.comment)


class NewLink(ConceptEdit):
    relation: str
    other: str = ""


def _add_link(review: Review, context: ReviewContext, params: NewLink) -> Outcome:
    other = concept_named(context, params.other)
    return review.link(params.concept, params.relation, other, comment=params.comment)


class MergeParams(ConceptEdit):
    other: str = ""


def _merge(review: Review, context: ReviewContext, params: MergeParams) -> Outcome:
    return review.merge(params.concept, params.other, comment=params.comment)


class LabelEdit(ConceptEdit):
    text: str = ""
    language: str = ""
    keep_old: bool = False


def _add_synonym(review: Review, context: ReviewContext, params: LabelEdit) -> Outcome:
    return review.add_synonym(
        params.concept, params.text, language=params.language, comment=params.comment
    )


def _rename(review: Review, context: ReviewContext, params: LabelEdit) -> Outcome:
    return review.rename(
        params.concept,
        params.text,
        keep_old=params.keep_old,
        language=params.language,
        comment=params.comment,
    )


def _qualify(review: Review, context: ReviewContext, params: LabelEdit) -> Outcome:
    return review.qualify(params.concept, params.text, comment=params.comment)


class NoteEdit(ConceptEdit):
    """`key` is that of the note to replace, if any."""

    kind: NoteKind
    language: str = ""
    text: str = ""
    key: str = ""


def _write_note(review: Review, context: ReviewContext, params: NoteEdit) -> Outcome:
    old = _part(context, params.key) if params.key else None
    return review.write_note(
        params.concept,
        params.text,
        params.kind,
        replacing=old,
        language=params.language,
        comment=params.comment,
    )


class SenseParams(BaseModel):
    qualifier: str = ""
    parts: tuple[str, ...] = ()


class SplitParams(ConceptEdit):
    senses: tuple[SenseParams, ...]


def _split(review: Review, context: ReviewContext, params: SplitParams) -> Outcome:
    senses = {one.qualifier: [_part(context, key) for key in one.parts] for one in params.senses}
    if len(senses) < len(params.senses):
        raise RefusedError("Give each sense a qualifier of its own.")
    return review.split(params.concept, senses, comment=params.comment)


def _part(context: ReviewContext, key: str) -> Part:
    item = item_at(context, key)
    if isinstance(item, str):
        raise MalformedRequestError("key")
    return item


class MatchParams(ConceptEdit):
    iri: str
    confirmed: bool


def _match(review: Review, context: ReviewContext, params: MatchParams) -> Outcome:
    return review.match(params.concept, params.iri, params.confirmed, comment=params.comment)


class TopConceptsParams(EditParams):
    text: str = ""


def _supply_top_concepts(
    review: Review, context: ReviewContext, params: TopConceptsParams
) -> Outcome:
    return review.set_top_concepts(params.text.splitlines(), comment=params.comment)


class SettleParams(EditParams):
    disagreement: str
    in_favour_of: str = Field(alias="for")


def _settle(review: Review, context: ReviewContext, params: SettleParams) -> Outcome:
    return review.settle(params.disagreement, params.in_favour_of, comment=params.comment)


_ACTIONS: dict[str, Callable[[Review, ReviewContext, Any], Outcome]] = {
    "answer": _answer,
    "keep": _keep,
    "accept-branch": _accept_branch,
    "accept-outline": _accept_outline,
    "withdraw": _withdraw,
    "restore": _restore,
    "judge": _judge,
    "add-link": _add_link,
    "change-link": _change_link,
    "add-concept": _add_concept,
    "add-synonym": _add_synonym,
    "rename": _rename,
    "qualify": _qualify,
    "write-note": _write_note,
    "move": _move,
    "merge": _merge,
    "split": _split,
    "top-concepts": _supply_top_concepts,
    "match": _match,
    "settle": _settle,
    "assistant": assistant.answer,
    **record.ACTIONS,
    **mappings.ACTIONS,
    **translations.ACTIONS,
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
        with review.removing(*(_part(context, key) for key in params.remove)):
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

"""Every change that the page can ask for. It is on disk before it is confirmed."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.review.decisions import Pairing, RefusedError
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.thesaurus.values import ConceptId, Item, NoteKind
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Count, MalformedRequestError, Params, params_for
from thesaurus_builder.web.routes import mappings, record
from thesaurus_builder.web.routes.queues import FilterParams
from thesaurus_builder.web.views import concept_named, item_at
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.wording import cut_short, quoted
from thesaurus_builder.workflows.review import Review


class EditParams(Params):
    comment: str = ""


class ItemsParams(FilterParams, EditParams):
    """One item by its `key`, or all that a filter finds, if they are the `count` that was shown."""

    key: str = ""
    count: Count = 0

    def items(self, context: ReviewContext) -> list[Item]:
        if self.key:
            return [item_at(context, self.key)]
        items = context.queues.items(self.filter(), context.recorder.known_as(self.reviewer))
        if len(items) != self.count:
            raise RefusedError("The list has changed since it was shown. Look at it again.")
        return items


class AnswerParams(ItemsParams):
    answer: str


def _answer(review: Review, context: ReviewContext, params: AnswerParams) -> Outcome:
    return review.answer(params.items(context), params.answer, comment=params.comment)


class MoveParams(ItemsParams):
    other: str = ""


def _move(review: Review, context: ReviewContext, params: MoveParams) -> Outcome:
    concepts = [item for item in params.items(context) if isinstance(item, str)]
    return review.move(
        *concepts, under=_concept_if_named(context, params.other), comment=params.comment
    )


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
    return review.merge(
        params.concept, concept_named(context, params.other), comment=params.comment
    )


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
    **record.ACTIONS,
    **mappings.ACTIONS,
}


class DecisionParams(Params, extra="allow"):
    """The rest is for the action's own model."""

    action: str


def decide(context: ReviewContext, params: DecisionParams) -> Json:
    if params.action not in _ACTIONS:
        raise MalformedRequestError("action")
    action = _ACTIONS[params.action]
    review = Review(context.recorder, params.reviewer)
    return _told(context, action(review, context, params_for(action, dict(params))))


class UndoParams(Params):
    number: Count | None = None


def undo(context: ReviewContext, params: UndoParams) -> Json:
    return _told(context, Review(context.recorder, params.reviewer).undo(params.number))


def _told(context: ReviewContext, outcome: Outcome) -> Json:
    decision, notes = outcome.decision, list(dict.fromkeys(outcome.notes().values()))
    if displaced := quoted(map(context.state.names.title, outcome.displaced)):
        notes.append(f"It takes the place of the suggested {cut_short(displaced, 3)}.")
    subject = decision.assessments[0].subject if decision.assessments else None
    waiting = outcome.opposed and len(outcome.opposed) == len(decision.assessments)
    return {
        "number": decision.number,
        "summary": f"Not yet in effect: {decision.summary}" if waiting else decision.summary,
        "notes": notes[:4],
        "opposed": bool(outcome.opposed),
        "concept": subject if isinstance(subject, str) else None,
    }


ROUTES = [
    route("/api/decide", decide, "POST"),
    route("/api/undo", undo, "POST"),
    *record.ROUTES,
    *mappings.ROUTES,
]

"""Every change that the page can ask for. It is on disk before it is confirmed."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.review import edits, judging
from thesaurus_builder.review.decisions import Edit, Judgement, Pairing, RefusedError
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.state import Outcome, ReviewState
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Link, NoteKind
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Count, MalformedRequestError, Params, params_for
from thesaurus_builder.web.routes.queues import FilterParams
from thesaurus_builder.web.views import concept_named, item_at
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.wording import cut_short, quoted


class ItemsParams(FilterParams):
    """One item by its `key`, or all that a filter finds, if they are the `count` that was shown."""

    key: str = ""
    count: Count = 0

    def items(self, context: ReviewContext) -> list[Item]:
        if self.key:
            return [item_at(context, self.key)]
        items = context.queues.items(self.filter(), context.review.known_as(self.reviewer))
        if len(items) != self.count:
            raise RefusedError("The list has changed since it was shown. Look at it again.")
        return items


class AnswerParams(ItemsParams):
    answer: str


def _answer(context: ReviewContext, params: AnswerParams) -> Edit:
    return edits.answer(context.state, params.items(context), params.answer)


class MoveParams(ItemsParams):
    other: str = ""


def _move(context: ReviewContext, params: MoveParams) -> Edit:
    concepts = [item for item in params.items(context) if isinstance(item, str)]
    return edits.move(context.state, concepts, _concept_if_named(context, params.other))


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


def _judge(context: ReviewContext, params: JudgementParams) -> Edit:
    first, second, pair = params.first_group, params.second_group, params.pair
    if pair[0] not in first or pair[1] not in second or {*first} & {*second}:
        raise MalformedRequestError("pair")
    if not all(map(context.state.names.drafted, first + second)):
        raise MalformedRequestError("first_group")
    groups = judging.groups_of(context.state, Cluster(0, first, second, 0, pair))
    judgement = Judgement(
        params.type, params.concept, params.score, params.explanation, params.links
    )
    return judging.judge(context.state, groups, judgement)


class LinkChange(Params):
    key: str
    relation: str


def _change_link(context: ReviewContext, params: LinkChange) -> Edit:
    link = item_at(context, params.key)
    if not isinstance(link, Link):
        raise MalformedRequestError("key")
    return edits.change_link(context.state, link, params.relation)


class NewConcept(Params):
    text: str = ""
    other: str = ""


def _add_concept(context: ReviewContext, params: NewConcept) -> Edit:
    return edits.add_concept(context.state, params.text, _concept_if_named(context, params.other))


class ConceptEdit(Params):
    concept: ConceptId


def _restore(context: ReviewContext, params: ConceptEdit) -> Edit:
    return edits.restore(context.state, params.concept)


class NewLink(ConceptEdit):
    relation: str
    other: str = ""


def _add_link(context: ReviewContext, params: NewLink) -> Edit:
    other = concept_named(context, params.other)
    return edits.add_link(context.state, edits.link_between(params.concept, params.relation, other))


class MergeParams(ConceptEdit):
    other: str = ""


def _merge(context: ReviewContext, params: MergeParams) -> Edit:
    return edits.merge(context.state, params.concept, concept_named(context, params.other))


class LabelEdit(ConceptEdit):
    text: str = ""
    language: str = ""
    keep_old: bool = False


def _add_synonym(context: ReviewContext, params: LabelEdit) -> Edit:
    return edits.add_synonym(context.state, params.concept, params.text, params.language)


def _rename(context: ReviewContext, params: LabelEdit) -> Edit:
    return edits.rename(
        context.state, params.concept, params.text, params.keep_old, params.language
    )


def _qualify(context: ReviewContext, params: LabelEdit) -> Edit:
    return edits.qualify(context.state, params.concept, params.text)


class NoteEdit(ConceptEdit):
    """`key` is that of the note to replace, if any."""

    kind: NoteKind
    text: str = ""
    key: str = ""


def _write_note(context: ReviewContext, params: NoteEdit) -> Edit:
    old = item_at(context, params.key) if params.key else None
    replacing = old.note if isinstance(old, Annotation) else None
    return edits.write_note(context.state, params.concept, params.kind, params.text, replacing)


class SenseParams(BaseModel):
    qualifier: str = ""
    parts: tuple[str, ...] = ()


class SplitParams(ConceptEdit):
    senses: tuple[SenseParams, ...]


def _split(context: ReviewContext, params: SplitParams) -> Edit:
    senses = {one.qualifier: [_part(context, key) for key in one.parts] for one in params.senses}
    if len(senses) < len(params.senses):
        raise RefusedError("Give each sense a qualifier of its own.")
    return edits.split(context.state, params.concept, senses)


def _part(context: ReviewContext, key: str) -> Part:
    item = item_at(context, key)
    if isinstance(item, str):
        raise MalformedRequestError("key")
    return item


class MatchParams(ConceptEdit):
    iri: str
    confirmed: bool


def _match(context: ReviewContext, params: MatchParams) -> Edit:
    return edits.judge_matches(context.state, [(params.concept, params.iri, params.confirmed)])


class TopConceptsParams(Params):
    text: str = ""


def _supply_top_concepts(context: ReviewContext, params: TopConceptsParams) -> Edit:
    return edits.supply_top_concepts(context.state, params.text.splitlines())


class GroupEdit(Params):
    group: str
    text: str = ""


def _rename_group(context: ReviewContext, params: GroupEdit) -> Edit:
    return edits.rename_group(context.state, params.group, params.text)


class SettleParams(Params):
    disagreement: str
    in_favour_of: str = Field(alias="for")


def _settle(context: ReviewContext, params: SettleParams) -> Edit:
    return edits.settle(context.state, params.disagreement, params.in_favour_of)


_ACTIONS: dict[str, Callable[[ReviewContext, Any], Edit]] = {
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
    "rename-group": _rename_group,
    "match": _match,
    "settle": _settle,
}


class DecisionParams(Params, extra="allow"):
    """The rest is for the action's own model."""

    action: str
    comment: str = ""


def decide(context: ReviewContext, params: DecisionParams) -> Json:
    if params.action not in _ACTIONS:
        raise MalformedRequestError("action")
    action = _ACTIONS[params.action]
    particulars = params_for(action, dict(params))

    def edit(_: ReviewState) -> Edit:
        return edits.with_comment(action(context, particulars), params.comment)

    return _told(context, context.review.decide(params.reviewer, edit))


class UndoParams(Params):
    number: Count | None = None


def undo(context: ReviewContext, params: UndoParams) -> Json:
    return _told(context, context.review.undo(params.reviewer, params.number))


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


ROUTES = [route("/api/decide", decide, "POST"), route("/api/undo", undo, "POST")]

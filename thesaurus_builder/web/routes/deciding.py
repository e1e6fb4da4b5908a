"""Every change that the page can ask for. It is on disk before it is confirmed."""

from collections.abc import Callable

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.review import edits, judging
from thesaurus_builder.review.decisions import Edit, Judgement, Pairing, RefusedError
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.state import Outcome, ReviewState
from thesaurus_builder.thesaurus.values import NOTE_KINDS, Annotation, ConceptId, Item, Link
from thesaurus_builder.web.api import Fields, Json, malformed, route
from thesaurus_builder.web.routes.queues import filter_in
from thesaurus_builder.web.views import concept_named, item_at
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.wording import cut_short, quoted


def _items(context: ReviewContext, fields: Fields) -> list[Item]:
    """One item, or all that a filter finds, if they are as many as the page showed."""
    if fields.text("key"):
        return [item_at(context, fields.text("key"))]
    items = context.queues.items(
        filter_in(fields), context.review.known_as(fields.text("reviewer"))
    )
    if len(items) != fields.number("count"):
        raise RefusedError("The list has changed since it was shown. Look at it again.")
    return items


def _part(context: ReviewContext, key: str) -> Part:
    if isinstance(item := item_at(context, key), str):
        raise malformed("key")
    return item


def _other(context: ReviewContext, fields: Fields) -> ConceptId | None:
    return concept_named(context, fields.text("other")) if fields.text("other").strip() else None


def _judge(context: ReviewContext, fields: Fields) -> Edit:
    first, second, pair = (tuple(fields.texts(n)) for n in ("first_group", "second_group", "pair"))
    if len(pair) != 2 or pair[0] not in first or pair[1] not in second or {*first} & {*second}:
        raise malformed("pair")
    if not all(map(context.state.names.drafted, first + second)):
        raise malformed("first_group")
    groups = judging.groups_of(context.state, Cluster(0, first, second, 0, (pair[0], pair[1])))
    judgement = Judgement(
        fields.text("type"),
        fields.text("concept"),
        fields.number("score") or None,
        fields.text("explanation"),
        tuple(Pairing(*map(link.text, Pairing._fields)) for link in fields.each("links")),
    )
    return judging.judge(context.state, groups, judgement)


def _change_link(context: ReviewContext, fields: Fields) -> Edit:
    if not isinstance(link := item_at(context, fields.text("key")), Link):
        raise malformed("key")
    return edits.change_link(context.state, link, fields.text("relation"))


def _add_link(context: ReviewContext, fields: Fields) -> Edit:
    other = concept_named(context, fields.text("other"))
    link = edits.link_between(fields.text("concept"), fields.text("relation"), other)
    return edits.add_link(context.state, link)


def _write_note(context: ReviewContext, fields: Fields) -> Edit:
    old = item_at(context, fields.text("key")) if fields.text("key") else None
    replacing = old.note if isinstance(old, Annotation) else None
    for kind in NOTE_KINDS:
        if kind == fields.text("kind"):
            concept, text = fields.text("concept"), fields.text("text")
            return edits.write_note(context.state, concept, kind, text, replacing)
    raise malformed("kind")


def _split(context: ReviewContext, fields: Fields) -> Edit:
    given = fields.each("senses")
    senses = {s.text("qualifier"): [_part(context, key) for key in s.texts("parts")] for s in given}
    if len(senses) < len(given):
        raise RefusedError("Give each sense a qualifier of its own.")
    return edits.split(context.state, fields.text("concept"), senses)


_ACTIONS: dict[str, Callable[[ReviewContext, Fields], Edit]] = {
    "answer": lambda d, f: edits.answer(d.state, _items(d, f), f.text("answer")),
    "restore": lambda d, f: edits.restore(d.state, f.text("concept")),
    "judge": _judge,
    "add-link": _add_link,
    "change-link": _change_link,
    "add-concept": lambda d, f: edits.add_concept(d.state, f.text("text"), _other(d, f)),
    "add-synonym": lambda d, f: edits.add_synonym(
        d.state, f.text("concept"), f.text("text"), f.text("language")
    ),
    "rename": lambda d, f: edits.rename(
        d.state, f.text("concept"), f.text("text"), f.get("keep_old", bool), f.text("language")
    ),
    "qualify": lambda d, f: edits.qualify(d.state, f.text("concept"), f.text("text")),
    "write-note": _write_note,
    "move": lambda d, f: edits.move(
        d.state, [item for item in _items(d, f) if isinstance(item, str)], _other(d, f)
    ),
    "merge": lambda d, f: edits.merge(
        d.state, f.text("concept"), concept_named(d, f.text("other"))
    ),
    "split": _split,
    "top-concepts": lambda d, f: edits.supply_top_concepts(d.state, f.text("text").splitlines()),
    "rename-group": lambda d, f: edits.rename_group(d.state, f.text("group"), f.text("text")),
    "match": lambda d, f: edits.judge_matches(
        d.state, [(f.text("concept"), f.text("iri"), f.get("confirmed", bool))]
    ),
    "settle": lambda d, f: edits.settle(d.state, f.text("disagreement"), f.text("for")),
}


def decide(context: ReviewContext, fields: Fields) -> Json:
    if not (action := _ACTIONS.get(fields.text("action"))):
        raise malformed("action")

    def edit(_: ReviewState) -> Edit:
        return edits.with_comment(action(context, fields), fields.text("comment"))

    return _told(context, context.review.decide(fields.text("reviewer"), edit))


def undo(context: ReviewContext, fields: Fields) -> Json:
    return _told(
        context, context.review.undo(fields.text("reviewer"), fields.number("number") or None)
    )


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

"""Items, sentences and answers as the page's scripts take and give them."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.review.decisions import RefusedError, Subject
from thesaurus_builder.review.edits import link_between
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.items import ends, held
from thesaurus_builder.review.names import typed_lines, typed_text
from thesaurus_builder.review.queues import relation_of
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.thesaurus.values import (
    NOTE_KINDS,
    Annotation,
    ConceptId,
    Evidence,
    Item,
    Label,
    Link,
    Note,
    Synonym,
)
from thesaurus_builder.web.api import Json, parse_json
from thesaurus_builder.web.parameters import MalformedRequestError
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.browsing import trail_to
from thesaurus_builder.workflows.evidence import Quote
from thesaurus_builder.workflows.review import Review

Action = Callable[[Review, ReviewContext, Any], Outcome]
"""Makes a decision. As with a route, its parameter `params` says what the request must hold."""
_RECORD_LENGTHS = {"concept": 2, "link": 4, "synonym": 4, "note": 6}


def item_key(item: Item) -> str:
    """It holds the whole item, so that a page from before a rebuild can still answer it."""
    match item:
        case Link():
            return json.dumps(["link", *item])
        case Synonym(concept, label):
            return json.dumps(["synonym", concept, *label])
        case Annotation(concept, note):
            return json.dumps(["note", concept, *note])
    return json.dumps(["concept", item])


def _item_from(record: list[Any]) -> Item:
    kind, concept, *rest = record
    match kind:
        case "link":
            return Link(concept, *rest)
        case "synonym":
            return Synonym(concept, Label(*rest))
        case "note":
            return Annotation(concept, Note(*rest))
    return str(concept)


def item_at(context: ReviewContext, key: str) -> Item:
    record = parse_json(key)
    if not (isinstance(record, list) and record and all(isinstance(x, str) for x in record)):
        raise MalformedRequestError("item")
    if len(record) != _RECORD_LENGTHS.get(record[0]):
        raise MalformedRequestError("item")
    item = _item_from(record)
    if isinstance(item, Link):
        return link_between(*item)
    if (
        isinstance(item, str)
        or held(context.state.thesaurus, item)
        or context.queues.suggestion(item)
    ):
        return item
    if isinstance(item, Synonym):
        return item._replace(label=context.state.names.typed(*item.label))
    text, language = item.note.text, context.state.names.typed("note", item.note.language).language
    if item.note.kind not in NOTE_KINDS:
        raise MalformedRequestError("item")
    source = typed_text(item.note.source)
    return item._replace(
        note=item.note._replace(text=typed_lines(text), language=language, source=source)
    )


def part_at(context: ReviewContext, key: str) -> Part:
    item = item_at(context, key)
    if isinstance(item, str):
        raise MalformedRequestError("key")
    return item


def concept_named(context: ReviewContext, term: str) -> ConceptId:
    concept = context.state.names.find(term)
    if not concept:
        raise RefusedError(f"The thesaurus has no term “{term}”. Choose one, or add it first.")
    return concept


def status_of(context: ReviewContext, item: Item) -> str:
    thesaurus = context.state.thesaurus
    if item in thesaurus.suggestions:
        return "suggested"
    if thesaurus.in_use(item) if isinstance(item, str) else held(thesaurus, item):
        return "accepted"
    return "withdrawn" if item in thesaurus.concepts else "absent"


def brief(context: ReviewContext, concept: ConceptId) -> Json:
    label = context.state.names.title(concept)
    return {"id": concept, "label": label, "status": status_of(context, concept)}


def candidate_view(label: str) -> Json:
    """An undrafted candidate goes by its label."""
    view: Json = {"id": label, "label": label, "status": "candidate", "kind": "concept"}
    return view | {"keys": [item_key(label)]}


def path_view(context: ReviewContext, concept: ConceptId) -> list[Json]:
    return [brief(context, above) for above in trail_to(context.state.thesaurus, concept)]


def whereabouts(context: ReviewContext, concept: ConceptId) -> Json:
    """The labels above a concept, and whether the first of them has no place itself."""
    trail = trail_to(context.state.thesaurus, concept)
    return {
        "path": list(map(context.state.names.title, trail)),
        "is_unplaced": context.progress.is_unplaced(trail[0] if trail else concept),
    }


def evidence_view(evidence: Iterable[Evidence]) -> list[Json]:
    return [one._asdict() for one in evidence]


def item_view(context: ReviewContext, item: Item) -> Json:
    title, suggestion = context.state.names.title, context.queues.suggestion(item)
    return {
        "key": item_key(item),
        "concepts": ends(item),
        "term": title(ends(item)[0]),
        "relation": relation_of(item),
        "other": context.state.names.other(item),
        "status": status_of(context, item),
        "confidence": suggestion and suggestion.confidence,
    }


def answers_view(context: ReviewContext, subject: Subject) -> list[Json]:
    return [
        {"reviewer": reviewer, "answer": said.assessment.answer, "comment": said.assessment.comment}
        for reviewer, said in context.state.answers(subject).items()
    ]


def word_count(document: Document) -> int:
    return sum(paragraph.text.count(" ") + 1 for paragraph in document.paragraphs)


def quotes_view(quotes: Iterable[Quote]) -> list[Json]:
    """Cut into pieces here, since a script counts characters differently."""
    views = []
    for text, source, marks in quotes:
        pieces: list[tuple[str, int | None]] = []
        done = 0
        for start, end, which in marks:
            pieces += [(text[done:start], None), (text[max(start, done) : end], which)]
            done = end
        views.append({"pieces": [*pieces, (text[done:], None)], "source": source})
    return views

"""A term's card, and what its dialogs offer: places, a branch to check, terms that may belong."""

from collections import Counter
from itertools import islice

from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.lookup import any_concept
from thesaurus_builder.review.ticks import Tick, ticks_of
from thesaurus_builder.review.tree import branch_links, orphans
from thesaurus_builder.thesaurus.values import ConceptId, Label, Link
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.concept_view import concept_view, in_entry_order, line_view
from thesaurus_builder.web.parameters import Params
from thesaurus_builder.web.routes import assistant
from thesaurus_builder.web.routes.queues import ItemsParams
from thesaurus_builder.web.views import (
    brief,
    candidate_view,
    evidence_view,
    item_key,
    quotes_view,
    whereabouts,
)
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.browsing import candidate_named, trail_to
from thesaurus_builder.workflows.ranking import SuggestedPlace

_PLACES, _SENTENCES, _UPCOMING, _NARROWER = 5, 4, 20, 20
_RELATED = 3
"""The ranker adds RT to those of the draft until a card has this many."""
_TERMS_RANKED = 10
"""Of many terms to move at once, these few choose the places that are offered."""


class CardParams(Params):
    """`id` may be a candidate's label. With `waiting`, one that is done gives way to the next."""

    id: str = ""
    waiting: bool = False


def card(context: ReviewContext, params: CardParams) -> Json:
    state, reviewer = context.state, context.recorder.known_as(params.reviewer)
    if label := params.id and candidate_named(context.project, state, params.id):
        return _candidate_card(context, label)
    concept = params.id
    if concept and not state.names.is_known(concept):  # a candidate that has been decided
        concept = state.names.find(concept) or state.names.drafted(concept) or ""
    if concept not in state.thesaurus.concepts:
        concept = state.derivation.survivor(concept)
    if params.waiting and not context.progress.waits_for(concept, reviewer):
        concept = next(context.progress.waiting(reviewer, _trail(context, concept)), "")
        if not concept:
            return {"finished": True, "left": len(context.progress.open)}
    if concept not in state.thesaurus.concepts and concept not in state.derivation.withdrawn:
        return {"gone": True}  # as after its adding has been undone
    upcoming = islice(context.progress.waiting(reviewer, _trail(context, concept)), _UPCOMING)
    view = concept_view(context, concept, _SENTENCES)
    view["upcoming"] = [brief(context, each) for each in upcoming]
    view["version"] = len(state.log)  # the page shows more of a concept than is here
    return view | _questions(context, concept) if state.thesaurus.in_use(concept) else view


def _trail(context: ReviewContext, concept: ConceptId) -> list[ConceptId]:
    thesaurus = context.state.thesaurus
    return [*trail_to(thesaurus, concept), concept] if thesaurus.in_use(concept) else []


def _questions(context: ReviewContext, concept: ConceptId) -> Json:
    progress, top = context.progress, _trail(context, concept)[0]
    needs_place = progress.needs_place(concept)
    ticks = ticks_of(context.state, concept, with_broader=not needs_place)
    lines = in_entry_order(_tick(context, concept, tick) for tick in ticks)
    room = _RELATED - len(context.state.thesaurus.related(concept))
    return {
        "assisted": assistant.for_concept(context, concept),
        "needs_place": needs_place,
        "is_unplaced": progress.is_unplaced(top),
        "places": _places(context, concept) if needs_place else [],
        "ticks": lines + _more_related(context, concept, concept, room),
        "branch": brief(context, top) | progress.of_branch(top)._asdict(),
        "below": progress.of_branch(concept)._asdict(),
        "orphans": len(orphans(context.state.thesaurus, {concept})),
    }


def _candidate_card(context: ReviewContext, label: Label) -> Json:
    term = next(
        t for t in context.project.runners_up if t.label.casefold() == label.text.casefold()
    )
    return candidate_view(label.text) | {
        "key": item_key(label.text),
        "counts": {"frequency": term.frequency, "documents": term.documents},
        "sentences": quotes_view(context.evidence.quotes_of(label.text, _SENTENCES)),
        "needs_place": True,
        "places": _places(context, label.text),
        "ticks": _more_related(context, label.text, context.state.names.fresh(label), _RELATED),
        **{name: [] for name in ("path", "lines", "answers", "upcoming")},
    }


def _places(context: ReviewContext, term: str) -> list[Json]:
    return [_place(context, place) for place in context.ranker.places(term, _PLACES)]


def _place(context: ReviewContext, place: SuggestedPlace) -> Json:
    return whereabouts(context, place.concept) | {
        "id": place.concept,
        "label": place.label,
        "confidence": place.confidence,
        "evidence": evidence_view(place.evidence),
        "is_current": place.is_current,
    }


def _tick(context: ReviewContext, concept: ConceptId, tick: Tick) -> Json:
    return line_view(context, concept, tick.part) | {
        "is_ticked": tick.is_ticked,
        "is_due": tick.is_due,
    }


def _more_related(context: ReviewContext, term: str, concept: ConceptId, limit: int) -> list[Json]:
    return [
        {
            "key": item_key(Link.related(concept, other.concept)),
            "tag": "RT",
            "text": other.label,
            "id": other.concept,
            "confidence": other.confidence,
            "evidence": evidence_view(other.evidence),
        }
        for other in (context.ranker.related(term, limit) if limit > 0 else ())
        if other.concept
    ]


def places(context: ReviewContext, params: ItemsParams) -> list[Json]:
    """For one term, or those that suit several best."""
    terms = params.terms(context)[:_TERMS_RANKED]
    found = [place for term in terms for place in context.ranker.places(term, _PLACES + 1)]
    sums: Counter[ConceptId] = Counter()
    for place in found:
        sums[place.concept] += round(1000 * place.confidence)
    views = {place.concept: _place(context, place) for place in found}
    return [views[concept] for concept, _ in sums.most_common() if concept not in terms][:_PLACES]


def left_behind(context: ReviewContext, params: ItemsParams) -> list[Json]:
    """What would be unplaced without these terms."""
    title = context.state.names.title
    return [
        {"label": title(concept), "heir": heir and title(heir)}
        for concept, heir in orphans(context.state.thesaurus, set(params.terms(context)))
    ]


class ConceptParams(Params):
    id: ConceptId


def branch(context: ReviewContext, params: ConceptParams) -> list[Json]:
    """The concepts below this one that have something to answer, and those that lead to them."""
    state, top = context.state, any_concept(context.state, params.id)
    thesaurus, reviewer = state.thesaurus, context.recorder.known_as(params.reviewer)
    inside = thesaurus.descendants(top)
    asked = inside & context.progress.open
    shown = asked.union(*map(thesaurus.ancestors, asked))
    rows, listed = [], set[Part]()
    for level, link in branch_links(thesaurus, top):
        if (concept := link.source) not in shown:
            continue
        ticks = ticks_of(state, concept, with_broader=False, kept=inside)
        ticks = [tick for tick in ticks if tick.is_due and tick.part not in listed]
        listed.update(tick.part for tick in ticks)
        said = state.answers(concept).get(reviewer)
        lines = (_tick(context, concept, t) | {"ends": ends(t.part)} for t in ticks)
        row = {
            "level": level,
            "link": item_key(link) if link in thesaurus.suggestions else None,
            "is_unsure": bool(said and said.assessment.is_unsure),
            "ticks": in_entry_order(lines),
        }
        rows.append(brief(context, concept) | row)
    return rows


def belonging(context: ReviewContext, params: ConceptParams) -> list[Json]:
    """What else may belong under a concept, each with where it stands now."""
    rows = []
    for term in context.ranker.narrower(any_concept(context.state, params.id), _NARROWER):
        row = candidate_view(term.label)
        if term.concept:
            row = brief(context, term.concept) | whereabouts(context, term.concept)
            row["keys"] = [item_key(term.concept)]
        rows.append(row | {"confidence": term.confidence, "evidence": evidence_view(term.evidence)})
    return rows


ROUTES = [
    route("/api/card", card),
    route("/api/places", places, "POST"),
    route("/api/orphans", left_behind, "POST"),
    route("/api/branch", branch),
    route("/api/belonging", belonging),
]

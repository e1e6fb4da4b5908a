"""The tree, its search, and one concept with all that is known of it."""

from collections.abc import Iterable

from thesaurus_builder.formats.display import filed, filing_key
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.items import ends, parts_of
from thesaurus_builder.thesaurus.values import ConceptId, Link, Synonym
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Count, Params
from thesaurus_builder.web.views import (
    answers_view,
    brief,
    item_key,
    item_view,
    quotes_view,
)
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.browsing import group_tops, search_labels, trail_to
from thesaurus_builder.workflows.comparison import reference_view

_TAGS = "UF", "BT", "NT", "RT", "DEF"
_PAGE = 500


def _node(context: ReviewContext, concept: ConceptId) -> Json:
    return brief(context, concept) | {"size": len(context.state.thesaurus.narrower(concept))}


class TreeParams(Params):
    open: tuple[str, ...] = ()
    trail: tuple[ConceptId, ...] = ()
    more: Count = 0


def tree(context: ReviewContext, params: TreeParams) -> Json:
    """The top concepts or the groups, and what is under each node that is open.

    A long level is cut to the page that has a concept of `trail`, and `more` pages on each side.
    """
    thesaurus, trail = context.state.thesaurus, set(params.trail)
    margin = params.more * _PAGE

    def listed(concepts: Iterable[ConceptId]) -> Json:
        ordered = filed(thesaurus, concepts)
        page = next((n - n % _PAGE for n, c in enumerate(ordered) if c in trail), 0)
        start = max(page - margin, 0)
        nodes = [_node(context, c) for c in ordered[start : page + _PAGE + margin]]
        return {"count": len(ordered), "start": start, "nodes": nodes}

    def under(key: str) -> Iterable[ConceptId]:
        is_group = key in thesaurus.groups
        return group_tops(context.state.derivation, key) if is_group else thesaurus.narrower(key)

    sizes = {key: len(group_tops(context.state.derivation, key)) for key in thesaurus.groups}
    groups = [
        {
            "id": key,
            "label": group.labels[0].text if group.labels else "Unnamed group",
            "size": sizes[key],
        }
        for key, group in thesaurus.groups.items()
        if sizes[key]
    ]
    return {
        "tops": listed(thesaurus.top_concepts()),
        "groups": sorted(groups, key=lambda group: filing_key(str(group["label"]))),
        "under": {key: listed(under(key)) for key in params.open},
    }


class SearchParams(Params):
    text: str = ""
    limit: Count = 100


def search(context: ReviewContext, params: SearchParams) -> list[Json]:
    found = search_labels(context.state.thesaurus, params.text, params.limit)
    return [brief(context, concept) | {"matched": label} for label, concept in found]


class ConceptParams(Params):
    id: ConceptId


def concept(context: ReviewContext, params: ConceptParams) -> Json:
    wanted = params.id
    if wanted not in context.state.thesaurus.concepts:
        wanted = context.state.derivation.survivor(wanted)
    if not context.state.names.is_known(wanted):
        return {"gone": True}  # as after its adding has been undone
    return concept_view(context, wanted, 6)


def concept_view(context: ReviewContext, concept: ConceptId, sentences: int) -> Json:
    thesaurus, term = context.state.thesaurus, context.evidence.term(concept)
    entry = thesaurus.concepts.get(concept)
    lines = (
        [_line(context, concept, part) for part in parts_of(thesaurus, concept)] if entry else []
    )
    return brief(context, concept) | {
        "key": item_key(concept),
        "iri": thesaurus.iri(concept),
        "inherited": concept in context.state.derivation.base.concepts,
        "path": [brief(context, above) for above in trail_to(thesaurus, concept)],
        "preferred": entry.preferred if entry else [],
        "replaced_by": [brief(context, other) for other in entry.replaced_by] if entry else [],
        "lines": sorted(
            lines, key=lambda line: (_TAGS.index(line["tag"]), filing_key(line["text"]))
        ),
        "counts": term and {"frequency": term.frequency, "documents": term.documents},
        "sentences": quotes_view(context.evidence.quotes([concept], sentences)),
        "answers": answers_view(context, concept),
        "reference": _reference(context, concept) if thesaurus.in_use(concept) else None,
    }


def _line(context: ReviewContext, concept: ConceptId, part: Part) -> Json:
    """A part as it reads in this concept's entry."""
    view, suggestion = item_view(context, part), context.queues.suggestion(part)
    line = {"tag": view["relation"], "text": view["other"]}
    if isinstance(part, Link):
        other = next((end for end in ends(part) if end != concept), concept)
        tag = "NT" if part.relation == "BT" and part.source != concept else part.relation
        line = {"tag": tag, "text": context.state.names.title(other), "id": other}
    elif isinstance(part, Synonym):
        line["language"] = part.label.language
    else:
        line |= {"kind": part.note.kind, "source": part.note.source}
    reasons = [one.reason for one in suggestion.evidence] if suggestion else []
    return view | line | {"reasons": reasons}


def _reference(context: ReviewContext, concept: ConceptId) -> Json | None:
    if context.reference is None:
        return None
    state, title = context.state, context.reference.whole.metadata.title
    found = reference_view(state.thesaurus, context.reference, concept, state.rejected_matches())
    if found is None:
        return {"title": title}
    match, view = found
    return view._asdict() | {
        "title": title,
        "how": match.how,
        "confirmed": match.confirmed,
        "doubt": match.doubt,
    }


ROUTES = [
    route("/api/tree", tree, "POST"),  # the open nodes may be too many for an address
    route("/api/search", search),
    route("/api/concept", concept),
]

"""The tree, its search, and one concept with all that is known of it."""

import heapq
import unicodedata
from collections.abc import Iterable

from thesaurus_builder.formats.display import filing_key
from thesaurus_builder.project.comparison import reference_view
from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.items import ends, parts_of
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Link, Synonym
from thesaurus_builder.web.api import Fields, Json, route
from thesaurus_builder.web.views import (
    answers_view,
    brief,
    item_key,
    item_view,
    quotes_view,
    status_of,
)
from thesaurus_builder.web.workspace import Desk

_TAGS = "UF", "BT", "NT", "RT", "DEF"


def _filed(desk: Desk, concepts: Iterable[ConceptId]) -> list[ConceptId]:
    return sorted(concepts, key=lambda concept: filing_key(desk.state.thesaurus.name(concept)))


def _node(desk: Desk, concept: ConceptId) -> Json:
    return brief(desk, concept) | {"size": len(desk.state.thesaurus.narrower(concept))}


def _members(desk: Desk, group: str) -> set[ConceptId]:
    """Those that are not below another of them."""
    thesaurus = desk.state.thesaurus
    listed = map(desk.state.derivation.survivor, thesaurus.groups[group].members)
    members = {member for member in listed if thesaurus.in_use(member)}
    return {member for member in members if members.isdisjoint(thesaurus.broader(member))}


def tree(desk: Desk, fields: Fields) -> Json:
    """The top concepts or the groups, and what is under each node that is open."""
    thesaurus, limit = desk.state.thesaurus, fields.number("limit", 500)

    def listed(concepts: Iterable[ConceptId]) -> Json:
        filed = _filed(desk, concepts)
        return {"count": len(filed), "nodes": [_node(desk, c) for c in filed[:limit]]}

    groups = [
        {"id": key, "label": group.labels[0].text if group.labels else key, "size": size}
        for key, group in thesaurus.groups.items()
        if (size := len(_members(desk, key)))
    ]
    return {
        "tops": listed(thesaurus.top_concepts()),
        "groups": sorted(groups, key=lambda group: filing_key(str(group["label"]))),
        "under": {
            key: listed(_members(desk, key) if key in thesaurus.groups else thesaurus.narrower(key))
            for key in fields.texts("open")
        },
    }


def _plain(text: str) -> str:
    text = text.casefold()
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def search(desk: Desk, fields: Fields) -> list[Json]:
    """By any label, in any case and without accents; those that begin with the text first."""
    text = _plain(" ".join(fields.text("text").split()))
    hits = (
        (place > 0, entry.deprecated, len(label.text), label.text, entry.id)
        for entry in desk.state.thesaurus.concepts.values()
        for label in entry.preferred + entry.alternatives + entry.hidden
        if (place := _plain(label.text).find(text)) >= 0
    )
    best = heapq.nsmallest(fields.number("limit", 100), hits)
    return [brief(desk, concept) | {"matched": label} for *_, label, concept in best]


def concept(desk: Desk, fields: Fields) -> Json:
    wanted = fields.text("id")
    if wanted not in desk.state.thesaurus.concepts:
        wanted = desk.state.derivation.survivor(wanted)
    if not desk.state.names.is_known(wanted):
        raise RefusedError("The thesaurus has no such concept.")
    return concept_view(desk, wanted, 6)


def concept_view(desk: Desk, concept: ConceptId, sentences: int) -> Json:
    thesaurus, term = desk.state.thesaurus, desk.evidence.term(concept)
    entry = thesaurus.concepts.get(concept)
    lines = [_line(desk, concept, part) for part in parts_of(thesaurus, concept)] if entry else []
    path = [concept]
    while above := _filed(desk, thesaurus.broader(path[0]) - set(path)):
        path.insert(0, above[0])
    return brief(desk, concept) | {
        "key": item_key(concept),
        "iri": thesaurus.iri(concept),
        "inherited": concept in desk.state.derivation.base.concepts,
        "path": [brief(desk, above) for above in path[:-1]],
        "preferred": entry.preferred if entry else [],
        "replaced_by": [brief(desk, other) for other in entry.replaced_by] if entry else [],
        "lines": sorted(
            lines, key=lambda line: (_TAGS.index(line["tag"]), filing_key(line["text"]))
        ),
        "counts": term and {"frequency": term.frequency, "documents": term.documents},
        "sentences": quotes_view(desk.evidence.quotes([concept], sentences)),
        "answers": answers_view(desk, concept),
        "reference": _reference(desk, concept) if thesaurus.in_use(concept) else None,
    }


def _line(desk: Desk, concept: ConceptId, part: Link | Synonym | Annotation) -> Json:
    """A part as it reads in this concept's entry."""
    view, suggestion = item_view(desk, part), desk.queues.suggestion(part)
    line = {"tag": view["relation"], "text": view["other"]}
    if isinstance(part, Link):
        other = next((end for end in ends(part) if end != concept), concept)
        tag = "NT" if part.relation == "BT" and part.source != concept else part.relation
        line = {"tag": tag, "text": desk.state.names.title(other), "id": other}
    elif isinstance(part, Synonym):
        line["language"] = part.label.language
    else:
        line |= {"kind": part.note.kind, "source": part.note.source}
    reasons = [one.reason for one in suggestion.evidence] if suggestion else []
    return view | line | {"reasons": reasons, "status": status_of(desk, part)}


def _reference(desk: Desk, concept: ConceptId) -> Json | None:
    if desk.reference is None:
        return None
    state, title = desk.state, desk.reference.whole.metadata.title
    found = reference_view(state.thesaurus, desk.reference, concept, state.rejected_matches())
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

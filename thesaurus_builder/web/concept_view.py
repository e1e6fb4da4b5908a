"""One concept with all that is known of it, as the page's scripts take it."""

from collections.abc import Iterable

from thesaurus_builder.formats.display import filing_key
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.items import ends, parts_of
from thesaurus_builder.thesaurus.values import ConceptId, Link, Synonym
from thesaurus_builder.web.api import Json
from thesaurus_builder.web.views import (
    answers_view,
    brief,
    evidence_view,
    item_key,
    item_view,
    path_view,
    quotes_view,
)
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.comparison import reference_view

_TAGS = "UF", "BT", "NT", "RT", "DEF"


def concept_view(context: ReviewContext, concept: ConceptId, sentences: int) -> Json:
    thesaurus, term = context.state.thesaurus, context.evidence.term(concept)
    entry = thesaurus.concepts.get(concept)
    parts = parts_of(thesaurus, concept) if entry else []
    return brief(context, concept) | {
        "key": item_key(concept),
        "iri": thesaurus.iri(concept),
        "inherited": concept in context.state.derivation.base.concepts,
        "path": path_view(context, concept),
        "preferred": entry.preferred if entry else [],
        "replaced_by": [brief(context, other) for other in entry.replaced_by] if entry else [],
        "lines": in_entry_order(line_view(context, concept, part) for part in parts),
        "counts": term and {"frequency": term.frequency, "documents": term.documents},
        "sentences": quotes_view(context.evidence.quotes([concept], sentences)),
        "answers": answers_view(context, concept),
        "reference": _reference(context, concept) if thesaurus.in_use(concept) else None,
    }


def in_entry_order(lines: Iterable[Json]) -> list[Json]:
    return sorted(lines, key=lambda line: (_TAGS.index(line["tag"]), filing_key(line["text"])))


def line_view(context: ReviewContext, concept: ConceptId, part: Part) -> Json:
    """A part as it reads in this concept's entry."""
    view, suggestion = item_view(context, part), context.queues.suggestion(part)
    line = {"tag": view["relation"], "text": view["other"]}
    if isinstance(part, Link):
        other = next((end for end in ends(part) if end != concept), concept)
        tag = "NT" if part.relation == "BT" and part.source != concept else part.relation
        line = {"tag": tag, "text": context.state.names.title(other), "id": other}
        line["full_tag"] = context.state.thesaurus.tag(concept, tag, other)
    elif isinstance(part, Synonym):
        line["language"] = part.label.language
    else:
        line |= {"kind": part.note.kind, "source": part.note.source}
    line["model"] = suggestion.model if suggestion else ""
    return view | line | {"evidence": evidence_view(suggestion.evidence if suggestion else ())}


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

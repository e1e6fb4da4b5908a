"""The lists beside the card: the outline, the tree, the candidates and a search of them all."""

from collections.abc import Iterable, Iterator
from typing import Literal

from thesaurus_builder.formats.display import filed, filing_key
from thesaurus_builder.thesaurus.translations import preferred_in, proposed_translation, shown_in
from thesaurus_builder.thesaurus.values import ConceptId, Link
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Count, Params
from thesaurus_builder.web.views import brief, candidate_view, item_key, whereabouts
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.browsing import group_tops, search_candidates, search_labels

_PAGE = 500
_SAMPLE = 10


def _concept_row(context: ReviewContext, concept: ConceptId, above: ConceptId = "") -> Json:
    """`keys` are what the row shows: the concept, and that it stands under `above`."""
    thesaurus, progress = context.state.thesaurus, context.progress
    link = Link.broader(concept, above)
    row = brief(context, concept) | {
        "kind": "concept",
        "keys": [item_key(concept), *([item_key(link)] if link in thesaurus.suggestions else [])],
        "tag": thesaurus.kind_of(link),
    }
    if concept in progress.open:
        row["status"] = "suggested"
    if thesaurus.narrower(concept):
        row |= progress.of_branch(concept)._asdict()
    return row


class TreeParams(Params):
    tab: Literal["branches", "unplaced", "groups"] = "branches"
    open: frozenset[str] = frozenset()
    trail: frozenset[ConceptId] = frozenset()
    more: Count = 0
    language: str = ""
    """To show the concepts in, if not the main one."""


class _Rows:
    """A long level is cut to the page that has a concept of `trail`, and `more` on each side."""

    def __init__(self, context: ReviewContext, params: TreeParams) -> None:
        self._context, self._params, self._thesaurus = context, params, context.state.thesaurus

    def all(self) -> Iterator[Json]:
        pending: list[tuple[Json, tuple[str, ...]]] = [(row, ()) for row in self._tops()[::-1]]
        while pending:
            row, above = pending.pop()
            key, is_array = row.get("id", ""), row["kind"] == "array"
            is_open = is_array or (key in self._params.open and key not in above)
            yield row | {"level": len(above), "is_open": is_open}
            if is_open:
                pending += [(below, (*above, key)) for below in self._below(key)[::-1]]

    def _tops(self) -> list[Json]:
        progress = self._context.progress
        if self._params.tab == "groups":
            rows = [self._group(key, "group") for key in collections(self._context)]
            return sorted(rows, key=lambda row: filing_key(row["label"]))
        return self._page(
            progress.unplaced if self._params.tab == "unplaced" else progress.headings
        )

    def _below(self, key: str) -> list[Json]:
        thesaurus, derivation = self._thesaurus, self._context.state.derivation
        if group := thesaurus.groups.get(key):
            if group.under:
                return self._page(thesaurus.narrower(group.under) & {*group.members}, group.under)
            return self._page(group_tops(derivation, key))
        narrower = thesaurus.narrower(key)
        arrays = thesaurus.arrays_under(key)
        in_arrays = {member for array in arrays for member in array.members}
        return self._page(narrower - in_arrays, key) + [self._group(g.id, "array") for g in arrays]

    def _group(self, key: str, kind: str) -> Json:
        group = self._thesaurus.groups[key]
        shown = shown_in(self._thesaurus, self._params.language or self._context.state.tags.main)
        label = shown.group_name(key) if group.labels else "Unnamed group"
        return {"kind": kind, "id": key, "label": label, "total": len(group.members)}

    def _page(self, concepts: Iterable[ConceptId], above: ConceptId = "") -> list[Json]:
        names = {concept: self._name(concept) for concept in concepts}
        ordered = sorted(names, key=lambda c: (filing_key(names[c]["label"]), c))
        margin = self._params.more * _PAGE
        page = next((n - n % _PAGE for n, c in enumerate(ordered) if c in self._params.trail), 0)
        start, end = max(page - margin, 0), page + _PAGE + margin
        rows = [_concept_row(self._context, c, above) | names[c] for c in ordered[start:end]]
        return [*_left_out(start, "earlier"), *rows, *_left_out(len(ordered) - end, "more")]

    def _name(self, concept: ConceptId) -> Json:
        thesaurus, language = self._thesaurus, self._params.language
        if not language:
            return {"label": thesaurus.name(concept)}
        if label := preferred_in(thesaurus, concept, language):
            return {"label": label.text, "lang": label.language}
        if label := proposed_translation(thesaurus, concept, language):
            return {"label": label.text, "lang": label.language, "translation": "proposed"}
        return {"label": thesaurus.name(concept), "translation": "missing"}


def _left_out(count: int, word: str) -> list[Json]:
    return [{"kind": "more", "label": f"{count:,} {word}…"}] if count > 0 else []


def collections(context: ReviewContext) -> list[str]:
    derivation = context.state.derivation
    groups = derivation.thesaurus.groups.values()
    return [group.id for group in groups if not group.under and group_tops(derivation, group.id)]


def tree(context: ReviewContext, params: TreeParams) -> Json:
    return {"rows": list(_Rows(context, params).all())}


class ListParams(Params):
    text: str = ""
    limit: Count = 100


def candidates(context: ReviewContext, params: ListParams) -> Json:
    """Those that the draft left out, likeliest first."""
    ranked = context.ranker.candidates(params.limit + 1 + len(context.progress.open))
    found = [term for term in ranked if term.concept is None]
    rows = [candidate_view(t.label) | {"confidence": t.confidence} for t in found[: params.limit]]
    return {"rows": rows, "has_more": len(found) > params.limit}


class SearchParams(ListParams):
    candidates: bool = False


def search(context: ReviewContext, params: SearchParams) -> list[Json]:
    """The term that the text names comes first, in whatever case or number it was typed."""
    state, text = context.state, params.text.strip()
    found = search_labels(state.thesaurus, text, params.limit)
    if named := text and state.names.find(text):
        first = next((hit for hit in found if hit[1] == named), (state.names.title(named), named))
        found = [first, *(hit for hit in found if hit[1] != named)]
    once = {concept: label for label, concept in reversed(found)}
    rows = [
        _concept_row(context, concept) | whereabouts(context, concept) | {"matched": once[concept]}
        for concept in dict.fromkeys(concept for _, concept in found)
    ]
    if params.candidates and text:
        labels = search_candidates(context.project, state, text, params.limit)
        rows += map(candidate_view, labels)
    return rows


def outline(context: ReviewContext, params: ListParams) -> Json:
    thesaurus, progress = context.state.thesaurus, context.progress

    def weight(concept: ConceptId) -> tuple[int, int, str]:
        term = context.evidence.term(concept)
        return -len(thesaurus.narrower(concept)), -(term.frequency if term else 0), concept

    def row(concept: ConceptId) -> Json:
        suggestion = context.queues.suggestion(concept)
        sample = sorted(thesaurus.narrower(concept), key=weight)[:_SAMPLE]
        return brief(context, concept) | {
            "status": "suggested" if progress.needs_place(concept) else "accepted",
            "branch": progress.of_branch(concept)._asdict(),
            "sample": list(map(thesaurus.name, sample)),
            "reasons": [one.reason for one in suggestion.evidence] if suggestion else [],
        }

    headings = filed(thesaurus, progress.headings)
    return {
        "count": len(headings),
        "unplaced": len(progress.unplaced),
        "rows": list(map(row, headings[: params.limit])),
    }


ROUTES = [
    route("/api/tree", tree, "POST"),  # the open nodes may be too many for an address
    route("/api/candidates", candidates),
    route("/api/search", search),
    route("/api/outline", outline),
]

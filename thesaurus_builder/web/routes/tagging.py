"""The thesaurus at work on the project's documents: coverage, browsing and search."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import Field
from starlette.responses import Response

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.reports.coverage import treemap, write_coverage
from thesaurus_builder.reports.tags import TAG_FORMATS, write_tags
from thesaurus_builder.tagging.coverage import Coverage, branches_of, measure_coverage
from thesaurus_builder.tagging.mentions import titled
from thesaurus_builder.tagging.queries import Query, label_pieces, parse_query
from thesaurus_builder.tagging.results import tagged_documents
from thesaurus_builder.tagging.subject_index import SubjectIndex
from thesaurus_builder.tagging.tagger import passage_of
from thesaurus_builder.thesaurus.matching import terms_of
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.web.api import Json, attachment, route, workspace_route
from thesaurus_builder.web.indexing import tag_alike
from thesaurus_builder.web.parameters import Count, Params, chosen
from thesaurus_builder.web.views import quotes_view, word_count
from thesaurus_builder.web.workspace import ReviewContext, Workspace
from thesaurus_builder.workflows.browsing import search_labels, trail_to
from thesaurus_builder.workflows.tagging.coverage import not_rejected

_ROWS = 300
_HITS = 20
_NAMED = 30
_LONGEST_TITLE = 150


class IndexParams(Params):
    """With `as_it_was`, documents that have been tagged are not tagged again."""

    as_it_was: bool = False


def _index(workspace: Workspace, params: IndexParams) -> SubjectIndex:
    with workspace.context() as context:
        indexing = context.indexing
        if params.as_it_was and indexing.latest:
            return indexing.latest
        thesaurus = context.project.derived().copy()
    return indexing.index(thesaurus)


def progress(context: ReviewContext, params: Params) -> Json:
    return dict(zip(("step", "done", "total"), context.indexing.doing, strict=True))


def _coverage(workspace: Workspace, index: SubjectIndex) -> Coverage:
    with workspace.context() as context:
        indexing = context.indexing
    phrases = indexing.phrases
    with workspace.context() as context:
        phrases = not_rejected(phrases, context.state)
    return measure_coverage(index, phrases)


def coverage(workspace: Workspace, params: IndexParams) -> Json:
    found = _coverage(workspace, index := _index(workspace, params))
    with workspace.context() as context:
        is_stale = not tag_alike(index.thesaurus, context.project.derived())
        lacking = [one for one in found.lacking if not context.state.names.find(one.phrase)]
    lists = {
        name: {
            "count": len(rows),
            "rows": [row._asdict() | {"narrower": None} for row in rows[:_ROWS]],
        }
        for name, rows in vars(replace(found, lacking=lacking)).items()
        if isinstance(rows, list)
    }
    return vars(found) | lists | {"tiles": treemap(found.branches), "is_stale": is_stale}


class PhraseParams(Params):
    text: str


def phrase(context: ReviewContext, params: PhraseParams) -> Json:
    places = context.ranker.places(params.text, 1)
    return {
        "place": {"label": places[0].label} if places else None,
        "sentences": quotes_view(context.evidence.quotes_of(params.text, 2)),
    }


def coverage_page(workspace: Workspace, params: IndexParams) -> Response:
    found = _coverage(workspace, _index(workspace, params))
    return attachment("coverage.html", partial(write_coverage, found))


class TagsParams(IndexParams):
    format: str


def tags(workspace: Workspace, params: TagsParams) -> Response:
    extension, index = chosen(params.format, TAG_FORMATS), _index(workspace, params)
    everything, scores = range(len(index.documents)), index.scores.only(index.is_tag)
    tagged = tagged_documents(index.table, index.documents, everything, scores)
    return attachment("tags" + extension, partial(write_tags, tagged))


class BranchesParams(IndexParams):
    under: ConceptId = ""


def branches(workspace: Workspace, params: BranchesParams) -> list[Json]:
    index = _index(workspace, params)
    thesaurus = index.thesaurus
    concepts = thesaurus.narrower(params.under) if params.under else thesaurus.top_concepts()
    return [
        {"id": one.concept, "label": one.label, "documents": one.documents}
        | {"opens": bool(thesaurus.narrower(one.concept))}
        for one in branches_of(index, concepts)
    ]


class QueryParams(IndexParams):
    """By a concept, or else by a searcher's words."""

    concept: ConceptId = ""
    text: Annotated[str, Field(max_length=500)] = ""
    narrower: bool = True
    start: Count = 0


def search(workspace: Workspace, params: QueryParams) -> Json:
    index = _index(workspace, params)
    thesaurus = index.thesaurus
    if params.concept and not thesaurus.in_use(params.concept):
        raise ThesaurusBuilderError("That concept is no longer in the thesaurus.")
    query = (
        Query([[params.concept]], []) if params.concept else parse_query(index.table, params.text)
    )
    if not query.terms:
        like = search_labels(thesaurus, params.text, _NAMED) if params.text.strip() else []
        return {"terms": [], "similar": _named(index, (concept for _, concept in like))}
    groups = [
        {
            *senses,
            *(below for one in senses if params.narrower for below in thesaurus.descendants(one)),
        }
        for senses in query.terms
    ]
    hits = index.hits(groups)
    return {
        "terms": [_expansion(index, concept) for senses in query.terms for concept in senses],
        "ignored": query.ignored,
        "count": len(hits.rows),
        "tagged": hits.tagged,
        "rows": [
            _hit(index, row) for row in hits.rows[params.start : params.start + _HITS].tolist()
        ],
    }


def _named(index: SubjectIndex, concepts: Iterable[ConceptId]) -> list[Json]:
    found = branches_of(index, set(concepts))[:_NAMED]
    return [{"id": one.concept, "label": one.label} for one in found]


def _expansion(index: SubjectIndex, concept: ConceptId) -> Json:
    thesaurus = index.thesaurus
    labels = terms_of(thesaurus.concepts[concept], index.table.language)
    return {
        "id": concept,
        "label": thesaurus.name(concept),
        "trail": trail_to(thesaurus, concept),
        "synonyms": [text for text, preferred in labels if not preferred][:_NAMED],
        "below": len(thesaurus.descendants(concept)),
        **{tag: _named(index, others) for tag, others in thesaurus.neighbours(concept).items()},
    }


def _hit(index: SubjectIndex, row: int) -> Json:
    number, concept = int(index.scores.documents[row]), int(index.scores.concepts[row])
    document = index.documents[number]
    passage, page = passage_of(document, index.scores.passages[row].tolist())
    first = titled(document).paragraphs[0].text
    return {
        "number": number,
        "id": document.id,
        "title": first if len(first) <= _LONGEST_TITLE else "",
        "words": word_count(document),
        "pieces": label_pieces(index.table, concept, passage),
        "page": page,
        "tags": [{"id": one, "label": index.thesaurus.name(one)} for one in index.tags_of(number)],
    }


ROUTES = [
    route("/api/tagging/progress", progress),
    route("/api/tagging/phrase", phrase),
    workspace_route("/api/tagging/coverage", coverage),
    workspace_route("/api/tagging/coverage-page", coverage_page),
    workspace_route("/api/tagging/tags", tags),
    workspace_route("/api/tagging/branches", branches),
    workspace_route("/api/tagging/search", search),
]

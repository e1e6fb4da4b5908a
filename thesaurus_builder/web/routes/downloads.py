"""Exports to download, and the pages that open in a tab of their own."""

import json
import re
from collections.abc import Callable

from starlette.responses import HTMLResponse, PlainTextResponse, Response

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.formats import FORMATS, write_thesaurus
from thesaurus_builder.messages import on_page
from thesaurus_builder.project.dates import dated_for
from thesaurus_builder.web.api import Json, attachment, route
from thesaurus_builder.web.parameters import Params, chosen
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.studies.trees import reading_order, term_outline

_DOCUMENTS = 40


def _file_name(format: str) -> str:
    extension = FORMATS[format].extensions[0]
    first = next(name for name in FORMATS if extension in FORMATS[name].extensions)
    plain = format == first and extension != ".csv"
    return f"thesaurus{extension}" if plain else f"thesaurus-{format}{extension}"


def formats(context: ReviewContext, params: Params) -> list[Json]:
    return [
        {
            "name": name,
            "description": format.description,
            "file": _file_name(name),
            "marks": format.marks_suggestions,
        }
        for name, format in FORMATS.items()
    ]


class DownloadParams(Params):
    format: str
    only_accepted: bool = False


def download(context: ReviewContext, params: DownloadParams) -> Response:
    format = chosen(params.format, FORMATS)
    thesaurus = context.project.derived(params.only_accepted)
    thesaurus = dated_for(format, thesaurus, context.state.log)
    losses: list[str] = []
    response = attachment(
        _file_name(params.format),
        lambda file: losses.extend(write_thesaurus(thesaurus, file, params.format)),
    )
    response.headers["notes"] = json.dumps([on_page(loss)[:500] for loss in losses[:20]])
    return response


class TreePageParams(Params):
    id: str = ""
    source: str = ""


def _term(context: ReviewContext, params: TreePageParams) -> str:
    term = context.evidence.term(params.id)
    return term.label if term else params.id


def _from_concept(context: ReviewContext, params: TreePageParams) -> str:
    return reading_order(context.project, concept=_term(context, params), top=_DOCUMENTS).page()


def _from_document(context: ReviewContext, params: TreePageParams) -> str:
    document = re.sub(r", p\. \d+$", "", params.source)
    return reading_order(context.project, document=document, top=_DOCUMENTS).page()


def _outline(context: ReviewContext, params: TreePageParams) -> str:
    return term_outline(context.project, _term(context, params)).page()


def _tab(
    page: Callable[[ReviewContext, TreePageParams], str],
) -> Callable[[ReviewContext, TreePageParams], Response]:
    def handler(context: ReviewContext, params: TreePageParams) -> Response:
        try:
            return HTMLResponse(page(context, params))
        except ThesaurusBuilderError as error:
            return PlainTextResponse(on_page(str(error)), 400)

    return handler


ROUTES = [
    route("/api/formats", formats),
    route("/api/download", download),
    route("/trees/reading", _tab(_from_concept)),
    route("/trees/document", _tab(_from_document)),
    route("/trees/outline", _tab(_outline)),
]

"""Exports to download, and the pages that open in a tab of their own."""

import json
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from starlette.responses import HTMLResponse, PlainTextResponse, Response

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.formats import FORMATS, write_thesaurus
from thesaurus_builder.project.studies.trees import reading_order, term_outline
from thesaurus_builder.web.api import Fields, Json, attachment, route
from thesaurus_builder.web.workspace import Desk

_DOCUMENTS = 40


def _file_name(format: str) -> str:
    extension = FORMATS[format].extensions[0]
    first = next(name for name in FORMATS if extension in FORMATS[name].extensions)
    plain = format == first and extension != ".csv"
    return f"thesaurus{extension}" if plain else f"thesaurus-{format}{extension}"


def formats(desk: Desk, fields: Fields) -> list[Json]:
    return [
        {"name": name, "description": format.description, "file": _file_name(name)}
        for name, format in FORMATS.items()
    ]


def download(desk: Desk, fields: Fields) -> Response:
    format = fields.choice("format", FORMATS)
    thesaurus = desk.state.derivation.result(fields.flag("only_accepted"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, _file_name(format))
        losses = write_thesaurus(thesaurus, path, format)
        return attachment(path, notes=json.dumps([loss[:500] for loss in losses[:20]]))


def _term(desk: Desk, fields: Fields) -> str:
    term = desk.evidence.term(fields.text("id"))
    return term.label if term else fields.text("id")


def _from_concept(desk: Desk, fields: Fields) -> str:
    return reading_order(desk.project, concept=_term(desk, fields), top=_DOCUMENTS).page()


def _from_document(desk: Desk, fields: Fields) -> str:
    document = re.sub(r", p\. \d+$", "", fields.text("source"))
    return reading_order(desk.project, document=document, top=_DOCUMENTS).page()


def _outline(desk: Desk, fields: Fields) -> str:
    return term_outline(desk.project, _term(desk, fields)).page()


def _tab(page: Callable[[Desk, Fields], str]) -> Callable[[Desk, Fields], Response]:
    def handler(desk: Desk, fields: Fields) -> Response:
        try:
            return HTMLResponse(page(desk, fields))
        except ThesaurusBuilderError as error:
            return PlainTextResponse(str(error), 400)

    return handler


ROUTES = [
    route("/api/formats", formats),
    route("/api/download", download),
    route("/trees/reading", _tab(_from_concept)),
    route("/trees/document", _tab(_from_document)),
    route("/trees/outline", _tab(_outline)),
]

"""Exports to download, and the pages that open in a tab of their own."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from starlette.responses import HTMLResponse, PlainTextResponse, Response

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.formats import FORMATS, write_thesaurus
from thesaurus_builder.project.trees import reading_order, term_outline
from thesaurus_builder.web.api import Fields, Json, malformed, route
from thesaurus_builder.web.workspace import Desk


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
    if (format := fields.text("format")) not in FORMATS:
        raise malformed("format")
    thesaurus = desk.state.derivation.result(only_accepted=fields.text("only_accepted") == "true")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, _file_name(format))
        losses = write_thesaurus(thesaurus, path, format)
        headers = {
            "content-disposition": f'attachment; filename="{path.name}"',
            "x-left-out": json.dumps([loss[:500] for loss in losses[:20]]),
        }
        return Response(path.read_bytes(), headers=headers, media_type="application/octet-stream")


def _tree(page: Callable[[Desk, str], str]) -> Callable[[Desk, Fields], Response]:
    def handler(desk: Desk, fields: Fields) -> Response:
        term = desk.evidence.term(fields.text("id"))
        try:
            return HTMLResponse(page(desk, term.label if term else fields.text("id")))
        except ThesaurusBuilderError as error:
            return PlainTextResponse(str(error), 400)

    return handler


ROUTES = [
    route("/api/formats", formats),
    route("/api/download", download),
    route("/trees/reading", _tree(lambda d, t: reading_order(d.project, concept=t, top=40).page())),
    route("/trees/outline", _tree(lambda d, term: term_outline(d.project, term).page())),
]

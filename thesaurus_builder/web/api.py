"""From an HTTP request to a plain function of the project, and back."""

import json
import tempfile
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.files import too_large, writing_to
from thesaurus_builder.messages import on_page
from thesaurus_builder.progress import Progress
from thesaurus_builder.store.file_names import safe_path
from thesaurus_builder.web.parameters import MalformedRequestError, Params, params_for
from thesaurus_builder.web.workspace import ReviewContext, Workspace

MAX_REQUEST_BYTES = 16 * 1024**2
Json = dict[str, Any]
P = TypeVar("P", bound=Params)


class Notes(Progress):
    """Keeps what the library has to say, for the answer."""

    def __init__(self) -> None:
        self.said: list[str] = []

    def note(self, message: str) -> None:
        self.said.append(message)


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise MalformedRequestError("request") from error


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.dumps(_worded(value)), status, media_type="application/json")


def _worded(value: object) -> object:
    """With every message as the page words it."""
    match value:
        case str():
            return on_page(value)
        case dict():
            return {key: _worded(each) for key, each in value.items()}
        case list() | tuple():
            return [_worded(each) for each in value]
    return value


def without_folder(message: str, upload: Path) -> str:
    """The user knows an uploaded file only by its name."""
    return on_page(message).replace(str(upload), upload.name)


def route(path: str, handler: Callable[[ReviewContext, P], object], method: str = "GET") -> Route:
    """The handler runs in a thread, and returns a response or else a value to send as JSON.

    The annotation of its parameter `params` says what the request must hold.
    """

    def handle(workspace: Workspace, values: object) -> object:
        params = params_for(handler, values)
        with workspace.context() as context:
            return handler(context, params)

    return _route(path, handle, method)


def workspace_route(
    path: str, handler: Callable[[Workspace, P], object], method: str = "GET"
) -> Route:
    """As `route`, for what needs no draft, or takes too long to keep decisions waiting."""

    def handle(workspace: Workspace, values: object) -> object:
        return handler(workspace, params_for(handler, values))

    return _route(path, handle, method)


def _route(path: str, handle: Callable[[Workspace, object], object], method: str) -> Route:
    async def endpoint(request: Request) -> Response:
        values: object = dict(request.query_params) | request.path_params
        if method != "GET":
            blocks = [block async for block in _blocks(request, MAX_REQUEST_BYTES, "The request")]
            values = parse_json(b"".join(blocks))
        return await _answer(request, handle, values)

    return Route(path, endpoint, methods=[method])


def upload_route(path: str, handler: Callable[[Workspace, P, Path], object]) -> Route:
    """The body is a file, and the query has its `name`. The handler gets a temporary copy."""

    def handle(file: Path, workspace: Workspace, values: object) -> object:
        return handler(workspace, params_for(handler, values), file)

    async def endpoint(request: Request) -> Response:
        name = request.query_params.get("name", "")
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, safe_path(name).name)
            with writing_to(Path(name)), file.open("wb") as target:
                async for block in _blocks(request, MAX_DOCUMENT_BYTES, name):
                    target.write(block)
            try:
                return await _answer(request, partial(handle, file), dict(request.query_params))
            except ThesaurusBuilderError as error:
                raise ThesaurusBuilderError(without_folder(str(error), file)) from error

    return Route(path, endpoint, methods=["POST"])


def attachment(name: str, write: Callable[[Path], object]) -> Response:
    """A download of the file that `write` makes."""
    disposition = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    with tempfile.TemporaryDirectory() as scratch:
        write(file := Path(scratch, name))
        return Response(file.read_bytes(), 200, disposition, "application/octet-stream")


async def _answer(
    request: Request, handle: Callable[[Workspace, object], object], values: object
) -> Response:
    workspace: Workspace = request.app.state.workspace
    if isinstance(values, dict):
        values["reviewer"] = values.get("reviewer") or workspace.reviewer

    def respond() -> Response:
        result = handle(workspace, values)
        return result if isinstance(result, Response) else json_response(result)

    return await run_in_threadpool(respond)


async def _blocks(request: Request, limit: int, what: str) -> AsyncIterator[bytes]:
    size = 0
    async for block in request.stream():
        size += len(block)
        if size > limit:
            raise too_large(what, limit)
        yield block

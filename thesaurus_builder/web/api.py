"""From an HTTP request to a plain function of the project, and back."""

import json
import tempfile
from collections.abc import AsyncIterator, Callable, Collection, Mapping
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
from thesaurus_builder.web.workspace import ReviewContext, Workspace

MAX_REQUEST_BYTES = 16 * 1024**2
Json = dict[str, Any]
T = TypeVar("T")


class Fields:
    """A query, or the JSON object that was posted. What is absent is empty."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, Mapping):
            raise malformed("request")
        self._values = values

    def get(self, name: str, kind: type[T]) -> T:
        value = self._values.get(name)
        if value is not None and not isinstance(value, kind):
            raise malformed(name)
        return kind() if value is None else value

    def text(self, name: str) -> str:
        return self.get(name, str)

    def choice(self, name: str, choices: Collection[str]) -> str:
        if self.text(name) not in choices:
            raise malformed(name)
        return self.text(name)

    def flag(self, name: str) -> bool:
        return self._values.get(name) in (True, "true")

    def texts(self, name: str) -> list[str]:
        if not all(isinstance(text, str) for text in self.get(name, list)):
            raise malformed(name)
        return self.get(name, list)

    def number(self, name: str, default: int = 0) -> int:
        text = str(self._values.get(name, ""))
        if text in ("", "None"):
            return default
        if not text.isdecimal() or len(text) > 9:
            raise malformed(name)
        return int(text)

    def each(self, name: str) -> list["Fields"]:
        return list(map(Fields, self.get(name, list)))


class Notes(Progress):
    """Keeps what the library has to say, for the answer."""

    def __init__(self) -> None:
        self.said: list[str] = []

    def note(self, message: str) -> None:
        self.said.append(message)


def malformed(name: str) -> ThesaurusBuilderError:
    return ThesaurusBuilderError(f"The value of “{name}” cannot be used.")


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise malformed("request") from error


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


def route(
    path: str, handler: Callable[[ReviewContext, Fields], object], method: str = "GET"
) -> Route:
    """The handler runs in a thread, and returns a response or else a value to send as JSON."""

    def in_context(workspace: Workspace, fields: Fields) -> object:
        with workspace.context() as context:
            return handler(context, fields)

    return workspace_route(path, in_context, method)


def workspace_route(
    path: str, handler: Callable[[Workspace, Fields], object], method: str = "GET"
) -> Route:
    """As `route`, for what needs no draft, or takes too long to keep decisions waiting."""

    async def endpoint(request: Request) -> Response:
        values: object = dict(request.query_params) | request.path_params
        if method != "GET":
            blocks = [block async for block in _blocks(request, MAX_REQUEST_BYTES, "The request")]
            values = parse_json(b"".join(blocks))
        return await _answer(request, handler, values)

    return Route(path, endpoint, methods=[method])


def upload_route(path: str, handler: Callable[[Workspace, Fields, Path], object]) -> Route:
    """The body is a file, and the query has its `name`. The handler gets a temporary copy."""

    async def endpoint(request: Request) -> Response:
        name = request.query_params.get("name", "")
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, safe_path(name).name)
            with writing_to(Path(name)), file.open("wb") as target:
                async for block in _blocks(request, MAX_DOCUMENT_BYTES, name):
                    target.write(block)
            try:
                values = dict(request.query_params)
                return await _answer(request, lambda w, f: handler(w, f, file), values)
            except ThesaurusBuilderError as error:
                raise ThesaurusBuilderError(without_folder(str(error), file)) from error

    return Route(path, endpoint, methods=["POST"])


def attachment(file: Path, **headers: str) -> Response:
    disposition = {"content-disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
    return Response(file.read_bytes(), 200, disposition | headers, "application/octet-stream")


async def _answer(
    request: Request, handler: Callable[[Workspace, Fields], object], values: object
) -> Response:
    workspace: Workspace = request.app.state.workspace
    if isinstance(values, dict):
        values["reviewer"] = values.get("reviewer") or workspace.reviewer

    def handle() -> Response:
        result = handler(workspace, Fields(values))
        return result if isinstance(result, Response) else json_response(result)

    return await run_in_threadpool(handle)


async def _blocks(request: Request, limit: int, what: str) -> AsyncIterator[bytes]:
    size = 0
    async for block in request.stream():
        if (size := size + len(block)) > limit:
            raise too_large(what, limit)
        yield block

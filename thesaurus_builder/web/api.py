"""From an HTTP request to a plain function of the project, and back."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.web.workspace import Desk, Workspace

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


def malformed(name: str) -> ThesaurusBuilderError:
    return ThesaurusBuilderError(f"The value of “{name}” cannot be used.")


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise malformed("request") from error


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")


def route(path: str, handler: Callable[[Desk, Fields], object], method: str = "GET") -> Route:
    """The handler runs in a thread, and returns a response or else a value to send as JSON."""

    def handle(workspace: Workspace, fields: Fields) -> Response:
        with workspace.desk() as desk:
            result = handler(desk, fields)
        return result if isinstance(result, Response) else json_response(result)

    async def endpoint(request: Request) -> Response:
        workspace: Workspace = request.app.state.workspace
        values = dict(request.query_params) if method == "GET" else await _posted(request)
        if isinstance(values, dict):
            values["reviewer"] = values.get("reviewer") or workspace.reviewer
        return await run_in_threadpool(handle, workspace, Fields(values))

    return Route(path, endpoint, methods=[method])


async def _posted(request: Request) -> Any:
    body = bytearray()
    async for block in request.stream():
        body += block
        if len(body) > MAX_REQUEST_BYTES:
            raise ThesaurusBuilderError(f"A request may hold {MAX_REQUEST_BYTES // 1024**2} MB.")
    return parse_json(bytes(body))

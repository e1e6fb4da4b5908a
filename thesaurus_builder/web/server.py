"""The server behind the review page."""

import mimetypes
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.project.folders import is_project
from thesaurus_builder.threads import one_blas_thread
from thesaurus_builder.web.api import json_response
from thesaurus_builder.web.browser import opened_in_browser
from thesaurus_builder.web.guard import OwnPageOnly, new_secret
from thesaurus_builder.web.parameters import MalformedRequestError
from thesaurus_builder.web.routes import ROUTES
from thesaurus_builder.web.workspace import Workspace


def create_app(workspace: Workspace, secret: str) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        try:
            workspace.close()
        except ThesaurusBuilderError as error:
            app.state.failure = error

    # The Windows registry may say otherwise, and then a browser runs none of the page.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    static = StaticFiles(directory=Path(__file__).parent / "static", html=True)
    app = Starlette(
        routes=[*ROUTES, Mount("/", static)],
        middleware=[Middleware(OwnPageOnly, secret)],
        exception_handlers=dict.fromkeys((ThesaurusBuilderError, ClientDisconnect), _refusal),
        lifespan=lifespan,
    )
    app.state.workspace, app.state.failure = workspace, None
    return app


def _refusal(request: Request, error: Exception) -> Response:
    answer = {"error": str(error)}
    if isinstance(error, MalformedRequestError):
        answer["field"] = error.field
    return json_response(answer, 400)


def serve(
    project: Path | str | None = None,
    port: int = 0,
    *,
    reviewer: str | None = None,
    reference: Path | str | None = None,
    browser: bool = True,
    ready: Callable[[str], object] | None = None,
) -> None:
    """Serve the review page on 127.0.0.1 until interrupted, and then refresh the exports.

    If `project` is not one yet, the page offers to make it. By default it is the current folder,
    if that is a project; if not, the page offers those in it, or a new one. Port 0 is any that is
    free. `ready` is given the page's address, which holds the secret that every request needs.
    """
    folder = Path(project) if project else Path.cwd() if is_project(Path.cwd()) else None
    if folder and folder.exists() and not folder.is_dir():
        raise FileError(folder, "is a file. A project needs a folder.")
    if reference and not Path(reference).is_file():
        raise FileError(reference, "there is no such file.")
    workspace = Workspace(folder, reviewer, Path(reference) if reference else None)
    if workspace.has_draft:
        with workspace.context() as context:  # so that a bad project or reference is reported here
            _ = context.reference
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        advice = "Give another with --port, or none to take any that is free."
        raise ThesaurusBuilderError(f"Port {port} is in use or not allowed. {advice}") from error
    secret = new_secret()
    app = create_app(workspace, secret)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/{secret}/"
    with listener, suppress(KeyboardInterrupt):
        # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if ready:
            ready(address)
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=5)
        # A card's products are small, and idle BLAS threads spin on a core that the browser needs.
        with one_blas_thread(), opened_in_browser(address) if browser else nullcontext():
            uvicorn.Server(config).run([listener])
    if app.state.failure:
        raise app.state.failure

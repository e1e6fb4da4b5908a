"""Keeping other web sites from reading or changing the project."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any other name for this address is a site that has pointed its own domain here.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "content-security-policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class OwnPageOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and not _is_own(scope):
            app = PlainTextResponse("Only the review page itself may ask this.", 403)
        await app(scope, receive, send_guarded)


def _is_own(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    from_here = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    return (
        bool(_OWN_HOST.fullmatch(host))
        and headers.get("origin", f"http://{host}") == f"http://{host}"
        and (from_here or scope["path"] == "/")  # a link may lead to the page, which holds no data
    )

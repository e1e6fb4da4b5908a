"""Keeping other web sites, and other accounts on this computer, away from the project.

Every address begins with a secret, made at start. A cookie would not do: browsers send it to every
port of this computer, so also to another account's server. With the secret in the path, relative
links, new tabs and a release's own pages all carry it, and nothing else does.
"""

import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any other name for this address is a site that has pointed its own domain here.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "content-security-policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
# Or else a browser asks for it again with each card, since that changes the address.
_ICON_HEADERS = _HEADERS | {"cache-control": "max-age=86400"}
_WRONG_ADDRESS = (
    "This is not the review page's address, which changes each time it is started. "
    "Open the whole address that is printed in its terminal."
)


def new_secret() -> str:
    return secrets.token_hex(16)


class OwnPageOnly:
    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app, self._root = app, f"/{secret}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_icon = scope["path"] == f"{self._root}/icon.svg"
                MutableHeaders(scope=message).update(_ICON_HEADERS if is_icon else _HEADERS)
            await send(message)

        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        app = self._app
        if not self._has_secret(scope["path"]):
            app = PlainTextResponse(_WRONG_ADDRESS, 403)
        elif not _is_own(Headers(scope=scope), scope["path"].removeprefix(self._root)):
            app = PlainTextResponse("Only the review page itself may ask this.", 403)
        await app({**scope, "root_path": self._root}, receive, send_guarded)

    def _has_secret(self, path: str) -> bool:
        root = "/".join(path.split("/")[:2])
        return secrets.compare_digest(root.encode(), self._root.encode())


def _is_own(headers: Headers, path: str) -> bool:
    host = headers.get("host", "")
    from_here = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    return (
        bool(_OWN_HOST.fullmatch(host))
        and headers.get("origin", f"http://{host}") == f"http://{host}"
        and (from_here or path in ("", "/"))  # a link may lead to the page, which holds no data
    )

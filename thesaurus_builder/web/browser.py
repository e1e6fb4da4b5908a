"""Opening the page in the user's browser without showing its address to other accounts."""

import html
import os
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_SECONDS_TO_START = 60


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Anyone can read a process's arguments, so the browser gets a private file that redirects."""
    # A confined browser, such as Ubuntu's, sees neither /tmp nor hidden folders.
    home = Path.home()
    folder = home if os.access(home, os.W_OK) else None
    descriptor, name = tempfile.mkstemp(".html", "thesaurus-builder-", folder)
    path, link = Path(name), html.escape(address)
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(
            f'<!doctype html><meta http-equiv="refresh" content="0; url={link}">'
            f'<title>Thesaurus builder</title><a href="{link}">Open the review page</a>'
        )
    removal = threading.Timer(_SECONDS_TO_START, path.unlink, kwargs={"missing_ok": True})
    removal.start()
    try:
        threading.Thread(target=webbrowser.open, args=(path.as_uri(),), daemon=True).start()
        yield
    finally:
        removal.cancel()
        path.unlink(missing_ok=True)

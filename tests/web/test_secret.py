"""Another account on the computer knows the port, and can read the arguments of every process."""

import json
import signal
import stat
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from tests.web.keyboard import Keyboard, accepted
from tests.web.taxonomist import ask, serving

ADD = {"action": "add-concept", "text": "vault"}


def parts(address):
    origin, secret, _ = address.rsplit("/", 2)
    return f"{origin}/", secret


def test_without_the_secret_nothing_is_read_or_changed(project, address):
    origin, secret = parts(address)
    for start in ["", "/", f"{secret[:-1]}/", f"{secret}0/", f"x/{secret}/", "%C3%A9/"]:
        for path in ["", "scripts/main.js", "api/status", "trees/outline", "releases/1.0/"]:
            status, text = ask(origin + start, path)
            assert (status, secret in text) == (403, False)
        assert ask(origin + start, "api/decide", ADD)[0] == 403
    assert accepted(project) == set()
    assert ask(address, "api/decide", ADD)[0] == 200
    assert ask(address.rstrip("/"), "")[0] == 200


def test_a_server_on_another_port_learns_nothing_from_the_browser(page, address):
    heard = []

    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.headers)
            self.send_error(404)

    Keyboard(page, address)
    with ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as server:
        threading.Thread(target=server.serve_forever).start()
        with page.expect_navigation():
            page.evaluate(f"location.href = 'http://127.0.0.1:{server.server_port}/'")
        server.shutdown()
    assert (heard[0]["cookie"], heard[0]["referer"]) == (None, None)


def test_the_browser_is_started_without_the_secret_and_reaches_the_page(
    project, page, tmp_path, monkeypatch
):
    (home := tmp_path / "home").mkdir()
    started, browser = tmp_path / "arguments.json", tmp_path / "browser"
    browser.write_text(
        f"#!{sys.executable}\nimport json, os, sys\n"
        f"with open('{started}.part', 'w') as file: json.dump(sys.argv[1:], file)\n"
        f"os.rename('{started}.part', '{started}')\n"
    )
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("HOME", str(home))
    with serving("--project", project.folder, "--browser") as (server, address):
        while not started.exists():
            assert server.poll() is None
            time.sleep(0.05)
        [argument] = json.loads(started.read_text())
        assert parts(address)[1] not in argument
        assert stat.S_IMODE(Path(urlsplit(argument).path).stat().st_mode) == 0o600
        page.goto(argument, wait_until="commit")
        page.wait_for_selector("nav a")
        assert page.url.startswith(address)
        server.send_signal(signal.SIGINT)
        assert server.wait() == 0
    assert list(home.glob("*.html")) == []


def test_each_start_has_a_secret_of_its_own(tmp_path):
    with serving(cwd=tmp_path) as (_, first), serving(cwd=tmp_path) as (_, second):
        assert len(parts(first)[1]) == 32
        assert ask(first, "api/status")[0] == 200
        assert ask(parts(second)[0], f"{parts(first)[1]}/api/status")[0] == 403

"""What leaves the machine, as a proxy and a hub on loopback see it."""

import hashlib
import json
import os
import shlex
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from tests.web.taxonomist import ask, serving
from thesaurus_builder import Progress
from thesaurus_builder.models.download import ENGLISH, MULTILINGUAL, model_files

COMMANDS = """
demo --project p
build --project p --max-terms 60 --base-iri https://terms.example.com/a/
show cash --project p
sheet export sheet.csv --project p
sheet import answers.csv --project p --reviewer A
matches confirm cash https://terms.example.com/b/1 --project p --reviewer A
decisions undo --project p --reviewer A
decisions list --project p
decisions disagreements --project p
export --project p -o out.jsonld
convert out.jsonld out.rdf
compare p out.rdf -o comparison.html
check out.rdf
release 1.0 --project p
affinities --project p
clusters --project p --top 5
trees --project p
phrases --project p
study --project p
formats
"""
# One process runs them all, to spare the imports. The hook sees what would not use a proxy.
MODEL, REVISION, _, CHECKSUMS = ENGLISH
RUNNER = """
import json, sys
from thesaurus_builder.cli import app

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        attempts.append(event)
        raise OSError(event)

attempts = []
sys.addaudithook(refuse)
for command in json.loads(sys.argv[1]):
    app(command, standalone_mode=False)
assert "onnxruntime" in sys.modules and attempts == [], attempts
"""


class Recorder(BaseHTTPRequestHandler):
    """Serves the server's `files` as the hub does, and refuses all else."""

    def handle(self):
        self.server.connections += 1
        super().handle()

    def do_GET(self):
        self.server.requests.append((self.command, self.path, self.headers))
        data = self.server.files.get(self.path.removeprefix(f"/{MODEL}/resolve/{REVISION}/"))
        if data is None:
            return self.send_error(self.server.refusal)
        self.send_response(200)
        self.send_header("x-repo-commit", self.path.partition("/resolve/")[2][:40])
        self.send_header("etag", hashlib.sha256(data).hexdigest())
        self.send_header("content-length", len(data))
        self.end_headers()
        return self.wfile.write(data if self.command == "GET" else b"")

    do_HEAD = do_POST = do_CONNECT = do_GET


@contextmanager
def recording(files=(), refusal=403):
    with ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.files, server.refusal = dict(files), refusal
        server.connections, server.requests = 0, []
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def model():
    paths = model_files(None, Progress())
    return {name: path.read_bytes() for name, path in zip(CHECKSUMS, paths, strict=True)}


@pytest.fixture
def proxy(model, tmp_path, monkeypatch):
    """Children have an empty home, no opt-out, and this proxy for all but 127.0.0.1."""
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith(("ORT_", "HF_", "XDG_")):
            monkeypatch.delenv(name)
    for name in ("CI", "DO_NOT_TRACK", "DISABLE_TELEMETRY"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("Petty cash is cash. A bank account holds petty cash.\n" * 5)
    with recording() as server:
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, server.address)
            monkeypatch.setenv(name.upper(), server.address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, env=os.environ | environment
    )


def build(*options, **environment):
    command = ["-m", "thesaurus_builder", "build", "a.txt", "--project", "p", *options]
    return python(*command, **environment)


def test_once_the_model_is_there_no_command_connects_or_leaves_an_id(proxy, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", constants.HF_HUB_CACHE)
    (tmp_path / "answers.csv").write_text("id,term,relation,other,answer\n,cash,,,accept\n")
    commands = [shlex.split(line) for line in COMMANDS.strip().splitlines()]
    result = python("-c", RUNNER, json.dumps(commands))
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "p/releases/1.0/site").is_dir()
    with serving("--project", "p") as (_, address):
        assert ask(address, "api/status")[0] == 200
    assert proxy.connections == 0
    assert list((tmp_path / "home").iterdir()) == []


def test_french_asks_for_the_multilingual_model_alone_and_checks_what_comes(proxy, tmp_path):
    name, revision, _, files = MULTILINGUAL
    wanted = [f"/{name}/resolve/{revision}/{file}" for file in files]
    with recording(dict.fromkeys(wanted, b"not the model")) as hub:
        result = build("--language", "fr", HF_ENDPOINT=hub.address)
    assert f"Downloading the model {name} (480 MB)" in result.stderr
    assert result.returncode == 2 and "has the wrong checksum" in result.stderr
    assert {path for _, path, _ in hub.requests} == {wanted[0]}
    assert not (tmp_path / "p/exports").exists()


def test_the_download_asks_for_two_files_and_tells_nothing(proxy, model, tmp_path):
    user = {"HF_TOKEN": "hf_private", "AI_AGENT": "some-tool", "HF_HUB_USER_AGENT_ORIGIN": "firm"}
    with recording(model) as hub:
        result = build(HF_ENDPOINT=hub.address, **user)
        assert result.returncode == 0 and "Downloading the model" in result.stderr
        wanted = [f"/{MODEL}/resolve/{REVISION}/{name}" for name in model]
        assert [path for method, path, _ in hub.requests if method != "HEAD"] == wanted
        assert {path for _, path, _ in hub.requests} == set(wanted)
        plain = {"host", "accept", "accept-encoding", "connection", "user-agent"}
        # The client numbers each request at random, and marks downloads as such.
        per_request = {"x-amzn-trace-id", "x-hf-download-counter"}
        for _, _, headers in hub.requests:
            assert {name.lower() for name in headers} <= plain | per_request
            assert headers["user-agent"] == "thesaurus-builder"

        hub.requests.clear()
        next((tmp_path / "home").rglob("tokenizer.json")).write_text("damaged")
        assert build(HF_ENDPOINT=hub.address).returncode == 0
        assert {path for _, path, _ in hub.requests} == {wanted[1]}
    assert proxy.connections == 0


def assert_stopped(result, cause, folder):
    announcement, problem, advice = result.stderr.splitlines()
    assert result.returncode == 2 and "Downloading" in announcement and cause in problem
    assert "--no-model" in advice and "--model DIR" in advice
    assert not (folder / "p" / "exports").exists()


@pytest.mark.parametrize("status", [403, 503])
def test_a_refused_download_is_tried_once_and_stops_the_build(proxy, tmp_path, status):
    with recording(refusal=status) as hub:
        assert_stopped(build(HF_ENDPOINT=hub.address), f"answered {status}", tmp_path)
    assert len(hub.requests) == 1


def test_the_download_goes_through_the_users_proxy(proxy, tmp_path):
    with recording() as hub:
        assert_stopped(build(HF_ENDPOINT=hub.address, no_proxy=""), "403", tmp_path)
    assert (proxy.connections, hub.connections) == (1, 0)


def test_no_connection_or_offline_mode_is_named(proxy, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert_stopped(build(HF_ENDPOINT=address), "Connection refused", tmp_path)
        offline = build(HF_ENDPOINT=address, HF_HUB_OFFLINE="1")
    assert_stopped(offline, "HF_HUB_OFFLINE is set", tmp_path)


def test_another_file_under_the_models_name_is_never_run(proxy, model, tmp_path):
    with recording(model | {"onnx/model.onnx": b"another model"}) as hub:
        result = build(HF_ENDPOINT=hub.address, HF_HUB_DISABLE_PROGRESS_BARS="1")
    assert_stopped(result, "wrong checksum", tmp_path)

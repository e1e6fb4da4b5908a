"""An OpenAI-compatible server on loopback that says what a test wants."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from thesaurus_builder import Progress

MODEL = "mock-1b"
# By a phrase of the instruction.
KINDS = {
    "Name the class": "broader",
    "Define": "definition",
    "Tell an indexer": "scope-note",
    "another name": "synonym",
    "Translate": "translation",
    "narrowest concept": "common",
}


def both_ways(**pairs):
    return pairs | {other: term for term, other in pairs.items()}


def usual(kind, term):
    return {
        "broader": "Financial Matters" if term in ("bank", "capital") else "none",
        "definition": f"What the books call {term}.",
        "scope-note": f"Use for {term} in the books.",
        "synonym": both_ways(cash="ready money", profit="value").get(term, "none"),
        "translation": both_ways(cash="Bargeld").get(term, "none"),
        "common": "bookkeeping",
    }[kind]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send(self, body, status=200, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"content-length": len(data), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(data)

    def do_GET(self):
        self.server.requests.append((self.path, self.headers, None))
        self.send({"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append((self.path, self.headers, body))
        if self.server.fault and self.server.fault(self, body) is not False:
            return
        first, *_, last = (message["content"] for message in body["messages"])
        kind = next(kind for phrase, kind in KINDS.items() if phrase in first)
        term = "".join(last.splitlines()[-1].split('"')[1:2])
        self.complete(self.server.answer(kind, term), body["model"])

    def complete(self, text, model=MODEL, finish="stop"):
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish}
        self.send({"model": model, "choices": [choice]})


@contextmanager
def mock_server():
    """`fault` may answer in its place, and gives False to let it answer after all."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.models, server.answer, server.fault = [], [MODEL], usual, None
        server.address, server.ended = f"http://127.0.0.1:{server.server_port}", threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.ended.set()
            server.shutdown()


class Notes(Progress):
    def __init__(self):
        self.said = ""

    def note(self, message):
        self.said += message + "\n"

import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn

from tests.review.samples import build_sample
from tests.web.drafts import fix_the_draft
from thesaurus_builder.web.server import create_app
from thesaurus_builder.web.workspace import Workspace

SECRET = "0123456789abcdef"
REFERENCE = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<http://example.com/cash> a skos:Concept ; skos:prefLabel "Cash"@en ;
    skos:broader <http://example.com/money> .
<http://example.com/money> a skos:Concept ; skos:prefLabel "Means of payment"@en .
"""


@pytest.fixture
def project(tmp_path):
    return build_sample(tmp_path)


@pytest.fixture
def fixed_draft(project, monkeypatch):
    fix_the_draft(monkeypatch, project)


@pytest.fixture
def address(project, tmp_path):
    (reference := tmp_path / "reference.ttl").write_text(REFERENCE, encoding="utf-8")
    with listening(Workspace(project.folder, "reviewer A", reference)) as address:
        yield address


@contextmanager
def listening(workspace):
    app = create_app(workspace, SECRET)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/{SECRET}/"
        finally:
            server.should_exit = True
            thread.join()

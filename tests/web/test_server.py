import json
import signal
import socket

import pytest

from tests.review.samples import concept
from tests.support import run
from tests.web.keyboard import accepted
from tests.web.taxonomist import ask, serving
from thesaurus_builder import build

ADD = {"action": "add-concept", "text": "vault"}


def test_a_confirmed_decision_survives_a_kill(project):
    with serving("--project", project.folder) as (_, address):
        assert address.startswith("http://127.0.0.1:")
        assert ask(address, "api/decide", ADD)[0] == 200
    assert accepted(project) == {"vault"}


def test_stopping_the_server_refreshes_the_exports(project):
    with serving("--project", project.folder) as (server, address):
        ask(address, "api/decide", ADD)
        server.send_signal(signal.SIGINT)
        assert server.wait() == 0
    assert "vault" in (project.exports / "thesaurus.txt").read_text(encoding="utf-8")


def test_a_port_in_use_is_named(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("review", "--project", project.folder, "--port", port, "--no-browser")
    assert result.returncode == 2
    assert f"Port {port} is in use" in result.stderr


def test_other_sites_can_neither_read_nor_change_the_project(project, address):
    for headers in [
        {"host": "other.example"},
        {"host": "127.0.0.1.other.example"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec_fetch_site": "same-site"},
    ]:
        assert ask(address, "api/history", **headers)[0] == 403
        assert ask(address, "api/decide", ADD, **headers)[0] == 403
    assert accepted(project) == set()
    assert ask(address, "api/decide", ADD, origin=address.rsplit("/", 2)[0])[0] == 200


@pytest.mark.parametrize("page", ["reading", "outline"])
def test_a_concept_leads_to_its_trees(project, address, page):
    status, text = ask(address, f"trees/{page}?id={concept('cash')}")
    assert (status, "two documents" in text) == ((400, True) if page == "reading" else (200, False))


def test_a_quotation_leads_to_the_reading_order_from_its_document(project, address, tmp_path):
    (tmp_path / "notes.txt").write_text("A bank holds cash.")
    build([tmp_path / "book.txt", tmp_path / "notes.txt"], project.folder)
    assert "Reading order from “A bank" in ask(address, "trees/document?source=notes.txt,+p.+3")[1]


def test_a_bad_request_gets_a_reason_and_changes_nothing(project, address):
    cash = concept("cash")

    def answering(*record):
        return {"action": "answer", "answer": "accept", "key": json.dumps(record)}

    for body in [
        b"{",
        b"[" * 100_000,
        [],
        {"action": "explode"},
        ADD | {"text": 3},
        ADD | {"text": "\x00 "},
        ADD | {"text": "x" * 501},
        ADD | {"reviewer": " "},
        answering("concept", "nobody"),
        answering("link", cash, "XT", cash),
        answering("synonym", cash, "money", "not a language"),
        answering("note", cash, "poem", "text", "en", ""),
        answering("link"),
        {"action": "answer", "answer": "accept", "kind": "terms", "count": 2},
        {"action": "judge", "type": "g", "first_group": ["cash"], "pair": ["cash"]},
        {"action": "split", "concept": cash, "senses": [{"qualifier": "one"}]},
    ]:
        status, text = ask(address, "api/decide", body)
        assert status == 400 and json.loads(text)["error"], body
    assert project.review_state().log == []

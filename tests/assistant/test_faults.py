"""A server that fails costs a note, and nothing else."""

import socket

import pytest

from tests.assistant.mock import Notes
from thesaurus_builder import Progress, Project, ask_assistant, build
from thesaurus_builder.assistant import client

SOON = {"retry_after_ms": "1"}
NONSENSE = "does not answer as an OpenAI-compatible server does"


def trickle(to, _):
    to.send_response(200)
    to.end_headers()
    while not to.server.ended.wait(0.05):
        to.wfile.write(b" ")


def exports(folder):
    return {path.name: path.read_bytes() for path in (folder / "exports").iterdir()}


FAULTS = {
    "limited": (lambda to, _: to.send({}, 429, **SOON), "is limiting"),
    "key": (lambda to, _: to.send({}, 401), "THESAURUS_BUILDER_ASSISTANT_KEY"),
    "model": (lambda to, _: to.send({"error": {"message": "gone\x1b[2J"}}, 404), "404: gone [2J"),
    "broken": (lambda to, _: to.send(b"Oops", 500, **SOON), "failed (500)"),
    "page": (lambda to, _: to.send(b"<html>Sign in</html>"), NONSENSE),
    "list": (lambda to, _: to.send([1]), NONSENSE),
    "no choice": (lambda to, _: to.send({"choices": []}), NONSENSE),
    "no text": (lambda to, _: to.complete({"a": 1}), NONSENSE),
    "nested": (lambda to, _: to.send(b"[" * 100_000), NONSENSE),
    "huge": (lambda to, _: to.complete("x" * 5_000_000), NONSENSE),
    "silent": (lambda to, _: to.server.ended.wait(), "took over"),
    "trickle": (trickle, "took over"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_one_note_and_is_not_remembered(connected, server, monkeypatch, name):
    before, (server.fault, said) = exports(connected), FAULTS[name]
    with monkeypatch.context() as patch:
        patch.setattr(client, "PATIENCE", 1 if said == "took over" else 60)
        server.models = ["only"]
        assert ask_assistant(connected, progress=(notes := Notes())) == []
    assert said in notes.said and notes.said.count("\n") == 1 and "went unanswered" in notes.said
    assert len(server.requests) <= 10 and exports(connected) == before
    server.fault = None
    assert ask_assistant(connected, "cash", tasks=["synonym"])


def test_the_draft_is_made_without_a_server(folder):
    before = exports(folder)
    with socket.socket() as ours:  # it holds the port, and does not listen
        ours.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        built = build((), folder, workers=1, assistant=address, progress=(notes := Notes()))
    assert built.revision == 2 and exports(folder) == before
    assert f"The assistant at http://{address}/v1 cannot be reached" in notes.said


def test_a_short_limit_is_waited_out(connected, server):
    server.fault = lambda to, _: len(server.requests) == 2 and to.send({}, 429, **SOON)
    (one,) = ask_assistant(connected, "cash", tasks=["synonym"], progress=(notes := Notes()))
    assert one.text == "ready money" and notes.said == ""


@pytest.mark.parametrize("said", ["", None, "I'm sorry, I cannot help with that.", "la " * 500])
def test_nonsense_is_left_out_and_counted(connected, server, said):
    server.answer = lambda *_: said
    found = ask_assistant(
        connected, "bank", tasks=["synonym", "scope-note"], progress=(n := Notes())
    )
    assert found == [] and "left out: 2 of 2" in n.said


def test_a_sentence_that_is_cut_off_is_not_used(connected, server):
    server.fault = lambda to, _: to.complete("Use for money that is", finish="length")
    assert ask_assistant(connected, "cash", tasks=["scope-note"]) == []
    server.fault = lambda to, _: to.complete("Use for what is owed in law. It is", finish="length")
    (one,) = ask_assistant(connected, "tax", tasks=["scope-note"])
    assert one.text == "Use for what is owed in law."


def test_a_model_that_thinks_first_gets_room(connected, server):
    def think(to, body):
        if body["max_tokens"] < 1000:
            return to.complete("<think>The user wants", finish="length")
        return to.complete("<think>The user wants\na note.</think>\n\nUse for coins and notes.")

    server.fault = think
    (one,) = ask_assistant(connected, "cash", tasks=["scope-note"])
    assert one.text == "Use for coins and notes."


def test_cancelling_a_wait_keeps_what_came_before(connected, server):
    class Cancelling(Progress):
        def step(self, name, done=0, total=None):
            if len(server.requests) == 5:
                assert (name, done) == ("Asking the assistant", 3) and total > 3
                raise KeyboardInterrupt

    server.fault = lambda to, _: len(server.requests) == 5 and server.ended.wait()
    with pytest.raises(KeyboardInterrupt):
        ask_assistant(connected, tasks=["scope-note"], progress=Cancelling())
    assert len(Project.open(connected).assistant_suggestions()) == 3
    with (connected / "assistant/answers.jsonl").open("ab") as file:
        file.write(b'\n{"question": "cut of')
    found = ask_assistant(connected, tasks=["scope-note"])
    asked = len(server.requests)
    assert asked == len(found) + 2  # with the list of models, and the one that was cancelled
    assert ask_assistant(connected, tasks=["scope-note"]) == found and len(server.requests) == asked

"""Nothing is sent until the user says where, and then nowhere else."""

import shutil
import socket

import pytest
from typer.testing import CliRunner

from tests.assistant.mock import MODEL, Notes, mock_server
from thesaurus_builder import ThesaurusBuilderError, ask_assistant, build, connect_assistant
from thesaurus_builder.assistant.connection import (
    KEY_VARIABLE,
    is_this_computer,
    read_connection,
    server_address,
)
from thesaurus_builder.cli import app

ELSEWHERE = "https://models.invalid/v1"


@pytest.fixture
def offline(monkeypatch):
    def refuse(*arguments, **_):
        pytest.fail(f"tried to reach {arguments}")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


def run(*arguments, typed=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed)


def everything_in(*folders):
    return b"".join(p.read_bytes() for one in folders for p in one.rglob("*") if p.is_file())


def test_it_is_off_by_default(folder, computer, offline):
    assert build((), folder, workers=1).assistant_suggestions() == []
    assert not computer.exists() and not (folder / "assistant").exists()
    with pytest.raises(ThesaurusBuilderError, match="no assistant"):
        ask_assistant(folder)


@pytest.mark.parametrize(
    "host",
    "localhost.invalid 127.0.0.1.invalid 192.0.2.1 0.0.0.0 [2001:db8::1] x.localhost".split(),
)
def test_only_loopback_counts_as_this_computer(host):
    assert not is_this_computer(server_address(f"http://{host}:11434"))


@pytest.mark.parametrize(
    "typed",
    [
        *("http://localhost@models.invalid", "http://a:secret@localhost", "localhost/?key=secret"),
        *("http://localhost\\.invalid", "file:///models", "http://", "localhost:99999", "a b"),
    ],
)
def test_an_odd_address_is_refused_without_repeating_a_key(typed):
    with pytest.raises(ThesaurusBuilderError) as refusal:
        server_address(typed)
    assert "secret" not in str(refusal.value)


def test_another_computer_needs_consent_for_this_project_and_address(folder, tmp_path, offline):
    with pytest.raises(ThesaurusBuilderError, match=r"passages .* will be sent there"):
        build(folder.parent / "book.txt", tmp_path / "new", assistant=ELSEWHERE)
    assert not (tmp_path / "new").exists()
    connect_assistant(folder, ELSEWHERE, send_passages=True)
    connect_assistant(folder, ELSEWHERE, model="large")
    assert read_connection(folder) == (ELSEWHERE, "large")
    assert b"models.invalid" not in everything_in(folder)
    copy = shutil.copytree(folder, tmp_path / "copy")
    for project, address in (folder, "https://other.invalid"), (copy, ELSEWHERE):
        with pytest.raises(ThesaurusBuilderError, match="not this computer"):
            connect_assistant(project, address)
    connect_assistant(folder, "")
    with pytest.raises(ThesaurusBuilderError, match="not this computer"):
        connect_assistant(folder, ELSEWHERE)


def test_the_terminal_asks_before_anything_is_sent(folder, server, monkeypatch):
    monkeypatch.setattr("thesaurus_builder.assistant.connection.is_this_computer", lambda _: False)
    monkeypatch.setattr("thesaurus_builder.cli.drafting.can_ask", lambda: True)
    command = ["build", "--project", folder, "--workers", 1, "--assistant", server.address]
    declined = run(*command, typed="\n")
    assert "will be sent there, unencrypted. Do you agree? [y/N]" in declined.output
    assert declined.exit_code != 0 and server.requests == [] and not read_connection(folder)
    assert run(*command, typed="y\n").exit_code == 0 and server.requests
    again = run(*command)
    assert again.exit_code == 0 and "agree" not in again.output


def test_a_received_project_cannot_turn_it_on(connected, server, tmp_path):
    theirs = shutil.copytree(connected, connected.with_name("theirs"))
    connect_assistant(theirs, server.address)
    shutil.rmtree(connected)
    theirs.rename(connected)  # into the very folder where ours was connected
    build((), connected, workers=1)
    with (connected / "thesaurus.toml").open("a", encoding="utf-8") as file:
        file.write(f'\nassistant = "{server.address}"\n')
    with pytest.raises(ThesaurusBuilderError, match="no setting “assistant”"):
        build((), connected, workers=1)
    assert server.requests == []


def test_the_command_asks_remembers_and_forgets(folder, server):
    done = run("build", "--project", folder, "--workers", 1, "--assistant", server.address)
    assert done.exit_code == 0 and "suggestions to review" in done.stdout
    assert MODEL in (folder / "exports/assistant.csv").read_text("utf-8-sig")
    assert MODEL in run("show", "cash", "--project", folder).stdout
    run("build", "--project", folder, "--workers", 1, "--assistant", "")
    assert read_connection(folder) is None


def test_only_our_key_is_sent_and_it_is_never_kept(connected, server, computer, monkeypatch):
    for name in "API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID":
        monkeypatch.setenv(f"OPENAI_{name}", "for-another-service")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: for-another-service")
    ask_assistant(connected, "cash", tasks=["synonym"])
    assert {name.lower() for _, headers, _ in server.requests for name in headers} == {
        *("host", "accept", "content-type", "content-length", "user-agent")
    }
    monkeypatch.setenv(KEY_VARIABLE, "key-9f3a")
    ask_assistant(connected, "cash", tasks=["definition", "scope-note"])
    assert server.requests[-1][1]["authorization"] == "Bearer key-9f3a"
    server.fault = lambda to, _: to.send({"error": {"message": "Bad key-9f3a"}}, 400)
    ask_assistant(connected, "tax", progress=(notes := Notes()))
    assert "(400: Bad …)" in notes.said
    assert b"key-9f3a" not in everything_in(connected, computer)


def test_no_proxy_and_no_redirect_takes_it_elsewhere(connected, server, monkeypatch):
    with mock_server() as other:
        for name in "http_proxy", "HTTP_PROXY", "ALL_PROXY", "OPENAI_BASE_URL":
            monkeypatch.setenv(name, other.address)
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("NO_PROXY", "")
        assert ask_assistant(connected, "cash", tasks=["synonym"])
        server.fault = lambda to, _: to.send(b"", 307, location=other.address + to.path)
        assert ask_assistant(connected, "tax", progress=(notes := Notes())) == []
    assert other.requests == [] and "redirects" in notes.said


@pytest.mark.parametrize("models", [["small", "large"], ["large:120b-cloud"]])
def test_a_model_is_never_guessed(connected, server, models):
    server.models = models
    ask_assistant(connected, "cash", progress=(notes := Notes()))
    assert all(name in notes.said for name in models) and "--assistant-model" in notes.said
    assert [body for *_, body in server.requests] == [None]


def test_a_model_is_not_named_by_its_path(connected, server):
    server.models = ["/home/someone/models/small.gguf", "nomic-embed-text"]
    assert {one.model for one in ask_assistant(connected, "cash")} == {"small"}
    assert b"someone" not in everything_in(connected)

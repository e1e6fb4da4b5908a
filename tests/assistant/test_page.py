"""Connecting, asking and answering, in a browser."""

import json
import time

from playwright.sync_api import expect

from tests.assistant.mock import MODEL, usual
from tests.assistant.test_suggestions import now
from tests.web.conftest import listening
from tests.web.taxonomist import Taxonomist, ask
from tests.web.test_accessibility import Inspector
from thesaurus_builder import Project, ask_assistant, build
from thesaurus_builder.assistant.connection import read_connection
from thesaurus_builder.web.workspace import Workspace

MARKUP = "<img src=x onerror=alert()> is what the bank holds."


def test_from_connecting_to_accepting(page, folder, server):
    build((), folder, workers=1, language="en,de")
    server.answer = lambda kind, term: MARKUP if kind == "scope-note" else usual(kind, term)
    with listening(Workspace(folder, "A")) as address:
        user = Inspector(page, address)
        user.go("Assistant")
        user.click("Connect…")
        user.fill("Address", server.address)
        user.click("Connect")
        expect(page.locator("main")).to_contain_text(f"{MODEL} at {server.address}/v1, on this")
        user.find("cash")
        user.press("h")
        user.inspect("Asking")
        user.click("Ask")
        tick = page.locator("label.tick", has_text="ready money")
        expect(tick).to_contain_text(f"{MODEL} · not in the documents")
        expect(tick.locator("input")).not_to_be_checked()
        user.inspect("Card")
        user.go("Assistant")
        expect(page.locator(".assisted")).to_contain_text(MARKUP)
        user.inspect("List")
        user.click(f"Reject: {MARKUP}")
        user.click("Edit: ready money")
        user.fill("Wording", "ready cash")
        user.click("Accept")
        expect(page.locator(".assisted")).not_to_contain_text("ready")
        assert page.locator("main img").count() == 0
        user.go("Translations")
        expect(page.locator(".offer")).to_contain_text(
            f"BargeldSuggested by the language model {MODEL}"
        )
        user.go("Clusters")
        user.press("m")
        user.click("Accept…: bookkeeping")
        user.select("Type", "They are all kinds of it")
        user.click("Accept")
    accepted = now(folder, only_accepted=True)
    assert "cash UF ready cash" in accepted and any(" BT bookkeeping" in x for x in accepted)
    assert not any("onerror" in line or "ready money" in line for line in now(folder))
    assert not user.found, "\n".join(user.found)


def test_another_computer_is_connected_only_after_agreeing(page, folder):
    with listening(Workspace(folder, "A")) as address:
        user = Taxonomist(page, address)
        user.go("Assistant")
        user.click("Connect…")
        user.fill("Address", "https://models.invalid")
        user.fill("Model", "large")  # so that connecting sends nothing
        user.click("Connect")
        assert "passages of this project's documents will be sent there" in user.text("dialog")
        assert read_connection(folder) is None
        user.click("I agree: send them there")
        expect(page.locator("main")).to_contain_text("on another computer")
        user.click("Disconnect")
        assert read_connection(folder) is None


def test_the_review_goes_on_meanwhile_and_it_can_be_cancelled(page, connected, server):
    ask_assistant(connected, "cash", tasks=["synonym"])
    server.fault = lambda *_: len(server.requests) > 4 and server.ended.wait()
    with listening(Workspace(connected, "A")) as address:
        user = Taxonomist(page, address)
        ask(address, "api/assistant/ask", {"tasks": ["scope-note"]})
        user.go("Assistant")
        expect(page.locator(".assisting")).to_contain_text("Assistant: 1 of ")
        user.click("Accept: ready money")
        user.click("Cancel")
        expect(page.locator("#notice")).to_contain_text("Cancelled")
        expect(page.locator(".assisted > li")).to_have_count(1)
    assert "cash UF ready money" in now(connected, only_accepted=True)


def test_it_is_asked_after_a_build_on_the_page(connected):
    workspace = Workspace(connected, "A")
    with listening(workspace) as address:
        ask(address, "api/build/start", {})
        while workspace.is_building or workspace.assistant.state == "running":
            time.sleep(0.05)
        status = json.loads(ask(address, "api/status")[1])
    assert status["assisted"] == len(Project.open(connected).assistant_suggestions()) > 0

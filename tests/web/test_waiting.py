"""However slow the machine, the page is busy until an action is over."""

import pytest

from tests.web.keyboard import Keyboard

# An observer sees even a pause too short for a test's polling to catch.
RECORD_PAUSES = """() => {
  window.pauses = [];
  new MutationObserver(() => document.body.ariaBusy === "false" && pauses.push({
    concept: document.querySelector(".title h2").firstChild.data,
    row: document.querySelector("[role=treeitem][aria-selected=true] .text")?.textContent,
    dialogs: document.querySelectorAll("dialog").length,
  })).observe(document.body, { attributeFilter: ["aria-busy"] });
}"""


@pytest.fixture
def user(page, address):
    user = Keyboard(page, address)
    user.find("cash")
    return user


@pytest.mark.parametrize("key", ["w", "Shift+N", "n"])
def test_a_dialog_keeps_the_page_busy_until_its_result_is_shown(user, key):
    user.press(key)
    user.page.keyboard.insert_text("vault")
    user.page.evaluate(RECORD_PAUSES)
    user.press("Enter")
    first, *_ = user.page.evaluate("pauses")
    assert (first["concept"], first["dialogs"]) == ("vault", 0)
    assert first["row"].endswith("vault")


def test_a_link_makes_the_page_busy_at_once(user):
    follow = "(link) => (link.click(), document.body.ariaBusy)"
    assert user.page.locator("nav a[href='#history']").evaluate(follow) == "true"


def test_the_focus_comes_back_from_a_dialog(user):
    user.page.get_by_role("button", name="Add a UF").focus()
    user.press("Enter")
    user.enter("money")
    assert user.text(":focus").startswith("Add a UF")
    user.press("w")
    user.enter("petty cash")
    assert user.page.evaluate("document.activeElement.id") == "screen"


def test_a_notice_counts_its_time_only_once_the_page_is_ready(user):
    held = []
    user.page.route("**/api/status?*", lambda route: held.append(route))
    with user.page.expect_request("**/api/status?*"):
        user.page.keyboard.press("a")
    notice = user.page.locator(".notice")
    clock = "(notice) => notice.getAnimations()[0]"
    assert notice.evaluate(f"{clock}.playState") == "paused"
    while not held:
        user.page.wait_for_timeout(10)
    held[0].continue_()
    user.wait()
    assert notice.evaluate(f"{clock}.playState") == "running"
    notice.evaluate(f"{clock}.finish()")
    user.wait()
    assert notice.count() == 0

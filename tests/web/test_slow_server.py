"""Every key and click acts on what the user saw, however slow the server is."""

import re

import pytest

from tests.review.samples import concept, queued_clusters
from tests.web.keyboard import accepted
from tests.web.taxonomist import Taxonomist, ask
from thesaurus_builder.review.decisions import Judgement
from thesaurus_builder.review.judging import judged

DELAY_ANSWERS = """(delay) => {
  const prompt = window.fetch;
  window.fetch = async (...request) => {
    const answer = await prompt(...request);
    await new Promise((wake) => setTimeout(wake, delay));
    return answer;
  };
}"""


class Hurried(Taxonomist):
    def slow_down(self, delay=400):
        self.page.evaluate(DELAY_ANSWERS, delay)

    def rattle(self, *keys):
        """Without waiting between the keys."""
        for key in keys:
            self.page.keyboard.press(key)
        self.wait()

    def double_click(self, control, *, after_redrawing):
        control.hover()
        for count in (1, 2):
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            if after_redrawing:
                self.wait()
        self.wait()


@pytest.fixture
def user(page, fixed_draft, address):
    return Hurried(page, f"{address}#clusters")


def open_card(user, term):
    user.page.evaluate("(id) => { location.hash = `tree/${id}` }", concept(term))
    user.page.wait_for_selector(f".title h2:text-is('{term}')")
    user.wait()


def terms(project):
    return {line for line in accepted(project) if not re.search(" [A-Z]{2,3} ", line)}


def standing(project, count):
    state = project.review_state()
    return [judged(state, cluster).standing for cluster in queued_clusters(project, count)]


def test_keys_pressed_during_a_save_go_to_the_next_card(user, project):
    user.slow_down()
    user.rattle(*"b4b4", *"dodx", "Backspace", *"ds", "Enter", "5")
    assert standing(project, 3) == [
        Judgement("b", "", 4),
        Judgement("b", "", 4),
        Judgement("d", "odds", 5),
    ]


def test_answers_an_undo_and_a_dialog_are_typed_ahead(user, project):
    open_card(user, "bank")
    user.slow_down()
    user.rattle("6", "a", "r", "z", "a", "n", *"vault", "Enter", "m", *"income", "Enter")
    assert terms(project) == {"asset", "bank", "current asset", "vault", "income"}
    assert {"vault UF cash", "vault BT income", "current asset BT asset"} < accepted(project)
    assert "bank UF lender" not in accepted(project)


def test_a_key_after_a_move_answers_the_row_moved_to(user, project):
    open_card(user, "bank")
    user.slow_down()
    user.rattle("j", "j", "a")
    assert accepted(project) == {"asset", "fixed asset", "fixed asset BT asset"}


def test_rows_are_ticked_picked_up_and_put_down_ahead(user, project):
    open_card(user, "bank")
    user.slow_down()
    user.rattle("Space", "j", "j", "Space", "x", "j", "v")
    assert {"bank BT expense", "fixed asset BT expense"} < accepted(project)
    assert terms(project) == {"bank", "fixed asset", "expense"}


def test_a_branch_that_has_changed_is_not_accepted_unseen(user, project):
    open_card(user, "bank")
    user.press("b")
    project.review("B").reject(("cash", "BT", "current asset"))
    user.press("Enter")
    assert "has changed" in user.text("dialog .problem")
    assert accepted(project) == set()


def test_keys_after_a_refusal_are_ignored_and_that_is_said(user, project):
    user.find("cash")
    user.slow_down()
    user.rattle("m", *"nowhere", "Enter", "Escape", "a")
    assert "no term “nowhere”" in user.text("dialog .problem")
    assert "Ignored 2 keys" in user.text("#notice")
    assert accepted(project) == set()


def test_keys_are_not_given_to_a_card_that_was_not_listed_next(user, project):
    open_card(user, "bank")
    project.review("B").keep("current asset", under="asset")
    user.slow_down()
    user.rattle("a", "a")
    assert terms(project) == {"asset", "bank", "current asset"}
    assert "Ignored 1 key" in user.text("#notice")


def test_what_is_typed_into_the_outgoing_card_does_not_answer_the_next(user, project):
    open_card(user, "bank")
    held = []
    user.page.route("**/api/decide", lambda route: held.append(route))
    with user.page.expect_request("**/api/decide"):
        user.page.keyboard.press("a")
    user.page.get_by_label("Comment").click()
    user.page.keyboard.type("rare")
    while not held:
        user.page.wait_for_timeout(10)
    held[0].continue_()
    user.wait()
    assert (terms(project), len(project.review_state().log)) == ({"asset", "bank"}, 1)
    assert "Ignored 4 keys" in user.text("#notice")


@pytest.mark.parametrize("letter", "de")
def test_a_score_straight_after_the_type_is_not_a_name(user, project, letter):
    user.press(letter)
    user.page.keyboard.insert_text("odds")
    user.press("Enter", "3")
    user.page.get_by_label("Show", exact=True).select_option("all")
    user.wait()
    user.press("Escape", letter, "4")
    assert standing(project, 1) == [Judgement(letter, "odds", 4)]


def test_a_score_with_no_name_asks_for_one(user, project):
    user.press("e", "4")
    assert "Name the concept first" in user.text("#notice")
    assert user.page.input_value("[name=concept]") == ""
    user.press("4", "Enter", "4")
    assert project.review_state().log == []
    user.press(*"401k", "Enter", "4")
    assert standing(project, 1) == [Judgement("e", "401k", 4)]


@pytest.mark.parametrize("after_redrawing", [False, True])
def test_a_double_click_acts_on_one_row(user, project, address, after_redrawing):
    for term in ("cash", "profit"):
        for reviewer, answer in ("A", "accept"), ("B", "reject"):
            key = f'["concept", "{concept(term)}"]'
            said = {"action": "answer", "key": key, "answer": answer, "reviewer": reviewer}
            ask(address, "api/decide", said)
        ask(address, f"api/inputs/add?as=document&name={term}.txt", term.encode())
    if not after_redrawing:
        user.slow_down()

    for screen, label in ("Reviewers", "Let this hold"), ("Build", "Remove"), ("Tree", "Reject"):
        user.go(screen)
        control = user.page.locator(f"main button:text-is('{label}')")
        if screen == "Build":
            control = user.page.get_by_role("button", name="Remove cash.txt")
        user.double_click(control.first, after_redrawing=after_redrawing)
        assert user.page.locator(".notice.failed").count() == 0
    state = project.review_state()
    assert (len(state.disagreements()), len(state.log)) == (1, 6)
    assert [file.name for file in (project.folder / "documents").iterdir()] == ["profit.txt"]


def test_clicks_on_other_rows_during_a_save_all_count_once(user, project, address):
    for text in ("ash", "elm", "oak"):
        ask(address, "api/decide", {"action": "add-concept", "text": text})
    user.go("History")
    user.slow_down(1000)
    user.page.evaluate(
        """() => [1, 1, 3].forEach((n) =>
             document.querySelector(`[aria-label="Undo decision ${n}"]`).click())"""
    )
    user.wait()
    assert accepted(project) == {"elm"}
    assert len(project.review_state().log) == 5
    assert user.page.locator(".notice.failed").count() == 0

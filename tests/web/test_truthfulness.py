"""The page loses nothing that was typed, and says only what is so."""

import json
import shutil
from datetime import date

import pytest

from tests.formats.test_consumers import violations
from tests.review.groups import named_group
from tests.web.conftest import listening
from tests.web.taxonomist import Taxonomist, ask, serving
from thesaurus_builder.formats import FORMATS
from thesaurus_builder.project.settings_file import read_settings
from thesaurus_builder.web.workspace import Workspace
from thesaurus_builder.workflows.recorder import Recorder


@pytest.fixture
def user(page, address):
    return Taxonomist(page, address)


@pytest.fixture
def other(user, address):
    return Taxonomist(user.page.context.new_page(), address)


@pytest.mark.parametrize(
    ("listing", "keys"),
    [("BT", ["o", "ArrowDown", "Enter"]), ("Terms", ["1"]), ("Terms", ["m", "ArrowDown", "Enter"])],
)
def test_a_comment_goes_with_a_correction(user, project, listing, keys):
    user.filter("fixed asset", listing)
    user.press("c")
    user.enter("Not a kind.")
    user.press(*keys)
    (decision,) = project.review_state().log
    assert "Not a kind." in {assessment.comment for assessment in decision.assessments}


def test_a_note_is_shown_and_edited_with_its_line_breaks(user):
    user.find("cash")
    user.press("t")
    user.page.keyboard.insert_text("Coins.\nNotes.")
    user.click("Save")
    assert "Coins.\nNotes." in user.text(".lines")
    user.page.get_by_role("button", name="Edit: Scope note").click()
    assert user.page.input_value("dialog textarea") == "Coins.\nNotes."


def test_two_tabs_keep_both_edits_of_a_list(user, other, project):
    for tab in user, other:
        tab.go("Lists")
    for tab, word in (user, "widget"), (other, "gadget"):
        tab.fill("Entries", tab.page.get_by_label("Entries").input_value() + word)
    for tab in user, other:
        tab.click("Save")
    assert "both changes" in other.text("#notice")
    saved = (project.folder / "lists/stop-words.txt").read_text(encoding="utf-8")
    assert {"widget", "gadget"} <= set(saved.splitlines())
    assert other.page.get_by_label("Entries").input_value() == saved


def test_edits_of_a_list_that_contradict_each_other_are_refused(project, address):
    edit = {
        "as": "abbreviations",
        "was": json.loads(ask(address, "api/list?name=abbreviations")[1])["text"],
    }
    assert ask(address, "api/list/save", edit | {"text": "PV = present value"})[0] == 200
    status, answer = ask(address, "api/list/save", edit | {"text": "PV = par value"})
    assert (status, "changed elsewhere" in answer) == (400, True)
    assert "present value" in (project.folder / "lists/abbreviations.txt").read_text("utf-8")


def test_a_second_tab_does_not_overwrite_a_setting_unseen(user, other, project):
    for tab in user, other:
        tab.go("Settings")
    other.page.get_by_label("Title").fill("Second")
    user.fill("Title", "First")
    other.press("Tab")
    assert read_settings(project.folder).title == "First"
    assert "Not saved: “Second”" in other.text("main")
    other.fill("Title", "Second")
    assert read_settings(project.folder).title == "Second"


def test_what_succeeds_is_not_shown_as_a_failure(page, sample_draft, tmp_path):
    folder = shutil.copytree(sample_draft.folder, tmp_path / "copy")
    Recorder(folder).decide("A", named_group, "Statements", "balance sheet")
    with listening(Workspace(folder, "A")) as address:
        user = Taxonomist(page, address)
        user.go("Tree")
        user.press("Shift+G", "n")
        user.enter("Odds and ends")
        assert page.get_attribute(".notice", "class") == "notice done"
        assert user.text(".title h2") == "Odds and ends"
        user.press("Shift+N")
        user.enter("widget")
        user.press("z")
        assert page.get_attribute(".notice", "class") == "notice done"


def test_export_says_which_formats_cannot_mark_suggestions(user, tmp_path):
    user.go("Export")
    unmarked = user.page.locator(".downloads button:has(.caution) strong").all_inner_texts()
    assert unmarked == [f.description for f in FORMATS.values() if not f.marks_suggestions]
    with user.page.expect_download():
        user.page.get_by_role("button", name="Zthes").click()
    user.wait()
    assert "they look accepted" in user.text(".notice.warning")
    assert "tick “Only what has been accepted”" in user.text(".notice.warning")
    user.press("a")
    assert user.page.locator(".downloads .caution").count() == 0


def test_vocpub_is_made_valid_on_the_page(user, tmp_path):
    def download():
        user.go("Export")
        with user.page.expect_download() as saved:
            user.page.get_by_role("button", name="VocPub").click()
        user.wait()
        saved.value.save_as(tmp_path / "vocpub.ttl")
        return violations(tmp_path / "vocpub.ttl", "vocpub-validator.ttl")

    user.find("cash")
    user.press("a")
    assert len(download()) == 2
    assert "“Creator” under Settings" in user.text("#notice")
    user.go("Settings")
    for label in "Creator", "Publisher":
        user.fill(label, "The Library <https://library.test/>")
    assert download() == []
    assert "refuse" not in user.text("#notice")


def test_the_score_scale_keeps_to_one_line(user):
    user.go("Clusters")
    user.page.set_viewport_size({"width": 1280, "height": 800})
    label = user.page.get_by_text("closely related").bounding_box()
    assert label["height"] < user.page.locator(".scores").bounding_box()["height"]


def test_a_dated_version_is_followed_by_a_date(user, address):
    ask(address, "api/decide", {"action": "add-concept", "text": "vault"})
    ask(address, "api/setting", {"name": "base_iri", "value": "https://library.test/"})
    user.release("2025-06")
    user.click("Release…")
    assert user.page.get_by_label("Version").input_value() == f"{date.today():%Y-%m}"


def test_a_build_cut_off_by_a_restart_is_said_to_be_over(page, project):
    with serving("--project", project.folder) as (server, address):
        user = Taxonomist(page, address)
        user.go("Build")
        page.keyboard.press("b")
        page.wait_for_selector(".working")
        server.kill()
        server.wait()
    page.get_by_text("The server stopped during the build").wait_for()
    user.wait()
    assert page.locator(".working").count() == 0
    assert "running" not in user.text("nav")
    with listening(Workspace(project.folder)) as address:
        user = Taxonomist(page, address)
        user.go("Build")
        assert "was cut off" in user.text("main")
        user.build()
        assert "was cut off" not in user.text("main")

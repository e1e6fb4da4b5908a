"""The page's list of what was read."""

from tests.corpus.samples import pdf, printed, write
from tests.web.conftest import listening
from tests.web.keyboard import Keyboard
from thesaurus_builder import build
from thesaurus_builder.web.workspace import Workspace


def test_each_document_shows_how_much_was_read_and_its_text(page, project, tmp_path):
    files = {f"note {n:03}.txt": f"Count cash box {n}." for n in range(120)}
    files["two.pdf"] = pdf(printed(["Count <b>the</b> cash."]), printed(["Sell the land today."]))
    files["long.txt"] = "".join(f"This is line {n} of the long one.\n\n" for n in range(4000))
    build([write(tmp_path / "more", files)], project.folder)
    with listening(Workspace(project.folder, "reviewer A")) as address:
        user = Keyboard(page, f"{address}#build")
        user.activate("What was read")
        page.get_by_text("100 of 122 documents").wait_for()
        page.get_by_role("button", name="Show more").click()
        row = page.get_by_role("row").filter(has_text="two.pdf")
        row.wait_for()
        assert row.locator("td").all_inner_texts() == ["two.pdf", "7", "2", "2", "Text"]
        row.get_by_role("button").click()
        shown = [line for line in user.text(".document-text").split("\n") if line]
        assert shown == ["Page 1", "Count <b>the</b> cash.", "Page 2", "Sell the land today."]
        user.press("Escape")
        page.get_by_label("Find a document").fill("LONG")
        page.get_by_text("1 of 1 document").wait_for()
        page.get_by_label("Text of long.txt").click()
        page.get_by_role("dialog").get_by_role("button", name="Show more").click()
        user.wait()
        assert page.locator(".document-text .stack p").count() == 4000

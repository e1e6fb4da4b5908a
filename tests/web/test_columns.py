"""Correcting on the page how a table is read."""

import pytest

from tests.formats.reading import save_book
from tests.web.taxonomist import Taxonomist, ask
from thesaurus_builder.project.settings_file import read_settings

SHEETS = {
    "Read me": "Kept by the finance team.",
    "Terms": "Ledger terms\n\nRef|Term|Name|Sits in|Nicknames\n10|AS|assets\n"
    "11|CA b|cash|10|money, funds, readies\n12|PC c|petty cash|11\n20|LI d|liabilities",
}


@pytest.fixture
def user(page, address):
    return Taxonomist(page, address)


def tree(user):
    lines = user.page.get_by_label("Preview").locator("li")
    return lines.evaluate_all("(all) => all.map((li) => [li.style.paddingLeft, li.innerText])")


def test_a_table_is_corrected_beside_its_tree_and_remembered(project, user, tmp_path):
    user.go("Build")
    user.upload("Choose: Thesaurus to extend", save_book(tmp_path / "ours.xlsx", SHEETS))
    assert "“Term” and “Name” could both hold the terms" in user.text(".table-result")
    assert "--columns" not in user.text("dialog")
    user.click("Use it")
    assert read_settings(project.folder).extend is None

    user.select("Role: Term", "ignore")
    user.select("Role: Nicknames", "UF")
    assert tree(user) == [
        ["0rem", "assets"],
        ["1.1rem", "cashfunds · money · readies"],
        ["2.2rem", "petty cash"],
        ["0rem", "liabilities"],
    ]
    user.click("Use it")
    assert "ours.xlsx has 4 concepts" in user.text("#notice")
    assert read_settings(project.folder).columns == ("extend: Term=ignore; Nicknames=UF",)

    user.click("Columns: Thesaurus to extend")
    user.select("Role: Sits in", "RT")
    assert {indent for indent, _ in tree(user)} == {"0rem"}
    user.click("Use it")
    assert read_settings(project.folder).columns_of("extend").endswith("Sits in=RT")


def test_an_unclear_list_is_shown_and_can_be_taken_as_it_is(project, user, tmp_path):
    (tmp_path / "mine.csv").write_text("Ours,Theirs,N\ncash,money,1\nstock,inventory,2\n")
    user.go("Build")
    user.upload("Replace: Term list", tmp_path / "mine.csv")
    user.click("Read it as shown")
    assert [text for _, text in tree(user)] == ["cash", "stock"]
    user.click("Use it")
    assert (project.folder / "lists/terms.txt").read_text("utf-8") == "cash\nstock\n"


def test_the_documents_columns_are_a_setting(project, address):
    status, answer = ask(address, "api/setting", {"name": "columns", "value": "Transcript=text"})
    assert status == 200 and "Transcript=text" in answer
    assert read_settings(project.folder).columns == ("corpus: Transcript=text",)

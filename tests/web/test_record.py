"""The whole record, mappings and the sheet of concepts, in Chromium."""

import pytest

from tests.review.samples import concept
from tests.review.test_concept_sheets import edited
from tests.web.keyboard import accepted
from tests.web.taxonomist import Taxonomist
from tests.web.test_accessibility import Inspector
from thesaurus_builder import Project
from thesaurus_builder.thesaurus.values import Label, Link, Mapping, Note, Value

CASH, ASSET = concept("cash"), concept("asset")


@pytest.fixture
def user(page, address):
    return Taxonomist(page, address)


def now(project):
    return Project.open(project.folder).thesaurus()


def open_record(user, key):
    user.page.evaluate("(key) => { location.hash = `tree/${key}` }", key)
    user.page.wait_for_selector(f".card code:text('{key}')")
    user.wait()
    if not user.page.locator(".record").count():
        user.press("o")


def save(user, button="Save", **fields):
    dialog = user.page.locator("dialog")
    for name, value in fields.items():
        control = dialog.locator(f"[name={name}]")
        control.select_option(value) if name in ("role", "kind") else control.fill(value)
    user.click(button)


def test_every_field_of_a_record_is_edited(user, project):
    Project.open(project.folder).review("reviewer A").move("cash", "bank", under="asset")
    open_record(user, CASH)
    user.click("Instance of: asset")
    assert user.page.evaluate("document.activeElement.ariaPressed") == "true"
    user.click("Add a label or translation")
    save(user, text="Bargelt", language="DE", role="prefLabel")
    user.click("Edit: label Bargelt")
    save(user, text="Bargeld")
    user.click("Add a label or translation")
    save(user, text="<i>cahs</i>", language="en", role="hiddenLabel")
    user.click("Add a label or translation")
    save(user, text="argent", language="fr", role="prefLabel")
    user.click("Remove: label argent")
    user.click("Add a note in any language")
    save(user, text="Münzen.", kind="definition", language="German")
    assert "not a language code" in user.text("dialog .problem")
    save(user, language="de")
    user.click("Give it a notation")
    save(user, notation="1.10")
    user.click("Add to a collection")
    save(user, "Add", group="Money")
    user.click("Add a mapping")
    save(user, target="means of payment", kind="broadMatch")
    user.click("Add a mapping")
    save(user, target="urn:x:1", kind="relatedMatch")
    user.click("Remove: urn:x:1")
    assert "<i>cahs</i>" in user.text(".record") and "Means of payment" in user.text(".record")

    open_record(user, ASSET)
    user.click("Sort its narrower terms")
    for term in ("cash", "bank"):
        user.page.locator("dialog").get_by_label(term, exact=True).check()
    save(user, group="by form")
    open_record(user, concept("bank"))
    user.click("Take out: by form")

    thesaurus = now(project)
    cash = thesaurus.concepts[CASH]
    assert thesaurus.kind_of(Link.broader(CASH, ASSET)) == "instance"
    assert set(cash.preferred) == {Label("cash", "en"), Label("Bargeld", "de")}
    assert (cash.hidden, cash.notations) == ((Label("<i>cahs</i>", "en"),), (Value("1.10"),))
    assert Note("definition", "Münzen.", "de") in cash.notes
    assert cash.mappings == (Mapping("broadMatch", "http://example.com/money"),)
    groups = {(g.labels[0].text, g.under, g.members) for g in thesaurus.groups.values()}
    assert groups == {("Money", "", (CASH,)), ("by form", ASSET, (CASH,))}


def test_each_mapping_is_confirmed_on_the_compare_screen(user, project):
    user.go("Compare")
    user.click("Compare")
    kinds = {
        "Exact": "exact",
        "Close": "close",
        "Broader": "broad",
        "Narrower": "narrow",
        "Related": "related",
    }
    for name, kind in kinds.items():
        user.click(f"{name}: cash to Cash")
        mappings = now(project).concepts[CASH].mappings
        assert mappings == (Mapping(f"{kind}Match", "http://example.com/cash"),)
        assert user.button(f"{name}: cash to Cash").get_attribute("aria-pressed") == "true"
    user.click("None: cash to Cash")
    assert now(project).concepts[CASH].mappings == () and "1 of 1 answered" in user.text("main")
    user.click("None: cash to Cash")
    assert "0 of 1 answered" in user.text("main")
    user.click("Map another term…")
    save(user, term="bank", target="Means of payment", kind="relatedMatch")
    assert user.button("Related: bank to Means of payment").get_attribute("aria-pressed") == "true"


def test_a_sheet_of_concepts_is_previewed_recorded_and_undone(user, project, tmp_path):
    user.go("Sheets")
    user.select("Save as", "CSV")
    user.fill("Translate into", "de, fr")
    sheet = user.download("Download the concepts", tmp_path)
    assert "term (fr)" in sheet.read_text("utf-8-sig")
    Project.open(project.folder).review("reviewer B").rename("bank", "lender", keep_old=False)
    changes = {"cash": {"term": "money", "reviewer": "C"}, "bank": {"term": "banker"}}
    user.upload("Choose the sheet…", edited(sheet, changes, {"term": "gold", "BT": "money"}))
    shown = user.text("main")
    assert "concepts.csv has 2 changed rows by C" in shown
    assert "was “bank” and is now “lender” in the project, but “banker” in the sheet" in shown
    assert accepted(project) == {"lender"}
    user.click("Record 2 changed rows, skipping the bad rows")
    assert accepted(project) == {"lender", "money", "gold", "gold BT money"}
    user.click("Undo")
    assert accepted(project) == {"lender"}


def test_axe_finds_nothing_serious_in_a_full_record_or_the_mappings(page, address, project):
    review = Project.open(project.folder).review("reviewer A")
    review.set_kind("cash", "asset", "generic")
    review.group("by form", "cash", under="asset")
    review.group("Money", "cash")
    review.add_hidden_label("cash", "cahs")
    review.match("cash", "http://example.com/cash", kind="closeMatch")
    user = Inspector(page, address)
    open_record(user, CASH)
    user.inspect("Record")
    user.go("Compare")
    user.inspect("Compare")
    assert user.found == []

import csv

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.languages.samples import labels
from tests.web.conftest import listening
from tests.web.test_accessibility import Inspector
from thesaurus_builder import Project, ThesaurusBuilderError, export_sheet, import_sheet, release
from thesaurus_builder.models.encoder import open_encoder
from thesaurus_builder.thesaurus.values import Label
from thesaurus_builder.web.workspace import Workspace
from thesaurus_builder.workflows.evidence import CorpusEvidence
from thesaurus_builder.workflows.ranking.rows import Rows


def accepted(project, language="fr"):
    return labels(Project.open(project.folder).thesaurus(only_accepted=True), language)


def test_keeping_a_term_leaves_its_translation_to_the_translator(bilingual):
    with bilingual.review("A") as review:
        review.accept("battery", "generator")
        assert accepted(bilingual) == {}
        assert review.translations("battery", "fr")[0].label == "batterie"
        review.translate("battery", "batterie", "fr")
        review.translate("generator", "alternateur", "fr")
        assert accepted(bilingual) == {"battery": "batterie", "generator": "alternateur"}
        assert not review.thesaurus().labelled(Label("générateur", "fr"))
        review.undo()
        assert labels(review.thesaurus(), "fr")["generator"] == "générateur"


@pytest.mark.parametrize("kept", [(), ("storm",), ("cadastre",), ("storm", "cadastre")])
@pytest.mark.parametrize("answer", [("storm", "cadastre", "fr"), ("cadastre", "storm", "en")])
def test_two_concepts_of_different_languages_are_joined(bilingual, kept, answer):
    with bilingual.review("A") as review:
        (storm,) = review.thesaurus().labelled(Label("storm", "en"))
        for term in kept:
            review.accept(term)
        review.translate(*answer)
        thesaurus = review.thesaurus(only_accepted=True)
    assert [concept.id for concept in thesaurus.concepts_in_use()] == [storm]
    assert set(thesaurus.concepts[storm].preferred) == {("storm", "en"), ("cadastre", "fr")}


def test_a_workbook_goes_out_and_comes_back_once(bilingual, tmp_path):
    export_sheet(file := tmp_path / "french.xlsx", bilingual.folder, translations="FR")
    book = openpyxl.load_workbook(file)
    header, *body = book.worksheets[0].iter_rows()
    rows = {row[1].value: dict(zip((c.value for c in header), row, strict=True)) for row in body}
    assert "cadastre" not in rows
    assert [rows[x]["suggestion_1"].value for x in ("battery", "brake")] == ["batterie", "frein"]
    rows["battery"]["translation"].value, rows["brake"]["translation"].value = "batterie", " frein"
    rows["storm"]["comment"].value = "tempête or orage?"
    book.save(file)
    assert len(import_sheet(file, bilingual.folder, reviewer="T").answers) == 3
    assert accepted(bilingual) == {"battery": "batterie", "brake": "frein"}
    with bilingual.review("T") as review:
        review.translate("brake", "frein moteur", "fr")
    again = import_sheet(file, bilingual.folder, reviewer="T")
    assert (again.decision, again.repeated) == (None, 3)
    assert accepted(bilingual)["brake"] == "frein moteur"


def test_rows_that_cannot_hold_are_named_and_nothing_is_recorded(bilingual, tmp_path):
    export_sheet(file := tmp_path / "french.csv", bilingual.folder, translations="fr")
    with file.open(encoding="utf-8-sig", newline="") as text:
        ids = {row["term"]: row["id"] for row in csv.DictReader(text)}
    rows = [
        f"{ids['storm']};storm;fr;orage",
        f"{ids['brake']};brake;fr;orage",
        f"{ids['rotor']};battery;fr;pile",
        ";no such term;fr;rien",
        ";voltage;fr;tension",
    ]
    file.write_text("\n".join(["ID;Term;Language;Translation", *rows]), encoding="utf-8")
    with pytest.raises(ThesaurusBuilderError, match=r"(?s)row 3: .*already.*row 4: .*row 5: "):
        import_sheet(file, bilingual.folder, reviewer="T")
    assert accepted(bilingual) == {}
    import_sheet(file, bilingual.folder, reviewer="T", skip_bad_rows=True)
    assert accepted(bilingual) == {"storm": "orage", "voltage": "tension"}


def test_a_later_part_goes_on_from_one_that_was_answered(bilingual, tmp_path):
    def terms(**options):
        export_sheet(file := tmp_path / "part.csv", bilingual.folder, translations="fr", **options)
        with file.open(encoding="utf-8-sig", newline="") as text:
            return [row["term"] for row in csv.DictReader(text)]

    every, first = terms(), terms(size=3)
    with bilingual.review("T") as review:
        for number, term in enumerate(first):
            review.translate(term, f"mot {number}", "fr")
    assert first + terms(size=3, part=2) == every[:6]


def test_a_concept_of_the_second_language_has_its_sentence_and_places(bilingual):
    (concept,) = bilingual.thesaurus().labelled(Label("cadastre", "fr"))
    (quote,) = CorpusEvidence(bilingual, bilingual.state).quotes([concept])
    assert [quote.text[start:end] for start, end, _ in quote.marks] == ["cadastre"]
    ranker = Rows(bilingual)
    french = open_encoder(language="fr").vectors(["cadastre"])[0]
    assert ranker.space["vectors"][ranker.drafted[concept]] @ french > 0.99


def test_the_queue_and_the_tree_on_the_page(bilingual, page):
    with listening(Workspace(bilingual.folder, "T")) as address:
        user = Inspector(page, address)
        user.go("Translations")
        for term, keys in (("brake", ["1"]), ("generator", ["r"]), ("winter", ["t"])):
            page.get_by_label("Filter").fill(term)
            expect(page.locator(".card h2")).to_contain_text(term)
            user.press("Enter", *keys)
        user.inspect("Translations")
        page.keyboard.type("<b>hiver")
        user.press("Enter")
        user.wait()
        assert accepted(bilingual) == {"brake": "frein", "winter": "<b>hiver"}
        assert "generator" not in labels(Project.open(bilingual.folder).thesaurus(), "fr")
        user.go("Tree")
        user.press("Shift+L")
        user.select("Show the tree in", "French")
        expect(page.locator(".tree [lang=fr]", has_text="<b>hiver")).to_be_visible()
        expect(page.locator(".tree .proposed", has_text="batterie")).to_be_visible()
        user.inspect("Tree")
    assert user.found == []


def test_the_site_is_in_each_language(bilingual, page):
    with bilingual.review("A") as review:
        review.move("battery", "rotor", under="generator")
        review.translate("battery", "batterie", "fr")
        review.translate("generator", "générateur", "fr")
    page.goto((release("1.0", bilingual.folder).folder / "site" / "index.html").as_uri())
    page.get_by_role("link", name="generator").click()
    page.get_by_role("link", name="Français").click()
    expect(page.locator("h1")).to_have_text("générateur")
    expect(page.locator("dt").first).to_have_text("Termes spécifiques")
    expect(page.locator("dd a")).to_have_text(["batterie", "rotor"])
    page.get_by_label("Chercher un terme").fill("batt")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Concepts trouvés pour « batt » : 1.")
    page.get_by_role("link", name="batterie").click()
    page.get_by_role("link", name="English").click()
    expect(page.locator("h1")).to_have_text("battery")

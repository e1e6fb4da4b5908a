"""What a release holds, what stops one, and what lasts from one to the next."""

import datetime
import shutil
import sqlite3
import zipfile
from dataclasses import replace

import pytest
import skosify
from lxml import html
from openpyxl import load_workbook
from rdflib import DCTERMS, OWL, RDF, SKOS, Literal, URIRef

from tests.formats.test_consumers import graph as parsed
from tests.formats.test_consumers import violations
from tests.releasing.samples import BASE, Editor, graph, labels
from tests.review.groups import named_group
from tests.review.samples import TERMS, build_sample
from tests.support import files, run
from thesaurus_builder import Progress, Project, ThesaurusBuilderError, build
from thesaurus_builder.project.releases import list_releases
from thesaurus_builder.review import edits
from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.thesaurus.values import Annotation, Label, Link, Note
from thesaurus_builder.workflows.release import publish
from thesaurus_builder.workflows.release.publish import preview_release, release
from thesaurus_builder.workflows.vocabularies import check


@pytest.fixture
def on(monkeypatch):
    """Sets the day."""

    def set_day(day):
        class Date(datetime.date):
            @classmethod
            def today(cls):
                return cls.fromisoformat(day)

        monkeypatch.setattr(publish, "date", Date)

    return set_day


def rows(made):
    sheet = load_workbook(made.folder / "changes.xlsx")["Changes"]
    return [tuple(cell or "" for cell in row[:4]) for row in sheet.values][1:]


def all_text(folder):
    with zipfile.ZipFile(folder / "changes.xlsx") as book:
        cells = b"".join(map(book.read, book.namelist()))
    return (cells + b"".join(files(folder).values())).decode(errors="ignore")


def test_it_holds_only_what_was_accepted(editor):
    editor.link("current asset", "BT", "asset")
    editor.accept("cash")
    made = release("1.0", editor.folder)
    said = graph(made)
    assert labels(said) == {"asset", "current asset", "cash"}
    pair = URIRef(editor.iri("current asset")), URIRef(editor.iri("asset"))
    assert list(said.subject_objects(SKOS.broader)) == [pair]
    assert not {SKOS.related, SKOS.definition, SKOS.editorialNote} & set(said.predicates())
    assert (made.concepts, list_releases(editor.folder)) == (3, [made])
    text = all_text(made.folder)
    for private in ("depreciation", "turns into cash", "anything of value", "book.txt", "reviewed"):
        assert private not in text


def test_a_quoted_definition_is_released_with_its_source_once_accepted(editor):
    note = Note("definition", "An asset is anything of value.", "en", "book.txt")
    editor.do(edits.answer, [Annotation(editor["asset"], note)], "accept")
    made = release("1.0", editor.folder)
    assert list(map(str, graph(made).objects(None, SKOS.definition))) == [
        "An asset is anything of value. (Source: book.txt)"
    ]


def test_consumers_load_it(editor):
    editor.link("current asset", "BT", "asset")
    editor.link("revenue", "RT", "profit")
    editor.accept("income")
    release("1.0", editor.folder)
    editor.do(edits.merge, editor["income"], editor["revenue"])
    folder = release("1.1", editor.folder).folder
    turtle, *others = (set(parsed(folder / f"thesaurus.{x}")) for x in "ttl rdf jsonld nt".split())
    assert others == [turtle] * 3
    assert violations(folder / "thesaurus.ttl", "skohub.shacl.ttl") == []
    repairs = set(skosify.skosify(str(folder / "thesaurus.ttl"))) ^ turtle
    (deprecated,) = (iri for iri, key, _ in turtle if key == OWL.deprecated)
    assert all(deprecated in triple for triple in repairs)  # skosify makes it a top concept
    readable = "thesaurus.txt hierarchy.txt tagged.txt relations.csv concepts.csv thesaurus.zthes"
    for name in ["thesaurus.ttl", "sharepoint.csv", *readable.split()]:
        assert [each for each in check(folder / name) if each.severity == "error"] == []


def test_the_second_release_lists_and_stamps_just_what_changed(editor, on):
    editor.link("current asset", "BT", "asset")
    editor.link("income", "RT", "profit")
    editor.accept("revenue", "tax", "cash")
    on("2025-01-31")
    release("1.0", editor.folder)
    income = URIRef(editor.iri("income"))
    editor.do(edits.merge, editor["income"], editor["revenue"])
    editor.do(edits.rename, editor["tax"], "taxation", keep_old=False)
    editor.do(edits.write_note, editor["cash"], "scopeNote", "=1+1 <i>coins</i>")
    editor.link("fixed asset", "BT", "asset")
    on("2025-06-30")
    made = release("1.1", editor.folder)

    expected = [
        ("cash", "Scope note added", "", "=1+1 <i>coins</i>"),
        ("fixed asset", "Added", "", ""),
        ("fixed asset", "BT added", "", "asset"),
        ("income", "Deprecated", "", "revenue"),
        ("profit", "RT added", "", "revenue"),
        ("profit", "RT removed", "income", ""),
        ("revenue", "UF added", "", "income"),
        ("revenue", "RT added", "", "profit"),
        ("taxation", "Preferred label changed", "tax", "taxation"),
    ]
    assert rows(made) == expected
    page = html.parse(made.folder / "changes.html")
    listed = page.xpath("//table[@id='changes']/tbody/tr")
    assert [tuple(td.text or "" for td in tr.findall("td")) for tr in listed] == [
        row[1:] for row in expected
    ]

    said = graph(made)

    def stamps(iri):
        dates = (str(said.value(URIRef(iri), key)) for key in (DCTERMS.created, DCTERMS.modified))
        return *dates, sorted(map(str, said.objects(URIRef(iri), SKOS.changeNote)))

    added = "Version 1.0 (2025-01-31): Added."
    assert stamps(editor.iri("asset")) == ("2025-01-31", "2025-01-31", [added])
    assert stamps(editor.iri("fixed asset")) == (
        *["2025-06-30"] * 2,
        ["Version 1.1 (2025-06-30): Added."],
    )
    renamed = "Version 1.1 (2025-06-30): Preferred label changed: “tax” to “taxation”."
    assert stamps(editor.iri("taxation")) == ("2025-01-31", "2025-06-30", [added, renamed])
    assert stamps(BASE) == ("2025-01-31", "2025-06-30", [])
    assert said.value(URIRef(BASE), OWL.versionInfo) == Literal("1.1")
    assert said.value(income, DCTERMS.isReplacedBy) == URIRef(editor.iri("revenue"))

    on("2025-12-31")
    unchanged = release("1.2", editor.folder)
    assert rows(unchanged) == []
    assert {iri for iri, _, _ in set(graph(unchanged)) ^ set(said)} == {URIRef(BASE)}


def test_a_released_iri_never_vanishes(editor, tmp_path):
    editor.accept("asset")
    accepted = editor.link("bank", "RT", "asset").decision.number
    bank = URIRef(editor.iri("bank"))
    shutil.rmtree(release("1.0", editor.folder).folder)
    editor.review.undo("Reviewer A", accepted)
    build_sample(tmp_path, terms=[term for term in TERMS if term != "bank"])
    for version in ("1.1", "1.2"):
        said = graph(release(version, editor.folder))
        assert said.value(bank, OWL.deprecated) == Literal(True)
        assert said.value(bank, SKOS.prefLabel) == Literal("bank", lang="en")
        assert not any(said.triples((None, SKOS.related, None)))
    editor.do(edits.add_concept, "bank")
    made = release("2.0", editor.folder)
    assert rows(made) == [("bank", "Reinstated", "", "")]
    assert (bank, RDF.type, SKOS.Concept) in graph(made)
    assert graph(made).value(bank, OWL.deprecated) is None


def test_replacements_lead_to_a_concept_in_use(editor):
    editor.accept("income")
    income = URIRef(editor.iri("income"))
    release("1.0", editor.folder)
    editor.do(edits.merge, editor["income"], editor["revenue"])
    editor.do(edits.merge, editor["revenue"], editor["profit"])
    said = graph(release("1.1", editor.folder))
    assert labels(said) == {"income", "profit"}  # nobody ever had the IRI of “revenue”
    assert list(said.objects(income, DCTERMS.isReplacedBy)) == [URIRef(editor.iri("profit"))]


def test_a_released_group_never_vanishes(editor):
    editor.accept(*TERMS)
    editor.do(named_group, "Things", "cash", "bank")
    (group,) = editor.review.state.thesaurus.groups
    assert ("Things", "Group added", "", "") in rows(release("1.0", editor.folder))
    editor.review.undo("Reviewer A")
    made = release("1.1", editor.folder)
    assert graph(made).value(URIRef(BASE + group), OWL.deprecated) == Literal(True)
    assert {row[1] for row in rows(made)} == {"Group member removed"}


def test_the_preview_writes_nothing_and_says_what_needs_a_look(editor):
    editor.accept("fixed asset")
    editor.link("cash", "BT", "capital")
    editor.link("bank", "RT", "capital")
    editor.do(
        edits.answer, [Link.related(editor["bank"], editor["capital"])], "reject", by="Reviewer B"
    )
    release("1.0", editor.folder)
    editor.do(edits.move, [editor["cash"]], None)
    before = files(editor.folder)
    preview = preview_release(editor.folder, "1.1")
    assert files(editor.folder) == before
    assert (preview.obstacles, preview.previous, preview.concepts) == ([], "1.0", 4)
    assert set(preview.left_out["terms"]) == {*TERMS} - {"fixed asset", "cash", "capital", "bank"}
    assert "fixed asset BT asset" in preview.left_out["links"]
    (disagreement,) = preview.disagreements
    assert disagreement.endswith("Reviewer A: accept (stands); Reviewer B: reject.")
    assert preview.losing_broader[editor["cash"]] == "“cash” no longer has BT “capital”."
    assert "BT “asset” is not yet accepted" in preview.losing_broader[editor["fixed asset"]]


@pytest.mark.parametrize("version", ["", "../x", "a/b", "a\\b", ".1", "1.", "NUL", "1 0", "1" * 51])
def test_a_version_must_be_a_plain_name(editor, version):
    editor.accept("cash")
    with pytest.raises(ThesaurusBuilderError, match="cannot be a version"):
        release(version, editor.folder)
    assert not (editor.folder / "releases").exists()


def test_a_release_is_never_overwritten(editor):
    editor.accept("cash")
    release("v1", editor.folder)
    (editor.folder / "releases/v2").mkdir()
    editor.accept("bank")
    before = files(editor.folder)
    for version, message in (("v1", "never overw"), ("V1", "never overw"), ("v2", "in the way")):
        with pytest.raises(ThesaurusBuilderError, match=message):
            release(version, editor.folder)
    assert files(editor.folder) == before


def test_the_placeholder_and_an_unreviewed_draft_stop_it(tmp_path):
    placeholder, unreviewed = preview_release(build_sample(tmp_path)).obstacles
    assert "still the placeholder" in placeholder
    assert "No term has been accepted" in unreviewed


def test_an_error_of_our_own_stops_it(editor, monkeypatch):
    """No decision can make one, so a fault in the derivation is staged."""
    editor.accept("cash", "bank")
    result = Derivation.result

    def faulty(self, only_accepted):
        thesaurus = result(self, only_accepted)
        thesaurus.put(replace(thesaurus.concepts[bank], alternatives=(Label("cash", "en"),)))
        return thesaurus

    bank = editor["bank"]
    monkeypatch.setattr(Derivation, "result", faulty)
    with pytest.raises(ThesaurusBuilderError, match="“cash” is a preferred label, and a UF of"):
        release("1.0", editor.folder)


def test_the_base_iri_is_fixed_by_the_first_release(editor):
    editor.accept("cash")
    build((), editor.folder, base_iri="https://second.test/")
    release("1.0", editor.folder)
    with pytest.raises(ThesaurusBuilderError, match=r"Keep base_iri .* as https://second\.test/"):
        build((), editor.folder, base_iri=BASE)
    settings = editor.folder / "thesaurus.toml"
    settings.write_text(settings.read_text("utf-8").replace("second", "third"), "utf-8")
    assert Project.open(editor.folder).thesaurus().iri("c1") == "https://second.test/c1"
    with pytest.raises(ThesaurusBuilderError, match=r"cannot become https://third\.test/"):
        release("1.1", editor.folder)


class Interrupting(Progress):
    def __init__(self, at, action):
        self.at, self.action = at, action

    def step(self, name, done=0, total=None):
        if name == self.at:
            self.action()


def fail(error):
    def action():
        raise error

    return action


@pytest.mark.parametrize(
    ("error", "seen"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "Full"), ThesaurusBuilderError)],
)
def test_a_release_that_fails_halfway_leaves_nothing(editor, error, seen):
    editor.accept("cash")
    with pytest.raises(seen):
        release("1.0", editor.folder, progress=Interrupting("Writing the site", fail(error)))
    assert [*(editor.folder / "releases").iterdir(), *list_releases(editor.folder)] == []
    assert release("1.0", editor.folder).concepts == 1


def test_a_release_that_the_store_cannot_keep_is_taken_back(editor, monkeypatch):
    editor.accept("cash")

    class Failing(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement == "COMMIT" and self.total_changes:
                raise sqlite3.OperationalError("disk is full")
            return super().execute(statement, *values)

    monkeypatch.setattr(sqlite3, "connect", Failing)
    with pytest.raises(ThesaurusBuilderError, match="disk is full"):
        release("1.0", editor.folder)
    assert [*(editor.folder / "releases").iterdir(), *list_releases(editor.folder)] == []


def test_of_two_releases_at_once_the_slower_is_refused(editor):
    editor.accept("cash")
    meanwhile = Interrupting("Saving the release", lambda: release("1.0", editor.folder))
    with pytest.raises(ThesaurusBuilderError, match="meanwhile"):
        release("1.1", editor.folder, progress=meanwhile)
    assert [path.name for path in (editor.folder / "releases").iterdir()] == ["1.0"]


def test_the_command(editor):
    arguments = "release", "1.0", "--project", editor.folder
    Editor(editor.folder).accept("fixed asset")
    preview = run(*arguments, "--preview", "--all")
    assert "“fixed asset”: BT “asset” is not yet accepted." in preview.stdout
    assert (preview.returncode, list_releases(editor.folder)) == (0, [])
    made = run(*arguments)
    assert (made.returncode, "Concepts that lose their broader term: 1." in made.stderr) == (
        0,
        True,
    )
    assert str(editor.folder / "releases" / "1.0" / "changes.html") in made.stdout
    again = run(*arguments)
    assert (again.returncode, again.stdout, "never overwritten" in again.stderr) == (2, "", True)

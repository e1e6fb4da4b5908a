"""Editing the thesaurus in a spreadsheet, and choosing places in a review sheet."""

import random
import re
import shutil
import subprocess

import openpyxl
import pytest

from tests.review.samples import TERMS, TEXT, build_sample, errors, lines
from tests.review.test_sheets import accepted, command, read, write
from tests.support import program
from thesaurus_builder import Project, ThesaurusBuilderError, export_sheet, import_sheet
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.sheets.report import BadRowsError

A = "Reviewer A"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = build_sample(tmp_path_factory.mktemp("sheets")).folder
    with Project.open(folder).review(A) as review:
        review.set_top_concepts(["asset", "expense"])
        review.move("current asset", "fixed asset", under="asset")
        review.move("cash", under="current asset")
        review.set_notation("cash", "1.10")
        review.set_notation("asset", "1-2")
        review.add_synonym("cash", "coins; notes")
        review.rename("cash", "gotówka w Łodzi", language="pl")
        review.write_note("cash", "First line.\n\nSecond line.", "scopeNote")
    return folder


@pytest.fixture
def folder(template, tmp_path):
    return shutil.copytree(template, tmp_path / "project")


def handed_out(folder, name="concepts.csv", **options):
    export_sheet(path := folder.parent / name, folder, concepts=True, **options)
    return path


def cells(folder):
    """The rows of a new sheet, by their terms."""
    return {row["term"]: row for row in read(handed_out(folder, "now.csv"))}


def edited(path, changes, *new_rows, deleted=()):
    rows = [row | changes.pop(row["term"], {}) for row in read(path) if row["term"] not in deleted]
    assert not changes
    blank = dict.fromkeys((name for row in (*rows, *new_rows) for name in row), "")
    return write(path, [blank | row for row in (*rows, *new_rows)])


def whole(folder):
    thesaurus = Project.open(folder).thesaurus()
    return thesaurus.concepts, lines(thesaurus), thesaurus.kinds, thesaurus.groups


def bad_rows(path, folder):
    before = whole(folder)
    with pytest.raises(BadRowsError) as refusal:
        import_sheet(path, folder, reviewer=A)
    assert whole(folder) == before
    return list(refusal.value.bad_rows.values())


def test_every_kind_of_change_is_one_previewed_decision(folder):
    path, where = folder.parent / "concepts.csv", ("--project", folder)
    command("sheet", "export", path, "--concepts", "--language", "DE", *where)
    before, kept = whole(folder), accepted(Project.open(folder))
    changes = {
        "cash": {
            "term": "money",
            "UF": "coins; notes; cash",
            "BT": "liquid asset",
            "BT kind": "Generic",
            "term (de)": "Geld",
            "term (pl)": "",
            "definition (de)": "Münzen.",
            "scope note": "First line.\n\nSecond line, corrected.",
            "notation": "1.11",
            "hidden label": "mony",
            "closeMatch": "http://x.test/money",
        },
        "fixed asset": {"node label": "<by life>", "collections": "Ledger", "notation": "1.10"},
        "loss": {"status": "withdrawn"},
    }
    new = {"term": "liquid asset", "BT": "Holdings"}, {"term": "holdings", "RT": "expense"}
    edited(path, changes, *new, deleted=["asset", "tax"])
    preview = command("sheet", "import", path, *where, "--reviewer", A, "--dry-run").stdout
    assert "Would record 5 changed rows" in preview and "- money BT current asset" in preview
    assert whole(folder) == before
    report = import_sheet(path, folder, reviewer=A)

    now = cells(folder)
    assert {name: text for name, text in now["money"].items() if text and name != "id"}.items() >= {
        "BT": "liquid asset",
        "BT kind": "generic",
        "UF": "cash; coins; notes",
        "scope note": "First line.\n\nSecond line, corrected.",
        "notation": "1.11",
        "hidden label": "mony",
        "closeMatch": "http://x.test/money",
        "term (de)": "Geld",
        "definition (de)": "Münzen.",
        "path": "holdings > liquid asset",
    }.items()
    assert "term (pl)" not in now["money"] and "loss" not in now and {"asset", "tax"} < now.keys()
    fixed = now["fixed asset"]
    assert (fixed["node label"], fixed["collections"], fixed["notation"]) == (
        "by life",
        "Ledger",
        "1.10",
    )
    gained = accepted(Project.open(folder)) - kept
    assert {line for line in gained if not line.startswith("money")} == {
        "holdings",
        "liquid asset",
        "liquid asset BT holdings",
        "expense RT holdings",
    }
    again = import_sheet(path, folder, reviewer=A)
    assert (again.decision, again.repeated) == (None, 5)
    Project.open(folder).review(A).undo(report.decision)
    assert whole(folder) == before


def test_a_changed_row_accepts_only_its_concept_and_what_was_changed(folder):
    row = next(r for r in cells(folder).values() if r["status"] == "suggested" and r["BT"])
    kept = accepted(Project.open(folder))
    import_sheet(edited(handed_out(folder), {row["term"]: {"notation": "9"}}), folder, reviewer=A)
    assert accepted(Project.open(folder)) - kept == {row["term"].lstrip("'")}


def test_a_cell_that_changed_meanwhile_is_a_conflict_and_other_cells_are_not(folder):
    path = handed_out(folder)
    with Project.open(folder).review(A) as review:
        review.move("cash", under="fixed asset")
        review.rename("asset", "property")
        review.reject("loss")
    changes = {
        "cash": {"BT": "expense"},
        "asset": {"notation": "5"},
        "loss": {"term": "deficit"},
        "bank": {"BT": "asset"},
    }
    assert sorted(bad_rows(edited(path, changes), folder)) == [
        "Conflict: The BT of “cash” was “current asset” and is now “fixed asset” in the project, "
        "but “expense” in the sheet.",
        "Conflict: “loss” was withdrawn since the sheet was handed out.",
    ]
    import_sheet(path, folder, reviewer=A, skip_bad_rows=True)
    now = cells(folder)
    assert (now["cash"]["BT"], now["bank"]["BT"]) == ("fixed asset", "property")
    assert now["property"]["notation"] == "5"


def test_a_rebuild_is_no_conflict(tmp_path):
    folder = build_sample(tmp_path).folder
    path = edited(handed_out(folder), {"current asset": {"BT": "capital"}})
    assert cells(folder)["current asset"]["BT"] == "asset"
    build_sample(tmp_path, TEXT, [term for term in TERMS if term != "asset"])
    import_sheet(path, folder, reviewer=A)
    assert cells(folder)["current asset"]["BT"] == "capital"


def test_the_same_file_can_be_edited_further(folder):
    path = edited(handed_out(folder), {"cash": {"term": "money"}}, {"term": "gold", "BT": "asset"})
    import_sheet(path, folder, reviewer=A)
    other = shutil.copy(
        edited(path, {"money": {"term": "funds"}, "gold": {"BT": "funds"}}),
        folder.parent / "other.csv",
    )
    assert [why[:9] for why in bad_rows(other, folder)] == ["Conflict:"] * 2
    import_sheet(path, folder, reviewer=A)
    assert cells(folder)["gold"]["path"] == "asset > current asset > funds"


@pytest.mark.parametrize(
    ("changes", "new", "why"),
    [
        ({"cash": {"BT": "aset"}}, [], "“aset” is no term.*The nearest: “asset”"),
        ({"asset": {"BT": "cash"}}, [], "under itself"),
        ({}, [{"term": "a", "BT": "b"}, {"term": "b", "BT": "a"}], "under itself"),
        ({"cash": {"term": ""}}, [], "term is empty"),
        ({"cash": {"term": "asset"}, "asset": {"term": "cash"}}, [], "only some columns sorted"),
        ({"cash": {"id": "s0123456789ab"}}, [], "gave out no id"),
        ({"cash": {"notation": "1-2"}}, [], "already the notation of “asset”"),
        ({"cash": {"BT kind": "sort of"}}, [], "not a kind of BT"),
        ({"cash": {"UF": "expense"}}, [], "already a label"),
        ({"cash": {"RT": "asset"}}, [], "broader terms"),
        ({"cash": {"exactMatch": "see there"}}, [], "not an IRI"),
        ({}, [{"term": "a"}, {"term": "A", "UF": "b"}], "Make them one row"),
        ({}, [{"term": "a", "BT kind": "?"}, {"term": "b", "BT": "a"}], "not a kind|needs the new"),
        ({"cash": {"term (pl)": "gotÃ³wka"}}, [], "spoilt"),
        ({"cash": {"term (pl)": "#N/A"}}, [], "error of a formula"),
        ({}, [{"BT": "asset"}], "neither an id nor a term"),
    ],
)
def test_a_bad_row_is_named(folder, changes, new, why):
    found = bad_rows(edited(handed_out(folder), dict(changes), *new), folder)
    assert all(re.search(why, each) for each in found), found


def test_a_copied_row_that_keeps_its_id_renames_nothing(folder):
    copy = cells(folder)["cash"] | {"term": "gold"}
    assert "has the same id" in bad_rows(edited(handed_out(folder), {}, copy), folder)[0]


def test_any_rearrangement_gives_the_tree_that_the_sheet_shows(folder):
    chance = random.Random(1)
    with Project.open(folder).review(A) as review:
        related = [link for link in review.thesaurus().links() if link.relation == "RT"]
        review.reject(*related)
    for turn in range(6):
        rows = read(path := handed_out(folder, f"{turn}.csv"))
        rows += [dict.fromkeys(rows[0], "") | {"term": f"new {turn} {n}"} for n in range(2)]
        chance.shuffle(rows)
        for at, row in enumerate(rows):
            if chance.random() < 0.2:
                row["term"] += f" r{turn}"
            above = chance.sample(rows[:at], min(at, chance.choice([0, 1, 1, 1, 2])))
            row["BT"] = "; ".join(other["term"].lstrip("'") for other in above)
            row["BT kind"] = chance.choice(["", "generic", "instance"]) if above else ""
        chance.shuffle(rows)
        import_sheet(write(path, rows), folder, reviewer=A)
        thesaurus = Project.open(folder).thesaurus()
        said = {
            (row["term"].lstrip("'"), above, row["BT kind"])
            for row in rows
            for above in filter(None, row["BT"].split("; "))
        }
        name, links = thesaurus.name, set(thesaurus.links())
        found = {(name(x.source), name(x.target), thesaurus.kind_of(x)): x for x in links}
        assert said <= found.keys() and errors(thesaurus) == []
        assert all(found[extra] in thesaurus.suggestions for extra in found.keys() - said)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_what_saving_does_to_untouched_cells_changes_nothing(folder, encoding):
    path = handed_out(folder)
    rewritten = {"007": "7", "1-2": "02-Jan", "1.10": "1,1", "'=SUM(A1)": "#NAME?"}
    rows = [
        {name.upper(): rewritten.get(text, text) for name, text in reversed(row.items())}
        for row in read(path)
    ]
    text = write(path, rows, "Our terms\r\n\r\n", delimiter=";").read_text("utf-8")
    path.write_text(text, encoding, "replace")
    assert import_sheet(path, folder, reviewer=A).decision is None


def test_a_workbook_keeps_its_text_so_that_a_small_change_counts(folder):
    book = openpyxl.load_workbook(path := handed_out(folder, "concepts.xlsx"))
    (cell,) = (cell for row in book["Concepts"] for cell in row if cell.value == "1.10")
    cell.value = "1.1"
    book.save(path)
    assert len(import_sheet(path, folder, reviewer=A).answers) == 1
    assert cells(folder)["cash"]["notation"] == "1.1"


def test_a_formulas_error_in_a_workbook_does_not_pass_for_an_empty_cell(folder):
    book = openpyxl.load_workbook(path := handed_out(folder, "concepts.xlsx"))
    (cell,) = (cell for row in book["Concepts"] for cell in row if cell.value == "1.10")
    cell.value = "#N/A"
    book.save(path)
    with pytest.raises(ThesaurusBuilderError, match="#N/A"):
        import_sheet(path, folder, reviewer=A)


def test_through_libreoffice_sorted_and_with_columns_moved(folder, tmp_path):
    book = openpyxl.load_workbook(workbook := handed_out(folder, "book.xlsx"))
    sheet = book["Concepts"]
    header, *rows = ([cell.value for cell in row] for row in sheet)
    rows.sort(key=lambda row: row[1], reverse=True)
    next(row for row in rows if row[1] == "cash")[2] = "fixed asset"
    for number, row in enumerate([header, *rows], 1):
        for column, value in enumerate(reversed(row), 1):
            cell = sheet.cell(number, column)
            cell.value = value
            cell.data_type = "s" if value else "n"
    book.save(workbook)
    text = edited(handed_out(folder, "text.csv"), {"cash": {"BT": "fixed asset"}})
    profile, saved = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", tmp_path / "saved"
    for target, files in (
        ("xlsx", [workbook, text]),
        ("csv", [saved / "book.xlsx", saved / "text.xlsx"]),
    ):
        convert = [
            program("soffice"),
            profile,
            "--headless",
            "--convert-to",
            target,
            "--outdir",
            saved,
        ]
        subprocess.run([*convert, *files], check=True, capture_output=True)
    files = sorted(saved.iterdir())
    assert len(files) == 4
    for file in files:
        report = import_sheet(file, folder, reviewer=A, dry_run=True)
        assert list(report.answers.values()) == ["Moved “cash” under “fixed asset”."], file


# Places in a review sheet


def test_a_review_sheet_offers_the_five_places(folder):
    export_sheet(path := folder.parent / "terms.xlsx", folder, kinds=["terms"])
    book = openpyxl.load_workbook(path)
    sheet = book["Review"]
    columns = {cell.value: cell.column_letter for cell in sheet[1]}
    menu = next(m for m in sheet.data_validations.dataValidation if f"{columns['place']}2" in m)
    assert menu.formula1 == f"${columns['place_1']}2:${columns['place_5']}2"
    number = next(cell.row for cell in sheet[columns["term"]] if cell.value == "depreciation")
    offered = [sheet[f"{columns[f'place_{n}']}{number}"].value for n in range(1, 6)]
    places = [place.label for place in Recorder(folder).ranker.places("depreciation")]
    assert [text.split(" > ")[-1] for text in offered] == places
    sheet[f"{columns['place']}{number}"] = offered[2]
    book.save(path)
    import_sheet(path, folder, reviewer=A)
    assert cells(folder)["depreciation"]["BT"].lstrip("'") == places[2]
    assert import_sheet(path, folder, reviewer=A).decision is None


def test_a_place_answers_for_the_terms_broader_links(folder):
    export_sheet(path := folder.parent / "both.csv", folder)
    rows = read(path)
    link = next(row for row in rows if row["relation"] == "BT" and row["other"] != "cash")
    link["answer"] = "accept"
    next(r for r in rows if r["term"] == link["term"] and not r["relation"])["place"] = "Cash"
    assert all("at odds" in why for why in bad_rows(write(path, rows), folder))
    link["answer"] = "reject"
    assert len(import_sheet(write(path, rows), folder, reviewer=A).answers) == 1
    assert cells(folder)[link["term"]]["BT"] == "cash"
    assert import_sheet(path, folder, reviewer=A).decision is None

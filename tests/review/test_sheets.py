import csv
import datetime

import openpyxl
import pytest
from typer.testing import CliRunner

from tests.review.samples import TERMS, TEXT, build_sample, concept, lines
from tests.support import run
from thesaurus_builder import ThesaurusBuilderError
from thesaurus_builder.cli import app
from thesaurus_builder.review import edits
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.review import import_sheet
from thesaurus_builder.workflows.sheets.exporting import export_sheet
from thesaurus_builder.workflows.sheets.report import BadRowsError

SCHEME = "sentence:AB_A"


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(path, rows, title="", encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(title)
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def exported(project, name="sheet.csv", **options):
    export_sheet(path := project.folder.parent / name, project.folder, **options)
    return path


def accepted(project):
    return lines(Recorder(project.folder).project.thesaurus(only_accepted=True))


def by_hand(project, *rows):
    """A cluster sheet with no identifiers, as a script might make it."""
    names = "first_group", "second_group", "type", "concept", "score", "links"
    table = [dict.fromkeys(names, "") | dict(zip(names, row, strict=False)) for row in rows]
    return write(project.folder.parent / "own.csv", table)


def answered(path, answers):
    rows = read(path)
    for row in rows:
        title = " ".join(filter(None, (row["term"], row["relation"], row["other"])))
        row["answer"] = answers.pop(title, "")
    assert not answers
    return rows


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0
    return result


def test_a_cluster_sheet_goes_out_and_comes_back_through_the_commands(project, tmp_path):
    path, where = tmp_path / "clusters.csv", ("--project", project.folder)
    command("sheet", "export", path, *where, "--clusters", SCHEME, "--size", 5, "--by-distance")
    rows = read(path)
    assert [(r["first_group"].lstrip("'"), r["second_group"].lstrip("'")) for r in rows] == [
        ("; ".join(c.first_group), "; ".join(c.second_group)) for c in project.clusters(SCHEME, 5)
    ]
    assert {row[name] for row in rows for name in ("type", "concept", "score", "explanation")} == {
        ""
    }
    assert all("book.txt" in row["example"] for row in rows)
    rows[0] |= {"type": "Subgroup", "concept": "odds and ends", "score": "4"}
    write(path, rows)

    preview = command("sheet", "import", path, *where, "--dry-run")
    assert "+ odds and ends\n" in preview.stdout
    assert accepted(project) == set()
    command("sheet", "import", path, *where, "--reviewer", "reviewer A")
    assert "odds and ends" in (project.exports / "thesaurus.txt").read_text(encoding="utf-8")

    rows[0]["type"] = "none"
    assert (
        "disagrees with reviewer A"
        in command("sheet", "import", write(path, rows), *where, "--reviewer", "B").stderr
    )
    code = command("decisions", "disagreements", *where).stdout.split()[0]
    command("decisions", "settle", code, "--for", "B", *where)
    assert accepted(project) == set()
    command("decisions", "undo", 3, *where)
    assert "(undone)" in command("decisions", "list", *where).stdout
    command("export", *where, "-o", tmp_path / "part.txt", "--only-accepted")
    part = (tmp_path / "part.txt").read_text(encoding="utf-8")
    assert "odds and ends" in part
    assert "unreviewed" not in part.lower()


ANSWERS = {"cash": "Yes", "bank": "REJECT", "tax": "unsure", "fixed asset BT asset": "rt"}


@pytest.mark.parametrize(
    "saving",
    [
        {},
        {"delimiter": ";", "encoding": "cp1252", "title": "Revue d'été;;\r\n;;\r\n"},
        {"delimiter": "\t", "encoding": "utf-16"},
    ],
)
def test_a_rearranged_sheet_imports_the_same_after_a_rebuild_and_only_once(project, saving):
    path = exported(project)
    rows = [row for row in answered(path, dict(ANSWERS)) if row["answer"]]
    rows = [{"Mine": "x"} | {k.title(): v for k, v in reversed(row.items())} for row in rows[::-1]]
    write(path, rows, **saving)
    build_sample(path.parent, TEXT.replace("ash", "oin"), [t for t in TERMS if t != "cash"])
    assert import_sheet(path, project.folder).decision == 1
    assert accepted(project) == {"cash", "asset", "fixed asset", "asset RT fixed asset"}
    assert concept("bank") not in Recorder(project.folder).state.thesaurus.concepts
    again = import_sheet(path, project.folder)
    assert (again.decision, again.repeated) == (None, 4)


def test_an_old_sheet_does_not_undo_what_its_reviewer_has_done_since(project):
    path = exported(project)
    import_sheet(write(path, answered(path, {"cash": "accept"})), project.folder, reviewer="A")
    Recorder(project.folder).decide("a", edits.answer, [concept("cash")], "reject")
    write(path, answered(path, {"cash": "accept", "tax": "accept"}))
    import_sheet(path, project.folder, reviewer="A")
    assert accepted(project) == {"tax"}


def test_a_workbook_keeps_text_as_text_and_survives_what_excel_rewrites(project):
    path = exported(project, "terms.xlsx", kinds=["terms"])
    book = openpyxl.load_workbook(path)
    sheet = book["Review"]
    assert book["Instructions"]["A1"].value.startswith("In the answer column")
    menu, _ = sheet.data_validations.dataValidation
    assert (menu.formula1, str(menu.sqref)) == ('"accept,reject,unsure"', f"E2:E{len(TERMS) + 1}")
    rewritten = {"007": 7, "1-2": datetime.datetime(2025, 1, 2), "=SUM(A1)": 0}
    for key, term, _, _, answer, *_ in sheet.iter_rows(min_row=2):
        assert key.value[0].isalpha()
        assert term.data_type == "s"
        if term.value in rewritten:
            term.value, answer.value = rewritten[term.value], "accept"
    sheet.insert_rows(1, 2)
    sheet["A1"] = "For the second reviewer"
    book.save(path)
    import_sheet(path, project.folder)
    assert accepted(project) == set(rewritten)


def test_every_bad_row_is_listed_and_nothing_recorded_unless_asked(project):
    Recorder(project.folder).decide("A", edits.move, [concept("cash")], concept("asset"))
    path = by_hand(
        project,
        ("profit", "loss", "x"),
        ("revenue", "income", "A", "Revenue", "5.0"),
        ("tax", "bank", "g", "", "9"),
        ("tax", "unheard-of", "g"),
        ("asset", "cash", "c", "cash"),
        ("capital", "bank", "g"),
        ("bank", "capital", "h"),
        (
            "tax; expense",
            "tax expense",
            "partial",
            "",
            "",
            "tax expense bt expense; tax RT tax expense",
        ),
    )
    with pytest.raises(BadRowsError, match=r"row 6: .*asset → cash → asset") as refusal:
        import_sheet(path, project.folder)
    assert list(refusal.value.bad_rows) == [2, 4, 5, 6, 7, 8]
    assert len(Recorder(project.folder).state.log) == 1
    assert list(import_sheet(path, project.folder, skip_bad_rows=True).answers) == [3, 9]
    assert {"revenue UF income", "tax expense BT expense", "tax RT tax expense"} <= accepted(
        project
    )


def test_two_rows_that_name_one_new_concept_make_it_once(project):
    rows = ("profit", "loss", "d", "results"), ("revenue", "tax", "d", "Result")
    import_sheet(by_hand(project, *rows), project.folder)
    assert len({line.partition(" BT ")[2] for line in accepted(project) if " BT " in line}) == 1


def test_sorting_only_some_columns_is_noticed(project):
    path = exported(project, kinds=["terms"])
    one, other = (row for row in answered(path, {"cash": "yes", "tax": "no"}) if row["answer"])
    one["id"], other["id"] = other["id"], one["id"]
    with pytest.raises(BadRowsError, match="only some columns sorted"):
        import_sheet(write(path, [one, other]), project.folder)


@pytest.mark.parametrize(
    "change",
    [
        {"relation": "NT", "answer": "accept"},
        {"other": "bank", "answer": "accept"},
        {"term": "fixed assets", "answer": "accept"},
        {"term": "capital good"},
    ],
)
def test_a_retyped_question_is_a_bad_row(project, change):
    path = exported(project)
    (row,) = (r for r in answered(path, {"fixed asset BT asset": "?"}) if r["answer"])
    with pytest.raises(BadRowsError, match=r"row 2: Its column .* for “fixed asset BT asset”"):
        import_sheet(write(path, [row | {"answer": ""} | change]), project.folder)


def test_a_sheet_from_before_a_renaming_or_merging_is_not_taken_for_retyped(project):
    review = Recorder(project.folder)
    review.decide("A", edits.qualify, concept("asset"), "finance")
    path = exported(project, kinds=["terms", "links", "definitions"])
    review.decide("A", edits.qualify, concept("asset"), "accounting")
    review.decide("A", edits.merge, concept("income"), concept("revenue"))
    rows = answered(path, {"fixed asset BT asset (finance)": "accept"})
    report = import_sheet(write(path, rows), project.folder)
    assert (len(report.answers), report.notes) == (1, {})


def test_a_typed_definition_is_recorded_once_and_a_comment_alone_is_unsure(project):
    path = exported(project, kinds=["terms"])
    one, other, *_ = read(path)
    write(path, [one | {"definition": "My own\nwords."}, other | {"comment": "Hard to say."}])
    report = import_sheet(path, project.folder)
    assert list(report.answers) == ["2 (definition)", 3]
    assert report.answers[3] == f"{other['term']}: unsure"
    assert accepted(project) == {one["term"], f"{one['term']} DEF My own\nwords."}
    assert import_sheet(path, project.folder).decision is None


def test_a_definition_that_the_sheet_showed_is_not_taken_for_the_reviewers(project):
    review = Recorder(project.folder)
    review.decide("A", edits.write_note, concept("tax"), "definition", "A levy.")
    path = exported(project, kinds=["terms"], reviewed=True)
    review.undo("A")
    rows = answered(path, {"tax": "accept"})
    assert "A levy." in {row["definition"] for row in rows}
    import_sheet(write(path, rows), project.folder)
    assert accepted(project) == {"tax"}


@pytest.mark.parametrize("answer", [{"tax": "reject"}, {"fixed asset BT asset": "accept"}])
def test_a_definition_that_cannot_be_recorded_is_a_bad_row(project, answer):
    path = exported(project)
    (row,) = (row for row in answered(path, dict(answer)) if row["answer"])
    with pytest.raises(BadRowsError, match="row 2: Its definition was changed"):
        import_sheet(write(path, [row | {"definition": "Mine."}]), project.folder)


@pytest.mark.parametrize("shown", ["SN", "DEF"])
def test_a_scope_note_is_not_asked_about_as_a_definition(project, shown):
    project.review("A").write_note("tax", "Not for duties.", "scopeNote")
    path = exported(project, kinds=["definitions"], reviewed=True)
    (row,) = (row for row in read(path) if row["other"] == "Not for duties.")
    assert row["relation"] == "SN"
    write(path, [row | {"relation": shown, "answer": "reject"}])
    assert import_sheet(path, project.folder, reviewer="A").removed == ["tax SN Not for duties."]


def answers_file(project, *rows, header="term,answer"):
    (path := project.folder.parent / "answers.csv").write_text("\n".join([header, *rows]))
    return path


@pytest.mark.parametrize(
    ("question", "first"),
    [("cash,,", "yes"), ("fixed asset,BT,asset", "RT"), ("cash,UF,money", "reverse")],
)
def test_unsure_in_a_sheet_takes_back_the_answer(project, question, first):
    def hand_in(answer, comment=""):
        header = "term,relation,other,answer,comment"
        path = answers_file(project, f"{question},{answer},{comment}", header=header)
        return import_sheet(path, project.folder, reviewer="A")

    given = hand_in(first).accepted
    with pytest.raises(BadRowsError, match="a comment but no answer"):
        hand_in("", "By the way")
    report = hand_in("unsure")
    assert "It replaces" in report.notes[2]
    assert (report.removed != [], given != [], accepted(project)) == (True, True, set())
    assert hand_in("unsure").decision is None


def test_a_row_that_would_break_a_later_decision_is_a_bad_row(project):
    import_sheet(answers_file(project, "cash,yes", "tax,no"), project.folder, reviewer="A")
    Recorder(project.folder).decide("A", edits.rename, concept("cash"), "tax")
    path = answers_file(project, "bank,yes", "tax,yes", "loss,yes")
    report = import_sheet(path, project.folder, reviewer="A", skip_bad_rows=True)
    assert (list(report.answers), list(report.bad_rows)) == ([2, 4], [3])


@pytest.mark.parametrize("second", [["cash,no"], ["tax,yes"]])
def test_two_sheets_are_never_filed_under_one_login_name(project, second):
    report = import_sheet(answers_file(project, "cash,yes"), project.folder)
    assert "names no reviewer" in report.remarks[0]
    longer = answers_file(project, "cash,yes", "bank,yes")
    assert list(import_sheet(longer, project.folder).answers) == [3]
    with pytest.raises(ThesaurusBuilderError, match="does not say who filled it in"):
        import_sheet(answers_file(project, *second), project.folder)
    assert accepted(project) == {"cash", "bank"}


def test_a_sheet_may_name_its_reviewer(project):
    def hand_in(*rows, **options):
        path = answers_file(project, *rows, header="term,answer,Reviewer")
        return import_sheet(path, project.folder, **options)

    assert hand_in("cash,yes,A", "tax,yes").reviewer == "A"
    assert "disagrees with A" in hand_in("cash,no,B", "bank,yes,b").notes[2]
    with pytest.raises(ThesaurusBuilderError, match="several reviewers: “A”, “B”"):
        hand_in("loss,no,A", "profit,yes,B")
    assert hand_in("loss,no,A", reviewer="C").remarks == [
        "The sheet names “A”, but counts as by C."
    ]


def test_a_terminal_asks_whose_sheet_it_is(project, monkeypatch):
    monkeypatch.setattr("thesaurus_builder.cli.reviewing.can_ask", lambda: True)
    arguments = "sheet", "import", answers_file(project, "cash,yes"), "--project", project.folder
    result = CliRunner().invoke(app, list(map(str, arguments)), input="Reviewer B\n")
    assert "Who filled in answers.csv?" in result.stderr
    assert "1 new answer by Reviewer B" in result.stdout


def test_every_tab_is_read_and_all_other_text_is_mentioned(project):
    book = openpyxl.load_workbook(path := exported(project, "terms.xlsx", kinds=["terms"]))
    header, one, other, *_ = map(list, book["Review"].values)
    book["Review"]["E2"], book["Review"]["S2"] = "accept", "in the margin"
    more = book.create_sheet("More")
    for row in ([*header, "Verdict"], [*other[:4], "accept", *other[5:11], *[""] * 5, "good"]):
        more.append(row)
    book.create_sheet("Thoughts").append(["None so far."])
    book.save(path)
    report = import_sheet(path, project.folder, reviewer="A")
    assert accepted(project) == {one[1], other[1]}
    assert list(report.answers) == [2, "2 on the tab “More”"]
    assert report.remarks == [
        "The tab “Thoughts” is not read: it has no review header.",
        "The column S is not read, but has text in 1 row.",
        "The column “Verdict” on the tab “More” is not read, but has text in 1 row.",
    ]
    more.delete_rows(1)
    book.save(path)
    with pytest.raises(ThesaurusBuilderError, match="rows on the tab “More” with no header"):
        import_sheet(path, project.folder, reviewer="A")


def test_a_pasted_sheet_is_read_by_its_own_header(project):
    path = answers_file(project, "cash,yes", "term,comment,answer", "tax,no,yes")
    import_sheet(path, project.folder)
    assert accepted(project) == {"cash", "tax"}


def test_what_a_clusters_type_has_no_use_for_is_mentioned(project):
    report = import_sheet(by_hand(project, ("cash", "bank", "g", "money")), project.folder)
    assert report.notes == {2: "With this type, its text under “concept” is not read."}


@pytest.mark.parametrize(
    ("options", "answer"),
    [({"kinds": ["terms"]}, {"answer": "accept"}), ({"clusters": SCHEME}, {"type": "h"})],
)
def test_a_part_goes_on_from_the_earlier_ones_answered_or_not(project, options, answer):
    def part(number, size=2):
        return read(exported(project, size=size, part=number, **options))

    def hand_in(rows):
        path = write(project.folder.parent / "back.csv", [row | answer for row in rows])
        import_sheet(path, project.folder, reviewer="A")

    everything = [row["id"] for row in part(1, 8)]
    hand_in((first := part(1))[:1])
    hand_in(third := part(3))
    assert [row["id"] for row in first + part(2) + third + part(4)] == everything
    assert [row["id"] for row in part(1) + part(2)][:3] == everything[1:4]


def test_a_sheet_is_cut_by_branch_and_size_and_holds_what_is_new(project):
    def terms(**options):
        return [row["term"] for row in read(exported(project, kinds=["terms"], **options))]

    everything = terms()
    assert terms(size=7) + terms(size=7, part=2) + terms(size=7, part=3) == everything
    assert {"asset", "fixed asset"} <= set(terms(branch="Assets")) < set(everything) - {"loss"}
    Recorder(project.folder).decide("A", edits.answer, [concept("tax")], "reject")
    assert set(everything) - set(terms()) == {"tax"}
    assert terms(reviewed=True) == everything
    with pytest.raises(ThesaurusBuilderError, match="no term or group “moon”"):
        terms(branch="moon")


def test_a_judged_cluster_is_not_asked_again_in_another_scheme(project):
    def keys(scheme):
        return {row["id"] for row in read(exported(project, "keys.csv", clusters=scheme))}

    shared = keys(SCHEME) & keys("window:AB_A")
    path = exported(project, clusters=SCHEME)
    import_sheet(write(path, [row | {"type": "h"} for row in read(path)]), project.folder)
    other = read(exported(project, clusters="window:AB_A", reviewed=True))
    assert shared
    assert shared <= {row["id"] for row in other}
    with pytest.raises(ThesaurusBuilderError, match="nothing left"):
        keys(SCHEME)


def test_another_kind_of_table_is_named_as_such(project):
    result = run("sheet", "import", project.exports / "terms.csv", "--project", project.folder)
    assert result.returncode == 2
    assert "is not a review sheet" in result.stderr


@pytest.mark.parametrize("score", ["4", "4.0", "4,00", "4.00E+00", "4 under 80% related"])
def test_a_score_is_read_in_any_number_format(project, score):
    import_sheet(by_hand(project, ("cash", "bank", "g", "", score)), project.folder)
    assert project.review_state().log[0].assessments[0].judgement.score == 4

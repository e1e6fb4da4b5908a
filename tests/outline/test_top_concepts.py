"""The user's outline, however it is typed or saved."""

import pytest
from openpyxl import Workbook
from openpyxl.styles import Alignment

from thesaurus_builder.errors import FileError
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.top_concepts import read_top_concepts

OUTLINE = [("Pay", None), ("Überstunden", "Pay"), ("Bonuses", "Pay"), ("Travel, expenses", None)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Pay\n  Überstunden\n  Bonuses\nTravel, expenses"),
        ("a.txt", "Pay\r\n\tÜberstunden\r\n\r\n\tBonuses\r\n Travel, expenses\r\n"),
        ("a.txt", "# Ours\n- Pay\n    - Überstunden\n    - Bonuses\n- Travel, expenses"),
        ("a.txt", "Outline\n=======\n1. Pay\n1.1 Überstunden\n1.2 Bonuses\n2. Travel, expenses"),
        ("a.txt", "Top concepts:\nPay\n. Überstunden\n. Bonuses\nTravel, expenses"),
        ("a.md", "# Ours\n## Pay\n* Überstunden\n* Bonuses\n## Travel, expenses"),
        ("a.csv", 'Level 1,Level 2\nPay,Überstunden\nPay,Bonuses\n"Travel, expenses",'),
        ("a.csv", 'Subtopic,Subject\nÜberstunden,Pay\nBonuses,Pay\n,"Travel, expenses"'),
        ("a.csv", "Ours;\nTop concept;Subtopic\nPay;\n;Überstunden\n;Bonuses\nTravel, expenses;"),
        ("a.txt", "Our taxonomy\n\nPay\n  Überstunden\n  Bonuses\nTravel, expenses"),
        ("a.txt", "Top concepts for HR:\n- Pay\n  - Überstunden\n  - Bonuses\n- Travel, expenses"),
        ("a.txt", "Ours\n2025\n\n1. Pay\n1.1 Überstunden\n1.2 Bonuses\n2. Travel, expenses"),
        ("a.csv", "Outline, version 2;\n;\nPay;Überstunden\nPay;Bonuses\nTravel, expenses;"),
        ("a.csv", "Pay\n  Überstunden\n  Bonuses\nTravel, expenses"),
        ("a.csv", "Id;Heading\n1;Pay\n2;  Überstunden\n3;  Bonuses\n4;Travel, expenses"),
        ("a.csv", "Pay\n;Überstunden\n;Bonuses\nTravel, expenses"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_every_way_of_writing_levels_gives_the_same_outline(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_top_concepts(tmp_path / name) == OUTLINE


@pytest.mark.parametrize(
    ("text", "labels", "said"),
    [
        ("Staff taxonomy\n\nPay\nLeave", "Pay Leave", "left out, as a title: “Staff taxonomy”."),
        ("Travel\n\nPay\nLeave", "Travel Pay Leave", "took “Travel” for a term."),
        ("Travel\n\nPay\n\nLeave", "Travel Pay Leave", ""),
        ("- Taxonomy\n\n- Pay\n- Leave", "Taxonomy Pay Leave", ""),
        ("Top concepts\nTravel\n\nPay\nLeave", "Travel Pay Leave", ""),
    ],
)
def test_a_title_or_a_doubt_about_one_is_told(tmp_path, text, labels, said):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    progress, notes = Progress(), []
    progress.note = notes.append
    assert [one.label for one in read_top_concepts(tmp_path / "a.txt", progress)] == labels.split()
    assert [said in note for note in notes] == [True] * bool(said)


def test_a_workbook_has_a_column_for_each_level(tmp_path):
    book = Workbook()
    for row in (["Pay"], [None, "Überstunden"], [None, "Bonuses"], ["Travel, expenses"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_top_concepts(tmp_path / "a.xlsx") == OUTLINE


def test_a_workbook_may_indent_them_in_one_column_after_a_sheet_of_instructions(tmp_path):
    book = Workbook()
    book.active.title = "Read me"
    book.active.append(["Fill in the next sheet"])
    sheet = book.create_sheet("Outline")
    for row, (label, broader) in enumerate(OUTLINE, 1):
        sheet.cell(row, 1, label).alignment = Alignment(indent=bool(broader))
    book.save(tmp_path / "a.xlsx")
    assert read_top_concepts(tmp_path / "a.xlsx") == OUTLINE


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("\n\n", "lists no top concepts"),
        ("Pay\n  Other\nTravel\n  Other", "“Other” in a second place"),
        ("Pay\n" + "word " * 60, "is no heading"),
        ("\n".join(f"Subject {n}" for n in range(1_001)), "more than 1,000 headings"),
        ("Pay\tBonuses\nTravel\t#REF!", "line 2: shows #REF!"),
    ],
    ids=["empty", "twice", "prose", "too many", "error"],
)
def test_what_is_no_outline_is_refused(tmp_path, text, problem):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    with pytest.raises(FileError, match=problem):
        read_top_concepts(tmp_path / "a.txt")

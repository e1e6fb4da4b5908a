"""The user's outline, however it is typed or saved."""

import pytest
from openpyxl import Workbook

from thesaurus_builder.errors import FileError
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
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_every_way_of_writing_levels_gives_the_same_outline(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_top_concepts(tmp_path / name) == OUTLINE


def test_a_workbook_has_a_column_for_each_level(tmp_path):
    book = Workbook()
    for row in (["Pay"], [None, "Überstunden"], [None, "Bonuses"], ["Travel, expenses"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_top_concepts(tmp_path / "a.xlsx") == OUTLINE


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("\n\n", "lists no top concepts"),
        ("Pay\n  Other\nTravel\n  Other", "“Other” in a second place"),
        ("Pay\n" + "word " * 60, "is no heading"),
        ("\n".join(f"Subject {n}" for n in range(1_001)), "more than 1,000 headings"),
    ],
    ids=["empty", "twice", "prose", "too many"],
)
def test_what_is_no_outline_is_refused(tmp_path, text, problem):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    with pytest.raises(FileError, match=problem):
        read_top_concepts(tmp_path / "a.txt")

import io

import pytest
from openpyxl import load_workbook

from thesaurus_builder.errors import FileError
from thesaurus_builder.tables import read_table, write_csv, write_table

AWKWARD = ["=SUM(A1)", "'=x", "+1", "-", "@home", "007", "1-2", 'a "b", c;', "two\nlines", "é税"]


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx"])
def test_text_stays_text(tmp_path, extension):
    write_table(path := tmp_path / f"x.{extension}", ["Term", "N"], [[x, 1] for x in AWKWARD])
    assert [row.cells["term"] for row in read_table(path, ["term"])] == AWKWARD


def test_no_cell_is_a_formula(tmp_path):
    write_table(tmp_path / "x.xlsx", ["term"], [[text] for text in AWKWARD])
    assert {cell.data_type for cell in load_workbook(tmp_path / "x.xlsx").active["A"]} == {"s"}
    write_csv(stream := io.StringIO(), ["term", "n"], [["=1+1", -1]])
    assert stream.getvalue() == "term,n\n'=1+1,-1\n"


def test_rows_keep_their_numbers_under_a_title(tmp_path):
    (path := tmp_path / "x.csv").write_text("Title\n\n Second Group ;Extra;TERM\n;;\nb, c;;a\nd\n")
    assert read_table(path, ["term", "second_group"]) == [
        (5, {"second_group": "b, c", "extra": "", "term": "a"}),
        (6, {"second_group": "d", "extra": "", "term": ""}),
    ]


def test_a_cell_can_be_a_whole_document(tmp_path):
    write_table(tmp_path / "x.csv", ["text"], [["word, " * 50_000 + "end"]])
    assert len(read_table(tmp_path / "x.csv", ["text"])[0].cells["text"]) == 300_003


@pytest.mark.parametrize(
    ("content", "message"),
    [("a,b\n", "no header row with the columns term"), ("term,Term\n", "two columns named")],
)
def test_an_unclear_header(tmp_path, content, message):
    (tmp_path / "x.csv").write_text(content)
    with pytest.raises(FileError, match=message):
        read_table(tmp_path / "x.csv", ["term"])

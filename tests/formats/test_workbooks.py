"""What a spreadsheet shows besides its cells' text is read alike from every kind of workbook."""

import pytest

from tests.formats import workbooks
from tests.formats.reading import read, tree
from tests.formats.workbooks import ERROR, Cell
from thesaurus_builder.errors import FileError
from thesaurus_builder.tables import read_table, write_table

every_kind = pytest.mark.parametrize("kind", ["xlsx", "xls", "xlsb", "ods"])
MERGED = [["Term", "BT"], ["Canoes", Cell("Boats", height=3)], ["Rafts"], ["Tugs"], ["Boats"]]
INDENTED = [
    ["Topic"],
    ["Boats"],
    [Cell("Canoes", 1)],
    [Cell("Dinghies", 1)],
    [Cell("Optimists", 2)],
]
FAULTY = [["Term", "BT"], ["Boats"], ["Canoes", ERROR], ["Rafts", "Boats"]]


def tree_in(folder, kind, rows):
    return tree(read(folder, f"x.{kind}", getattr(workbooks, kind)(rows)))


@every_kind
def test_a_cell_merged_downwards_is_in_each_of_its_rows(tmp_path, kind):
    assert tree_in(tmp_path, kind, MERGED) == "Boats; Canoes <Boats; Rafts <Boats; Tugs <Boats"


@every_kind
def test_a_cell_s_indent_is_a_level(tmp_path, kind):
    expected = "Boats; Canoes <Boats; Dinghies <Boats; Optimists <Dinghies"
    assert tree_in(tmp_path, kind, INDENTED) == expected


@every_kind
def test_an_error_is_refused(tmp_path, kind):
    with pytest.raises(FileError, match="B3 of the sheet “S” shows #N/A"):
        tree_in(tmp_path, kind, FAULTY)


@every_kind
def test_an_error_is_placed_in_a_table_that_stands_away_from_the_corner(tmp_path, kind):
    with pytest.raises(FileError, match="D5 of the sheet “S” shows #N/A"):
        tree_in(tmp_path, kind, [[], [], *([None, None, *row] for row in FAULTY)])


@pytest.mark.parametrize("error", ["#REF!", "#SPILL!", "#NEW!"])
def test_any_error_of_a_formula_is_refused(tmp_path, error):
    def fail(sheet):
        sheet["B2"].value, sheet["B2"].data_type = error, "e"

    with pytest.raises(FileError, match=f"B2 of the sheet “S” shows {error}"):
        read(tmp_path, "x.xlsx", {"S": [["Term", "BT"], ["Canoes", "x"]]}, fail)


def test_an_error_in_an_xlsb_record_that_names_no_column(tmp_path):
    with pytest.raises(FileError, match="B3 of the sheet “S” shows #N/A"):
        read(tmp_path, "x.xlsb", workbooks.xlsb(FAULTY, short=True))


def test_escapes_and_stray_cells(tmp_path):
    sheets = {"S": ["Topic", "Boats_x000D_\n", "Canoes"]}
    assert tree(read(tmp_path, "x.xlsx", sheets)) == "Boats; Canoes"
    write_table(tmp_path / "y.xlsx", ["term"], [["a_x000D_b"]])
    assert read_table(tmp_path / "y.xlsx", ["term"])[0].cells["term"] == "a_x000D_b"
    with pytest.raises(FileError, match="stray cells far from the table"):
        read(tmp_path, "z.xlsx", sheets, lambda sheet: sheet.cell(1_000_000, 16_000, "x"))

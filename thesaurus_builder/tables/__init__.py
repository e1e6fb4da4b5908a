"""Tables as people really save them: workbooks and delimited text, and what their columns hold."""

from thesaurus_builder.tables.columns import CELL_ERRORS, Column, SheetTable
from thesaurus_builder.tables.known_columns import (
    MAX_TITLE_ROWS,
    Row,
    Table,
    column_name,
    find_table,
    read_grids,
    read_table,
    read_tabs,
)
from thesaurus_builder.tables.locating import locate_table, read_sheets
from thesaurus_builder.tables.sheet import Grid, Sheet
from thesaurus_builder.tables.stated import StatedLayout
from thesaurus_builder.tables.workbooks import MAX_TABLE_BYTES, WORKBOOK_EXTENSIONS, is_workbook
from thesaurus_builder.tables.writing import (
    MAX_SHEET_ROWS,
    Cell,
    Sheets,
    fill_sheet,
    save_workbook,
    table_bytes,
    write_csv,
    write_table,
    write_workbook,
)

__all__ = [
    "CELL_ERRORS",
    "MAX_SHEET_ROWS",
    "MAX_TABLE_BYTES",
    "MAX_TITLE_ROWS",
    "WORKBOOK_EXTENSIONS",
    "Cell",
    "Column",
    "Grid",
    "Row",
    "Sheet",
    "SheetTable",
    "Sheets",
    "StatedLayout",
    "Table",
    "column_name",
    "fill_sheet",
    "find_table",
    "is_workbook",
    "locate_table",
    "read_grids",
    "read_sheets",
    "read_table",
    "read_tabs",
    "save_workbook",
    "table_bytes",
    "write_csv",
    "write_table",
    "write_workbook",
]

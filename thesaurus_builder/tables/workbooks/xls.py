"""The indentation in an xls file."""

import io

import xlrd

from thesaurus_builder.tables.workbooks.extras import INDENT_STEP, SheetExtras


def xls_extras(data: bytes) -> dict[str, SheetExtras]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    indents = [INDENT_STEP * style.alignment.indent_level for style in book.xf_list]
    found = {}
    for sheet in book.sheets():
        extras = found[sheet.name] = SheetExtras()
        for number, row in enumerate(sheet.get_rows(), 1):
            for column, cell in enumerate(row):
                if cell.value != "" and indents[cell.xf_index]:
                    extras.indents[number, column] = indents[cell.xf_index]
    return found

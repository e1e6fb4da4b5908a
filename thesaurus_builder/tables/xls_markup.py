"""What Calamine does not report of an xls file: its errors and its cells' indents."""

import io

from thesaurus_builder.tables.workbook_xml import SheetMarkup


def read_xls_markup(data: bytes) -> dict[str, SheetMarkup]:
    """By the sheets' titles."""
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    indents = [4 * style.alignment.indent_level for style in book.xf_list]  # in spaces
    found = {}
    for sheet in book.sheets():
        markup = found[sheet.name] = SheetMarkup()
        for number, row in enumerate(sheet.get_rows(), 1):
            for column, cell in enumerate(row):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    markup.errors[number, column] = xlrd.error_text_from_code[cell.value]
                elif cell.value != "" and indents[cell.xf_index]:
                    markup.indents[number, column] = indents[cell.xf_index]
    return found

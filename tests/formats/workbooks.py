"""One sheet in each kind of workbook, with indented cells, errors and cells merged downwards.

A row may begin with `None`s, which are empty cells.
"""

import io
import struct
from typing import NamedTuple

import openpyxl
import xlwt

from tests.corpus.samples import saved, zipped


class Cell(NamedTuple):
    text: str
    indent: int = 0
    height: int = 1


ERROR = Cell("#N/A")


def _placed(rows):
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if cell is not None:
                yield row, column, Cell(cell) if isinstance(cell, str) else cell


def xlsx(rows):
    (sheet := (book := openpyxl.Workbook()).active).title = "S"
    for row, column, (text, indent, height) in _placed(rows):
        sheet.cell(row + 1, column + 1, text).alignment = openpyxl.styles.Alignment(indent=indent)
        if height > 1:
            sheet.merge_cells(None, row + 1, column + 1, row + height, column + 1)
    return saved(book)


def xls(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("S")
    for row, column, cell in _placed(rows):
        if cell == ERROR:
            sheet.row(row).set_cell_error(column, "#N/A!")
        elif cell.height > 1:
            sheet.write_merge(row, row + cell.height - 1, column, column, cell.text)
        else:
            style = xlwt.easyxf(f"alignment: horizontal left, indent {cell.indent}")
            sheet.write(row, column, cell.text, style)
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(rows):
    """As LibreOffice may, it leaves the commonest style, here one step, to the column."""
    styles = "".join(
        f'<style:style style:name="s{steps}" style:family="table-cell">'
        '<style:paragraph-properties fo:text-align="start" '
        f'fo:margin-left="{0.265 * steps:.3f}cm"/></style:style>'
        for steps in range(3)
    )
    cells = ["<table:table-cell/>" * row.count(None) for row in rows]
    for row, _, cell in _placed(rows):
        marks = f'table:number-rows-spanned="{cell.height}"' if cell.height > 1 else ""
        if cell.indent != 1:
            marks += f' table:style-name="s{cell.indent}"'
        if cell == ERROR:
            marks += ' table:formula="of:=NA()" office:string-value="" calc:value-type="error"'
        cells[row] += (
            f'<table:table-cell office:value-type="string" {marks}>'
            f"<text:p>{cell.text}</text:p></table:table-cell>"
        )
    names = {name: name for name in ("office", "style", "table", "text", "calc")}
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in (names | {"fo": "xsl-fo-compatible"}).items()
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {namespaces}>"
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            '<office:body><office:spreadsheet><table:table table:name="S">'
            f'<table:table-column table:default-cell-style-name="s1"/>{body}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        }
    )


def _record(kind, layout="", *values):
    content = struct.pack(f"<{layout}", *values)
    opening = [kind] if kind < 128 else [kind % 128 + 128, kind // 128]
    return bytes([*opening, len(content)]) + content


def _with_text(kind, layout, values, *texts):
    for text in texts:
        layout += f"I{2 * len(text)}s"
        values += (len(text), text.encode("utf-16-le"))
    return _record(kind, layout, *values)


def xlsb(rows, short=False):
    """No library writes these, so it is made from the records of MS-XLSB."""
    cells, merges = [b""] * len(rows), b""
    for row, column, cell in _placed(rows):
        if cell == ERROR and short:
            cells[row] += _record(14, "IB", 0, 0x2A)
        elif cell == ERROR:  # the result of a formula
            cells[row] += _record(11, "IIBHI2BI", column, 0, 0x2A, 0, 2, 0x1C, 0x2A, 0)
        else:
            cells[row] += _with_text(6, "II", (column, cell.indent), cell.text)
        if cell.height > 1:
            merges += _record(176, "4I", row, row + cell.height - 1, column, column)
    data = b"".join(_record(0, "IIH7x", row, 0, 300) + each for row, each in enumerate(cells))
    extent = _record(148, "4I", 0, len(rows) - 1, 0, max(map(len, rows)) - 1)
    sheet = _record(129) + extent + _record(145) + data
    sheet += _record(146) + _record(177, "I", 1) + merges + _record(178) + _record(130)
    named, *styles = (_record(47, "11xBBxBx", steps, 1, 4) for steps in (0, 0, 1, 2))
    styles = [_record(626, "I", 1), named, _record(627), _record(617, "I", 3), *styles]
    listed = _record(143) + _with_text(156, "II", (0, 1), "r1", "S") + _record(144)

    def related(**parts):
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        links = "".join(
            f'<Relationship Id="r{number}" Type="{kinds}/{kind}" Target="{path}"/>'
            for number, (kind, path) in enumerate(parts.items(), 1)
        )
        namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{namespace}">{links}</Relationships>'

    return zipped(
        {
            "[Content_Types].xml": "<Types "
            'xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default '
            'Extension="bin" ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"'
            "/></Types>",
            "_rels/.rels": related(officeDocument="xl/workbook.bin"),
            "xl/_rels/workbook.bin.rels": related(
                worksheet="worksheets/1.bin", styles="styles.bin"
            ),
            "xl/workbook.bin": _record(131) + listed + _record(157, "26x") + _record(132),
            "xl/styles.bin": b"".join([_record(278), *styles, _record(618), _record(279)]),
            "xl/worksheets/1.bin": sheet,
        }
    )

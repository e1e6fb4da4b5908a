"""Documents from a database's export: JSON Lines, CSV or xlsx, with one in each record."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from thesaurus_builder.corpus.cleaning import clean
from thesaurus_builder.corpus.documents import Document, Paragraph, SetAside
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.corpus.text import text_paragraphs
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode
from thesaurus_builder.tables import Table, column_name, find_table, is_workbook, read_grids

TEXT_COLUMNS = (
    *("text", "full_text", "fulltext", "body", "content", "abstract", "description", "summary"),
    *("volltext", "inhalt", "beschreibung", "texte", "contenu", "résumé"),
)
"""Of those that a table or a record has, the first is read."""

_MARKUP = re.compile(r"(?i)</(?:p|div|li|h[1-6]|td|span|a|b|i|em|strong|su[bp])>|<br ?/?>")

_Record = tuple[str, Mapping[str, object]]
"""A record's place in its file, and its fields."""


def read_json_lines(source: CorpusFile, language: str) -> Iterator[Document | SetAside]:
    return _documents(_json_records(source), source.name, language)


def read_spreadsheet(source: CorpusFile, language: str) -> Iterator[Document | SetAside]:
    grids = read_grids(source.data, Path(source.name))
    sheets = [[grid] for grid in grids] if is_workbook(source.data) else [list(grids)]
    found = (find_table(sheet, _is_header) for sheet in sheets)
    tables = [table for table in found if table]
    if not tables:
        names = ", ".join(TEXT_COLUMNS[:1] + TEXT_COLUMNS[3:7])
        raise FileError(source.name, f"has no column of text. Give it one of the headings {names}.")
    records = (
        record
        for number, table in enumerate(tables, 1)
        for record in _table_records(table, f"{number}:" if len(tables) > 1 else "")
    )
    return _documents(records, source.name, language)


def _json_records(source: CorpusFile) -> Iterator[_Record]:
    any_text = False
    for number, line in enumerate(decode(source.data, source.name).split("\n"), 1):
        if not line or line.isspace():
            continue
        try:
            record = json.loads(line.strip())
        except (ValueError, RecursionError) as error:
            problem = "is not valid JSON. Each line must hold one whole record."
            raise FileError(source.name, problem, number) from error
        fields = {k.lower(): v for k, v in record.items()} if isinstance(record, dict) else {}
        text = next((fields[name] for name in TEXT_COLUMNS if name in fields), None)
        if not isinstance(record, dict) or not isinstance(text, str | None):
            raise FileError(source.name, 'needs an object with a "text" string.', number)
        any_text = any_text or text is not None
        yield str(number), fields | {"text": text}
    if not any_text:
        raise FileError(source.name, 'has no record with a "text" string.')


def _is_header(row: list[str]) -> bool:
    return any(column_name(cell) in TEXT_COLUMNS for cell in row)


def _table_records(table: Table, sheet: str) -> Iterator[_Record]:
    header = list(map(column_name, table.header))
    column = next(header.index(name) for name in TEXT_COLUMNS if name in header)
    # With one column, nothing shows what the separator is, and commas may be unquoted.
    end = None if len(header) == 1 else column + 1
    for number, row in table.rows:
        fields = dict(zip(header, row, strict=False))
        yield f"{sheet}{number}", fields | {"text": ", ".join(row[column:end])}


def _documents(
    records: Iterable[_Record], name: str, language: str
) -> Iterator[Document | SetAside]:
    empty = []
    for place, fields in records:
        identifier, title, category, text = (
            "" if fields.get(field) is None else str(fields[field])
            for field in ("id", "title", "category", "text")
        )
        if paragraphs := _paragraphs(text, name, language):
            identifier = clean(identifier) or f"{name}:{place}"
            yield Document(identifier, paragraphs, clean(title), clean(category))
        else:
            empty.append(place)
    if empty:
        more = f" and {len(empty) - 1:,} more" if len(empty) > 1 else ""
        yield SetAside(f"{name}:{empty[0]}{more}", "has no text.")


def _paragraphs(text: str, name: str, language: str) -> tuple[Paragraph, ...]:
    """A content management system keeps its text as HTML, often with plain blank lines too."""
    if "<" not in text or not _MARKUP.search(text):
        return text_paragraphs(text, language)
    from thesaurus_builder.corpus.markup import read_html

    page = re.sub(r"\n\s*\n", "<br><br>", text).encode(errors="ignore")
    return read_html(CorpusFile(name, page)).paragraphs

"""Documents from a database's export, with one in each record: JSON Lines, CSV or a workbook."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder import advice
from thesaurus_builder.corpus.cleaning import clean, finished
from thesaurus_builder.corpus.documents import Document, Paragraph, SetAside
from thesaurus_builder.corpus.file_types.text import text_paragraphs
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError, LayoutError
from thesaurus_builder.files import decode
from thesaurus_builder.tables import (
    CELL_ERRORS,
    Column,
    SheetTable,
    StatedLayout,
    column_name,
    locate_table,
    read_sheets,
)
from thesaurus_builder.wording import cut_short

TEXT_COLUMNS = (
    *("text", "full_text", "fulltext", "body", "content", "abstract", "abstract_note"),
    *("description", "summary", "volltext", "inhalt", "beschreibung", "texte", "contenu", "résumé"),
)
"""Of those that a table or a record has, the first is read."""

_HEADINGS = {
    "id": ("id",),
    "title": ("title", "article_title", "document_title"),
    "category": ("category",),
    "keywords": ("author_keywords", "manual_tags", "keywords"),
}
# Only a bibliographic export has these. All but the last few name its records.
_ACCESSION = ("eid", "pmid", "ut", "ut_(unique_wos_id)", "key")
_BIBLIOGRAPHIC = {*_ACCESSION[:-1], "abstract_note", "author_keywords", "source_title"}
_WEB_OF_SCIENCE = {"ti": "title", "ab": "abstract", "de": "author_keywords", "id": "keywords_plus"}
_KNOWN = {*TEXT_COLUMNS, *_BIBLIOGRAPHIC, *(name for names in _HEADINGS.values() for name in names)}
_ROLES = ("text", *_HEADINGS, "ignore")

_MARKUP = re.compile(r"(?i)</(?:p|div|li|h[1-6]|td|span|a|b|i|em|strong|su[bp]|inf)>|<br ?/?>")
_NOT_ABSTRACT = re.compile(
    r"(?s)^\s*\[No abstract available\]"
    r"|(?:Crown )?(?:Copyright )?(?:©|\([Cc]\) ?(?=\d{4})).{0,300}$"
    r"|\b(?:(?:BACKGROUND|OBJECTIVES?|AIMS?|PURPOSE|INTRODUCTION"
    r"|MATERIALS|METHODS?|DESIGN|SETTING|PARTICIPANTS|RESULTS|FINDINGS|DISCUSSION|CONCLUSIONS?)"
    r"(?: AND |/)?){1,3}: "
)


class DocumentRecord(NamedTuple):
    """`place` is its row or its number in the file. A publication's title and keywords count."""

    place: str
    text: str
    id: str = ""
    title: str = ""
    category: str = ""
    keywords: Sequence[str] = ()
    is_publication: bool = False


def record_documents(
    records: Iterable[DocumentRecord], name: str, language: str
) -> Iterator[Document | SetAside]:
    empty = []
    for record in records:
        text, title = record.text, clean(record.title)
        front: tuple[Paragraph, ...] = ()
        keywords = _keywords(record.keywords) if record.keywords else ()
        if record.is_publication:
            title = " ".join(one.text for one in _paragraphs(title, name, language))
            text, front = _NOT_ABSTRACT.sub("", text), finished([Paragraph(title, heading=True)])
        if paragraphs := front + _paragraphs(text, name, language) + keywords:
            identifier = clean(record.id) or f"{name}:{record.place}"
            yield Document(identifier, paragraphs, title, clean(record.category), len(keywords))
        else:
            empty.append(record.place)
    if empty:
        more = f" and {len(empty) - 1:,} more" if len(empty) > 1 else ""
        yield SetAside(f"{name}:{empty[0]}{more}", "has no text.")


def _keywords(lists: Sequence[str]) -> tuple[Paragraph, ...]:
    keywords = (one.strip(" *.") for listed in lists for one in re.split(r"[;|\r\n]", listed))
    return finished(Paragraph(one, heading=True) for one in dict.fromkeys(keywords))


def by_commas(keywords: str) -> list[str]:
    """Commas divide keywords only where semicolons do not."""
    return keywords.split(";" if ";" in keywords else ",")


def _paragraphs(text: str, name: str, language: str) -> tuple[Paragraph, ...]:
    """A content management system keeps its text as HTML, often with plain blank lines too."""
    if "<" not in text or not _MARKUP.search(text):
        return text_paragraphs(text, language)
    from thesaurus_builder.corpus.file_types.web_pages import html_paragraphs

    return finished(html_paragraphs(re.sub(r"\n\s*\n", "<br><br>", text), name))


def json_records(source: CorpusFile, layout: StatedLayout) -> Iterator[DocumentRecord]:
    """A file in which no record has a text is a catalogue, and its titles are read."""
    before_any_text: list[DocumentRecord] = []
    any_text = False
    stated = {role.lower(): name.lower() for name, role in layout.roles}
    names = (stated.get("text", "text"), *TEXT_COLUMNS)
    for number, line in enumerate(decode(source.data, source.name).split("\n"), 1):
        if not line or line.isspace():
            continue
        try:
            record = json.loads(line.strip())
        except (ValueError, RecursionError) as error:
            problem = "is not valid JSON. Each line must hold one whole record."
            raise FileError(source.name, problem, number) from error
        fields = {k.lower(): v for k, v in record.items()} if isinstance(record, dict) else {}
        text = next((fields[name] for name in names if name in fields), None)
        if not isinstance(record, dict) or not isinstance(text, str | None):
            raise FileError(source.name, 'needs an object with a "text" string.', number)
        any_text = any_text or text is not None
        others = (fields.get(stated.get(role, role)) for role in ("id", "title", "category"))
        identifier, title, category = ("" if value is None else str(value) for value in others)
        found = DocumentRecord(str(number), text or "", identifier, title, category)
        if any_text:
            yield from before_any_text
            before_any_text.clear()
            yield found
        else:
            before_any_text.append(found)
    if not any_text and not any(one.title for one in before_any_text):
        raise FileError(source.name, 'has no record with a "text" string.')
    yield from (one._replace(text=one.title) for one in before_any_text)


def table_documents(
    source: CorpusFile, language: str, layout: StatedLayout
) -> Iterator[Document | SetAside]:
    def is_heading(cell: str) -> bool:
        return (
            column_name(cell) in _KNOWN or cell in ("TI", "AB", "UT") or layout.names_heading(cell)
        )

    path = Path(source.name)
    sheets = read_sheets(source.data, path, is_heading)
    if layout.sheets and any(sheet.title for sheet in sheets):
        sheets = layout.chosen_sheets(sheets, path)
    tables = [locate_table(sheet, is_heading, layout.header_row) for sheet in sheets]
    found = {table: _roles(table, layout, path) for table in tables}
    chosen = {table: roles for table, roles in found.items() if "text" in roles}
    notes = []
    if not chosen:
        for table in [one for one in tables if not one.sheet.is_aside] or tables:
            titles = (one for one in found[table].get("title", ()) if one.filled)
            if column := _longest_prose(table, layout, path) or next(titles, None):
                chosen[table] = found[table] | {"text": [column]}
                notes.append(f"Only {column.name} is read, as the column with the most text.")
    if not chosen:
        raise LayoutError(path, "has no column of text. " + advice.name_text_column("B"))
    if absent := [n for n, _ in layout.roles if not any(table.column(n) for table in tables)]:
        read = cut_short([column.name for roles in chosen.values() for column in roles["text"]], 3)
        yield SetAside(source.name, f"has no column “{absent[0]}”. Its text is read from {read}.")
    elif notes and any(len(table.columns) > 1 for table in chosen):
        yield SetAside(f"{source.name}, other columns", notes[0])
    for number, (table, roles) in enumerate(chosen.items(), 1):
        records = _table_records(table, roles, f"{number}:" if len(chosen) > 1 else "")
        yield from record_documents(records, source.name, language)


def _names(table: SheetTable) -> dict[str, Column]:
    names = {column_name(column.heading): column for column in reversed(table.columns)}
    if {"ti", "ut"} <= names.keys():
        return {_WEB_OF_SCIENCE.get(name, name): column for name, column in names.items()}
    return names


def _is_bibliographic(names: Mapping[str, Column]) -> bool:
    cited = "abstract" in names and not names.keys().isdisjoint(("doi", "authors", "keywords"))
    return cited or not _BIBLIOGRAPHIC.isdisjoint(names)


def _roles(table: SheetTable, layout: StatedLayout, path: Path) -> dict[str, list[Column]]:
    """The columns for each role: those stated, or else the one with a usual heading."""
    stated = layout.roles_in(table)
    roles: dict[str, list[Column]] = {}
    for column, role in stated.items():
        if role.lower() not in _ROLES:
            problem = f"has documents, so a column can be {', '.join(_ROLES)}, but not “{role}”."
            raise LayoutError(path, problem)
        roles.setdefault(role.lower(), []).append(column)
    names, usual = _names(table), _HEADINGS | {"text": TEXT_COLUMNS, "keywords": ()}
    if _is_bibliographic(names):  # which may have titles alone
        usual |= {"id": ("id", *_ACCESSION), "keywords": _HEADINGS["keywords"]}
        roles.setdefault("publication", [])
    for role, headings in usual.items():
        columns = [names[name] for name in headings if name in names and names[name] not in stated]
        if role == "text":
            columns = [one for one in columns if _holds_text(one, table)]
        if columns:
            roles.setdefault(role, columns[:1])
    return {"text": []} | roles if "publication" in roles and "title" in roles else roles


def _holds_text(column: Column, table: SheetTable) -> bool:
    """A short "Description" does not, beside a column of whole transcripts."""
    most = max((_size(other) for other in table.columns if other.kind == "prose"), default=0)
    return bool(column.filled) and (column.kind == "prose" or most < 10 * _size(column))


def _size(column: Column) -> float:
    return column.mean_length * len(column.filled)


def _longest_prose(table: SheetTable, layout: StatedLayout, path: Path) -> Column | None:
    taken = layout.roles_in(table)
    prose = [column for column in table.columns if column.kind == "prose" and column not in taken]
    prose.sort(key=_size, reverse=True)
    if len(prose) > 1 and _size(prose[1]) > _size(prose[0]) / 2:
        problem = f"has text in both {prose[0].name} and {prose[1].name}. "
        raise LayoutError(
            path, problem + advice.name_text_column(prose[0].heading or prose[0].letter)
        )
    return prose[0] if prose else None


def _table_records(
    table: SheetTable, roles: Mapping[str, list[Column]], sheet: str
) -> Iterator[DocumentRecord]:
    def cells(role: str, row: int) -> list[str]:
        values = (column.values[row] for column in roles.get(role, ()))
        return [value for value in values if value not in CELL_ERRORS]

    for row, (number, whole) in enumerate(table.rows):
        texts = cells("text", row)
        # With one column, nothing shows what the separator is, and commas may be unquoted.
        text = (
            ", ".join(whole)
            if texts and len(table.header) == 1 and not table.sheet.title
            else "\n\n".join(texts)
        )
        identifier, title, category = (" ".join(cells(r, row)) for r in ("id", "title", "category"))
        keywords = [one for cell in cells("keywords", row) for one in by_commas(cell)]
        yield DocumentRecord(
            f"{sheet}{number}", text, identifier, title, category, keywords, "publication" in roles
        )

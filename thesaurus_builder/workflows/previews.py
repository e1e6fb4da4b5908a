"""How a table would be read, to be shown and corrected before it is used."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import read_bytes
from thesaurus_builder.formats.catalogue import is_table
from thesaurus_builder.formats.display import Display, one_line
from thesaurus_builder.formats.outline_writing import outline
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tabular.headings import ROLE_NAMES
from thesaurus_builder.formats.tabular.reading import TableReader
from thesaurus_builder.garbage_collection import gc_paused
from thesaurus_builder.progress import Progress
from thesaurus_builder.tables import Column, Sheet, SheetTable, StatedLayout
from thesaurus_builder.terms import list_tables, lists
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.wording import counted

SHOWN_LINES, SHOWN_COLUMNS = 300, 100


class ColumnPreview(NamedTuple):
    """`name` is what a statement calls it."""

    name: str
    letter: str
    heading: str
    samples: list[str]
    role: str


class PreviewLine(NamedTuple):
    depth: int
    text: str
    synonyms: str = ""


@dataclass
class TablePreview:
    """The columns are those of the main sheet. There are `lines` unless there is a `problem`."""

    sheets: dict[str, bool]
    """Whether each is read."""
    header_row: int
    columns: list[ColumnPreview]
    roles: list[str]
    summary: str = ""
    lines: list[PreviewLine] = field(default_factory=list)
    problem: str = ""


@gc_paused()
def preview_thesaurus(
    path: Path, language: str, stated: StatedLayout, progress: Progress
) -> TablePreview | None:
    """None if the file is no table."""
    source = Source(path, language, None, progress, stated)
    if not is_table(source):
        return None
    reader = TableReader(source)
    main, *_ = layouts = reader.selection.all
    roles = {each.column.index: each.role_name for each in main.fields}
    for depth, level in enumerate(main.levels, 1):
        roles[level.column.index] = level.role_name.replace("level", f"level {depth}")
    names = [name for name in ROLE_NAMES.values() if name != "level"]
    names[8:8] = (f"level {depth}" for depth in range(1, max(len(main.levels) + 2, 4)))
    preview = _preview(reader.sheets, [each.table for each in layouts], roles, names)
    try:
        thesaurus = reader.read()
    except FileError as error:
        preview.problem = _worded(error)
        return preview
    tops = counted(len(thesaurus.top_concepts()), "top concept")
    preview.summary = f"{counted(len(thesaurus.concepts), 'concept')}, under {tops}"
    preview.lines = list(islice(_tree(thesaurus), SHOWN_LINES))
    return preview


def preview_list(
    path: Path, name: str, stated: StatedLayout, progress: Progress
) -> TablePreview | None:
    """None if the file is no table."""
    data = read_bytes(path, lists.MAX_LIST_BYTES)
    if not lists.is_table(data, path):
        return None
    sheets, found = list_tables.find_list(name, data, path, stated)
    if not found:
        return None
    names = list_tables.roles_of(name)
    roles = {column.index: role for column, role in zip(found[0].columns, names, strict=False)}
    preview = _preview(sheets, [each.table for each in found], roles, [*names, "ignore"])
    try:
        entries = getattr(lists.read_lists({name: path}, {name: str(stated)}, progress), name)
    except FileError as error:
        preview.problem = _worded(error)
        return preview
    preview.summary = counted(len(entries), "line")
    preview.lines = [PreviewLine(0, line) for line in lists.list_lines(entries)[:SHOWN_LINES]]
    return preview


def _preview(
    sheets: list[Sheet], tables: list[SheetTable], roles: dict[int, str], names: list[str]
) -> TablePreview:
    def described(column: Column) -> ColumnPreview:
        samples = [one_line(value)[:60] for value in islice(dict.fromkeys(column.filled[:99]), 3)]
        name, role = tables[0].name_of(column), roles.get(column.index, "ignore")
        return ColumnPreview(name, column.letter, one_line(column.heading), samples, role)

    read = {sheet.title: any(sheet is t.sheet for t in tables) for sheet in sheets if sheet.title}
    columns = [column for column in tables[0].columns if column.filled][:SHOWN_COLUMNS]
    return TablePreview(read, tables[0].header_row, list(map(described, columns)), names)


def _worded(error: FileError) -> str:
    return ("" if error.line is None else f"Line {error.line} ") + error.problem


def _tree(thesaurus: Thesaurus) -> Iterator[PreviewLine]:
    display = Display(thesaurus)
    for depth, concept, _, _ in outline(display):
        synonyms = " · ".join(line.text for line in display.synonyms(concept))
        yield PreviewLine(depth, display.name(concept), synonyms)

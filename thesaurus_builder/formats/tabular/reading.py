"""A workbook or delimited file to a thesaurus, with a line that says how it was read."""

from collections import Counter
from dataclasses import replace

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError, LayoutError
from thesaurus_builder.formats.assemble import Record
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tabular.headings import heading_language, is_heading
from thesaurus_builder.formats.tabular.layout import Layout
from thesaurus_builder.formats.tabular.relations import relation_records
from thesaurus_builder.formats.tabular.roles import find_layout
from thesaurus_builder.formats.tabular.rows import RowReader
from thesaurus_builder.formats.tabular.scheme import (
    SchemeDetails,
    assemble_with_schemes,
    schemes_by_sheet,
)
from thesaurus_builder.formats.tabular.selection import SheetSelection, select_tables
from thesaurus_builder.formats.tags import standard_tag
from thesaurus_builder.formats.titles import table_title
from thesaurus_builder.tables import Column, Sheet, SheetTable, locate_table, read_sheets
from thesaurus_builder.tables.languages import language_named
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.wording import counted, cut_short, quoted

_DETAIL_ROWS = 200


def read_table(source: Source) -> Thesaurus:
    return TableReader(source).read()


class TableReader:
    """Making one works out the layout, which can be shown even if `read` then has to ask.

    `sheets` stand for the file's own, and have no title.
    """

    def __init__(self, source: Source, sheets: list[Sheet] | None = None) -> None:
        self.source, stated = source, source.layout
        self.sheets = sheets or read_sheets(source.data, source.path, self._is_heading)
        if not self.sheets:
            raise FileError(source.path, "holds no terms.")
        self._may_have_title = not sheets and stated.header_row is None
        self._title_notes: dict[str, str] = {}
        chosen = stated.chosen_sheets(self.sheets, source.path)
        tables = [table for sheet in chosen or self.sheets for table in self._tables(sheet)]
        stated.check_columns(tables, source.path)
        if not chosen and stated.roles:  # Letters fit any sheet, but headings choose one.
            fitting = [t for t in tables if all(t.column(name) for name, _ in stated.roles)]
            tables = fitting or tables
        if not chosen and len(self.sheets) > 1:
            tables = [table for table in tables if not _describes_scheme(table)] or tables
        layouts = [find_layout(table, stated) for table in tables if table.rows]
        if not layouts:
            raise FileError(source.path, "holds no terms.")
        self.selection: SheetSelection = select_tables(layouts, are_stated=bool(chosen))

    def _is_heading(self, cell: str) -> bool:
        return is_heading(cell) or self.source.layout.names_heading(cell)

    def _tables(self, sheet: Sheet) -> list[SheetTable]:
        header_row = self.source.layout.header_row
        if header_row is None and (start := _first_link_row(sheet)) is not None:
            return [SheetTable(sheet, sheet.rows[:start], 0, [], sheet.rows[start:])]
        table = locate_table(sheet, self._is_heading, header_row)
        if self._may_have_title and not table.header_row and not table.titles:
            length, self._title_notes[sheet.title] = table_title(table)
            if length:
                table = replace(table, rows=table.rows[length:])
        for at, (number, cells) in enumerate(table.rows):  # VocExcel 0.3 lists collections below.
            if cells[0][:10].lower() == "collection" and sum(map(is_heading, cells)) > 2:
                return [
                    replace(table, rows=table.rows[:at]),
                    SheetTable(sheet, [], number, cells, table.rows[at + 1 :]),
                ]
        return [table]

    def read(self) -> Thesaurus:
        source, selection = self.source, self.selection
        for layout in selection.all:
            read = [f.column for f in layout.fields if f.is_read or layout.doubt]
            layout.table.check_values(read, source.path)
        selection.check(source.path)
        scheme, unread = self._scheme()
        for layout in selection.all:
            for field in layout.having("ignore"):
                if field.is_exact and field.column.index not in self._stated(layout):
                    field.role = scheme.predicate(field.column.heading) or "ignore"
        rows = RowReader(source.path, scheme)
        titles = schemes_by_sheet(selection.concepts, scheme)
        counts_again = _identifiers_clash(selection.concepts)
        for number, layout in enumerate(selection.concepts, 1):
            rows.read_concepts(layout, f"{number}-" if counts_again else "", titles.get(layout, ""))
        rows.identify()
        for layout, key in selection.additions.items():
            rows.read_additions(layout, key)
        for layout in selection.collections:
            rows.read_collections(layout)
        records, groups, remarks = rows.records()
        for layout in selection.links:
            records += relation_records(layout, source, rows.index)
        language = self._language(records)
        details = scheme.metadata(language)
        thesaurus = assemble_with_schemes(
            records, groups, source, scheme.listed, {"language": language, **details}
        )
        if said := (*scheme.statements, *scheme.translations()):
            own = thesaurus.metadata.scheme
            thesaurus.statements[own] = (*thesaurus.statements.get(own, ()), *said)
        self._report(thesaurus, unread)
        for remark in remarks:
            source.note(remark)
        return thesaurus

    def _stated(self, layout: Layout) -> set[int]:
        return {column.index for column in self.source.layout.roles_in(layout.table)}

    def _scheme(self) -> tuple[SchemeDetails, list[Sheet]]:
        """Also gives the sheets of which nothing is read."""
        scheme, tables = SchemeDetails(), [layout.table for layout in self.selection.all]
        others = [sheet for sheet in self.sheets if all(sheet is not t.sheet for t in tables)]
        unread = [
            sheet
            for sheet in others
            if not scheme.read_prefixes(sheet.rows[:_DETAIL_ROWS]) or sheet.is_aside
        ]
        for table in tables:
            scheme.read_prefixes(table.titles)
            scheme.read_details(table.titles)
        for sheet in sorted(others, key=lambda sheet: sheet.is_aside):
            if not scheme.details and scheme.read_details(sheet.rows[:_DETAIL_ROWS], least=2):
                unread = [each for each in unread if each is not sheet]
        return scheme, unread

    def _language(self, records: list[Record]) -> str:
        """The one asked for, or else that of most rows' own terms, or of their heading."""
        counts = Counter(record.term.language for record in records)
        term = self.selection.all[0].term
        language = (
            self.source.language
            or max(counts, key=counts.__getitem__, default="")
            or (heading_language(term.column.heading) if term else "")
            or "en"
        )
        for layout in self.selection.concepts if counts[""] else ():
            own = primary_language(language)
            same = [f for f in layout.having("PT") if primary_language(f.language) == own]
            if same and (term := layout.term) and not term.language:
                example = layout.stating((term, "term@en" if own == "de" else "term@de"))
                raise LayoutError(
                    self.source.path,
                    f"has terms in “{language}” under {same[0].column.name}, but does not say the "
                    f"language of {term.column.name}. " + advice.state_columns(example),
                )
        return language

    def _report(self, thesaurus: Thesaurus, unread: list[Sheet]) -> None:
        source, layouts = self.source, self.selection.all
        broader = sum(len(thesaurus.narrower(each)) for each in thesaurus.with_narrower())
        how = cut_short([layout.described() for layout in layouts], 3, " | ")
        counts = f"{counted(len(thesaurus.concepts), 'concept')} and {broader:,} BT"
        source.how_read(f"read {counts}, in “{thesaurus.metadata.language}”: {how}.")
        if unread:
            source.how_read(
                f"did not read the sheets {cut_short(quoted(s.title for s in unread), 12)}."
            )
        for layout in layouts:
            table, stated = layout.table, self._stated(layout)
            ignored = [f.column for f in layout.fields if not f.is_read]
            names = [_ignored_name(table, c) for c in ignored if c.index not in stated]
            where = f" of “{table.sheet.title}”" if len(layouts) > 1 else ""
            if names and not layout.first("relation"):
                source.how_read(
                    f"ignored the columns{where}: {cut_short(list(dict.fromkeys(names)), 20)}."
                )
            if table.titles and not table.header_row:
                source.note(f"took everything above {table.place(table.rows[0][0])} for a title.")
            if note := self._title_notes.get(table.sheet.title):
                source.note(note)


def _ignored_name(table: SheetTable, column: Column) -> str:
    if column.heading or not table.header_row:
        return column.name
    number = table.rows[column.values.index(column.filled[0])][0]
    return f"{column.name}, which has no heading (“{column.filled[0][:40]}” in row {number})"


def _describes_scheme(table: SheetTable) -> bool:
    return len(table.rows) < 50 and SchemeDetails().read_details(table.rows, least=3)


def _first_link_row(sheet: Sheet) -> int | None:
    """MultiTes writes a row per link with no header, and its tags look like headings."""
    wide = [(at, cells) for at, (_, cells) in enumerate(sheet.rows[:50]) if len(cells) > 2]
    tagged = [at for at, cells in wide if cells[0] and standard_tag(cells[1])]
    if not tagged or tagged[0] != wide[0][0] or len(tagged) < 0.6 * len(wide):
        return None
    return None if len(tagged) == 1 and is_heading(wide[0][1][0]) else tagged[0]


def _identifiers_clash(layouts: list[Layout]) -> bool:
    columns = [
        f.column
        for each in layouts
        if (f := each.first("id")) and not language_named(each.table.sheet.title)
    ]
    together = frozenset().union(*(column.distinct for column in columns))
    return len(together) < 0.9 * sum(len(column.distinct) for column in columns)

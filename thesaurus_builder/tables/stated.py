"""What a user states of a table: `sheet=Terms; header=3; Name=term; C=ignore`."""

import re
from dataclasses import dataclass
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.errors import LayoutError, ThesaurusBuilderError
from thesaurus_builder.tables.columns import Column, SheetTable
from thesaurus_builder.tables.sheet import Sheet
from thesaurus_builder.wording import cut_short, quoted

_PAIR = re.compile(r'\s*("(?:[^"]|"")*"|[^=;\n]*?)\s*=\s*("(?:[^"]|"")*"|[^=;\n]*?)\s*(?:[;\n]|$)')


@dataclass(frozen=True)
class StatedLayout:
    """Whatever is not stated is still worked out. `header_row` is 0 for a table with none."""

    sheets: tuple[str, ...] = ()
    header_row: int | None = None
    roles: tuple[tuple[str, str], ...] = ()
    """Each column's heading or letter, with what it holds."""

    def __bool__(self) -> bool:
        return self != StatedLayout()

    @classmethod
    def parse(cls, text: str | None) -> "StatedLayout":
        """
        >>> StatedLayout.parse("Sheet=Terms; header=none; A=term")
        StatedLayout(sheets=('Terms',), header_row=0, roles=(('A', 'term'),))
        """
        text = (text or "").strip("; \n")
        if not re.search(r'[;\n"]', text):
            text = re.sub(r"(=[^=,]*),(?=[^=]*=)", r"\1;", text)
        sheets, header_row, roles, at = [], None, [], 0
        while at < len(text):
            pair = _PAIR.match(text, at)
            if not pair or not pair[1] or not pair[2]:
                raise ThesaurusBuilderError(
                    f"“{text[at:].strip()[:60]}” does not say what a column holds. "
                    "Write, for example: Name=term; Parent=BT"
                )
            at, value = pair.end(), _unquoted(pair[2])
            if pair[1].lower() == "sheet":
                sheets.append(value)
            elif pair[1].lower() != "header":
                roles.append((_unquoted(pair[1]), value))
            elif re.fullmatch(r"(?i)\d{1,7}|none|no", value):
                header_row = int(value) if value.isdigit() else 0
            else:
                raise ThesaurusBuilderError("After “header=”, give a row's number or “none”.")
        return cls(tuple(sheets), header_row, tuple(roles))

    def __str__(self) -> str:
        parts = [f"sheet={_quoted(title)}" for title in self.sheets]
        if self.header_row is not None:
            parts.append(f"header={self.header_row or 'none'}")
        return "; ".join(parts + [f"{_quoted(name)}={role}" for name, role in self.roles])

    def chosen_sheets(self, sheets: list[Sheet], path: Path) -> list[Sheet]:
        """Empty if none is stated."""
        by_title = {sheet.title.strip().casefold(): sheet for sheet in sheets}
        for title in self.sheets:
            if title.strip().casefold() not in by_title:
                titles = cut_short(quoted(sheet.title for sheet in sheets if sheet.title), 12)
                others = f"Its sheets are {titles}. " if titles else ""
                raise LayoutError(
                    path, f"has no sheet “{title}”. {others}" + advice.RESTATE_COLUMNS
                )
        return [by_title[key] for key in dict.fromkeys(t.strip().casefold() for t in self.sheets)]

    def names_heading(self, cell: str) -> bool:
        return len(cell) > 1 and any(cell.casefold() == name.casefold() for name, _ in self.roles)

    def roles_in(self, table: SheetTable) -> dict[Column, str]:
        return {column: role for name, role in self.roles if (column := table.column(name))}

    def check_columns(self, tables: list[SheetTable], path: Path) -> None:
        for name, _ in self.roles:
            if not any(table.column(name) for table in tables):
                names = cut_short([column.name for table in tables for column in table.columns], 12)
                problem = f"has no column “{name}”. It has {names}. "
                raise LayoutError(path, problem + advice.RESTATE_COLUMNS)


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if len(text) > 1 and text[0] == text[-1] == '"' else text


def _quoted(text: str) -> str:
    plain = not re.search(r'[=;,"\n]', text) and text.lower() not in ("sheet", "header")
    return text if plain else '"' + text.replace('"', '""') + '"'

"""How one table is to be read: the role of each of its columns."""

import locale
from dataclasses import dataclass, field
from functools import cached_property

from thesaurus_builder import advice
from thesaurus_builder.formats.display import one_line
from thesaurus_builder.formats.tabular.headings import (
    ROLE_NAMES,
    Certainty,
    separator_name,
)
from thesaurus_builder.formats.tags import BROADER, NARROWER
from thesaurus_builder.tables import Column, SheetTable, StatedLayout
from thesaurus_builder.tables.languages import language_named, standard_language
from thesaurus_builder.wording import cut_short

MOST_COMPARED = 40
"""Of the columns with no clear heading, so many are compared with one another."""
_SHAPES = ("level", "path", "depth", "outline", *BROADER, *NARROWER)


@dataclass(eq=False)
class Field:
    """A column with what `Heading` says of it, as corrected by its values."""

    column: Column
    role: str = ""
    certainty: Certainty = Certainty.NONE
    language: str = ""
    separator: str = ""
    stem: str = ""
    refers_to: str = ""

    @property
    def is_exact(self) -> bool:
        return self.certainty == Certainty.EXACT

    @property
    def is_read(self) -> bool:
        return self.role not in ("", "ignore")

    @property
    def role_name(self) -> str:
        """As a user would state it."""
        if not self.is_read:
            return "ignore"
        name = ROLE_NAMES.get(self.role, self.role)
        if self.language:
            name += f"@{self.language}"
        if self.separator and self.role in ("UF", "hidden", "BT", "NT", "RT"):
            name += f" ({separator_name(self.separator)})"
        return name


def cell_of(field: Field | None, at: int) -> str:
    """On one line. `at` is the row's index in the table."""
    cell = field.column.values[at] if field else ""
    return cell if cell.isprintable() and "  " not in cell else one_line(cell)


@dataclass(eq=False)
class Layout:
    """`doubt` says why the table cannot be read without asking."""

    table: SheetTable
    fields: list[Field]
    levels: list[Field] = field(default_factory=list)
    """From the top down."""
    depths: list[int] | None = None
    """Of each row, where indentation or a column gives them."""
    parent_codes: dict[str, str] = field(default_factory=dict)
    path_separator: str = ""
    terms_translate: bool = False
    """The columns of terms only put the last level into other languages."""
    doubt: str = ""

    def having(self, *roles: str) -> list[Field]:
        return [each for each in self.fields if each.role in roles]

    def first(self, *roles: str) -> Field | None:
        return next(iter(self.having(*roles)), None)

    def own(self, role: str) -> Field | None:
        """The column that is about the row's own concept, and not about one of its levels."""
        return next((each for each in self.having(role) if not each.stem), None)

    def unsettled(self) -> list[Field]:
        """The columns whose headings leave room for another role."""
        return [
            each
            for each in self.fields
            if not each.role
            or (each.role == "level" and not each.is_exact)
            or (each.certainty == Certainty.HINT and each.role in ("id", "notation", "key"))
        ][:MOST_COMPARED]

    def place(self, at: int) -> str:
        """The row with this index, as a message calls it."""
        return self.table.place(self.table.rows[at][0])

    @property
    def term(self) -> Field | None:
        """The column of terms with no stated language, or else the first."""
        if self.terms_translate:
            return None
        return min(self.having("PT"), key=lambda each: bool(each.language), default=None)

    @property
    def has_terms(self) -> bool:
        return bool(self.first("PT", "level", "path"))

    @property
    def has_hierarchy(self) -> bool:
        return bool(self.first(*_SHAPES) or self.depths or self.parent_codes)

    def ask(self, problem: str, *example: tuple[Field, str]) -> None:
        """The first doubt stands. `example` gives roles that would settle it."""
        self.doubt = self.doubt or f"{problem} " + advice.state_columns(self.stating(*example))

    def stating(self, *roles: tuple[Field, str]) -> str:
        return str(
            StatedLayout(
                roles=tuple((self.table.name_of(each.column), role) for each, role in roles)
            )
        )

    @cached_property
    def _languages(self) -> list[Field]:
        return self.having("language")

    def language_of(self, of: Field | None, at: int) -> str:
        """That of a cell: by its heading, a column of languages, or the title of its sheet."""
        if of is None or of.language:
            return of.language if of else ""
        for each in sorted(self._languages, key=lambda each: each.refers_to != of.role):
            if each.refers_to in ("", "PT", of.role) and (cell := cell_of(each, at)):
                if cell.isdecimal() and len(cell) < 9:  # SharePoint's LCID
                    return locale.windows_locale.get(int(cell), "").partition("_")[0]
                return standard_language(cell.partition(",")[0].strip())
        return language_named(self.table.sheet.title)

    def described(self) -> str:
        table = self.table
        parts = [f"header in row {table.header_row}" if table.header_row else "no header"]
        if table.sheet.title:
            parts.insert(0, f"sheet “{table.sheet.title}”")
        roles = [
            f"{each.column.name} as {each.role_name}"
            for each in self.fields
            if each.is_read and each not in self.levels
        ]
        if self.levels:
            roles.insert(
                0, cut_short([f.column.name for f in self.levels], 4, " > ") + " as levels"
            )
        if self.depths and not self.first("depth"):
            roles.append("indentation as levels")
        return ", ".join(parts) + "; " + cut_short(roles, 14)

"""Which sheets and columns of a table hold one of the six lists."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.errors import LayoutError, ThesaurusBuilderError
from thesaurus_builder.tables import (
    Column,
    Sheet,
    SheetTable,
    StatedLayout,
    locate_table,
    read_sheets,
)
from thesaurus_builder.tables.headings import TERM_HEADINGS, heading_keys, words_of
from thesaurus_builder.tables.languages import language_named
from thesaurus_builder.wording import cut_short, quoted

ROLES = {"abbreviations": ("short form", "long form"), "inflections": ("form", "base form")}
"""The columns of the lists of pairs. Each other list has one, the `term`."""

_TERMS = heading_keys(TERM_HEADINGS)
_OWN = {
    "terms": heading_keys(
        "preferred term, preferred label, pref label, descriptor, vorzugsbenennung"
    ),
    "phrases": heading_keys("phrase, expression, wendung"),
    "stop_words": heading_keys("stop word, word, stoppwort, stoppworter, wort, mot vide, mot"),
    "subjects": heading_keys("subject, topic, thema, sujet"),
    "short form": heading_keys(
        "abbreviation, abbr, abbrev, acronym, short form, short, short name, "
        "abkurzung, abkurzungen, kurzform, abreviation, sigle, sigla"
    ),
    "long form": heading_keys(
        "long form, long, full form, full name, full term, expansion, meaning, "
        "stands for, langform, bedeutung, signification, forme longue"
    ),
    "form": heading_keys(
        "inflection, inflected form, inflected, form, word form, variant, plural, wortform, forme"
    ),
    "base form": heading_keys("base form, base, lemma, stem, singular, headword, grundform, lemme"),
}
_ANY_ENTRIES = _TERMS.union(*_OWN.values())
_BESIDE = heading_keys(
    "id, no, nr, #, uri, code, note, comment, definition, description, category, source, status, "
    "count, frequency, synonym, parent, broader, broader term, anmerkung, kommentar, kategorie"
)


@dataclass
class ListTable:
    """`is_named` if a heading or the user says where the entries are. `doubt` is a question."""

    table: SheetTable
    columns: list[Column] = field(default_factory=list)
    """In the order of the list's roles. A list of pairs may have both parts in one."""
    is_named: bool = False
    doubt: str = ""


def roles_of(name: str) -> tuple[str, ...]:
    return ROLES.get(name, ("term",))


def find_list(
    name: str, data: bytes, path: Path, stated: StatedLayout
) -> tuple[list[Sheet], list[ListTable]]:
    """All the sheets, and those that hold entries: the headed ones, and any bare lists."""

    def is_heading(cell: str) -> bool:
        return _key(cell) in _ANY_ENTRIES or _key(cell) in _BESIDE or stated.names_heading(cell)

    sheets = read_sheets(data, path, is_heading)
    chosen = stated.chosen_sheets(sheets, path)
    usual = [sheet for sheet in sheets if not sheet.is_aside] or sheets
    tables = [locate_table(sheet, is_heading, stated.header_row) for sheet in chosen or usual]
    stated.check_columns(tables, path)
    found = [_list_table(name, table, stated) for table in tables if table.rows]
    if not chosen and len(found) > 1:
        is_named = any(each.is_named for each in found)
        found = [
            each
            for each in found
            if each.is_named
            or (
                each.columns
                and all(column.kind != "prose" for column in each.columns)
                and not (is_named and (each.doubt or each.table.header_row))
            )
        ] or found[:1]
    return sheets, found


def check_list(found: list[ListTable], path: Path) -> None:
    for each in found:
        title = each.table.sheet.title
        if each.doubt:
            raise LayoutError(path, (f"on the sheet “{title}”: " if title else "") + each.doubt)
        each.table.check_values(each.columns, path)


def described(name: str, sheets: list[Sheet], found: list[ListTable]) -> str:
    parts = []
    for each in found:
        table = each.table
        where = f"sheet “{table.sheet.title}”, " if table.sheet.title else ""
        header = f"header in row {table.header_row}" if table.header_row else "no header"
        pairs = zip(each.columns, roles_of(name), strict=False)
        roles = [f"{column.name} as {role}" for column, role in pairs]
        if len(each.columns) < len(roles_of(name)):
            roles = [f"both parts in {column.name}" for column in each.columns]
        if ignored := [c.name for c in table.columns if c.filled and c not in each.columns]:
            roles.append(f"ignoring {cut_short(ignored, 6)}")
        if table.titles and not table.header_row:
            roles.append(f"from row {table.rows[0][0]}")
        parts.append(f"{where}{header}; {', '.join(roles)}")
    unread = [sheet.title for sheet in sheets if all(sheet is not f.table.sheet for f in found)]
    return cut_short(parts, 4, " | ") + (
        f"; not the sheets {cut_short(quoted(unread), 8)}" if unread else ""
    )


def _key(heading: str) -> str:
    words = words_of(re.sub(r"^\w+:(?=\w)|[@(].*", "", heading[:100]))
    return "".join(
        words[:-1]
        if len(words) > 1 and words[-1] not in ("id", "no") and language_named(words[-1])
        else words
    )


def _list_table(name: str, table: SheetTable, stated: StatedLayout) -> ListTable:
    roles, given = roles_of(name), stated.roles_in(table)
    for role in given.values():
        if role.lower() not in (*roles, "ignore"):
            raise ThesaurusBuilderError(
                f"A column of this list cannot hold “{role}”. Use {', '.join(roles)} or ignore."
            )
    chosen = {role.lower(): column for column, role in given.items() if role.lower() in roles}
    free = [column for column in table.columns if column.filled and column not in given]
    if len(roles) == 1 and chosen:
        return ListTable(table, list(chosen.values()), True)
    return (
        _plain_list(name, table, free) if len(roles) == 1 else _pair_list(name, table, free, chosen)
    )


def _ask(problem: str, *example: tuple[Column, str]) -> str:
    roles = tuple((column.heading or column.letter, role) for column, role in example)
    return f"{problem} " + advice.state_columns(str(StatedLayout(roles=roles)))


def _texts(columns: list[Column]) -> list[Column]:
    return [
        column
        for column in columns
        if column.kind == "words" and _key(column.heading) not in _BESIDE
    ]


def _plain_list(name: str, table: SheetTable, columns: list[Column]) -> ListTable:
    for keys in (_OWN[name], _TERMS, _ANY_ENTRIES):
        named = [column for column in columns if _key(column.heading) in keys]
        named = _texts(named) or (named if len(_texts(columns)) == 0 else [])
        if named:
            break
    candidates = named or _texts(columns) or (columns if len(columns) == 1 else [])
    if not candidates:
        example = [(column, "term") for column in table.columns[:1]]
        return ListTable(table, doubt=_ask("has no column that looks like a list.", *example))
    best = max(candidates, key=lambda column: len(column.distinct))
    rivals = [
        c
        for c in candidates
        if c is not best
        and c.distinct != best.distinct
        and len(c.distinct) >= 0.8 * len(best.distinct)
    ]
    found = ListTable(table, [best], bool(named))
    if rivals:
        problem = f"{best.name} and {rivals[0].name} could both hold the list."
        found.doubt = _ask(problem, (best, "term"))
    return found


def _pair_list(
    name: str, table: SheetTable, columns: list[Column], chosen: dict[str, Column]
) -> ListTable:
    first, second = roles = ROLES[name]
    for role in roles:
        named = (c for c in columns if _key(c.heading) in _OWN[role] and c not in chosen.values())
        if role not in chosen and (column := next(named, None)):
            chosen[role] = column
    is_named = bool(chosen)
    rest = [c for c in columns if c not in chosen.values() and c.kind in ("words", "code", "prose")]
    # Beside "Abbreviation", "Term" is the long form; beside "Meaning", it is the short one.
    terms = [c for c in rest if _key(c.heading) in _TERMS]
    if len(chosen) == len(terms) == 1:
        rest = terms
    elif len(others := [c for c in rest if _key(c.heading) not in _BESIDE]) + len(chosen) > 1:
        rest = others
    if len(rest) + len(chosen) > 2 and len(chosen) < 2:
        rest = [
            column
            for column in rest
            if column.kind != "prose" and len(column.distinct) > 0.5 * len(table.rows)
        ]
    missing = [role for role in roles if role not in chosen]
    if len(missing) == 2 and name == "abbreviations":
        rest = sorted(rest, key=lambda column: column.mean_length)
    chosen |= dict(zip(missing, rest, strict=False))
    found = ListTable(table, [chosen[role] for role in roles if role in chosen], is_named)
    if not found.columns or (missing and len(rest) > len(missing)):
        problem = f"it is not clear which columns hold the {first} and the {second}."
        found.doubt = _ask(problem, *zip(found.columns or table.columns, roles, strict=False))
    return found

"""Which column holds the terms."""

import re
from collections import defaultdict

from thesaurus_builder.formats.tabular.headings import Certainty, read_heading
from thesaurus_builder.formats.tabular.hierarchies import parent_codes
from thesaurus_builder.formats.tabular.layout import Field, Layout
from thesaurus_builder.formats.tags import LINKS
from thesaurus_builder.tables import Column

_NUMBERED = re.compile(
    r"([A-Z]{0,2}\d+(?:[-.]\d+)*|[A-Z](?:[-.]\d+)*|\w+://\S+)([.):]\s+|\s+[-–:]\s+|\s+)(\S.*)",
    re.DOTALL,
)
_PREFERRED = re.compile(r"(?i)pref|vorzug|descriptor")


def settle_terms(layout: Layout) -> None:
    """Of the columns that are headed as terms, leave at most one in each language."""
    terms, by_language = layout.having("PT"), defaultdict(list)
    has_words = any(field.column.kind == "words" for field in terms)
    for field in terms:
        kind = field.column.kind
        is_key = kind == "iri" or (has_words and kind in ("number", "code") and not field.language)
        if is_key and not field.is_exact:
            field.role = "key" if layout.first("id") else "id"
        else:
            by_language[field.language].append(field)
    for fields in by_language.values():
        best = max(field.certainty for field in fields)
        for field in fields:
            is_outdone = best == Certainty.EXACT or field.certainty == Certainty.HINT
            if field.certainty < best and is_outdone:
                field.role = ""
        if len(fields := [field for field in fields if field.role]) > 1:
            _choose_terms(layout, fields)
    for field in layout.having("PT") if len(layout.having("level")) > 1 else ():
        repeats = len(field.column.distinct) < 0.8 * len(field.column.filled)
        if field.certainty == Certainty.HINT and repeats:  # "Sector name", among levels
            field.role = "level"


def _choose_terms(layout: Layout, fields: list[Field]) -> None:
    first = fields[0]
    if first.is_exact:
        return  # `check` reports any concept that has two.
    if len({field.column.heading.casefold() for field in fields}) == 1:
        for field in fields:
            field.role, field.stem = "level", ""
        return
    for field in fields[1:]:
        if field.column.values == first.column.values:
            field.role = "ignore"
    fields = [field for field in fields if field.role == "PT"]
    preferred = [field for field in fields if _PREFERRED.search(field.column.heading)]
    if len(fields) > 1 and first.certainty == Certainty.HINT:
        for field in fields:  # Their values will tell levels from terms and parents.
            field.role = ""
    elif len(fields) == 2 and len(preferred) == 1:
        own, other = sorted(fields, key=lambda field: field not in preferred)
        if len(own.column.filled) < len(other.column.filled):
            own.role = "USE"
        elif len(own.column.distinct) < len(other.column.distinct):
            other.role = "UF"
        else:
            other.role = "ignore"
    elif len(fields) > 1:
        _ask_which(layout, fields)


def _ask_which(layout: Layout, fields: list[Field]) -> None:
    first, second, *_ = fields
    problem = f"{first.column.name} and {second.column.name} could both hold the terms."
    layout.ask(problem, (first, "term"), (second, "ignore"))


def split_off_numbers(layout: Layout) -> None:
    """Where every term begins with a code, as in "1.2 Canoes", that is a column of its own."""
    fields = layout.having("", "PT", "path", "level")
    if len(fields) != 1 or layout.first(*LINKS) or len(fields[0].column.distinct) < 2:
        return
    if not (codes := _take_codes(fields[0])):
        return
    fields[0].role = fields[0].role or "PT"
    is_serial = codes.kind == "iri" or all(map(str.isdecimal, codes.filled))
    role = "id" if is_serial and not layout.first("id") else "notation"
    layout.fields.insert(0, Field(codes, role, Certainty.HINT))


def _take_codes(field: Field, *, is_level: bool = False) -> Column | None:
    """Numbers are codes if they make an outline, count the rows, or are set off from the terms."""
    column = field.column
    sampled = [bool(_NUMBERED.fullmatch(value)) for value in column.sample]
    if field.is_exact or sum(sampled) < 0.6 * len(sampled):
        return None
    parts = [_NUMBERED.fullmatch(value) for value in column.values]
    codes = Column(column.index, column.heading, [part[1] if part else "" for part in parts])
    numbered = {value for part, value in zip(parts, column.values, strict=True) if part}
    if len(codes.distinct) < 0.9 * len(numbered) or all(map(str.isalpha, codes.filled)):
        return None
    is_set_off = all(part[2] != " " or part[1][0] == "0" for part in parts if part)
    counts = codes.filled == [str(number + 1) for number in range(len(codes.filled))]
    is_plain = (is_level or is_set_off or counts) and len(codes.filled) == len(column.filled)
    if not is_plain and not parent_codes(codes.values):
        return None
    first = codes.values.index(codes.filled[0])  # What stands above it is a title.
    names = [part[3] if part else value for part, value in zip(parts, column.values, strict=True)]
    field.column = Column(column.index, column.heading, [""] * first + names[first:])
    return codes


def find_terms(layout: Layout) -> None:
    """Where no heading names them, the terms are the one column of short texts that is full."""
    levels = layout.levels
    if len(levels) > 1 and all(_NUMBERED.fullmatch(v) for f in levels for v in f.column.sample):
        for depth, level in enumerate(levels, 1):
            if codes := _take_codes(level, is_level=True):
                level.stem = level.stem or f"level {depth}"
                layout.fields.append(Field(codes, "notation", stem=level.stem))
    if not levels and not layout.first("path"):
        _check_translations(layout)
    if levels or layout.first("PT", "path") or not layout.fields:
        return
    if (children := layout.first("NT")) and layout.first("BT") and not layout.first("id"):
        children.role = "PT"
        return
    found = _full_of_words(layout, "") or _full_of_words(layout, "DEF")
    if len(layout.fields) == 1 and layout.fields[0].column.kind == "code":
        found = layout.fields  # A list of acronyms.
    if not found:
        example = next((f for f in layout.fields if f.column.kind == "words"), layout.fields[0])
        layout.ask("has no column that looks like terms.", (example, "term"))
        return
    named = [f for f in found if read_heading(f.column.heading).role in ("level", "PT")]
    best, *others = named if len(named) == 1 else found
    if others:
        _ask_which(layout, found)
    repeats = len(best.column.distinct) < 0.8 * len(best.column.filled)
    if repeats and layout.having("")[1:] and not layout.has_hierarchy:
        problem = f"has no column that looks like terms: {best.column.name} repeats its values."
        layout.ask(problem, (best, "term"))
    best.role = "PT"


def _check_translations(layout: Layout) -> None:
    """Beside a lone column headed "French", a full column of other words may be the original."""
    terms = layout.having("PT")
    if len(terms) == 1 and terms[0].language and not terms[0].is_exact:
        for field in _full_of_words(layout, ""):
            if len(field.column.distinct) >= 0.9 * len(terms[0].column.distinct):
                problem = f"may hold the terms that {terms[0].column.name} translates."
                layout.ask(f"{field.column.name} {problem}", (field, "term"))


def _full_of_words(layout: Layout, role: str) -> list[Field]:
    fields = [
        field
        for field in layout.having(role)
        if field.column.kind == "words" and len(field.column.filled) > 0.7 * len(layout.table.rows)
    ]
    most = max((len(field.column.distinct) for field in fields), default=0)
    return [field for field in fields if len(field.column.distinct) > 0.5 * most]

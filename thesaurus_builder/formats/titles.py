"""Telling a title from the first term, where no header shows where the terms begin."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from thesaurus_builder.formats.display import filing_key
from thesaurus_builder.tables import SheetTable
from thesaurus_builder.wording import cut_short, quoted

_MOST_LINES = 3
_TITLE_WORD = re.compile(
    r"(?i)\b(?:tax[io]nom\w+|th[eé]saurus|vo[ck]abul\w+|[ck]lassifi[ck]ation|systematik|glossa\w+"
    r"|outline|hierarch\w+|scheme|terms|keywords|categories|topics|headings|list|version|draft"
    r"|top concepts)\b"
)
_NUMBERED = re.compile(r"(?:[A-Z]?\d[\d.-]*[.)]?|\(?\w{1,4}[.)])\s")


class TopLine(NamedTuple):
    """A line at the margin. `is_bare` means that nothing is beside it, under it or said of it."""

    text: str
    follows_gap: bool
    is_bare: bool


class Title(NamedTuple):
    """How many of the first lines it has, and what the user is to be told."""

    length: int = 0
    note: str = ""


def find_title(tops: Sequence[TopLine], others: Iterable[str]) -> Title:
    """`others` are the texts that are not at the margin.

    It takes two of three signs: worded as a title, set off by the only gap, and unlike the other
    lines at the margin. On less the line stays a term, as it does in alphabetical order.
    """
    gaps = [at for at, line in enumerate(tops[: _MOST_LINES + 1]) if at and line.follows_gap]
    length = gaps[0] if gaps and all(line.is_bare for line in tops[: gaps[0]]) else 1
    title, rest = tops[:length], tops[length:]
    if not rest or not title[0].is_bare:
        return Title()
    if any(title[0].text in text for text in (*(line.text for line in rest), *others)):
        return Title()
    is_worded = any(" " in line.text and _TITLE_WORD.search(line.text) for line in title)
    is_set_off = rest[0].follows_gap and rest[1:] and not any(x.follows_gap for x in rest[1:])
    if not is_worded and not is_set_off:
        return Title()
    is_unlike = not any(line.is_bare for line in rest) or (
        all(_NUMBERED.match(line.text) for line in rest) and not _NUMBERED.match(title[0].text)
    )
    texts = [line.text for line in tops]
    is_filed = not is_set_off and length == 1 and texts == sorted(texts, key=filing_key)
    shown = cut_short(quoted(texts[:length]), _MOST_LINES)
    if sum(map(bool, (is_worded, is_set_off, is_unlike))) > 1 and not is_filed:
        return Title(length, f"left out, as a title: {shown}.")
    if is_unlike or not is_filed:
        return Title(0, f"took {shown} for a term. If it is a title, delete it.")
    return Title()


def table_title(table: SheetTable) -> Title:
    """Of a table with no header, whose margin is where its first row begins."""
    rows, indents = table.rows, table.sheet.indents
    starts = [(number, cells.index(next(filter(None, cells)))) for number, cells in rows]
    depths = [(column, indents.get((number, column), 0)) for number, column in starts]
    if not rows or depths[0] != min(depths):
        return Title()
    tops, others = [], []
    for at, (number, cells) in enumerate(rows):
        first, *beside = filter(None, cells)
        others += beside
        if depths[at] == depths[0]:
            follows_gap = at > 0 and number > rows[at - 1][0] + 1
            has_narrower = at + 1 < len(rows) and depths[at + 1] > depths[0]
            tops.append(TopLine(first, follows_gap, is_bare=not beside and not has_narrower))
        else:
            others.append(first)
    return find_title(tops, others)

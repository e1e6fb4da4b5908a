"""A column per level, under any heading or none, and in any order."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise

from thesaurus_builder.formats.tabular.headings import Certainty
from thesaurus_builder.formats.tabular.layout import Field, Layout

_MOST_COMBINED = 6
_SERIES = re.compile(r"(?i)(?!(?:col|column|field|var|unnamed|spalte|colonne)[\W\d_])(\D{2,})\d+")


def find_named_levels(layout: Layout) -> bool:
    """Headings such as "Level 1", one heading over several columns, or what the user states."""
    levels = layout.having("level")
    found = [f for f in levels if f.is_exact or re.fullmatch(r"level \d+", f.stem)]
    found = found or [field for field in levels if not field.stem]
    if not found:
        return False
    language = min((field.language for field in found), key=bool)
    found = [field for field in found if field.language == language]
    if all(field.stem for field in found):
        layout.levels = sorted(found, key=lambda field: int(field.stem.split()[1]))
    elif any(field.is_exact for field in found) or len(found) == 1:
        layout.levels = (_order_of(layout, found) if len(found) > 1 else None) or found
    else:
        layout.levels = found
        if not _is_nested(found) and not _is_stepped(found):
            problem = f"has two columns headed {found[0].column.name}, which are not levels."
            layout.ask(problem, (found[0], "term"), (found[1], "UF"))
    return True


def find_levels(layout: Layout) -> bool:
    """By how the columns' values nest. A heading such as "Category" counts in favour."""
    named = [field for field in layout.having("level") if not field.language]
    if term := layout.term:
        layout.levels = _levels_above(layout, term, named)
    else:
        layout.levels = _levels_alone(layout, named)
    for field in layout.levels:
        field.role = "level"
    return bool(layout.levels)


def _levels_above(layout: Layout, term: Field, named: list[Field]) -> list[Field]:
    """Beside a column of terms, those that group them could as well be their properties."""
    if likely := [field for field in named if field.certainty > Certainty.HINT]:
        order = _order_of(layout, likely) if len(likely) > 1 else likely
        if order and len(order[0].column.distinct) < len(term.column.filled):
            return order
        if not order:
            names = " and ".join(field.column.name for field in likely[:2])
            problem = f"{names} look like levels, but do not lie within one another."
            layout.ask(problem, (likely[0], "level"), (likely[1], "ignore"))
        return []
    before = [
        field
        for field in layout.having("", "level")
        if field.column.kind == "words" and field.column.index < term.column.index
    ]
    if before and "" in term.column.values and _is_stepped([*before, term]):
        return before
    order = _order_of(layout, before) if len(before) > 1 else None
    if order and _branches(order[:1], order[1]):
        names = " and ".join(field.column.name for field in order[:2])
        layout.ask(f"{names} may be levels above the terms.", *((f, "level") for f in order))
    return []


def _levels_alone(layout: Layout, named: list[Field]) -> list[Field]:
    """As many of the columns of words as fit together."""
    fields = [f for f in layout.unsettled() if f.column.kind == "words" and f.role in ("", "level")]
    others = [field for field in fields if field not in named]
    choices: list[Sequence[Field]]
    if len(others) <= _MOST_COMBINED:
        choices = [c for size in range(len(others) + 1) for c in combinations(others, size)]
    else:  # only those that stand side by side
        choices = [others[a:b] for a in range(_MOST_COMBINED) for b in range(a, len(others) + 1)]
    for choice in sorted(choices, key=len, reverse=True):
        run = [field for field in fields if field in named or field in choice]
        order = _order_of(layout, run) if len(run) > 1 else None
        if order and (_are_levels(layout, order) if choice else _lie_within(order)):
            _check_rest(layout, order, [field for field in fields if field not in order])
            return order
    if len(named) > 1:
        names = " and ".join(field.column.name for field in named[:2])
        problem = f"{names} look like levels, but do not lie within one another."
        layout.ask(problem, (named[0], "term"), (named[1], "ignore"))
    return []


def _lie_within(order: list[Field]) -> bool:
    """Two lists side by side fill their rows evenly, and neither repeats itself."""
    upper, lower = order[0].column, order[-1].column
    return not len(upper.values) == len(lower.filled) == len(upper.distinct) > 1


def _check_rest(layout: Layout, order: list[Field], rest: list[Field]) -> None:
    """Another column may be a level if it fits in place of one, or tells like rows apart."""
    paths = list(zip(*(field.column.values for field in order), strict=True))
    counts = Counter(paths)
    for field in rest:
        values = field.column.values
        alone = {v for v, path in zip(values, paths, strict=True) if v and not any(path)}
        shared = {v for v, path in zip(values, paths, strict=True) if v and counts[path] > 1}
        fits = _is_stepped if _is_stepped(order) else _is_nested
        could_stand_in = any(
            level.role != "level" and fits([field if each is level else each for each in order])
            for level in order
        )
        is_varied = len(field.column.distinct) >= 0.8 * len(field.column.filled)
        could_head = (
            order[0].role != "level"
            and _is_nested([field, *order[1:]])
            and _branches([field], order[1])
        )
        if (
            alone
            or could_head
            or (is_varied and (could_stand_in or (shared and fits is _is_nested)))
        ):
            problem = f"may be a level, but does not fit with {order[0].column.name}."
            layout.ask(f"{field.column.name} {problem}", (field, "ignore"))


def _order_of(layout: Layout, fields: list[Field]) -> list[Field] | None:
    """From the top down. It takes clear signs to depart from the order of the file."""
    if layout.table.header_row:
        by_fill = sorted(fields, key=lambda f: (-len(f.column.filled), len(f.column.distinct)))
        top = by_fill[0].column.values
        runs_on = any(a == b != "" for a, b in pairwise(top))
        is_paths = _is_nested(by_fill) and _branches(by_fill[:1], by_fill[1])
        if is_paths and (runs_on or not _is_stepped(fields)):
            return by_fill
    if _is_stepped(fields) or _is_nested(fields):
        return fields
    by_start = sorted(
        fields, key=lambda f: (f.column.values.index(f.column.filled[0]), len(f.column.filled))
    )
    cells = sum(len(field.column.filled) for field in fields)
    is_staircase = cells <= len(layout.table.rows) and layout.table.header_row
    return by_start if is_staircase and _is_stepped(by_start) else None


def _is_nested(fields: Sequence[Field]) -> bool:
    """Whether each row spells out its whole path."""
    return not any(
        below and not above
        for upper, lower in pairwise(fields)
        for above, below in zip(upper.column.values, lower.column.values, strict=True)
    )


def _is_stepped(fields: Sequence[Field]) -> bool:
    """Whether rows leave out the levels that they share with the row above."""
    depth, leaves_out = 0, False
    for cells in zip(*(field.column.values for field in fields), strict=True):
        if filled := [at for at, cell in enumerate(cells) if cell]:
            if filled[0] > depth or filled[-1] - filled[0] >= len(filled):
                return False
            depth, leaves_out = filled[-1] + 1, leaves_out or filled[0] > 0
    return leaves_out


def _branches(upper: Sequence[Field], lower: Field) -> bool:
    """Whether some path of `upper` stands in several rows, as one with narrower terms does."""
    seen: dict[tuple[str, ...], str] = {}
    for *path, below in zip(*(field.column.values for field in (*upper, lower)), strict=True):
        if path[-1] and seen.setdefault(tuple(path), below) != below:
            return True
    return False


def _are_levels(layout: Layout, order: list[Field]) -> bool:
    """Terms beside their synonyms or properties nest too. Where that may be so, this asks."""
    rows = len(layout.table.rows)
    series = {(found := _SERIES.fullmatch(f.column.heading)) and found[1] for f in order}
    is_named = any(f.role == "level" for f in order) or (len(series) == 1 and None not in series)
    is_stepped = _is_stepped(order)
    if is_stepped:
        covered = sum(map(any, zip(*(field.column.values for field in order), strict=True)))
        if covered <= 0.8 * rows:
            return False
        # Without a column of synonyms, a staircase has one cell in each row.
        cells = sum(len(field.column.filled) for field in order)
        extra = [
            f for f in order[1:] if cells - len(f.column.filled) == covered and f.role != "level"
        ]
        if extra and rows > 3 and not is_named:
            return False
    elif len(order[0].column.filled) < 0.9 * rows or not _branches(order[:1], order[1]):
        return False
    if order[0].column.heading and not is_named and not all(f.column.heading for f in order):
        problem = f"{order[0].column.name} may be a term, and not the heading of the levels."
        layout.ask(problem, *((field, "level") for field in order))
    for at, (upper, lower) in enumerate(pairwise(order), 1):
        if is_stepped:  # A level has rows that begin with it.
            pairs = zip(upper.column.values, lower.column.values, strict=True)
            is_shown = any(below and not above for above, below in pairs)
        else:
            is_shown = _branches(order[:at], lower)
        is_bare_pair = len(order) == 2 and len(lower.column.filled) == rows
        is_varied = len(lower.column.distinct) >= 0.8 * len(lower.column.filled)
        if lower.role == "level" or (is_named and is_varied) or (is_shown and not is_bare_pair):
            continue
        if not is_varied and not is_shown:
            return False  # A property, such as an owner.
        problem = f"may be a level below {upper.column.name}, or say something else of it."
        layout.ask(f"{lower.column.name} {problem}", *((field, "level") for field in order))
    return True

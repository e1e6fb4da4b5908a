"""Choosing, among the ways to show a hierarchy, the one that a table uses."""

from typing import NamedTuple

from thesaurus_builder.formats.tabular import hierarchies
from thesaurus_builder.formats.tabular.headings import Certainty
from thesaurus_builder.formats.tabular.layout import MOST_COMPARED, Field, Layout
from thesaurus_builder.formats.tabular.levels import find_levels, find_named_levels
from thesaurus_builder.formats.tags import BROADER, LINKS, NARROWER
from thesaurus_builder.tables import Column


def find_shape(layout: Layout) -> None:
    """The first that fits stands: what headings say, then what values show."""
    for field in layout.having("BT"):
        if not field.is_exact and field.column.kind in ("words", "prose"):
            _take_parent_path(layout, field)
    _find_key(layout)
    finders = (
        find_named_levels,
        _named_path,
        _named_numbers,
        _parent_column,
        _paths,
        _indentation,
        _stepped_codes,
        find_levels,
        _codes,
        _unnamed_depths,
    )
    is_linked = layout.first(*BROADER, *NARROWER) and (_names(layout) or not layout.first("level"))
    if not is_linked or any(f.is_exact for f in layout.having("level", "path", "depth", "outline")):
        doubt = layout.doubt
        for find in finders:
            if find(layout) or layout.doubt != doubt:
                break
    stems = {level.stem for level in layout.levels}
    for field in layout.having("level"):
        if field not in layout.levels and not (field.language and field.stem in stems):
            field.role = ""
    for field in layout.having("path", "depth"):
        if not (layout.path_separator if field.role == "path" else layout.depths):
            field.role = ""
    layout.terms_translate = _terms_translate(layout)


def _terms_translate(layout: Layout) -> bool:
    """Whether each row has a path of its own, and its terms only repeat that in other languages."""
    steps, term = layout.levels or layout.having("path"), layout.term
    if not steps or not term or term.language in ("", steps[0].language):
        return False
    paths = zip(term.column.values, *(step.column.values for step in steps), strict=True)
    termed = [path[1:] for path in paths if path[0]]
    return all(map(any, termed)) and len(set(termed)) > 0.8 * len(termed)


def _names(layout: Layout) -> list[Field]:
    """The columns that hold the terms, or could."""
    if terms := layout.having("PT"):
        return terms
    rows = len(layout.table.rows)
    return [
        field
        for field in layout.unsettled()
        if field.column.kind == "words"
        and len(field.column.filled) >= 0.9 * rows
        and (field.role != "level" or len(field.column.distinct) >= 0.8 * rows)
    ]


def _keys(layout: Layout) -> list[Field]:
    """The columns that hold identifiers or codes, or could."""
    rows = len(layout.table.rows)
    return layout.having("id", "notation", "key", "outline") + [
        field
        for field in layout.having("")[:MOST_COMPARED]
        if field.column.kind in ("iri", "code", "number")
        and len(field.column.filled) >= 0.9 * rows
        and len(field.column.distinct) >= 0.6 * rows
    ]


def _adopt(layout: Layout, key: Field) -> None:
    if key.column.kind == "words" and key.role in ("", "level"):
        key.role = "PT"
    elif not key.role:
        key.role = "key" if layout.first("id") else "id"


def _find_key(layout: Layout) -> None:
    """Links show which column holds the identifiers, if no heading does."""
    for link in layout.having(*LINKS, "USE", "replaced"):
        shares = {
            key: hierarchies.referring_share(link.column, key.column.distinct)
            for key in (*_keys(layout), *_names(layout))
        }
        if shares and max(shares.values()) > 0.5:
            _adopt(layout, max(shares, key=shares.__getitem__))


def _take_parent_path(layout: Layout, field: Field) -> None:
    term = layout.term
    known = hierarchies.referring_share(field.column, term.column.distinct) if term else 0
    separator = hierarchies.path_separator(field.column)
    if separator and separator not in "|;" and known < 1:
        field.role, field.refers_to, layout.path_separator = "path", "BT", separator


def _named_path(layout: Layout) -> bool:
    if not (field := layout.first("path")):
        return False
    found = layout.path_separator or hierarchies.path_separator(field.column, is_expected=True)
    if layout.term and field.column.kind in ("code", "number"):  # such as 1/4/7
        field.role = "outline"
        return False
    layout.path_separator = found or " > "
    return True


def _named_numbers(layout: Layout) -> bool:
    if field := layout.first("outline"):
        layout.parent_codes = hierarchies.parent_codes(field.column.values, is_stated=True)
        return True
    if not (field := layout.first("depth")) or len(field.column.distinct) == 1:
        return False
    # Rows may be in any order where something else gives the parents.
    if not field.is_exact and any(find(layout) for find in (_parent_column, _paths, _codes)):
        return True
    layout.depths = hierarchies.depths_from_numbers(field.column.values)
    if not layout.depths and not find_levels(layout):
        problem = "seems to give each row's level, but the rows are not in the order of an outline."
        layout.ask(f"{field.column.name} {problem}", (field, "ignore"))
    return True


class _Parents(NamedTuple):
    field: Field
    key: Field
    rows: list[list[int]]
    """The parents of each row, as rows."""

    @property
    def is_number(self) -> bool:
        """Small numbers can match serial numbers by chance."""
        return self.field.column.kind == "number"


def _parent_column(layout: Layout) -> bool:
    """A column whose values are another column's identifiers or terms."""
    found, unclear = _referring_columns(layout)
    if not found:
        if unclear and not find_levels(layout):
            field, key = unclear[0]
            problem = f"names rows of {key.column.name}, perhaps as BT, NT, RT or USE."
            layout.ask(f"{field.column.name} {problem}", (field, "BT"))
        return bool(layout.levels)
    best = min(found, key=lambda each: each.is_number)
    field, key, rows = best
    for rival in found:
        if rival.rows != rows and rival.is_number == best.is_number:
            if rival.field.role == "level" and find_levels(layout):
                return True
            names = " and ".join(dict.fromkeys([field.column.name, rival.field.column.name]))
            example = (field, "BT"), (key, "term" if key.column.kind == "words" else "id")
            layout.ask(f"{names} could give the broader terms in two ways.", *example)
    depths = hierarchies.depths_from_numbers(field.column.values)
    if depths and rows != hierarchies.rows_above(depths):
        layout.ask(f"{field.column.name} could be each row's parent, or its level.", (field, "BT"))
    _adopt(layout, key)
    field.role, field.refers_to = "BT", key.role
    return True


def _referring_columns(layout: Layout) -> tuple[list[_Parents], list[tuple[Field, Field]]]:
    """Those that make a tree, and those that name other rows in some other way."""
    found, unclear = [], []
    keys = [*_keys(layout), *_names(layout)]
    for field in layout.unsettled():
        column = field.column
        for key in keys:
            own = key.column
            if column.values == own.values or (own.kind == "words" != column.kind):
                continue
            share = hierarchies.referring_share(column, own.distinct)
            parents = hierarchies.parents_by(column, own) if share else None
            is_whole = share >= 0.9 or (field.role == "level" and layout.term is not None)
            named = [parent for each in (parents or {}).values() for parent in each]
            # Lists in which no row is named twice are more likely children.
            if len(set(named)) == len(named) > len(column.filled):
                unclear.append((field, key))
            elif parents and is_whole and len(column.filled) >= 0.3 * len(column.values):
                row_of = {value: at for at, value in enumerate(own.values)}
                rows = [[row_of[parent] for parent in parents[value]] for value in own.values]
                found.append(_Parents(field, key, rows))
            elif not field.role and (
                (parents and share >= 0.7) if column.kind == "number" else share >= 0.3
            ):
                unclear.append((field, key))
    return found, unclear


def _paths(layout: Layout) -> bool:
    terms = [field for field in layout.having("PT") if not field.is_exact]
    for field in (*terms, *layout.unsettled()):
        is_text = field.column.kind in ("words", "prose")
        if is_text and (separator := hierarchies.path_separator(field.column)):
            field.role, layout.path_separator = "path", separator
            return True
    return False


def _indentation(layout: Layout) -> bool:
    table = layout.table
    for field in _names(layout):
        column = field.column
        indents = [table.sheet.indents.get((number, column.index), 0) for number, _ in table.rows]
        depths = hierarchies.depths_from_indents(indents)
        marked = None if field.is_exact else hierarchies.depths_from_margins(column.values)
        if marked and not depths:
            values = [value.removeprefix(hierarchies.margin_of(value)) for value in column.values]
            field.column = Column(column.index, column.heading, values)
        if depths or marked:
            field.role, layout.depths = "PT", depths or marked
            return True
        is_indented = sum(indent > indents[0] + 1 for indent in indents) > 0.5 * len(indents)
        if is_indented and not field.is_exact:
            problem = "is indented, but too unevenly for an outline. Even it out, or ignore it."
            layout.ask(f"{column.name} {problem}", (field, "term"))
    return False


def _stepped_codes(layout: Layout) -> bool:
    """Each row has its code in one of several columns, and that column is its level."""
    fields = [
        field
        for field in layout.having("", "id", "key", "notation", "level", "ignore")
        if field.column.kind in ("code", "number")
        and not field.is_exact
        and len(field.column.filled) < len(field.column.values)
    ]
    filled = [
        [at for at, cell in enumerate(cells) if cell]
        for cells in zip(*(f.column.values for f in fields), strict=True)
    ]
    if len(fields) < 2 or any(len(each) != 1 for each in filled):
        return False
    layout.depths = hierarchies.depths_from_numbers([str(each[0]) for each in filled])
    for field in fields if layout.depths else ():
        field.role, field.certainty, field.stem = "notation", Certainty.USUAL, ""
    return bool(layout.depths)


def _codes(layout: Layout) -> bool:
    for field in _keys(layout):
        if field.column.kind not in ("code", "number") or field.is_exact:
            continue
        if parents := hierarchies.parent_codes(field.column.values):
            if field.role == "id" and field.certainty > Certainty.HINT:
                layout.fields.append(Field(field.column, "outline"))
            else:
                field.role = "outline"
            layout.parent_codes = parents
            return True
    return False


def _unnamed_depths(layout: Layout) -> bool:
    """Such numbers could be anything, so they are only asked about."""
    for field in layout.having("")[:MOST_COMPARED]:
        column = field.column
        is_repeated = column.values[0] in ("0", "1") and len(column.distinct) < len(column.values)
        if is_repeated and hierarchies.depths_from_numbers(column.values):
            layout.ask(f"{column.name} may give each row's level.", (field, "depth"))
    return False

"""Which sheets of a workbook hold the vocabulary, and which say more about its concepts."""

from dataclasses import dataclass, field
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.errors import LayoutError
from thesaurus_builder.formats.tabular.headings import Certainty
from thesaurus_builder.formats.tabular.layout import Field, Layout
from thesaurus_builder.tables import StatedLayout
from thesaurus_builder.tables.languages import language_named

_KEYS = ("id", "notation", "key", "PT")


@dataclass
class SheetSelection:
    concepts: list[Layout] = field(default_factory=list)
    links: list[Layout] = field(default_factory=list)
    collections: list[Layout] = field(default_factory=list)
    additions: dict[Layout, Field] = field(default_factory=dict)
    """With the column that names the concept."""
    rival: Layout | None = None
    """One that could as well be the vocabulary."""

    @property
    def all(self) -> list[Layout]:
        return [*self.concepts, *self.links, *self.additions, *self.collections]

    def check(self, path: Path) -> None:
        if self.rival:
            one, other = (each.table.sheet.title for each in (self.all[0], self.rival))
            raise LayoutError(
                path,
                f"the sheets “{one}” and “{other}” could each be the vocabulary. "
                + advice.state_columns(str(StatedLayout((one,))), str(StatedLayout((one, other)))),
            )
        for layout in (*self.concepts, *self.links):
            if layout.doubt:
                title = layout.table.sheet.title
                raise LayoutError(
                    path, (f"on the sheet “{title}”: " if title else "") + layout.doubt
                )


def select_tables(layouts: list[Layout], *, are_stated: bool) -> SheetSelection:
    """The table with most to show for itself, and those that continue it or add to it."""
    selection = SheetSelection(collections=[each for each in layouts if _lists_collections(each)])
    others = [each for each in layouts if each not in selection.collections]
    if not others:
        return SheetSelection(concepts=layouts[:1])
    main = max(others, key=_standing)
    for layout in others:  # A sheet of parents and children only adds to one that lists them all.
        is_fuller = len(_terms(layout)) > len(_terms(main)) and not layout.table.sheet.is_aside
        if (
            is_fuller
            and _is_named(layout)
            and not _is_like(layout, main)
            and _key_to(main, [layout])
        ):
            main = layout
    (selection.links if main.first("relation") else selection.concepts).append(main)
    selection.collections = [
        each for each in selection.collections if are_stated or not each.table.sheet.is_aside
    ]
    for layout in others:
        if layout is main or (layout.table.sheet.is_aside and not are_stated):
            continue
        overlap = len(_terms(layout) & _terms(main)) / max(len(_terms(layout)), 1)
        is_translation = bool(language_named(layout.table.sheet.title)) and layout.first("id")
        if layout.first("relation"):
            selection.links.append(layout)
        elif _is_like(layout, main) and (overlap < 0.5 or are_stated or is_translation):
            selection.concepts.append(layout)
        elif _is_like(layout, main) and _roles(layout) <= _roles(main):
            selection.rival = layout  # another edition, perhaps
        elif key := _key_to(layout, selection.concepts):
            selection.additions[layout] = key
        elif are_stated or (not selection.concepts and _is_named(layout) and overlap > 0.5):
            selection.concepts.append(layout)
        elif _is_rival(layout, main):
            selection.rival = layout
    selection.concepts.sort(key=layouts.index)
    return selection


def _lists_collections(layout: Layout) -> bool:
    identifier = layout.first("id")
    if identifier and identifier.column.heading.lower().startswith("collection"):
        return True
    is_titled = layout.table.sheet.title.strip().lower() in ("collections", "groups")
    return (
        bool(layout.first("member"))
        and (is_titled or not layout.first("type"))
        and not layout.has_hierarchy
    )


def _is_named(layout: Layout) -> bool:
    return any(each.certainty > Certainty.HINT for each in layout.having("PT", "level", "path"))


def _standing(layout: Layout) -> tuple[int, ...]:
    is_sound = layout.has_terms and not layout.table.is_unsure
    may_only_add_synonyms = layout.first("UF") and not layout.has_hierarchy
    return (
        bool(layout.table.rows) and (_is_named(layout) or (is_sound and layout.has_hierarchy)),
        not layout.table.sheet.is_aside,
        is_sound,
        not layout.first("relation"),
        layout.has_hierarchy and len(layout.table.rows) > 1,
        len(_terms(layout)) - (1 if may_only_add_synonyms else 0),
        len(_roles(layout)),
    )


def _terms(layout: Layout) -> frozenset[str]:
    fields = [layout.term] if layout.term else layout.having("level", "path")
    return frozenset().union(*(each.column.distinct for each in fields))


def _roles(layout: Layout) -> set[tuple[str, str]]:
    return {(each.role, each.language) for each in layout.fields if each.is_read}


def _is_like(layout: Layout, main: Layout) -> bool:
    """Whether it has its terms as the main table does, and few other headings."""

    def headings(each: Layout) -> set[str]:
        return {heading.casefold() for heading in each.table.header if heading}

    if not layout.has_terms or main.first("relation"):
        return False
    if not main.table.header_row:
        return (
            not layout.table.header_row
            and _roles(layout) == _roles(main)
            and main.has_hierarchy == layout.has_hierarchy
            and not layout.doubt
        )
    own = {f.column.heading.casefold() for f in layout.having("PT", "level", "path")}
    shared = headings(layout) & headings(main)
    return bool(own & shared) and len(shared) > 0.6 * min(
        len(headings(layout)), len(headings(main))
    )


def _key_to(layout: Layout, concepts: list[Layout]) -> Field | None:
    """The column that names concepts of other tables, if this one has more to say of them."""
    if not layout.table.header_row:
        return None
    for key in sorted(layout.having(*_KEYS), key=lambda each: _KEYS.index(each.role)):
        known = [
            f.column.distinct for each in concepts for f in each.having(*_KEYS, "level", "outline")
        ]
        found = sum(any(value in each for each in known) for value in key.column.sample)
        term = layout.term
        # Two sheets that both count from 1 are not about the same concepts.
        is_translation = term and layout.language_of(term, 0)
        is_foreign = term and not any(term.column.distinct & each for each in known)
        if key.column.kind == "number" and is_foreign and not is_translation:
            continue
        if found >= 0.8 * len(key.column.sample):
            return key
    return None


def _is_rival(layout: Layout, main: Layout) -> bool:
    if not layout.has_terms or len(layout.table.rows) < 2:
        return False
    size, main_size = len(layout.table.rows), len(main.table.rows)
    if _is_named(layout):
        return (
            layout.has_hierarchy
            or size > main_size
            or not (main.has_hierarchy or size < 0.2 * main_size)
        )
    is_shaped = layout.has_hierarchy and not layout.doubt
    if _is_named(main) or main.has_hierarchy:
        return size > main_size and (is_shaped or not main.has_hierarchy)
    return is_shaped or size > 0.2 * main_size

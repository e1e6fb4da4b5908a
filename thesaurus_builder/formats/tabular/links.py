"""Finding the concept that a cell names by its identifier, code or term."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder import advice
from thesaurus_builder.errors import LayoutError
from thesaurus_builder.formats.assemble import Fact, TermReference, is_absolute
from thesaurus_builder.formats.display import one_line
from thesaurus_builder.formats.forest import Node
from thesaurus_builder.formats.tabular.cells import split_links
from thesaurus_builder.formats.tabular.hierarchies import means_no_link
from thesaurus_builder.formats.tabular.layout import Field, Layout
from thesaurus_builder.formats.tags import BROADER
from thesaurus_builder.tables.columns import value_kind

_KINDS = ("id", "PT", "notation", "key", "folded")


class Named(NamedTuple):
    node: Node
    layout: Layout
    row: int


class ConceptIndex:
    """Every name that the rows give a concept."""

    def __init__(self, path: Path, expand: Callable[[str], str]) -> None:
        self._path, self._expand = path, expand
        self._named: dict[str, dict[str, list[Named]]] = {k: defaultdict(list) for k in _KINDS}
        self.unlisted: dict[str, None] = {}
        """The terms that links name, and that have no row."""

    def add(self, kind: str, name: str, named: Named) -> None:
        self._named[kind][name].append(named)
        if kind == "PT":
            self._named["folded"][name.casefold()].append(named)

    def settle(self) -> None:
        """Once the places of one concept are known to be that, keep one of them for each sheet."""
        for names in self._named.values():
            for name, found in names.items():
                if len(found) > 1:
                    names[name] = list(
                        {(e.node.concept, e.layout): e for e in found[::-1]}.values()
                    )[::-1]

    def knows(self, name: str) -> bool:
        return bool(self._find(name, _KINDS))

    def _find(self, name: str, kinds: Iterable[str]) -> list[Named]:
        for kind in kinds:
            key = {"id": self._expand(name), "folded": name.casefold()}.get(kind, name)
            if found := self._named[kind].get(key):
                return found
        return []

    def kinds_for(self, field: Field) -> list[str]:
        """First the kind of name that most of a column's cells are."""
        sample = [
            part
            for cell in field.column.sample
            for part in split_links(cell, field.separator, self.knows)
        ]
        counts = {kind: sum(bool(self._find(name, [kind])) for name in sample) for kind in _KINDS}
        return sorted(_KINDS, key=lambda k: (k == "folded", -counts[k], k != field.refers_to))

    def one(
        self,
        name: str,
        kinds: list[str],
        layout: Layout,
        row: int,
        own: Node | None = None,
        path: Iterable[Node] = (),
    ) -> Node | None:
        """`path` leads down to the row above, and settles which of two namesakes is the parent."""
        found = self._find(name, kinds)
        if len(found) > 1:
            found = [each for each in found if each.layout is layout] or found
            found = list({each.node.concept: each for each in found}.values())
        if len(found) > 1:
            found = [each for each in found if not own or each.node.concept is not own.concept]
            above = [each for each in found if each.node in path]
            found = above[-1:] or found
        if len(found) > 1:
            rows = " and ".join(each.layout.table.place(each.row) for each in found[:2])
            problem = f"{layout.table.place(row)} refers to “{name}”, which could be {rows}."
            raise LayoutError(self._path, f"{problem} Give each an identifier of its own.")
        return found[0].node if found else None

    def link(self, layout: Layout, field: Field, nodes: list[Node | None]) -> None:
        """Add the links of a column to its rows' nodes."""
        kinds, column = self.kinds_for(field), field.column
        is_up = field.role in BROADER
        by_term = sum(bool(self._find(name, ["PT"])) for name in column.sample)
        by_code = sum(bool(self._find(name, ["id", "notation", "key"])) for name in column.sample)
        has_coded_terms = layout.term is not None and layout.term.column.kind != "words"
        is_coded = not has_coded_terms and (by_code > by_term or column.kind in ("number", "code"))
        path: dict[Node, None] = {}  # in the manner of an outline, for as long as the rows are one
        is_outline = is_up and kinds[0] == "PT"
        # Where no row is left without a parent, a top concept is given as its own.
        owns_tops = is_up and not any(
            means_no_link(cell) and not self.knows(cell) for cell in set(column.values)
        )
        for (row, _), cell, node in zip(layout.table.rows, column.values, nodes, strict=True):
            if node is None:
                continue
            other = None
            for name in split_links(cell, field.separator, self.knows) if cell else ():
                other = self.one(name, kinds, layout, row, node, path if is_outline else ())
                if other is None:
                    if not means_no_link(name):
                        node.facts.append(
                            Fact(field.role, self._outside(name, layout, field, row, is_coded))
                        )
                elif other.concept is not node.concept or not (owns_tops or field.role == "USE"):
                    node.links.append((field.role, other))
            if is_outline:
                while path and next(reversed(path)) is not other:
                    path.popitem()
                is_outline = bool(path) or other in (None, node)
                path[node] = None

    def _outside(
        self, name: str, layout: Layout, field: Field, row: int, is_coded: bool
    ) -> TermReference:
        """A term needs no row of its own, but an identifier does, unless it is an IRI."""
        if is_absolute(iri := self._expand(name)):
            return TermReference("", iri)
        said = f"{layout.table.place(row)} has “{one_line(name)[:80]}” in {field.column.name}"
        if is_coded or value_kind(name) == "prose":
            raise LayoutError(
                self._path,
                f"{said}, which is no row's identifier or term. Correct it, or ignore the column. "
                + advice.state_columns(layout.stating((field, "ignore"))),
            )
        if "," in name and any(self.knows(part.strip()) for part in name.split(",")):
            raise LayoutError(
                self._path,
                f"{said}, which could be one term or several. "
                + advice.state_columns(
                    layout.stating((field, f"{field.role} (commas)")),
                    layout.stating((field, f"{field.role} (whole)")),
                ),
            )
        self.unlisted[name] = None
        return TermReference(name, language=field.language)

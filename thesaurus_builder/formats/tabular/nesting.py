"""Putting each row under the one that its levels, path or depth lead to."""

from itertools import pairwise

from thesaurus_builder.formats.assemble import TermReference
from thesaurus_builder.formats.forest import Node, NodeForest
from thesaurus_builder.formats.tabular.hierarchies import steps_of
from thesaurus_builder.formats.tabular.layout import Field, Layout, cell_of


class Placer:
    """For one table, whose rows it is given in order, by their index `at`."""

    def __init__(self, layout: Layout, forest: NodeForest) -> None:
        self._layout, self._forest, self._seen = layout, forest, len(forest.nodes)
        self._paths = layout.first("path")
        self.top = self._paths or next(iter(layout.levels), None)
        self._path: list[Node | None] = []
        self._depths: list[int] = []
        self._has_stems = any(f.is_read and f.stem for f in layout.fields if f not in layout.levels)
        columns = [level.column for level in layout.levels]
        # Beside a column of terms, an empty level is none if the other rows repeat theirs.
        repeats = columns and any(a == b != "" for a, b in pairwise(columns[0].values))
        self._inherits = not self._paths and not (layout.term and repeats)
        # Some fill every level, by repeating the last.
        self._is_padded = len(columns) > 2 and all(len(c.filled) == len(c.values) for c in columns)

    def steps(self, at: int) -> list[str]:
        """The row's path, with empty steps for the levels that it leaves out."""
        if self._paths:
            return steps_of(cell_of(self._paths, at), self._layout.path_separator)
        steps = [cell_of(level, at) for level in self._layout.levels]
        steps = ["" if step in ("-", "–", "—") else step for step in steps]
        while steps and (not steps[-1] or (self._is_padded and steps[-2:-1] == steps[-1:])):
            steps.pop()
        return steps

    def place(self, at: int, steps: list[str], own: TermReference, code: str) -> Node:
        """`own` has no text if the row has no term besides its steps."""
        if self.top is None and not self._layout.depths:
            node = self._forest.add(None, own, (own, code))
            node.code = code
            return node
        ends_in_own = bool(steps) and own.text.casefold() in ("", steps[-1].casefold())
        if self._paths and self._paths.refers_to == "BT":
            ends_in_own = not own.text
        if self._layout.depths:
            self._climb(self._layout.depths[at])
        else:
            self._follow(at, steps, ends_in_own)
        parent, term = self._last(), own._replace(text=own.text or steps[-1])
        node = self._forest.add(parent, term)
        if (own.id and node.term.id not in ("", own.id)) or (code and node.code not in ("", code)):
            node = self._forest.add(parent, term, (term, code))
        node.term, node.code = node.term._replace(id=own.id or node.term.id), code or node.code
        if self._layout.depths or ends_in_own:
            self._path.append(node)
        return node

    def _last(self) -> Node | None:
        return next(filter(None, reversed(self._path)), None)

    def _climb(self, depth: int) -> None:
        while self._depths and self._depths[-1] >= depth:
            self._depths.pop()
            self._path.pop()
        self._depths.append(depth)

    def _follow(self, at: int, steps: list[str], ends_in_own: bool) -> None:
        start = next((level for level, step in enumerate(steps) if step), len(self._path))
        kept = self._path[:start] if self._inherits else []
        self._path = kept + [None] * (start - len(kept))
        language = self._layout.language_of(self.top, at)
        for step in steps[start:-1] if ends_in_own else steps[start:]:
            term = TermReference(step, "", language)
            self._path.append(self._forest.add(self._last(), term) if step else None)

    def new_nodes(self) -> list[Node]:
        new, self._seen = self._forest.nodes[self._seen :], len(self._forest.nodes)
        return new

    def levels_of(self, at: int) -> list[tuple[Field, Node]]:
        """Where levels have columns of their own, such as "Family code", each with its node."""
        pairs = zip(self._layout.levels, self._path, strict=False) if self._has_stems else ()
        return [(level, node) for level, node in pairs if node and cell_of(level, at)]

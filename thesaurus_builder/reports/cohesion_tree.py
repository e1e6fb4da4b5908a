"""A cohesion tree as users see it: as text, JSON or a page."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.reports.pages import render_page

_DEEPEST_ON_PAGE = 100  # browsers flatten what is nested much further
_OPEN_NODES = 80


class CohesionNode(NamedTuple):
    """A document, or a term, whose `id` and `title` are then both its label."""

    id: str
    title: str
    parent: str | None
    depth: int
    similarity: float
    """To the root."""
    category: str = ""
    terms: tuple[str, ...] = ()
    """Those that mark the document most."""


@dataclass(frozen=True)
class Tree:
    """`nodes` are in reading order: the root, then each branch to its end."""

    title: str
    about: str
    nodes: tuple[CohesionNode, ...]

    def text(self) -> str:
        """Indented. An outline of terms can be read as a thesaurus's hierarchy."""
        lines = []
        for node in self.nodes:
            name = node.title if node.id == node.title else f"{node.title}  [{node.id}]"
            lines.append(f"{'  ' * node.depth}{name}\n")
        return "".join(lines)

    def json(self) -> str:
        nodes = [node._asdict() for node in self.nodes]
        whole = {"title": self.title, "about": self.about, "root": nodes[0]["id"], "nodes": nodes}
        return json.dumps(whole, ensure_ascii=False, indent=2) + "\n"

    def page(self) -> str:
        """Self-contained HTML, with as many levels unfolded as are easy to take in."""
        depths = sorted(node.depth for node in self.nodes)
        levels = max(1, depths[_OPEN_NODES] - 1) if len(depths) > _OPEN_NODES else len(depths)
        return render_page(
            "tree.html", tree=self, citation=citation, deepest=_DEEPEST_ON_PAGE, open_levels=levels
        )


def depth_first(order: list[int], parents: list[int]) -> Iterator[tuple[int, int]]:
    """Each node with its depth. Siblings keep the given order, which begins with the root."""
    children = defaultdict(list)
    for node in reversed(order):
        children[parents[node]].append(node)
    pending = [(order[0], 0)]
    while pending:
        node, depth = pending.pop()
        yield node, depth
        pending += ((child, depth + 1) for child in children[node])

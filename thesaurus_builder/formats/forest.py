"""Concepts as outlines, paths and rows give them, where one may stand in several places."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from thesaurus_builder.formats.assemble import Fact, Record, TermReference
from thesaurus_builder.formats.tags import BROADER
from thesaurus_builder.thesaurus.values import Suggestion
from thesaurus_builder.wording import counted, cut_short, quoted

_NODE_LABEL = re.compile(r"<(\w.* .*)>|[\[(]((?:.* )?(?:by|nach|par|selon) .*)[\])]")
_LONGEST_QUALIFIER = 4


@dataclass(eq=False, slots=True)
class Node:
    """One place of a concept. `same` is the node that stands for all of its places."""

    term: TermReference
    parent: "Node | None" = None
    code: str = ""
    suggestion: Suggestion | None = None
    facts: list[Fact] = field(default_factory=list)
    links: list[tuple[str, "Node"]] = field(default_factory=list)
    same: "Node | None" = None

    @property
    def concept(self) -> "Node":
        return self.same or self

    @property
    def above(self) -> "Node | None":
        return self.parent or next((other for tag, other in self.links if tag in BROADER), None)


class NodeForest:
    """Add nodes, parents first; `identify` them; add any links; then take the `records`."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.notes: list[str] = []
        self._by_place: dict[tuple[Node | None, Hashable], Node] = {}

    def add(self, parent: Node | None, term: TermReference, key: Hashable = None) -> Node:
        """The node under `parent` with this key: by default its term, however typed."""
        place = parent, key or _spelling(term.text)
        if place not in self._by_place:
            self._by_place[place] = node = Node(term, parent)
            self.nodes.append(node)
        return self._by_place[place]

    def identify_by_name(self) -> None:
        first: dict[str, Node] = {}
        for node in self.nodes:
            node.same = first.setdefault(node.term.text, node)

    def identify(self) -> None:
        """Nodes are one concept if they share an identifier, or a term and all below it.

        Codes or definitions that differ keep them apart.
        """
        heights: Counter[Node] = Counter()
        children = defaultdict(list)
        for node in reversed(self.nodes):
            if node.parent:
                heights[node.parent] = max(heights[node.parent], heights[node] + 1)
                children[node.parent].append(node)
        first: dict[Hashable, Node] = {}
        marks = {node: _mark(node) for node in self.nodes}
        for node in sorted(self.nodes, key=lambda node: (heights[node], not marks[node])):
            below = frozenset(child.concept for child in children.get(node, ()))
            shape, mark = (node.term.text, below), marks[node]
            key = mark if node.term.id or node.code else (shape, mark)
            node.same = first.setdefault(key, node)
            first.setdefault((shape, None), node.same)

    def records(self, *, node_labels: bool = True) -> tuple[list[Record], list[Record]]:
        """The concepts, and the arrays that lines such as "<boats by size>" head."""
        labels = self._node_labels() if node_labels else {}
        self._qualify([node for node in self.nodes if node not in labels])
        records = []
        for node in self.nodes:
            if node in labels:
                continue
            term, parent = node.concept.term, node.parent
            facts = node.facts + [Fact(tag, other.concept.term) for tag, other in node.links]
            if node.term.language != term.language:
                facts.append(Fact("PT", node.term))
            if parent and parent in labels:
                labels[parent].facts.append(Fact("member", term))
            while parent and parent in labels:
                parent = parent.parent
            if parent:
                facts.append(Fact("BT", parent.concept.term, node.suggestion))
            records.append(Record(term, facts, None if parent else node.suggestion))
        for node, record in labels.items():
            above = next((each for each in _ancestors(node) if each not in labels), None)
            if above:
                record.facts.append(Fact("BT", above.concept.term))
        return records, list(labels.values())

    def _node_labels(self) -> dict[Node, Record]:
        parents = {node.parent for node in self.nodes}
        return {
            node: Record(node.term._replace(text=found[1] or found[2]))
            for node in self.nodes
            if node in parents and (found := _NODE_LABEL.fullmatch(node.term.text))
        }

    def _qualify(self, nodes: list[Node]) -> None:
        """Concepts that only their term identifies need terms that differ."""
        by_text = defaultdict(list)
        for node in nodes:
            if node.concept is node:
                by_text[node.term.text].append(node)
        names: dict[Node, str] = {}
        for text, alike in list(by_text.items()):
            if len(alike) > 1:
                for node, qualifier in zip(alike, _qualifiers(alike), strict=True):
                    if qualifier and not node.term.id:
                        names[node] = name = f"{text} ({qualifier})"
                        while name in by_text:
                            names[node] = name = f"{name[:-1]} 2)"
                        by_text[name] = []
        for node, name in names.items():
            node.term = node.term._replace(text=name)
        if names:
            self.notes.append(
                f"qualified {counted(len(names), 'term')} that different concepts share: "
                f"{cut_short(quoted(names.values()), 4)}."
            )


def _spelling(text: str) -> str:
    """Without differences of case or a final full stop, but "IT" is not "it"."""
    is_acronym = len(text) < 5 and text.isupper()
    return text if is_acronym else unicodedata.normalize("NFKC", text).casefold().removesuffix(".")


def _mark(node: Node) -> Hashable:
    if node.term.id or node.code:
        return node.term.id or (node.term.text, node.code)
    return next((fact.value.text for fact in node.facts if fact.tag == "DEF"), None)


def _ancestors(node: Node) -> Iterator[Node]:
    seen, above = {node}, node.above
    while above and above not in seen:
        yield above
        seen.add(above)
        above = above.above


def _qualifiers(nodes: list[Node]) -> list[str]:
    """The nearest ancestors that tell them apart, or else their codes, or else numbers."""
    lines = [(ancestor.term.text for ancestor in _ancestors(node)) for node in nodes]
    paths: list[list[str]] = [[] for _ in nodes]
    for _ in range(_LONGEST_QUALIFIER):
        for path, line in zip(paths, lines, strict=True):
            path.append(next(line, ""))
        for choice in ([path[-1] for path in paths], [", ".join(filter(None, p)) for p in paths]):
            if len(set(choice)) == len(nodes):
                return choice
    codes = [node.code for node in nodes]
    return codes if len(set(codes)) == len(nodes) else [str(n + 1) for n in range(len(nodes))]

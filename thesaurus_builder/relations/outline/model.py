"""An outline while it is drafted, and what it is drafted from.

A node is a term, by rank, or one of the headings that are no terms, which are numbered after them.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.relations.outline.guidance import Guidance
from thesaurus_builder.relations.outline.hierarchy import BroaderForest
from thesaurus_builder.thesaurus.values import ConceptId, Link

FEWEST_TOPS, MOST_TOPS = 8, 20
WIDEST = 40
"""No concept is proposed more narrower ones."""


class OutlineSources(NamedTuple):
    """Besides the terms. `identify` gives the concept that a label stands for."""

    guidance: Guidance
    identify: Callable[[str], ConceptId]
    runners_up: Sequence[Term]


class Kind(NamedTuple):
    """A term, and another that it is a kind or a part of."""

    term: int
    broader: int
    confidence: float


class Outline:
    def __init__(self, ids: Sequence[ConceptId], labels: Sequence[str], guidance: Guidance) -> None:
        self.ids, self.labels, self.size = list(ids), list(labels), len(ids)
        self.nodes = {concept: node for node, concept in enumerate(ids)}
        self.forest = BroaderForest()
        """With the links that hold already, as well as those that are proposed."""
        self.headings = [self.node(c, given.label) for c, given in guidance.headings.items()]
        """What terms are placed under: the given headings, then `tops` and `subheadings`."""
        self.tops: list[int] = []
        """The top concepts that the draft has chosen."""
        self.subheadings: list[int] = []
        """The general headings that it has chosen to divide them."""
        self.titles: dict[int, int] = {}
        """For each heading that it has chosen or added, how many documents are named after it."""
        self.by_subject: dict[int, float] = {}
        """The nodes that stand under their subject, with the confidence before calibration."""
        self.by_class: list[int] = []
        """The names that stand under their class, such as "Organizations"."""
        self.related_subjects: dict[tuple[int, int], float] = {}
        """Each of those with the subject that it would otherwise be under."""
        self.named: dict[int, int] = {}
        """The terms that a part of a heading names, each with that heading's number."""
        self.second_broader: dict[int, int] = {}
        self._second_narrower = Counter[int]()
        self._guidance, self._placed = guidance, {link.source for link in guidance.accepted}
        self.withdrawn = {self.nodes[c] for c in guidance.withdrawn if c in self.nodes}
        for concept, given in guidance.headings.items():
            if given.broader:
                self.forest.link(self.nodes[concept], self.nodes[given.broader])

    def node(self, concept: ConceptId, label: str) -> int:
        """The concept's node, from now on with this label."""
        node = self.nodes.setdefault(concept, len(self.ids))
        if node == len(self.ids):
            self.ids.append(concept)
            self.labels.append(label)
        self.labels[node] = label
        return node

    def add_subheading(self, node: int, top: int) -> None:
        self.forest.link(node, top)
        self.headings.append(node)
        self.subheadings.append(node)
        self.by_subject[node] = 1.0

    def accepted(self) -> list[tuple[int, int]]:
        return self._ends(self._guidance.accepted)

    def rejected(self) -> list[tuple[int, int]]:
        return self._ends(self._guidance.rejected)

    def is_rejected(self, node: int, broader: int) -> bool:
        return Link.broader(self.ids[node], self.ids[broader]) in self._guidance.rejected

    def is_placed(self, node: int) -> bool:
        """By a link that holds already, perhaps to a concept that is no node."""
        return self.ids[node] in self._placed

    def is_settled(self, node: int) -> bool:
        """Whether its place is not for the evidence to decide."""
        return self.is_placed(node) or node in self.named or node in self.headings

    def in_one_line(self, one: int, other: int) -> bool:
        """Whether either is above the other."""
        return one in self._above(other) or other in self._above(one)

    def _above(self, node: int) -> set[int]:
        second = self.second_broader.get(node, node)
        return {*self.forest.ancestors(node), second, *self.forest.ancestors(second)}

    def add_second_broader(self, term: int, broader: int) -> bool:
        """Only to a leaf that is a kind, within its own branch, and where no path is repeated."""
        forest, seconds = self.forest, self._second_narrower
        own, other = list(forest.ancestors(term)), [broader, *forest.ancestors(broader)]
        if (
            own[-1:] != other[-1:]
            or broader in own
            or own[0] in other
            or forest.narrower[term]
            or any(term in some for some in (self.by_subject, self.by_class, self.headings))
            or term in seconds
            or term in self.second_broader
            or broader in self.second_broader
            or len(forest.narrower[broader]) + seconds[broader] >= WIDEST
        ):
            return False
        self.second_broader[term] = broader
        seconds[broader] += 1
        return True

    def _ends(self, links: Iterable[Link]) -> list[tuple[int, int]]:
        nodes = self.nodes
        known = (link for link in links if link.source in nodes and link.target in nodes)
        return sorted((nodes[a], nodes[b]) for a, relation, b in known if relation == "BT")

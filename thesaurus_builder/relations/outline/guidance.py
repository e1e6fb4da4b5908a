"""What people have settled about the outline, and the draft that a new one follows."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from thesaurus_builder.thesaurus.values import ConceptId, Link

FEWEST_TERMS = 30
"""A shorter list of terms is proposed no top concepts."""
Origin = Literal["listed", "inherited", "added", "accepted"]
"""From the list of top concepts, the thesaurus being extended, a reviewer, or an earlier draft."""


class GivenHeading(NamedTuple):
    label: str
    origin: Origin
    broader: ConceptId | None = None
    """Another of the given headings."""


@dataclass(frozen=True)
class Guidance:
    headings: Mapping[ConceptId, GivenHeading] = field(default_factory=dict)
    may_propose: bool = True
    """Whether the draft may choose top concepts of its own."""
    may_add: bool = True
    """Whether its headings may be concepts that are not among its terms."""
    accepted: Sequence[Link] = ()
    """The BT that hold already."""
    rejected: Set[Link] = frozenset()
    withdrawn: Mapping[ConceptId, str] = field(default_factory=dict)
    """Concepts that were rejected or merged away, with their labels."""
    previous: Sequence[str] = ()
    """The top concepts that the last draft proposed."""

    @property
    def has_skeleton(self) -> bool:
        return any(heading.origin == "inherited" for heading in self.headings.values())

    def allows(self, concept: ConceptId, broader: ConceptId) -> bool:
        """Unless that link was rejected, or the concept has been put somewhere else."""
        places = {link.target for link in self.accepted if link.source == concept}
        rejected = Link.broader(concept, broader) in self.rejected
        return not rejected and (broader in places or not places)

    def proposes(self, terms: int) -> bool:
        return self.may_propose and terms >= FEWEST_TERMS

    def wants_outline(self, terms: int) -> bool:
        return terms > 0 and (bool(self.headings) or self.proposes(terms))

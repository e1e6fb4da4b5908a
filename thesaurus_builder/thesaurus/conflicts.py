"""Whether a link or label can be added without making the thesaurus unsound.

Each function gives the reason against, in words for a reviewer, or None.
"""

from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId, Label, Link


def link_conflict(thesaurus: Thesaurus, link: Link) -> str | None:
    """No self-link, no cycle, and no RT between a concept and its ancestor (SKOS S27)."""
    source, target = link.source, link.target
    if source == target:
        return f"“{thesaurus.name(source)}” cannot be linked to itself."
    above_target = thesaurus.ancestors(target)
    if link.relation == "RT":
        if source in above_target:
            return _already_above(thesaurus, target, source)
        if target in thesaurus.ancestors(source):
            return _already_above(thesaurus, source, target)
        return None
    if source in above_target:
        loop = _chain(thesaurus, [source, *thesaurus.path_up(target, source)])
        return f"The broader terms would form a loop: {loop}."
    below = thesaurus.descendants(source) | {source}
    for upper in sorted(above_target | {target}):
        if lower := min(thesaurus.related(upper) & below, default=None):
            path = thesaurus.path_up(lower, source) + thesaurus.path_up(target, upper)
            return (
                f"“{thesaurus.name(lower)}” would be both related to “{thesaurus.name(upper)}” "
                f"and below it: {_chain(thesaurus, path)}. Remove the RT link first."
            )
    return None


def label_conflict(thesaurus: Thesaurus, concept: ConceptId, label: Label) -> str | None:
    """A label leads to one concept in use only."""
    for other in sorted(thesaurus.labelled(label) - {concept}):
        if thesaurus.in_use(other):
            return f"“{label.text}” is already a label of “{thesaurus.name(other)}”."
    return None


def _already_above(thesaurus: Thesaurus, lower: ConceptId, upper: ConceptId) -> str:
    chain = _chain(thesaurus, thesaurus.path_up(lower, upper))
    return f"A term cannot be related to one of its broader terms: {chain}."


def _chain(thesaurus: Thesaurus, path: list[ConceptId]) -> str:
    return " → ".join(map(thesaurus.name, path))

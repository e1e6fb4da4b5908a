"""Rules for the links between concepts."""

from collections.abc import Iterator
from functools import cache

from thesaurus_builder.thesaurus.checks.rules import Fault, listed
from thesaurus_builder.thesaurus.hierarchy import Hierarchy
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import SKOS
from thesaurus_builder.thesaurus.values import ConceptId, Link


def structure_faults(thesaurus: Thesaurus) -> Iterator[Fault]:
    hierarchy = Hierarchy(thesaurus)
    name = cache(thesaurus.name)
    for members in hierarchy.cycles:
        yield "cycle", f"{_loop(thesaurus, members)}.", tuple(members)
    for link in thesaurus.links():
        for rule, problem in _link_faults(thesaurus, hierarchy, link):
            message = f"“{name(link.source)}” {link.relation} “{name(link.target)}”{problem}."
            yield rule, message, (link.source, link.target)
    for concept in thesaurus.concepts.values():
        for upper, nearer in hierarchy.redundant_broader(concept.id):
            message = f"“{name(concept.id)}” BT “{name(upper)}” follows from BT “{name(nearer)}”."
            yield "redundant-broader", message, (concept.id, upper)
        for predicate, other in concept.statements:
            if predicate in (SKOS + "broaderTransitive", SKOS + "narrowerTransitive"):
                lower, upper = concept.id, str(other)
                if predicate == SKOS + "narrowerTransitive":
                    lower, upper = upper, lower
                if other in thesaurus.concepts and not hierarchy.is_above(upper, lower):
                    message = f"“{name(lower)}” is said to be below “{name(upper)}” without a BT."
                    yield "only-transitive", message, (lower, upper)
            elif predicate == SKOS + "topConceptOf" and concept.deprecated:
                message = f"“{name(concept.id)}” is deprecated, but declared a top concept."
                yield "deprecated-top", message, (concept.id,)
            elif predicate == SKOS + "topConceptOf" and thesaurus.broader(concept.id):
                above = listed(thesaurus, sorted(thesaurus.broader(concept.id)))
                message = f"“{name(concept.id)}” is declared a top concept, but has BT {above}."
                yield "top-has-broader", message, (concept.id,)
    if thesaurus.concepts and not (thesaurus.declares_tops and thesaurus.top_concepts()):
        yield "no-top-concepts", "The thesaurus declares no top concept.", ()
    yield from _islands(thesaurus)


def _loop(thesaurus: Thesaurus, members: list[ConceptId]) -> str:
    inside = set(members)
    places: dict[ConceptId, int] = {}
    concept = members[0]
    while concept not in places:
        places[concept] = len(places)
        concept = min(thesaurus.broader(concept) & inside - {concept})
    names = [f"“{thesaurus.name(each)}”" for each in [*places, concept][places[concept] :]]
    if len(names) > 12:
        names[10:-1] = [f"{len(names) - 11:,} more"]
    return " BT ".join(names)


def _link_faults(
    thesaurus: Thesaurus, hierarchy: Hierarchy, link: Link
) -> Iterator[tuple[str, str]]:
    source, relation, target = link
    if source == target:
        yield "self-link", ""
        return
    if relation == "RT":
        if hierarchy.is_above(target, source):
            yield "S27", ", which is also above it in the hierarchy"
        elif hierarchy.is_above(source, target):
            yield "S27", ", which is also below it in the hierarchy"
        elif shared := thesaurus.broader(source) & thesaurus.broader(target):
            yield "related-siblings", f": both have BT “{thesaurus.name(min(shared))}”"
    if source not in thesaurus.concepts or target not in thesaurus.concepts:
        yield "outside-link", ": one end is not a concept here"
    elif thesaurus.concepts[source].deprecated != thesaurus.concepts[target].deprecated:
        yield "deprecated-link", ": one of them is deprecated"
    elif link in thesaurus.one_sided:
        yield "one-sided-link", " is stated from one end only"


def _islands(thesaurus: Thesaurus) -> Iterator[Fault]:
    seen: set[ConceptId] = set()
    islands = []
    for start, concept in thesaurus.concepts.items():
        if start in seen or concept.deprecated:
            continue
        seen.add(start)
        members = [start]
        for member in members:
            for step in (thesaurus.broader, thesaurus.narrower, thesaurus.related):
                if new := step(member) - seen:
                    seen |= new
                    members += new
        if len(members) == 1:
            yield "orphan", f"“{thesaurus.name(start)}” has no link to another concept.", (start,)
        else:
            islands.append(sorted(members))
    for members in sorted(islands, key=lambda members: (-len(members), members[0]))[1:]:
        message = f"{listed(thesaurus, members)} are linked only to one another."
        yield "disconnected", message, tuple(members)

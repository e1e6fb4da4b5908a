"""Groups as SKOS collections, ordered or not."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from thesaurus_builder.thesaurus.iso_statements import ABOVE_ARRAY, ARRAY, BELOW_CONCEPT
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import RDF, SKOS, TYPE
from thesaurus_builder.thesaurus.values import Group, Value

if TYPE_CHECKING:
    from thesaurus_builder.formats.rdf.describe import Graph, PropertyValue

_LIST, _NIL = SKOS + "memberList", RDF + "nil"


def describe_group(thesaurus: Thesaurus, group: Group, graph: "Graph") -> None:
    iri = thesaurus.iri(group.id)
    members, said = list(map(thesaurus.iri, group.members)), graph[iri]
    said.add((TYPE, SKOS + "Collection"))
    said.update((SKOS + "prefLabel", Value(*label)) for label in group.labels)
    said.update((SKOS + "member", member) for member in members)
    if group.under:
        said |= {ARRAY, (ABOVE_ARRAY, thesaurus.iri(group.under))}
        graph[thesaurus.iri(group.under)].add((BELOW_CONCEPT, iri))
    cells, listed = member_list(iri, graph)
    if cells and set(listed) != set(members):  # It was edited, and the file's list is out of date.
        said -= {(_LIST, cell) for cell in cells}
        for cell in set(cells) - {_NIL}:
            graph.pop(cell, None)
        said.add((_LIST, _new_list(iri, members, graph)))


def member_list(
    iri: str, statements: Mapping[str, Iterable["PropertyValue"]]
) -> tuple[list[str], list[str]]:
    """The cells of an ordered collection's list, and the members that they hold."""

    def nodes(subject: str, predicate: str) -> list[str]:
        said = statements.get(subject, ())
        return sorted(value for key, value in said if key == predicate and isinstance(value, str))

    cells, members = nodes(iri, _LIST), []
    seen = set(cells)
    for cell in cells:
        members += nodes(cell, RDF + "first")
        cells += (rest := [after for after in nodes(cell, RDF + "rest") if after not in seen])
        seen.update(rest)
    return cells, members


def _new_list(iri: str, members: Sequence[str], graph: "Graph") -> str:
    stem, head = hashlib.sha256(iri.encode()).hexdigest()[:12], _NIL
    for place in reversed(range(len(members))):
        cell = f"_:list{stem}n{place}"
        graph[cell] = {(RDF + "first", members[place]), (RDF + "rest", head)}
        head = cell
    return head

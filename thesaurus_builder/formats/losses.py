"""What a format leaves out, in plain words."""

from collections.abc import Callable, Container

from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import DETAIL_FIELDS, Concept


def _each(count: Callable[[Concept], int]) -> Callable[[Thesaurus], int]:
    return lambda thesaurus: sum(map(count, thesaurus.concepts.values()))


def _links(relation: str) -> Callable[[Thesaurus], int]:
    return lambda thesaurus: sum(link.relation == relation for link in thesaurus.links())


def _translations(thesaurus: Thesaurus) -> int:
    return sum(
        not thesaurus.in_main_language(label.language) and label.text != thesaurus.name(concept.id)
        for concept in thesaurus.concepts.values()
        for label in (*concept.preferred, *concept.alternatives)
    ) + sum(
        not thesaurus.in_main_language(note.language)
        for concept in thesaurus.concepts.values()
        for note in concept.notes
    )


def _unlinked(thesaurus: Thesaurus) -> int:
    return sum(
        not (
            concept.deprecated
            or any(thesaurus.in_main_language(label.language) for label in concept.alternatives)
            or thesaurus.links_of(concept.id)
        )
        for concept in thesaurus.concepts.values()
    )


def _outside(thesaurus: Thesaurus) -> int:
    here = thesaurus.concepts
    return sum(source not in here or target not in here for source, _, target in thesaurus.links())


def _statements(thesaurus: Thesaurus) -> int:
    others = (
        said for iri, said in thesaurus.statements.items() if iri != thesaurus.metadata.scheme
    )
    return sum(map(len, others)) + _each(lambda c: len(c.statements) + len(c.schemes))(thesaurus)


PARTS: dict[str, tuple[str, Callable[[Thesaurus], int]]] = {
    "unlinked": ("concepts with no link", _unlinked),
    "deprecated": ("deprecated concepts", _each(lambda concept: concept.deprecated)),
    "BT": ("broader and narrower links", _links("BT")),
    "kinds": (
        "whether a BT is generic, partitive or instance",
        lambda thesaurus: len(thesaurus.kinds),
    ),
    "RT": ("related links", _links("RT")),
    "outside": ("links to concepts outside the thesaurus", _outside),
    "UF": ("non-preferred terms", _each(lambda concept: len(concept.alternatives))),
    "hidden": ("hidden labels", _each(lambda concept: len(concept.hidden))),
    "languages": ("labels and notes in other languages", _translations),
    "notes": ("notes and definitions", _each(lambda concept: len(concept.notes))),
    "notations": ("notations", _each(lambda concept: len(concept.notations))),
    "mappings": ("mappings to other vocabularies", _each(lambda concept: len(concept.mappings))),
    "dates": ("dates", _each(lambda concept: bool(concept.created) + bool(concept.modified))),
    "groups": ("groups", lambda thesaurus: sum(not g.under for g in thesaurus.groups.values())),
    "arrays": (
        "node labels",
        lambda thesaurus: sum(bool(group.under) for group in thesaurus.groups.values()),
    ),
    "IRIs": ("concepts' IRIs", lambda thesaurus: len(thesaurus.concepts)),
    "details": (
        "the thesaurus's own details, such as its title",
        lambda thesaurus: sum(bool(getattr(thesaurus.metadata, field)) for field in DETAIL_FIELDS),
    ),
    "statements": ("other RDF statements", _statements),
}


def losses(thesaurus: Thesaurus, holds: Container[str]) -> list[str]:
    return [
        f"Left out: {what} ({number:,})."
        for part, (what, count) in PARTS.items()
        if part not in holds and (number := count(thesaurus))
    ]

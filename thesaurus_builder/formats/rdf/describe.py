"""A thesaurus as RDF statements, in the one SKOS profile that every known consumer loads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from thesaurus_builder.formats.display import UNTITLED, with_source
from thesaurus_builder.formats.rdf.groups import describe_group
from thesaurus_builder.formats.rdf.marks import describe_marks
from thesaurus_builder.thesaurus.identifiers import is_iri
from thesaurus_builder.thesaurus.matching import concept_at
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import (
    DCT,
    DETAILS,
    ISO,
    ISO_BROADER,
    ISO_KINDS,
    ISO_NARROWER,
    NOTE_PREDICATES,
    RDF,
    SKOS,
    TYPE,
    VANN,
    XL,
    XSD,
)
from thesaurus_builder.thesaurus.statements import IS_DEPRECATED
from thesaurus_builder.thesaurus.values import Concept, Metadata, Note, Value

PropertyValue = tuple[str, Value | str]
Graph = dict[str, set[PropertyValue]]
"""Predicates and objects, by subject."""


def describe(thesaurus: Thesaurus) -> Graph:
    graph: Graph = defaultdict(set, {iri: set(said) for iri, said in thesaurus.statements.items()})
    iri, scheme = thesaurus.iri, thesaurus.metadata.scheme
    _describe_scheme(thesaurus.metadata, graph[scheme])
    for concept in thesaurus.concepts.values():
        graph[iri(concept.id)].update(_concept(thesaurus, concept), _carried(thesaurus, concept))
        for top_of in [top for key, top in graph[iri(concept.id)] if key == SKOS + "topConceptOf"]:
            if isinstance(top_of, str):
                graph[top_of].add((SKOS + "hasTopConcept", iri(concept.id)))
    for source, relation, target in thesaurus.links():
        forth, back = ("broader", "narrower") if relation == "BT" else ("related", "related")
        graph[iri(source)].add((SKOS + forth, iri(target)))
        graph[iri(target)].add((SKOS + back, iri(source)))
    for (source, _, target), kind in thesaurus.kinds.items():
        graph[iri(source)].add((f"{ISO}broader{ISO_KINDS[kind]}", iri(target)))
        graph[iri(target)].add((f"{ISO}narrower{ISO_KINDS[kind]}", iri(source)))
    for group in thesaurus.groups.values():
        describe_group(thesaurus, group, graph)
    return graph


def map_outside_links(thesaurus: Thesaurus, graph: Graph) -> list[str]:
    """For consumers that want each BT to end in the file, make a mapping of one that leaves it."""
    here, number = thesaurus.concepts, 0
    for source, relation, target in thesaurus.links():
        if relation == "BT" and (source not in here or target not in here):
            lower, upper = thesaurus.iri(source), thesaurus.iri(target)
            graph[lower] -= {(key, upper) for key in (SKOS + "broader", *ISO_BROADER)}
            graph[upper] -= {(key, lower) for key in (SKOS + "narrower", *ISO_NARROWER)}
            if source in here:
                graph[lower].add((SKOS + "broadMatch", upper))
            elif target in here:
                graph[upper].add((SKOS + "narrowMatch", lower))
            number += 1
    changed = f"Written as mappings: BT and NT that leave the thesaurus ({number:,})."
    return [changed] if number else []


def date_value(date: str) -> Value:
    return Value(date, datatype=XSD + ("dateTime" if "T" in date else "date"))


def resource_notes(predicate: str, said: Iterable[PropertyValue]) -> list[Note]:
    """The texts of a note that is a resource of its own (SKOS Primer, 4.2), and has `said`."""
    kind = NOTE_PREDICATES.get(predicate)
    return [
        Note(kind, value.text, value.language)
        for key, value in said
        if kind and key == RDF + "value" and isinstance(value, Value)
    ]


def stated_detail(field: str, said: set[PropertyValue], language: str) -> str:
    """A field of `Metadata`, from what a file says of its scheme."""
    found = [
        (isinstance(value, Value) and value.language not in (language, ""), rank, _text(value))
        for rank, wanted in enumerate(DETAILS[field])
        for predicate, value in said
        if predicate == wanted and not _text(value).startswith("_:")
    ]
    return min(found)[2] if found else ""


def _text(value: Value | str) -> str:
    return value if isinstance(value, str) else value.text


def _describe_scheme(metadata: Metadata, said: set[PropertyValue]) -> None:
    """What a file said stays as it was said, unless the metadata now says otherwise."""
    language = metadata.language
    for field, predicates in DETAILS.items():
        text = getattr(metadata, field)
        if text and text != stated_detail(field, said, language):
            said -= {
                (predicate, value)
                for predicate, value in said
                if predicate in predicates and getattr(value, "language", "") in (language, "")
            }
            value: Value | str = text if is_iri(text) else Value(text)
            if field in ("title", "description"):
                value = Value(text, language)
            said.add(
                (predicates[0], date_value(text) if field in ("created", "modified") else value)
            )
    # SkoHub refuses a scheme that lacks a title or description with a language tag.
    title = metadata.title or UNTITLED
    tagged = {key for key, value in said if getattr(value, "language", "")}
    for predicate, text in (
        (SKOS + "prefLabel", title),
        (DCT + "title", title),
        (DCT + "description", metadata.description or title),
    ):
        if predicate not in tagged:
            said.add((predicate, Value(text, language)))
    if all(predicate != VANN + "preferredNamespaceUri" for predicate, _ in said):
        said.add((VANN + "preferredNamespaceUri", Value(metadata.base_iri)))
    said.add((TYPE, SKOS + "ConceptScheme"))


def _concept(thesaurus: Thesaurus, concept: Concept) -> Iterator[PropertyValue]:
    yield TYPE, SKOS + "Concept"
    for kind, labels in concept.labels_by_kind().items():
        yield from ((SKOS + kind, Value(*label)) for label in labels)
    as_resources = {
        note
        for predicate, value in concept.statements
        if isinstance(value, str)
        for note in resource_notes(predicate, thesaurus.statements.get(value, ()))
    }
    for note in set(concept.notes) - as_resources:
        yield SKOS + note.kind, Value(with_source(note), note.language)
    yield from ((SKOS + "notation", notation) for notation in concept.notations)
    yield from ((SKOS + kind, iri) for kind, iri in concept.mappings)
    yield from ((DCT + "isReplacedBy", thesaurus.iri(other)) for other in concept.replaced_by)
    for field, date in (("created", concept.created), ("modified", concept.modified)):
        if date:
            yield DCT + field, date_value(date)
    if concept.deprecated:
        yield IS_DEPRECATED
    if thesaurus.suggestions and (marks := describe_marks(thesaurus, concept)):
        yield SKOS + "editorialNote", Value(marks, thesaurus.metadata.language)
    for scheme in thesaurus.schemes_of(concept.id):
        yield SKOS + "inScheme", scheme
        if thesaurus.is_top_of(concept.id, scheme):
            yield SKOS + "topConceptOf", scheme


def _carried(thesaurus: Thesaurus, concept: Concept) -> Iterator[PropertyValue]:
    """The statements that we do not interpret, less those that an edit has made untrue."""
    for predicate, value in concept.statements:
        if predicate == DCT + "modified" and concept.modified:
            continue
        if isinstance(value, str):
            notes = resource_notes(predicate, thesaurus.statements.get(value, ()))
            if notes and set(notes).isdisjoint(concept.notes):
                continue
            other = concept_at(thesaurus, value) or value
            if predicate in ISO_BROADER and other not in thesaurus.broader(concept.id):
                continue
            if predicate in ISO_NARROWER and other not in thesaurus.narrower(concept.id):
                continue
            if (kind := predicate.removeprefix(XL)) in ("prefLabel", "altLabel", "hiddenLabel"):
                about = thesaurus.statements.get(value, ())
                forms = {form[:2] for key, form in about if key == XL + "literalForm"}
                labels = concept.labels_by_kind()
                if forms and forms.isdisjoint(labels[kind]):
                    yield from ((XL + now, value) for now in labels if forms & set(labels[now]))
                    continue
        yield predicate, value

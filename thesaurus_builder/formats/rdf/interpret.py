"""Statements to a thesaurus. What the model has no field for is carried along unchanged."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from operator import itemgetter
from typing import Any

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.display import UNTITLED, split_source
from thesaurus_builder.formats.rdf.describe import (
    PropertyValue,
    date_value,
    resource_notes,
    stated_detail,
)
from thesaurus_builder.formats.rdf.groups import member_list
from thesaurus_builder.formats.rdf.marks import OPENING, restore_marks
from thesaurus_builder.formats.source import Source
from thesaurus_builder.thesaurus.identifiers import usual_namespace
from thesaurus_builder.thesaurus.iso_statements import take_iso_statements
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.namespaces import (
    DCT,
    DETAILS,
    ISO,
    ISO_BROADER,
    ISO_NARROWER,
    NOTE_PREDICATES,
    OWL,
    RDFS,
    SKOS,
    TYPE,
    VANN,
    XL,
)
from thesaurus_builder.thesaurus.values import (
    MAPPING_KINDS,
    Concept,
    Group,
    Label,
    Link,
    Mapping,
    Metadata,
    Note,
    Statement,
    Value,
)

Statements = dict[str, list[PropertyValue]]

_ROLES = {"prefLabel": "preferred", "altLabel": "alternatives", "hiddenLabel": "hidden"}
_LABELS = {SKOS + name: field for name, field in _ROLES.items()}
_XL_LABELS = {XL + name: field for name, field in _ROLES.items()}
_MAPPINGS = {SKOS + kind: kind for kind in MAPPING_KINDS}
_DATES = {DCT + "created": "created", DCT + "modified": "modified"}
_PLAIN_LINKS = {SKOS + "broader", SKOS + "narrower", SKOS + "related"}
_UP, _DOWN = {*ISO_BROADER, SKOS + "broader"}, {*ISO_NARROWER, SKOS + "narrower"}
_LINKS = _UP | _DOWN | _PLAIN_LINKS
_TOP_OF, _IN_SCHEME = SKOS + "topConceptOf", SKOS + "inScheme"
_TOP_LINKS = {_TOP_OF, SKOS + "hasTopConcept"}
_CONCEPT, _SCHEME = SKOS + "Concept", SKOS + "ConceptScheme"
_GROUPS = {
    SKOS + "Collection",
    SKOS + "OrderedCollection",
    ISO + "ConceptGroup",
    ISO + "ThesaurusArray",
}


def interpret(statements: Statements, source: Source) -> Thesaurus:
    thesaurus = Thesaurus()
    _drop_mapped_concepts(statements)
    types = {iri: _nodes(said, TYPE) for iri, said in statements.items()}
    linked = _take_links(statements, thesaurus)
    concepts = {
        iri: None
        for iri, said in statements.items()
        if _CONCEPT in types[iri] or _is_untyped_concept(said, types[iri], iri in linked)
    }
    declared = sorted(iri for iri in statements if _SCHEME in types[iri])
    if not concepts and not declared:
        raise FileError(source.path, "holds no SKOS concept.")
    tops = _take_tops(statements, concepts)
    schemes = {iri: {*_nodes(statements[iri], _IN_SCHEME), *tops.get(iri, ())} for iri in concepts}
    uses = Counter(scheme for each in schemes.values() for scheme in each)
    own = min(declared or uses, key=lambda iri: (-uses[iri], iri), default="")
    if len(uses) > 1:
        _inherit_schemes(thesaurus, schemes)
    marks: dict[str, Value] = {}
    for iri in concepts:
        others = () if schemes[iri] <= {own} else tuple(sorted(schemes[iri]))
        thesaurus.put(_concept(iri, statements, others, marks))
    for iri, said in statements.items():
        if not _GROUPS.isdisjoint(types[iri]):
            thesaurus.groups[iri] = _take_group(iri, statements)
        if said and iri not in concepts:
            thesaurus.statements[iri] = tuple(Statement(*pair) for pair in dict.fromkeys(said))
    for iri, note in marks.items():
        if note.language != thesaurus.metadata.language:
            thesaurus.metadata = Metadata(language=note.language)
        restore_marks(thesaurus, thesaurus.concepts[iri], note.text)
    thesaurus.metadata = _metadata(thesaurus, own, set(statements.get(own, ())), source)
    thesaurus.declares_tops = bool(tops)
    take_iso_statements(thesaurus)
    for iri, of in tops.items():  # The true ones follow from the hierarchy, also after an edit.
        if untrue := [Statement(_TOP_OF, s) for s in sorted(of) if not thesaurus.is_top_of(iri, s)]:
            concept = thesaurus.concepts[iri]
            thesaurus.put(replace(concept, statements=(*concept.statements, *untrue)))
    return thesaurus


def _drop_mapped_concepts(statements: Statements) -> None:
    """TemaTres types the far end of a mapping as a concept, but it is another vocabulary's."""
    if bare := {
        iri
        for iri, said in statements.items()
        if said[:1] == [(TYPE, _CONCEPT)] and len(set(said)) == 1
    }:
        for said in list(statements.values()):
            for predicate, value in said:
                if predicate in _MAPPINGS and isinstance(value, str) and value in bare:
                    statements.pop(value, None)


def _nodes(said: Iterable[PropertyValue], predicate: str) -> list[str]:
    return [value for key, value in said if key == predicate and isinstance(value, str)]


def _labels(said: Iterable[PropertyValue], predicate: str) -> list[Label]:
    return [
        Label(*value[:2]) for key, value in said if key == predicate and isinstance(value, Value)
    ]


def _is_untyped_concept(said: list[PropertyValue], types: list[str], linked: bool) -> bool:
    predicates = {predicate for predicate, _ in said}
    return (
        not predicates.isdisjoint((SKOS + "prefLabel", XL + "prefLabel"))
        and (linked or not predicates.isdisjoint((_IN_SCHEME, _TOP_OF)))
        and _SCHEME not in types
        and _GROUPS.isdisjoint(types)
    )


def _take_links(statements: Statements, thesaurus: Thesaurus) -> set[str]:
    """Move BT, NT and RT into the thesaurus, and return all that they link."""
    from_source: set[Link] = set()
    from_target: set[Link] = set()
    for iri, said in statements.items():
        kept = []
        for pair in said:
            predicate, other = pair
            if predicate in _LINKS and isinstance(other, str):
                if predicate in _UP:
                    from_source.add(Link(iri, "BT", other))
                elif predicate in _DOWN:
                    from_target.add(Link(other, "BT", iri))
                elif iri <= other:
                    from_source.add(Link.related(iri, other))
                else:
                    from_target.add(Link.related(iri, other))
                if predicate in _PLAIN_LINKS:
                    continue
            kept.append(pair)
        said[:] = kept
    links = from_source | from_target
    for link in links:
        thesaurus.link(link)
    thesaurus.one_sided = from_source ^ from_target
    return {link.source for link in links} | {link.target for link in links}


def _take_tops(statements: Statements, concepts: dict[str, None]) -> dict[str, set[str]]:
    """The schemes that each concept is declared a top concept of, from either end."""
    tops = defaultdict(set)
    for iri, said in statements.items():
        if _TOP_LINKS.isdisjoint(map(itemgetter(0), said)):
            continue
        if iri in concepts and (schemes := _nodes(said, _TOP_OF)):
            tops[iri].update(schemes)
        if listed := {top for top in _nodes(said, SKOS + "hasTopConcept") if top in concepts}:
            said[:] = [
                (k, top) for k, top in said if k != SKOS + "hasTopConcept" or top not in listed
            ]
            for top in listed:
                tops[top].add(iri)
    return tops


def _inherit_schemes(thesaurus: Thesaurus, schemes: dict[str, set[str]]) -> None:
    """Where only top concepts name their scheme, it is that of those below them too."""
    placed = sorted(filter(schemes.get, schemes))
    for iri in placed:
        for below in sorted(thesaurus.narrower(iri)):
            if schemes.get(below) == set():
                schemes[below] = schemes[iri]
                placed.append(below)


def _concept(
    iri: str, statements: Statements, schemes: tuple[str, ...], marks: dict[str, Value]
) -> Concept:
    found: dict[str, list[Any]] = defaultdict(list)
    single: dict[str, Any] = {}
    for pair in statements[iri]:
        predicate, value = pair
        if isinstance(value, str):
            if pair == (TYPE, _CONCEPT) or predicate in (_IN_SCHEME, _TOP_OF):
                continue
            if predicate in _MAPPINGS:
                found["mappings"].append(Mapping(_MAPPINGS[predicate], value))
                continue
            if predicate == DCT + "isReplacedBy":
                found["replaced_by"].append(value)
                continue
            if predicate in NOTE_PREDICATES:
                found["notes"] += resource_notes(predicate, statements.get(value, ()))
            if predicate in _XL_LABELS:
                found[_XL_LABELS[predicate]] += _labels(
                    statements.get(value, ()), XL + "literalForm"
                )
        elif predicate in _LABELS and not value.datatype:
            found[_LABELS[predicate]].append(Label(value.text, value.language))
            continue
        elif predicate in NOTE_PREDICATES and not value.datatype:
            if NOTE_PREDICATES[predicate] == "editorialNote" and value.text.startswith(OPENING):
                marks[iri] = value
            else:
                text, quoted_from = split_source(value.text)
                found["notes"].append(
                    Note(NOTE_PREDICATES[predicate], text, value.language, quoted_from)
                )
            continue
        elif predicate == SKOS + "notation":
            found["notations"].append(value)
            continue
        elif predicate == OWL + "deprecated" and value.text.lower() in ("true", "1"):
            single["deprecated"] = True
            continue
        found["statements"].append(Statement(*pair))
    if "statements" in found:
        for predicate, field in _DATES.items():
            dates = {said for said in found["statements"] if said.predicate == predicate}
            date = dates.pop().object if len(dates) == 1 else ""
            if isinstance(date, Value) and date.text and date == date_value(date.text):
                single[field] = date.text
                found["statements"] = [said for said in found["statements"] if said[0] != predicate]
    if not found["preferred"]:
        fallbacks = sorted(_labels(statements[iri], RDFS + "label"), reverse=True)
        found["preferred"] = list({label.language: label for label in fallbacks}.values())
    for field, values in found.items():
        single[field] = tuple(dict.fromkeys(values) if field == "statements" else sorted({*values}))
    return Concept(iri, schemes=schemes, **single)


def _take_group(iri: str, statements: Statements) -> Group:
    said = statements[iri]
    _, members = member_list(iri, statements)
    members += sorted(_nodes(said, SKOS + "member"))
    labels = _labels(said, SKOS + "prefLabel") or _labels(said, RDFS + "label")
    said[:] = [
        (predicate, value)
        for predicate, value in said
        if (predicate, value) != (TYPE, SKOS + "Collection")
        and predicate != SKOS + ("member" if isinstance(value, str) else "prefLabel")
    ]
    return Group(iri, tuple(sorted(set(labels))), tuple(dict.fromkeys(members)))


def _metadata(
    thesaurus: Thesaurus, scheme: str, said: set[PropertyValue], source: Source
) -> Metadata:
    language = _main_language(thesaurus, said, source)
    details = {field: stated_detail(field, said, language) for field in DETAILS}
    # What we write only because SkoHub insists is not the user's word.
    if details["description"] == details["title"]:
        details["description"] = ""
    if details["title"] == UNTITLED:
        details["title"] = ""
    stated = [label.text for label in _labels(said, VANN + "preferredNamespaceUri")]
    usual = usual_namespace(iri for iri in thesaurus.concepts if iri[:2] != "_:")
    base = min((iri for iri in stated if re.match(r"[A-Za-z][\w+.-]*:", iri)), default=usual)
    return Metadata(language=language, base_iri=base, scheme_iri=scheme or base, **details)


def _main_language(thesaurus: Thesaurus, said: set[PropertyValue], source: Source) -> str:
    """The one asked for; or the title's; or the commonest, with English winning a near tie."""
    counts = Counter(tag for concept in thesaurus.concepts.values() for _, tag in concept.preferred)
    if source.language:
        if not counts or {"", primary_language(source.language)} & {*map(primary_language, counts)}:
            return source.language
        source.note(f"has no preferred labels in “{source.language}”. " + advice.CHOOSE_LANGUAGE)
    titled = {label.language for label in _labels(said, DCT + "title")}
    most = max(counts.values(), default=0)
    usual = [tag for tag in counts if tag and counts[tag] >= 0.9 * most]
    return min(
        usual or (titled | counts.keys()) - {""} or ["en"],
        key=lambda tag: (tag not in titled, primary_language(tag) != "en", -counts[tag], tag),
    )

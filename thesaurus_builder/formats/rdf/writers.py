"""The four syntaxes, each flat and sorted, so that the same thesaurus gives the same bytes."""

import json
import re
from collections import Counter
from collections.abc import Callable, Container
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

from thesaurus_builder import advice
from thesaurus_builder.formats.output import save, save_lines
from thesaurus_builder.formats.rdf.describe import Graph, PropertyValue, describe
from thesaurus_builder.tables.writing import NOT_XML
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import PREFIXES, RDF, SKOS, TYPE, XML_LANG
from thesaurus_builder.thesaurus.values import Value

_CLASSES = [SKOS + name for name in ("ConceptScheme", "Concept", "Collection")]
_FIRST = "prefLabel altLabel hiddenLabel notation definition scopeNote broader narrower related"
_ORDER = {TYPE: 0} | {SKOS + name: rank for rank, name in enumerate(_FIRST.split(), 1)}
_NOT_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\\x7f-\x9f]|%(?![0-9A-Fa-f]{2})')
_TAG = re.compile(r"[A-Za-z]+(-[A-Za-z0-9]+)*")
_LOCAL_NAME = re.compile(r"\w[\w-]*", re.ASCII)
_UNTAGGED = "Some systems hide untagged labels; " + advice.TAG_LABELS


class RdfDocument:
    """Statements in their written order, with IRIs and language tags that parsers accept."""

    def __init__(self, thesaurus: Thesaurus, graph: Graph | None = None) -> None:
        self.changes: Counter[str] = Counter()
        self._iri = cache(self._valid_iri)
        graph = graph or describe(thesaurus)

        def place(subject: str) -> tuple[list[bool], str]:
            return [(TYPE, kind) not in graph[subject] for kind in _CLASSES], subject

        self.subjects = [
            (self._iri(subject), sorted(map(self._valid, graph[subject]), key=_pair_order))
            for subject in sorted(filter(graph.get, graph), key=place)
        ]
        labels = (x for c in thesaurus.concepts.values() for x in c.preferred + c.alternatives)
        if untagged := sum(not label.language for label in labels):
            self.changes[_UNTAGGED] = untagged

    def _valid_iri(self, iri: str) -> str:
        valid, changed = _NOT_IRI.subn(lambda found: quote(found[0]), iri)
        if changed:
            self.changes["Percent-encoded: IRIs with spaces or other forbidden characters"] += 1
        return valid

    def _valid(self, pair: PropertyValue) -> PropertyValue:
        predicate, value = pair
        if isinstance(value, str):
            value = self._iri(value)
        elif value.datatype == RDF + "langString":  # It is invalid without a language.
            value = Value(value.text)
        elif value.datatype:
            value = Value(value.text, "", self._iri(value.datatype))
        elif value.language and not _TAG.fullmatch(value.language):
            self.changes["Respelled or left out: language tags that RDF does not allow"] += 1
            tag = _TAG.fullmatch(value.language.strip().replace("_", "-"))
            value = Value(value.text, tag[0] if tag else "")
        return self._iri(predicate), value

    def notes(self) -> list[str]:
        return [change + f" ({number:,})." for change, number in sorted(self.changes.items())]


def _pair_order(pair: PropertyValue) -> tuple[int, str, tuple[str, ...]]:
    predicate, value = pair
    rest = (value,) if isinstance(value, str) else (value.language, value.text, value.datatype)
    return _ORDER.get(predicate, len(_ORDER)), predicate, rest


def _shortener(prefixes: dict[str, str], used: dict[str, str]) -> Callable[[str], str | None]:
    """Gives an IRI's prefixed name, if it has one, and records the prefix in `used`."""

    @cache
    def shorten(iri: str) -> str | None:
        cut = max(iri.rfind("/"), iri.rfind("#")) + 1
        if iri[:cut] not in prefixes or not _LOCAL_NAME.fullmatch(iri, cut):
            return None
        used[prefixes[iri[:cut]]] = iri[:cut]
        return f"{prefixes[iri[:cut]]}:{iri[cut:]}"

    return shorten


def _whole(iri: str) -> str:
    return iri if iri.startswith("_:") else f"<{iri}>"


_quoted = json.JSONEncoder(ensure_ascii=False).encode  # JSON's escapes are all Turtle's too.


def _term(value: Value | str, node: Callable[[str], str]) -> str:
    if isinstance(value, str):
        return node(value)
    if value.datatype:
        return f"{_quoted(value.text)}^^{node(value.datatype)}"
    return _quoted(value.text) + (f"@{value.language}" if value.language else "")


def write_ntriples(
    thesaurus: Thesaurus, path: Path, document: RdfDocument | None = None
) -> list[str]:
    document = document or RdfDocument(thesaurus)
    lines = (
        f"{_whole(subject)} <{predicate}> {_term(value, _whole)} ."
        for subject, pairs in document.subjects
        for predicate, value in pairs
    )
    save_lines(path, lines)
    return document.notes()


def write_turtle(
    thesaurus: Thesaurus,
    path: Path,
    document: RdfDocument | None = None,
    prefixes: dict[str, str] | None = None,
) -> list[str]:
    document = document or RdfDocument(thesaurus)
    used: dict[str, str] = {}
    shorten = _shortener({thesaurus.metadata.base_iri: ""} | PREFIXES | (prefixes or {}), used)

    def node(iri: str) -> str:
        return shorten(iri) or _whole(iri)

    blocks = []
    for subject, pairs in document.subjects:
        said = (
            ("a " if predicate == TYPE else f"{node(predicate)} ")
            + ",\n        ".join(_term(value, node) for _, value in values)
            for predicate, values in groupby(pairs, lambda pair: pair[0])
        )
        blocks.append(f"\n{node(subject)} " + " ;\n    ".join(said) + " .")
    save_lines(path, [f"@prefix {name}: <{used[name]}> ." for name in sorted(used)] + blocks)
    return document.notes()


def write_jsonld(
    thesaurus: Thesaurus, path: Path, document: RdfDocument | None = None
) -> list[str]:
    document = document or RdfDocument(thesaurus)
    used: dict[str, str] = {}
    shorten = _shortener(PREFIXES, used)

    def member(value: Value | str) -> str | dict[str, str]:
        if isinstance(value, str):
            return {"@id": value}
        if value.datatype:
            return {"@value": value.text, "@type": shorten(value.datatype) or value.datatype}
        return {"@value": value.text, "@language": value.language} if value.language else value.text

    nodes = []
    for subject, pairs in document.subjects:
        node: dict[str, Any] = {"@id": subject}
        for predicate, value in pairs:
            if predicate == TYPE and isinstance(value, str):
                node.setdefault("@type", []).append(shorten(value) or value)
            else:
                node.setdefault(shorten(predicate) or predicate, []).append(member(value))
        nodes.append(node)
    whole = {"@context": dict(sorted(used.items())), "@graph": nodes}
    save_lines(path, [json.dumps(whole, ensure_ascii=False, indent=1)])
    return document.notes()


def write_rdfxml(
    thesaurus: Thesaurus,
    path: Path,
    document: RdfDocument | None = None,
    nested: Container[str] = (),
) -> list[str]:
    """Every concept is a `skos:Concept` element under the root, where XPath can find it.

    The objects of the properties in `nested` are such elements too, inside the property's.
    """
    from lxml import etree

    document = document or RdfDocument(thesaurus)
    prefixes = {RDF: "rdf", SKOS: "skos"}
    tags = {}
    for iri in sorted({key for _, pairs in document.subjects for key, _ in pairs} | {*_CLASSES}):
        if name := re.search(r"[A-Za-z_][A-Za-z0-9_.-]{0,200}$", iri):
            namespace = iri[: name.start()]
            if _is_namespace(namespace):
                prefixes.setdefault(namespace, PREFIXES.get(namespace, f"ns{len(prefixes)}"))
                tags[iri] = f"{{{namespace}}}{name[0]}"

    def clean(text: str) -> str:
        text, changed = NOT_XML.subn(" ", text)
        if changed:
            document.changes["Replaced by spaces: control characters, which XML forbids"] += changed
        return text

    def node(iri: str, attribute: str) -> dict[str, str]:
        if iri.startswith("_:"):
            return {f"{{{RDF}}}nodeID": iri[2:]}
        return {f"{{{RDF}}}{attribute}": clean(iri)}

    root = etree.Element(f"{{{RDF}}}RDF", nsmap={name: iri for iri, name in prefixes.items()})
    for subject, pairs in document.subjects:
        kind = next((kind for kind in _CLASSES if (TYPE, kind) in pairs), "")
        tag = tags.get(kind, f"{{{RDF}}}Description")
        element = etree.SubElement(root, tag, node(subject, "about"))
        for predicate, value in pairs:
            if predicate not in tags:
                document.changes["Left out: statements whose property has no name in XML"] += 1
            elif isinstance(value, Value):
                child = etree.SubElement(element, tags[predicate])
                child.text = clean(value.text)
                if value.datatype:
                    child.set(f"{{{RDF}}}datatype", clean(value.datatype))
                elif value.language:
                    child.set(XML_LANG, value.language)
            elif predicate in nested:
                child = etree.SubElement(element, tags[predicate])
                etree.SubElement(child, tags[SKOS + "Concept"], node(value, "about"))
            elif (predicate, value) != (TYPE, kind):
                etree.SubElement(element, tags[predicate], node(value, "resource"))
    save(path, etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))
    return document.notes()


def write_every_syntax(thesaurus: Thesaurus, stem: Path) -> dict[str, list[str]]:
    """The statements are gathered and sorted once, for all four. Gives each file's notes."""
    document = RdfDocument(thesaurus)
    writers: dict[Path, Callable[[Thesaurus, Path, RdfDocument], list[str]]] = {
        stem.with_suffix(".ttl"): write_turtle,
        stem.with_suffix(".rdf"): write_rdfxml,
        stem.with_suffix(".jsonld"): write_jsonld,
        stem.with_suffix(".nt"): write_ntriples,
    }
    return {path.name: write(thesaurus, path, document) for path, write in writers.items()}


def _is_namespace(iri: str) -> bool:
    from lxml import etree

    try:
        etree.Element(f"{{{iri}}}name")
    except ValueError:
        return False
    return bool(iri)

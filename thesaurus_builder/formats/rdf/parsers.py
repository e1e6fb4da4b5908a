"""The four syntaxes to statements, by Oxigraph. Nothing is ever fetched."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError, OptionNeededError
from thesaurus_builder.files import read_text
from thesaurus_builder.formats.rdf.interpret import Statements, interpret
from thesaurus_builder.formats.rdf.sharepoint import as_skos
from thesaurus_builder.formats.source import Source
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import RDF, XSD
from thesaurus_builder.thesaurus.values import PLACEHOLDER_BASE_IRI, Value

MAX_JSON_DEPTH = 200
_ADDRESSES = frozenset((f"{{{RDF}}}about", f"{{{RDF}}}resource"))
_STAR = "uses RDF-star triple terms, which SKOS has no place for. Export it as plain RDF."
_TURTLE_TOKEN = re.compile(
    r'''(<<)|<[^>]*+>?|#[^\n]*|\\.|("""|\'\'\'|"|')(?:[^"'\\]++|\\.|(?!\2)["'])*+\2?''', re.DOTALL
)


def read_turtle(source: Source) -> Thesaurus:
    """N-Triples too, which is a part of Turtle."""
    if "<<" in source.text:  # Deeply nested, they would overflow the parser's stack.
        for token in _TURTLE_TOKEN.finditer(source.text):
            if token[1]:
                raise FileError(source.path, _STAR, source.text.count("\n", 0, token.start()) + 1)
    try:
        statements = _statements(source.text, RdfFormat.TURTLE)
    except SyntaxError as error:
        raise _syntax_error(source.path, error, error.lineno) from error
    return interpret(statements, source)


def read_rdfxml(source: Source) -> Thesaurus:
    """lxml reads it first, since it knows entities, encodings and line numbers."""
    from lxml import etree

    root = source.xml
    for element in root.iter():
        for name in _ADDRESSES.intersection(element.keys()):  # before they are resolved
            element.set(name, element.get(name, "").strip())
    if root.tag == f"{{{RDF}}}RDF":
        root.text = None
        for element in root:
            element.tail = None  # Stray text between descriptions says nothing.
    try:
        statements = _statements(etree.tostring(root, encoding="unicode"), RdfFormat.RDF_XML)
    except SyntaxError as error:
        for element in root:
            alone = etree.Element(root.tag, dict(root.attrib))
            alone.append(deepcopy(element))
            try:
                _statements(etree.tostring(alone, encoding="unicode"), RdfFormat.RDF_XML)
            except SyntaxError as here:
                raise _syntax_error(source.path, here, element.sourceline) from here
        raise _syntax_error(source.path, error, root.sourceline) from error
    return interpret(statements, source)


def read_jsonld(source: Source) -> Thesaurus:
    local = None
    if source.context:
        with _json_errors(source.context):
            local = json.loads(read_text(source.context))
            local = local.get("@context", local) if isinstance(local, dict) else local
            local = _localised(local, None, source.context, in_context=True)
    with _json_errors(source.path):
        document = json.dumps(_localised(json.loads(source.text), local, source.path))
    try:
        statements = _statements(document, RdfFormat.JSON_LD)
    except SyntaxError as error:
        raise _syntax_error(source.path, error, None) from error
    # Lenient parsing keeps keys that the context does not define; JSON-LD drops them.
    if undefined := {key for said in statements.values() for key, _ in said if ":" not in key}:
        source.note(f"ignored keys that its context lacks: {', '.join(sorted(undefined))}.")
        for said in statements.values():
            said[:] = [pair for pair in said if pair[0] not in undefined]
    return interpret(statements, source)


@contextmanager
def _json_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise FileError(path, f"is not JSON: {error.msg}.", error.lineno) from error
    except ValueError as error:
        raise FileError(path, "has a number that is too long.") from error
    except RecursionError as error:
        raise FileError(path, f"is nested more than {MAX_JSON_DEPTH} levels deep.") from error


def _localised(node: Any, local: Any, path: Path, depth: int = 0, in_context: bool = False) -> Any:
    """With the local copy in the place of each remote context."""
    if depth > MAX_JSON_DEPTH:
        raise RecursionError
    if isinstance(node, dict):
        if in_context and isinstance(node.get("@import"), str):
            rest = {key: value for key, value in node.items() if key != "@import"}
            return _localised([node["@import"], rest], local, path, depth + 1, in_context=True)
        return {
            key: _localised(value, local, path, depth + 1, key == "@context")
            for key, value in node.items()
        }
    if isinstance(node, list):
        members = [_localised(member, local, path, depth + 1, in_context) for member in node]
        if in_context:
            return [x for each in members for x in (each if isinstance(each, list) else [each])]
        return members
    if in_context and isinstance(node, str):
        if local is None:
            problem = f"needs the remote context {node}, and nothing is fetched unasked."
            raise OptionNeededError(path, f"{problem} " + advice.GIVE_CONTEXT)
        return local
    return node


def _syntax_error(path: Path, error: SyntaxError, line: int | None) -> FileError:
    problem = re.sub(r"^Parser error [^:]*: ", "", " ".join(error.msg.split()))
    return FileError(path, f"is not valid RDF: {problem[:200].rstrip('.')}.", line)


def _statements(text: str, syntax: RdfFormat) -> Statements:
    statements: Statements = defaultdict(list)
    blanks: dict[str, str] = {}
    tags: dict[str, str] = {
        tag.lower(): tag for tag in re.findall(r'"@?([A-Za-z]{2,3}-[\w-]+)', text)
    }
    shared = cache(str)  # One copy of each predicate, not one for each statement.

    def node(term: object) -> str:
        if type(term) is NamedNode:
            return term.value.strip()  # A stray space around an IRI is no part of it.
        if type(term) is BlankNode:  # The parser's own names for them are random.
            return blanks.setdefault(term.value, f"_:b{len(blanks) + 1}")
        raise SyntaxError(f"it {_STAR}")

    @cache
    def spelled(language: str) -> str:  # The parser turns en-GB into en-gb.
        return tags.get(language.lower(), language.lower())

    for quad in parse(text, syntax, base_iri=PLACEHOLDER_BASE_IRI, lenient=True):
        said, term = statements[node(quad.subject)], quad.object
        value: Value | str
        if type(term) is not Literal:
            value = node(term)
        elif language := term.language:
            value = Value(term.value, spelled(language), "")
        else:
            datatype = term.datatype.value
            is_plain = datatype in (XSD + "string", RDF + "langString")  # as under xml:lang=""
            value = Value(term.value, "", "" if is_plain else shared(datatype))
        said.append((shared(quad.predicate.value), value))
    return as_skos(statements)

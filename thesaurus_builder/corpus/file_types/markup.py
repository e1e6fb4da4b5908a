"""Paragraphs from a tree of elements, and from XML of any schema."""

import re
from collections.abc import Callable, Iterator
from html.entities import html5
from typing import Literal

from lxml import etree

from thesaurus_builder.corpus.cleaning import finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.omissions import GAP, LOWER, RAISE
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode, too_large

Element = etree._Element
Role = Literal[
    "inline", "link", "raised", "space", "newline", "block", "heading", "pre", "gap", "omit", "cut"
]
"""What an element is to the text. The last three are left out: `cut` also ends a paragraph."""

MAX_MARKUP_BYTES = 128 * 1024**2
MAX_ELEMENTS = 5_000_000

_TOO_DEEP = "has elements nested more than 2,048 deep, or entities that expand without end."
# libxml2 reports a limit as the first of these, and before version 2.13 as one of the others.
_LIMIT_ERRORS = ("ERR_RESOURCE_LIMIT", "ERR_INTERNAL_ERROR", "ERR_ENTITY_LOOP")
_DECLARATION = re.compile(
    rb"""(?i)<(?:\?xml\s[^<>]*?encoding|meta\s[^<>]*?charset)\s*=\s*["']?([\w.:-]+)"""
)
_OPENING = {"gap": GAP, "raised": RAISE, "space": " ", "newline": "\n"}


def roles(**names: str) -> dict[str, Role]:
    """The role of each of the elements that are named, with spaces between, under that role."""
    return {name: role for role, listed in names.items() for name in listed.split()}  # type: ignore[misc]


_XML_ROLES = roles(
    heading="h1 h2 h3 h4 h5 h6 title head heading article-title bridgehead",
    block="""article aside blockquote body caption dd div dl dt entry figcaption figure item li
    list-item listitem ol p para section summary table td th tr ul""",
    inline="b bold em emphasis hi i italic span strong sub subscript term u",
    raised="sup superscript",
    gap="code command email filename monospace uri",
    omit="""address aff bibliography contrib-group indexterm journal-meta listbibl math metadata
    programlisting ref-list script style teiheader""",
    newline="br lb break",
)


def read_xml(root: Element, name: str) -> Document:
    """An element among text is part of that text, and any other is a paragraph."""
    mixed = {
        element
        for element in root.iter()
        if len(element) and any(t and t.strip() for t in (element.text, *(c.tail for c in element)))
    }

    def role(element: Element) -> Role:
        if element.get("ref-type") in ("bibr", "fn"):  # JATS
            return "omit"
        known = _XML_ROLES.get(local_name(element))
        if element.getparent() in mixed:
            return known or "inline"
        return "cut" if known == "gap" else known or "block"

    return Document(name, finished(paragraphs(root, role)))


def xml_root(source: CorpusFile) -> Element:
    data, encoding = with_encoding(source)
    # Publishers' files use HTML's entities, declared in a DTD that is not at hand.
    return parse_xml(re.sub(rb"&(\w+;)", _numbered_entity, data.lstrip()), source.name, encoding)


def with_encoding(source: CorpusFile) -> tuple[bytes, str]:
    """For the parser: the bytes and the character set that they declare, or else as UTF-8."""
    data = source.data
    if len(data) > MAX_MARKUP_BYTES:
        raise too_large(source.name, MAX_MARKUP_BYTES)
    declared = _DECLARATION.search(data, 0, 65_536)
    if declared and not re.match(rb"(?i)utf|unicode|us-ascii", declared[1]):
        # An editor that saves a file as UTF-8 leaves its old declaration standing.
        saved_as_utf_8 = not data.isascii() and data.decode(errors="ignore").encode() == data
        if not saved_as_utf_8:
            return data, declared[1].decode()
    return decode(data, source.name).encode(), "utf-8"


def parse_xml(data: bytes, name: str, encoding: str | None = None) -> Element:
    """Reads no other file, whatever the document type says."""
    return parse(data, name, encoding, etree.XMLParser)


def parse(data: bytes, name: str, encoding: str | None, kind: type[etree.XMLParser]) -> Element:
    if data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
        raise FileError(name, f"has more than {MAX_ELEMENTS:,} elements. Split it up.")
    try:
        parser = kind(encoding=encoding, huge_tree=True, remove_comments=True, remove_pis=True)
    except LookupError as error:
        problem = f"declares an unknown character set, {encoding}. Save it as UTF-8."
        raise FileError(name, problem) from error
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        _check_log(parser, name, encoding)
        raise FileError(name, f"is damaged XML ({error.msg}).") from error
    _check_log(parser, name, encoding)
    return root


def _check_log(parser: etree.XMLParser, name: str, encoding: str | None) -> None:
    """The HTML parser only notes that it stopped."""
    faults = {entry.type_name for entry in parser.error_log}
    if not faults.isdisjoint(_LIMIT_ERRORS):
        raise FileError(name, _TOO_DEEP)
    if "ERR_INVALID_ENCODING" in faults and encoding not in (None, "utf-8"):
        raise FileError(name, f"is not all in {encoding}, as it declares. Save it as UTF-8.")


def _numbered_entity(entity: re.Match[bytes]) -> bytes:
    return b"".join(b"&#%d;" % ord(c) for c in html5.get(entity[1].decode(), "")) or entity[0]


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def attribute(element: Element | None, name: str) -> str:
    """Whichever namespace it is in."""
    attributes = [] if element is None else element.items()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), "")


def paragraphs(root: Element, role_of: Callable[[Element], Role]) -> Iterator[Paragraph]:
    """A block that is nothing but links is navigation, unless it is a heading."""
    parts: list[str] = []
    has_prose = False
    within = {"heading": 0, "link": 0, "pre": 0}
    opened: list[Role] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "start":
            opened.append(role := "block" if element is root else role_of(element))
        else:
            role = opened.pop()
        if role in ("block", "heading", "pre", "cut"):
            if has_prose or within["heading"]:
                blocks = re.split(r"\n\s*\n", "".join(parts))
                yield from (Paragraph(block, within["heading"] > 0) for block in blocks)
            parts, has_prose = [], False
        if role in within:
            within[role] += 1 if event == "start" else -1
        if event == "end":
            text = element.tail
            if role == "raised":
                parts.append(LOWER)
        else:
            text = element.text
            parts.append(_OPENING.get(role, ""))
            if role in ("gap", "omit", "cut"):
                walk.skip_subtree()
                text = None
        if text:
            parts.append(text if within["pre"] else text.replace("\n", " "))
            has_prose = has_prose or (not within["link"] and any(map(str.isalnum, text)))

"""Paragraphs from HTML and XML."""

import re
from collections.abc import Callable, Iterator
from html.entities import html5

from lxml import etree

from thesaurus_builder.corpus.cleaning import clean, finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.omissions import GAP, TEMPLATE_TAG
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode, too_large

Element = etree._Element

MAX_MARKUP_BYTES = 128 * 1024**2
MAX_ELEMENTS = 5_000_000
_TOO_DEEP = "has elements nested more than 2,048 deep, or entities that expand without end."

_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6 title head heading article-title bridgehead".split())
_BLOCKS = _HEADINGS | frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form header hr li main ol p pre section summary table td th tr ul
    entry item list-item listitem para""".split()
)
_XML_INLINE = frozenset("b bold em emphasis hi i italic span strong sub sup term u".split())
_XML_NOT_PROSE = frozenset(
    "indexterm journal-meta math metadata programlisting ref-list script style teiheader".split()
)
_HTML_NOT_PROSE = frozenset(
    """address audio button canvas del dialog head iframe math nav noscript object rt script select
    style svg template textarea title video""".split()
)
_CODE = frozenset(("code", "kbd", "samp", "tt"))
# libxml2 reports a limit as the first of these, and before version 2.13 as one of the others.
_LIMIT_ERRORS = ("ERR_RESOURCE_LIMIT", "ERR_INTERNAL_ERROR", "ERR_ENTITY_LOOP")
_NAVIGATION = re.compile(
    r"(?:(?:site|main|top|page|primary|global|mw)[-_]?)?"
    r"(?:nav|navigation|menu|breadcrumbs?|sidebar|footer|cookies?|toc|pagination|skip|editsection"
    r"|banner|contentinfo|search)(?:[-_]?(?:bar|box|banner|notice|consent|links?|menu))?"
)


def _parse_html(text: str, name: str) -> Element | None:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    root = etree.fromstring(
        _checked(re.sub(TEMPLATE_TAG, GAP, text).encode(), name) or b" ", parser
    )
    if any(error.type_name in _LIMIT_ERRORS for error in parser.error_log):
        raise FileError(name, _TOO_DEEP)
    return root


def fragment_paragraphs(text: str, name: str) -> Iterator[Paragraph]:
    root = _parse_html(text, name)
    if root is not None:
        yield from _paragraphs(root, _is_html_boilerplate, lambda one: _name(one) in _BLOCKS)


def read_html(source: CorpusFile) -> Document:
    root = _parse_html(_text(source), source.name)
    if root is None:
        return Document(source.name, ())
    title = clean(root.findtext("head/title") or "")
    main = next((e for e in root.xpath("//main | //*[@role='main']") if not _hidden(e)), root)
    blocks = _paragraphs(main, _is_html_boilerplate, lambda element: _name(element) in _BLOCKS)
    return Document(source.name, finished(blocks), title)


def read_xml(source: CorpusFile) -> Document:
    """Any schema: an element among text is part of that text, and any other is a paragraph."""
    # Publishers' files use HTML's entities, declared in a DTD that is not at hand.
    text = re.sub(r"&(\w+;)", _numbered_entity, _text(source).lstrip())
    root = parse_xml(text.encode(), source.name, "utf-8")
    if _name(root) == "html":
        return read_html(source)
    mixed = {
        element
        for element in root.iter()
        if len(element) and any(t and t.strip() for t in (element.text, *(c.tail for c in element)))
    }

    def is_block(element: Element) -> bool:
        name = _name(element)
        return name in _BLOCKS or not (name in _XML_INLINE or element.getparent() in mixed)

    blocks = _paragraphs(root, lambda element: _name(element) in _XML_NOT_PROSE, is_block)
    return Document(source.name, finished(blocks))


def parse_xml(data: bytes, name: str, encoding: str | None = None) -> Element:
    """Reads no other file, whatever the document type says."""
    parser = etree.XMLParser(
        encoding=encoding, huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(_checked(data, name), parser)
    except etree.XMLSyntaxError as error:
        if any(entry.type_name in _LIMIT_ERRORS for entry in parser.error_log):
            raise FileError(name, _TOO_DEEP) from error
        raise FileError(name, f"is damaged XML ({error.msg}).") from error


def _text(source: CorpusFile) -> str:
    if len(source.data) > MAX_MARKUP_BYTES:
        raise too_large(source.name, MAX_MARKUP_BYTES)
    return decode(source.data, source.name)


def _checked(data: bytes, name: str) -> bytes:
    if data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
        raise FileError(name, f"has more than {MAX_ELEMENTS:,} elements. Split it up.")
    return data


def _numbered_entity(entity: re.Match[str]) -> str:
    return "".join(f"&#{ord(c)};" for c in html5.get(entity[1], "")) or entity[0]


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def _hidden(element: Element) -> bool:
    return (
        element.get("hidden") is not None
        or element.get("aria-hidden") == "true"
        or "display:none" in element.get("style", "").replace(" ", "")
    )


def _is_html_boilerplate(element: Element) -> bool:
    name = _name(element)
    if name in _HTML_NOT_PROSE or name in _CODE or _hidden(element):
        return True
    if name == "sup":  # the mark of a footnote
        return element.find("a") is not None
    if name in ("header", "footer", "aside"):
        in_content = next(element.iterancestors("article", "main", "section"), None) is not None
        marked = name == "footer" or not in_content
    else:
        names = " ".join(element.get(key, "") for key in ("class", "id", "role")).lower().split()
        marked = name not in _HEADINGS and any(map(_NAVIGATION.fullmatch, names))
    # Some sites give the name of their menu to an element that holds the whole page.
    return marked and name != "body" and next(element.iter("article", "h1"), None) is None


def _paragraphs(
    root: Element, is_boilerplate: Callable[[Element], bool], is_block: Callable[[Element], bool]
) -> Iterator[Paragraph]:
    """A block that is nothing but links is navigation, unless it is a heading."""
    parts: list[str] = []
    has_prose = False
    headings = links = preformatted = 0
    skipped = None
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        name, change = _name(element), 1 if event == "start" else -1
        if event == "start" and element is not root and is_boilerplate(element):
            walk.skip_subtree()
            skipped = element
            if name in _CODE:
                parts.append(GAP)
        if element is root or is_block(element):
            if has_prose or headings:
                blocks = re.split(r"\n\s*\n", "".join(parts))
                yield from (Paragraph(block, headings > 0) for block in blocks)
            parts, has_prose = [], False
        if name in _HEADINGS:
            headings += change
        elif name == "a" and element.get("href") is not None:
            links += change
        elif name == "pre":
            preformatted += change
        if event == "start" and name in ("br", "lb", "break"):
            parts.append("\n")
        text = element.tail if event == "end" else element is not skipped and element.text
        if text:
            parts.append(text if preformatted else text.replace("\n", " "))
            has_prose = has_prose or (not links and any(map(str.isalnum, text)))

"""Paragraphs from a Word document (ECMA-376), as it reads with its tracked changes accepted."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence

from lxml import etree

from thesaurus_builder.corpus.cleaning import finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.file_types.markup import Element, attribute, local_name
from thesaurus_builder.corpus.file_types.zipped_xml import ZippedXml, resolved
from thesaurus_builder.corpus.omissions import CODE_STYLE, GAP, raised
from thesaurus_builder.corpus.sources import CorpusFile

_CHARACTERS = dict.fromkeys(("tab", "ptab", "br", "cr", "sym"), " ") | {"nobreakhyphen": "-"}
# Deleted and moved text, formulas, earlier formatting, readings above the line, and the second
# copy of each text box.
_LEFT_OUT = [f"{{*}}{n}" for n in "del moveFrom oMath pPrChange rPrChange rt Fallback".split()]
_NOT_PROSE_STYLE = re.compile(
    r"toc \d|toc heading|index \d|index heading|table of figures|.*bibliography.*|placeholder text"
    r"|contents \d+|contents heading|line number"
)
_NOT_PROSE_CONTROL = ("showingplchdr", "bibliography", "citation")
_LONGEST_INHERITANCE = 20

_Properties = dict[str, str]


def read_word(source: CorpusFile, embedded: Callable[[bytes], Sequence[Paragraph]]) -> Document:
    """Headers, footers and comments are parts of their own in the file, and are not read.

    `embedded` reads a part in another format that stands in the text.
    """
    package = ZippedXml(source, "a Word document")
    main = next(iter(_related(package, "", "officeDocument").values()), "word/document.xml")
    body = package.xml(main)
    if local_name(body) != "document":
        raise package.damaged()

    def parts(kind: str) -> list[Element]:
        paths = _related(package, main, kind).values() or [f"word/{kind}.xml"]
        return [package.xml(path) for path in paths if path in package]

    styles, chunks = _Styles(parts("styles")), _related(package, main, "aFChunk")

    def chunk(element: Element) -> Sequence[Paragraph]:
        path = chunks.pop(attribute(element, "id"), None)
        return embedded(package.read(path)) if path else ()

    roots = [body, *parts("footnotes"), *parts("endnotes")]
    found = (one for root in roots for one in _paragraphs(root, styles, chunk))
    return Document(source.name, finished(found))


def _related(package: ZippedXml, path: str, kind: str) -> dict[str, str]:
    """The parts of a kind that a part refers to, by the id of each relationship."""
    folder, name = posixpath.split(path)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        one.get("Id", ""): resolved(path, one.get("Target", ""))
        for one in (package.xml(listing) if listing in package else ())
        if one.get("Type", "").endswith(f"/{kind}") and one.get("TargetMode") != "External"
    }


class _Styles:
    def __init__(self, parts: Sequence[Element]) -> None:
        styles = [style for part in parts for style in part.iter("{*}style")]
        self._elements = {attribute(style, "styleId"): style for style in styles}
        self._known: dict[str, _Properties] = {}

    def __getitem__(self, key: str) -> _Properties:
        """A style's `name`, and the properties that it has or inherits."""
        if key not in self._known:
            style = self._elements.get(key)
            name = "" if style is None else _properties(style).get("name", "")
            found = {"name": name.lower()}
            for _ in range(_LONGEST_INHERITANCE):
                if style is None:
                    break
                found = _properties(style.find("{*}rPr")) | found
                found = _properties(style.find("{*}pPr")) | found
                style = self._elements.get(_properties(style).get("basedon", ""))
            self._known[key] = found
        return self._known[key]


def _properties(parent: Element | None) -> _Properties:
    return {} if parent is None else {local_name(one): attribute(one, "val") for one in parent}


def _is_on(properties: _Properties, name: str) -> bool:
    return properties.get(name, "off") not in ("0", "false", "off")


def _paragraphs(
    root: Element, styles: _Styles, chunk: Callable[[Element], Sequence[Paragraph]]
) -> Iterator[Paragraph]:
    etree.strip_elements(root, *_LEFT_OUT, with_tail=False)
    for control in list(root.iter("{*}sdt")):
        properties = _properties(control.find("{*}sdtPr"))
        if any(_is_on(properties, name) for name in _NOT_PROSE_CONTROL):
            control.clear()
    # Word notes where pages began when it last laid them out; other programs do not.
    page = int(root.find(".//{*}lastRenderedPageBreak") is not None)
    for paragraph in root.iter("{*}p", "{*}altChunk"):
        if local_name(paragraph) == "altchunk":
            yield from (one._replace(page=page) for one in chunk(paragraph))
            continue
        own = _properties(paragraph.find("{*}pPr"))
        style = styles[own.get("pstyle", "")]
        texts: list[str] = []
        first_page = page
        for run in paragraph.iter("{*}r"):
            if next(run.iterancestors("{*}p")) is not paragraph:  # in a text box
                continue
            if run.find("{*}lastRenderedPageBreak") is not None:
                page += 1
                first_page += not any(texts)
            texts.append(_run_text(run, style, styles))
        name = style["name"]
        if not _NOT_PROSE_STYLE.fullmatch(name) and not CODE_STYLE.fullmatch(name):
            level = (style | own).get("outlinelvl", "9")
            heading = name.startswith(("heading", "title")) or level != "9"
            yield Paragraph("".join(texts), heading, first_page)


def _run_text(run: Element, paragraph_style: _Properties, styles: _Styles) -> str:
    own = _properties(run.find("{*}rPr"))
    style = styles[own.get("rstyle", "")]
    if "vanish" in own:
        hidden = _is_on(own, "vanish")
    else:  # a toggle property: set by both styles, it is off
        hidden = _is_on(style, "vanish") != _is_on(paragraph_style, "vanish")
    if hidden or _NOT_PROSE_STYLE.fullmatch(style["name"]):
        return ""
    if CODE_STYLE.fullmatch(style["name"]):
        return GAP
    names = zip(run, map(local_name, run), strict=True)
    text = "".join(one.text or "" if n == "t" else _CHARACTERS.get(n, "") for one, n in names)
    return raised(text) if (style | own).get("vertalign") == "superscript" else text

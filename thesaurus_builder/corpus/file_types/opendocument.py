"""Paragraphs from OpenDocument text and presentations, with tracked changes accepted."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from thesaurus_builder.corpus.cleaning import finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.file_types.markup import (
    Element,
    Role,
    attribute,
    local_name,
    paragraphs,
    roles,
)
from thesaurus_builder.corpus.file_types.zipped_xml import ENCRYPTED, ZippedXml
from thesaurus_builder.corpus.omissions import CODE_STYLE
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError

_ROLES = roles(
    heading="h",
    block="p",
    space="s tab line-break",
    omit="""alphabetical-index annotation bibliography bibliography-mark binary-data desc forms
    hidden-text illustration-index note-citation number object object-index page-count page-number
    placeholder ruby-text script table-index table-of-content title tracked-changes user-index""",
)
_MARGINS = ("date-time", "footer", "header", "page-number")
_LONGEST_INHERITANCE = 20


def read_opendocument(source: CorpusFile) -> Document:
    """A slide's number is its page. Hidden slides are left out."""
    package = ZippedXml(source, "an OpenDocument file")
    manifest = "META-INF/manifest.xml"
    if manifest in package and b"encryption-data" in package.read(manifest):
        raise FileError(source.name, ENCRYPTED)
    content = package.xml("content.xml")
    body = content.find("{*}body")
    if body is None:
        raise package.damaged()
    common = package.xml("styles.xml").find("{*}styles") if "styles.xml" in package else None
    styles = [
        style for part in (common, content) if part is not None for style in part.iter("{*}style")
    ]
    return Document(source.name, finished(_paragraphs(body, _style_roles(styles))))


def _paragraphs(body: Element, styled: dict[str, Role]) -> Iterator[Paragraph]:
    role = partial(_role, styled)
    slides = body.findall("{*}presentation/{*}page")
    for number, slide in enumerate(slides, 1):
        if role(slide) != "omit":
            found = (one._replace(page=number) for one in paragraphs(slide, role))
            yield from sorted(found, key=lambda paragraph: not paragraph.heading)
    if not slides:
        # These stand in the middle of the sentence that they are anchored to.
        for inset in body.findall(".//{*}note") + body.findall(".//{*}p//{*}text-box"):
            if all(role(around) != "omit" for around in inset.iterancestors()):
                moved = body.makeelement("inset")
                moved.extend(list(inset))
                body.append(moved)
        yield from paragraphs(body, role)


def _style_roles(styles: Sequence[Element]) -> dict[str, Role]:
    """The styles that hide text, raise it or mark it as code or as a title."""
    named = {attribute(style, "name"): style for style in styles}
    found: dict[str, Role] = {}
    for name, style in named.items():
        properties: dict[str, str] = {}
        names = []
        for _ in range(_LONGEST_INHERITANCE):
            names.append(attribute(style, "name").replace("_20_", " ").lower())
            for part in style:
                own = {str(key).rpartition("}")[2]: value for key, value in part.items()}
                properties = own | properties
            if (parent := named.get(attribute(style, "parent-style-name"))) is None:
                break
            style = parent
        if properties.get("display") == "none" or properties.get("visibility") == "hidden":
            found[name] = "omit"
        elif any(map(CODE_STYLE.fullmatch, names)):
            found[name] = "gap"
        elif re.match(r"super|[1-9]", properties.get("text-position", "")):
            found[name] = "raised"
        elif "title" in names:
            found[name] = "heading"
    return found


def _role(styled: dict[str, Role], element: Element) -> Role:
    role, kind = _ROLES.get(local_name(element), "inline"), attribute(element, "class")
    by_style = styled.get(attribute(element, "style-name"))
    if role == "omit" or kind in _MARGINS or attribute(element, "display") == "none":
        return "omit"
    if kind == "title":
        return "heading"
    if role == "inline":
        return by_style or role
    return "cut" if by_style in ("omit", "gap") else "heading" if by_style == "heading" else role

"""The prose of an HTML page, as a browser shows it."""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from thesaurus_builder.corpus.cleaning import clean, finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.file_types.markup import (
    Element,
    Role,
    local_name,
    paragraphs,
    parse,
    roles,
    with_encoding,
)
from thesaurus_builder.corpus.omissions import GAP, TEMPLATE_TAG
from thesaurus_builder.corpus.sources import CorpusFile

# `head` is not left out: with no <body> tag, the parser leaves a leading <article> in it.
_ROLES = roles(
    heading="h1 h2 h3 h4 h5 h6",
    block="""article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form head header hgroup hr legend li main menu ol p section summary table td th
    tr ul""",
    pre="pre",
    raised="sup",
    gap="code kbd samp tt",
    cut="address dialog nav",
    omit="""audio button canvas datalist del iframe math noembed noframes noscript object rp rt
    script select style svg template textarea title video xml""",
    newline="br",
)
_NAVIGATION = re.compile(
    r"(?:(?:site|main|top|page|primary|global|mw)[-_]?)?"
    r"(?:nav|navigation|menu|breadcrumbs?|sidebar|footer|cookies?|toc|pagination|skip|editsection"
    r"|banner|contentinfo|search)(?:[-_]?(?:bar|box|banner|notice|consent|links?|menu))?"
    r"|(?:doc-)?(?:noteref|pagebreak|backlink)|doc-(?:toc|index|bibliography)|bibliography"
    r"|ref-?list|csl-bib-body|footnote-(?:ref|reference|backref)|headerlink|lineno|line-number"
)
_CODE = re.compile(r"(?i)highlight|code|language-|prettyprint|programlisting|brush")
_CSS_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)")
_CSS_RULE = re.compile(r"(?<![^{};])([^{};]*+)\{((?:[^{}]|\{[^{}]*+\})*+)\}")
_HIDING = re.compile(r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_SHOWING = re.compile(r"(?i)(?<![\w-])(?:display\s*:\s*+(?!none)|visibility\s*:\s*visible)")
_RAISING = re.compile(r"(?i)vertical-align\s*:\s*super|(?<![\w-])top\s*:\s*-0?\.[3-6]\d*em")
_SIMPLE_SELECTOR = re.compile(r"\w*[.#][\w-]+")


def read_html(source: CorpusFile) -> Document:
    data, encoding = with_encoding(source)
    root = _parse(data, source.name, encoding)
    title = clean(root.findtext("head/title") or "")
    return Document(source.name, finished(page_paragraphs(root)), title)


def html_paragraphs(text: str, name: str) -> Iterator[Paragraph]:
    """Of a page or a piece of one that is text already."""
    return page_paragraphs(html_root(text, name))


def html_root(text: str, name: str) -> Element:
    return _parse(text.encode(errors="ignore"), name, "utf-8")


def _parse(data: bytes, name: str, encoding: str) -> Element:
    # Before parsing, since a tag's quotation marks would end the attribute that it is in.
    data = re.sub(TEMPLATE_TAG.encode(), b"&#%d;" % ord(GAP), data)
    root = parse(data or b" ", name, encoding, etree.HTMLParser)  # type: ignore[arg-type]
    if root is None:
        return etree.Element("html")
    root.extend(list(root.itersiblings()))  # a browser shows what follows </html> too
    return root


def page_paragraphs(root: Element, style_sheet: str = "") -> Iterator[Paragraph]:
    sheets = (e.text or "" for e in root.iter("{*}style") if e.get("media") != "print")
    role = partial(_role, _styled("\n".join([style_sheet, *sheets])))
    parts = root.xpath("//main | //*[@role='main']")
    main = next((part for part in parts if role(part) not in ("omit", "cut")), root)
    return paragraphs(main, role)


def _styled(style_sheet: str) -> dict[str, Role]:
    """The classes and ids that are hidden or raised. One that any rule can show is not hidden."""
    found: dict[str, Role] = {}
    shown = set()
    for selectors, declarations in _CSS_RULE.findall(_CSS_COMMENT.sub("", style_sheet)):
        if _SHOWING.search(declarations):
            shown.update(re.findall(r"[.#][\w-]+", selectors + declarations))
        hiding = _HIDING.search(declarations)
        if hiding or _RAISING.search(declarations):
            for selector in map(str.strip, selectors.split(",")):
                if _SIMPLE_SELECTOR.fullmatch(selector):
                    found[selector] = "omit" if hiding else "raised"
    return {
        selector: role
        for selector, role in found.items()
        if role == "raised" or re.sub(r"^\w+", "", selector) not in shown
    }


def _role(styled: dict[str, Role], element: Element) -> Role:
    name = local_name(element)
    role = _ROLES.get(name, "inline")
    if role in ("omit", "cut"):
        return role
    left_out: Role = "cut" if role in ("block", "heading", "pre") else "omit"
    if name in ("header", "footer", "aside"):
        in_content = next(element.iterancestors("{*}article", "{*}main", "{*}section"), None)
        is_note = "note" in " ".join(element.values())
        if (name == "footer" or in_content is None) and not is_note and not _holds_page(element):
            return left_out
    if name == "sup" and element.find("{*}a") is not None:  # the mark of a footnote
        return left_out
    if name == "pre" and _is_code(element):
        return left_out
    if not element.keys():
        return role
    style, classes = element.get("style", ""), element.get("class", "").split()
    selectors = [f"#{element.get('id')}", *(f".{one}" for one in classes)] if styled else []
    by_sheet = {styled.get(prefix + one) for one in selectors for prefix in ("", name)}
    if (
        element.get("hidden") not in (None, "until-found")
        or element.get("aria-hidden") == "true"
        or _HIDING.search(style)
    ) and name != "body":
        return left_out
    names = [*classes, element.get("id", ""), *element.get("role", "").split()]
    names += element.get("{http://www.idpf.org/2007/ops}type", "").split()
    marked = role != "heading" and any(_NAVIGATION.fullmatch(one.lower()) for one in names)
    if (marked or "omit" in by_sheet) and not _holds_page(element):
        return left_out
    if role == "inline" and ("raised" in by_sheet or _RAISING.search(style)):
        return "raised"
    return "link" if name == "a" and element.get("href") is not None else role


def _holds_page(element: Element) -> bool:
    """Some sites give the name of their menu to an element that holds the whole page."""
    inner = next(element.iter("{*}body", "{*}article", "{*}h1"), None)
    return inner is not None


def _is_code(pre: Element) -> bool:
    around = pre.getparent()
    classes = pre.get("class", "") + ("" if around is None else around.get("class", ""))
    return bool(_CODE.search(classes))

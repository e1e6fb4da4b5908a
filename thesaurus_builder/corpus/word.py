"""Paragraphs from a Word document, as it reads with its tracked changes accepted."""

import re
from collections.abc import Iterator

from lxml import etree

from thesaurus_builder.corpus.cleaning import finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.markup import MAX_MARKUP_BYTES, Element, parse_xml
from thesaurus_builder.corpus.sources import CorpusFile, open_zip, unpack
from thesaurus_builder.errors import FileError

_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# Deleted and moved text, formulas, earlier formatting, and the second copy of each text box.
_LEFT_OUT = [f"{{*}}{n}" for n in ("del", "moveFrom", "oMath", "pPrChange", "Fallback")]


def read_word(source: CorpusFile) -> Document:
    """Headers, footers and comments are parts of their own in the file, and are not read."""
    if source.data.startswith(b"\xd0\xcf\x11\xe0"):
        problem = "is encrypted, or in Word's old format. Save it as docx, with no password."
        raise FileError(source.name, problem)
    archive = open_zip(source)

    def parts(pattern: str) -> list[Element]:
        return [
            parse_xml(unpack(archive, member, source.name, MAX_MARKUP_BYTES), source.name)
            for member in archive.infolist()
            if re.fullmatch(rf"word/{pattern}\.xml", member.filename)
        ]

    body = parts(r"document\d?")
    if not body:
        raise FileError(source.name, "is damaged, or is not a Word document.")
    styles = {
        _attribute(style, "styleId"): style
        for part in parts("styles")
        for style in part.iter("{*}style")
    }
    roots = [body[0], *parts("(?:foot|end)notes")]
    return Document(source.name, finished(p for root in roots for p in _paragraphs(root, styles)))


def _paragraphs(root: Element, styles: dict[str, Element]) -> Iterator[Paragraph]:
    etree.strip_elements(root, *_LEFT_OUT, with_tail=False)
    # Word notes where pages began when it last laid them out; other programs do not.
    page = int(root.find(".//{*}lastRenderedPageBreak") is not None)
    for paragraph in root.iter("{*}p"):
        texts: list[str] = []
        first_page = page
        for run in paragraph.iter("{*}r"):
            in_text_box = next(run.iterancestors("{*}p")) is not paragraph
            hidden = run.find("{*}rPr/{*}vanish")
            if in_text_box or (hidden is not None and _attribute(hidden) not in ("0", "false")):
                continue
            for part in run:
                name = str(part.tag).rpartition("}")[2]
                if name == "lastRenderedPageBreak":
                    page += 1
                    first_page += not any(texts)
                texts.append(part.text or "" if name == "t" else _CHARACTERS.get(name, ""))
        style = styles.get(_attribute(paragraph.find("{*}pPr/{*}pStyle")), paragraph)
        style_name = _attribute(style.find("{*}name")).lower()
        if not re.fullmatch(r"toc \d|toc heading|index \d", style_name):
            heading = style_name.startswith(("heading", "title")) or any(
                _attribute(one.find("{*}pPr/{*}outlineLvl")) not in ("", "9")
                for one in (paragraph, style)
            )
            yield Paragraph("".join(texts), heading, first_page)


def _attribute(element: Element | None, name: str = "val") -> str:
    """Whichever of Word's two namespaces it is in."""
    attributes = [] if element is None else element.items()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), "")

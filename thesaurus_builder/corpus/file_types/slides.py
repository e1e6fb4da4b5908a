"""Paragraphs from a PowerPoint file: each slide's title, its other text, and its notes."""

import io
from collections.abc import Iterator
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.package import Package as Presentation

from thesaurus_builder.corpus.cleaning import finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.file_types.markup import Element, local_name, parse_xml
from thesaurus_builder.corpus.file_types.zipped_xml import ZippedXml
from thesaurus_builder.corpus.omissions import raised
from thesaurus_builder.corpus.sources import CorpusFile, reported_as

_MARGINS = ("dt", "ftr", "hdr", "sldNum")
_YES = ("1", "true")


def read_slides(source: CorpusFile) -> Document:
    """A slide's number is its page. Hidden slides are left out."""
    package = ZippedXml(source, "a PowerPoint file")
    for path in package.paths():
        if path.endswith((".xml", ".rels")):
            package.xml(path)  # python-pptx has no limits of its own
    found: list[Paragraph] = []
    with reported_as(package.damaged()):
        # Not `pptx.Presentation`, which refuses shows and templates.
        show: Any = Presentation.open(io.BytesIO(source.data)).main_document_part
        seen = set()
        for number, slide in enumerate(show.presentation.slides, 1):
            if slide.part not in seen and slide.element.get("show", "1") in _YES:
                seen.add(slide.part)
                found += sorted(_slide(slide, number, source.name), key=lambda p: not p.heading)
    return Document(source.name, finished(found))


def _slide(slide: Any, number: int, name: str) -> Iterator[Paragraph]:
    roots = [slide.element]
    for related in slide.part.rels.values():
        if related.reltype == RELATIONSHIP_TYPE.DIAGRAM_DATA:  # SmartArt
            roots.append(parse_xml(related.target_part.blob, name))
    if slide.has_notes_slide:
        roots.append(slide.notes_slide.element)
    for paragraph in (one for root in roots for one in root.iter("{*}p")):
        shape = next(paragraph.iterancestors("{*}sp"), paragraph)
        placeholder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
        kind = "" if placeholder is None else placeholder.get("type")
        hidden = any(one.get("hidden") in _YES for one in shape.iterfind("{*}nvSpPr/{*}cNvPr"))
        copy = next(paragraph.iterancestors("{*}Fallback"), None) is not None
        if kind not in _MARGINS and not hidden and not copy:
            yield Paragraph("".join(map(_text, paragraph)), kind in ("title", "ctrTitle"), number)


def _text(part: Element) -> str:
    if local_name(part) != "r":
        return " " if local_name(part) == "br" else ""
    text, style = part.findtext("{*}t") or "", part.find("{*}rPr")
    baseline = "0" if style is None else style.get("baseline", "0")
    return raised(text) if float(baseline.rstrip("%")) > 0 else text

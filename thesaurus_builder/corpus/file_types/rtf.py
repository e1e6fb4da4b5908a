"""Paragraphs from Rich Text Format, which anydoc parses on this machine."""

import re
from collections.abc import Iterable, Iterator

import anydoc

from thesaurus_builder.corpus.cleaning import finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.file_types.markup import MAX_MARKUP_BYTES
from thesaurus_builder.corpus.omissions import CODE_STYLE, GAP, LOWER, RAISE
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import too_large

# anydoc reports no superscripts, hidden text or deletions, but it does report struck-out text,
# which is left out. So the last two are struck out, and a superscript is put between marks.
# It tells code only where that is a whole paragraph, so code within one is struck out too.
_UNSEEN = re.compile(rb"(\\\\)|\\(?:v|deleted)(?=0?(?![a-zA-Z0-9]))")
_SUPERSCRIPT = re.compile(
    rb"(?<!\\)(\\super\b(?:\s*+\\(?!nosuper|plain|par)[a-z]++-?\d*+)*+ ?)([^\\{}]{1,60}+)"
)
_CHARACTER_STYLE = re.compile(rb"\{\\\*\\cs(\d+)(?:\s*+\\[a-z]++-?\d*+)*+\s*+([^\\{};]++)")
_CONTENTS = re.compile(
    rb"(?<!\\)\\fldinst\W{0,9}(?:TOC|INDEX|BIBLIOGRAPHY)\b[^}]*+[}\s]*+\{\\fldrslt"
)


def read_rtf(source: CorpusFile) -> Document:
    if len(source.data) > MAX_MARKUP_BYTES:
        raise too_large(source.name, MAX_MARKUP_BYTES)
    data = source.data.strip(b"\0\x1a \r\n\t").removeprefix(b"\xef\xbb\xbf")
    damaged = FileError(source.name, "is damaged, or is not in Rich Text Format.")
    unescaped = re.sub(rb"\\[\\{}]", b"", data)
    is_cut = unescaped.count(b"{") > unescaped.count(b"}") and not data.endswith(b"}")
    if not data.startswith(b"{\\rtf") or is_cut:
        raise damaged
    data = _UNSEEN.sub(lambda word: word[1] or b"\\strike", data)
    data = _CONTENTS.sub(rb"\g<0>\\strike ", data)
    data = _SUPERSCRIPT.sub(lambda run: run[1] + _coded(RAISE) + run[2] + _coded(LOWER), data)
    try:
        document = anydoc.to_document(_without_code(data), "rtf")
    except anydoc.ResourceLimitError as error:
        raise FileError(source.name, "holds more than can be read at once. Split it up.") from error
    except anydoc.ConvertError as error:
        raise damaged from error
    notes = [block for note in document.notes for block in note.blocks]
    return Document(source.name, finished(_paragraphs([*document.blocks, *notes])))


def _coded(mark: str) -> bytes:
    return rb"{\uc0\u%d}" % (ord(mark) - 65536)


def _without_code(data: bytes) -> bytes:
    """Text in a character style that is named for code."""
    numbers = {
        number
        for number, name in _CHARACTER_STYLE.findall(data)
        if CODE_STYLE.fullmatch(name.decode("ascii", "replace").lower())
    }
    if not numbers:
        return data
    struck = _coded(GAP) + rb"\strike "
    in_text = rb"(?<!\\\*)(?<!\\)\\cs(\d+) ?"
    return re.sub(in_text, lambda style: struck if style[1] in numbers else style[0], data)


def _paragraphs(blocks: Iterable[anydoc.Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if block.content:
            yield Paragraph(_text(block.content), block.kind == "heading")
        elif block.list:
            yield from _paragraphs(one for item in block.list.items for one in item.blocks)
        elif block.table:
            cells = (slot.cell for row in block.table.grid for slot in row if slot.cell)
            yield from _paragraphs(one for cell in cells for one in cell.blocks)
        else:
            yield from _paragraphs(block.blocks or ())


def _text(inlines: Iterable[anydoc.Inline]) -> str:
    parts = []
    for inline in inlines:
        if inline.kind == "text" and not (inline.style and inline.style.strike):
            parts.append(inline.text or "")
        elif inline.kind == "link":
            parts.append(_text(inline.content or ()))
        elif inline.kind == "line_break":
            parts.append(" ")
    return "".join(parts)

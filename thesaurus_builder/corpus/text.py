"""Paragraphs from plain text and Markdown."""

import re
from itertools import pairwise

from thesaurus_builder.corpus.documents import Paragraph

_BLANK_LINE = re.compile(r"\n\s*\n")
_LONGEST_HEADING = 120


def text_paragraphs(text: str) -> tuple[Paragraph, ...]:
    """A blank line ends a paragraph. A short one with no closing punctuation is a heading."""
    blocks = (" ".join(block.split()) for block in _BLANK_LINE.split(text))
    return tuple(
        Paragraph(block, heading=len(block) <= _LONGEST_HEADING and block[-1].isalnum())
        for block in blocks
        if block
    )


def markdown_paragraphs(text: str) -> tuple[Paragraph, ...]:
    """The prose of a Markdown file, without its front matter, code and link targets."""
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().enable("table").parse(re.sub(r"(?s)\A---\n.*?\n---\n", "", text))
    paragraphs = []
    for opener, token in pairwise(tokens):
        prose = "".join(
            part.content if part.type in ("text", "code_inline") else " " * ("break" in part.type)
            for part in token.children or ()
        )
        if line := " ".join(prose.split()):
            paragraphs.append(Paragraph(line, heading=opener.type == "heading_open"))
    return tuple(paragraphs)

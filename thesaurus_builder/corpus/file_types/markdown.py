"""The prose of a Markdown file, without its front matter, code, template tags and link targets."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from thesaurus_builder.corpus.cleaning import clean, finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.file_types.web_pages import html_paragraphs
from thesaurus_builder.corpus.omissions import GAP, TEMPLATE_TAG, raised
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.files import decode

_FRONT_MATTER = re.compile(r"(?s)\A\s*(---|\+\+\+) *\n.*?\n\1 *\n")
_TITLE = re.compile(r"""(?m)^title(?::| =) +(["']?)([^\s>|].*)\1 *$""")
# What dialects add: attributes, marks of footnotes, and the lines that open and close a call-out.
_EXTENSIONS = re.compile(
    r"(?m)\{(?::|[#.](?=\w))[^{}\n]*+\}|\[\^[\w-]++\]:?|\[![A-Z]++\]|^ *+(?::::++|!!!) *+\w*+"
)
_INLINE_TAG = re.compile(r"(?i)<(/?)(code|kbd|samp|tt|sup|br|li|p|td)\b")


def read_markdown(source: CorpusFile) -> Document:
    text = decode(source.data, source.name)
    front_matter = _FRONT_MATTER.match(text)
    title = _TITLE.search(front_matter[0]) if front_matter else None
    body = re.sub(TEMPLATE_TAG, GAP, text[front_matter.end() :] if front_matter else text)
    paragraphs = _paragraphs(_parser().parse(_EXTENSIONS.sub("", body)), source.name)
    return Document(source.name, finished(paragraphs), clean(title[2]) if title else "")


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt().enable("table")


def _paragraphs(tokens: Sequence[Token], name: str) -> Iterator[Paragraph]:
    for number, token in enumerate(tokens):
        if token.type == "html_block":
            yield from html_paragraphs(token.content, name)
        elif token.children:
            yield Paragraph(_plain_text(token.children), tokens[number - 1].type == "heading_open")


def _plain_text(tokens: Sequence[Token]) -> str:
    parts: list[str] = []
    opened: dict[str, int] = {}
    for token in tokens:
        if token.type == "text":
            parts.append(token.content)
        elif token.type == "code_inline":
            parts.append(GAP)
        elif token.type in ("softbreak", "hardbreak"):
            parts.append(" ")
        elif token.type == "html_inline" and (tag := _INLINE_TAG.match(token.content)):
            name = tag[2].lower()
            if name in ("br", "li", "p", "td"):
                parts.append(" ")
            elif not tag[1]:
                opened[name] = len(parts)
            elif name in opened:
                start = opened.pop(name)
                parts[start:] = [raised("".join(parts[start:])) if name == "sup" else GAP]
    return "".join(parts)

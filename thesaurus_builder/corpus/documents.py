"""A document as every later stage sees it, whatever file it came from."""

from dataclasses import dataclass
from typing import NamedTuple


class Paragraph(NamedTuple):
    """`text` is one line with single spaces; `page` counts from 1, or is 0 where unknown."""

    text: str
    heading: bool = False
    page: int = 0


@dataclass(frozen=True, slots=True)
class Document:
    """`id` is unique in its corpus and is shown as the source of evidence.

    Only the paragraphs are counted; the title and category describe them. The last two fields
    serve only while a corpus is read, and are not stored.
    """

    id: str
    paragraphs: tuple[Paragraph, ...]
    title: str = ""
    category: str = ""
    keywords: int = 0
    """How many of the last paragraphs are its authors' keywords."""
    quoted: int | None = None
    """For a mail message, how many of the last paragraphs it quotes from others."""

    def source(self, paragraph: Paragraph) -> str:
        return f"{self.id}, p. {paragraph.page}" if paragraph.page else self.id


class SetAside(NamedTuple):
    """A file, document or passage that is not counted, and why."""

    what: str
    reason: str

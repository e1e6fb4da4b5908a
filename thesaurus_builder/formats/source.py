"""What every reader is given."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode, read_bytes, unfenced
from thesaurus_builder.progress import Progress
from thesaurus_builder.tables import StatedLayout

if TYPE_CHECKING:
    from lxml.etree import _Element

MAX_THESAURUS_BYTES = 512 * 1024**2


@dataclass
class Source:
    """A file, read once however many formats are tried, and how the user wants it understood."""

    path: Path
    language: str | None
    context: Path | None
    progress: Progress
    layout: StatedLayout = field(default_factory=StatedLayout)

    @cached_property
    def data(self) -> bytes:
        if not (data := read_bytes(self.path, MAX_THESAURUS_BYTES)).strip():
            raise FileError(self.path, "is empty.")
        return data

    @cached_property
    def text(self) -> str:
        return unfenced(decode(self.data, self.path))

    @cached_property
    def xml(self) -> "_Element":
        """With internal entities expanded; libxml2 limits their growth, and nesting to 256."""
        from lxml import etree

        legacy = re.match(rb"<\?xml[^>]*encoding=[\"'](?!utf)", self.data, re.IGNORECASE)
        parser = etree.XMLParser(
            encoding=None if legacy else "utf-8",
            resolve_entities="internal",
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )
        text = self.data if legacy else self.text.encode()
        skipped = text[: len(text) - len(text.lstrip())].count(b"\n")
        try:
            return etree.fromstring(text.lstrip(), parser)
        except etree.XMLSyntaxError as error:
            problem = re.sub(
                r",? (use|try|see) (XML_|xml).*|, line \d+, column \d+$", "", error.msg
            )
            if "ntity" in problem and "not defined" in problem:
                problem += "; entities in other files are never read"
            line = (error.lineno or 1) + skipped
            raise FileError(self.path, f"is not readable XML: {problem.strip()}.", line) from error

    def how_read(self, message: str) -> None:
        self.progress.how_read(f"{self.path}: " + message)

    def note(self, message: str) -> None:
        self.progress.note(f"{self.path}: " + message)
